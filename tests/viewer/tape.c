/* Seeking in a trace, and asking why. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "replay/inquest.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>

TestSuite(tape, .init = cr_redirect_stderr);

enum { TICKS = 700, LATECOMER_TICK = 385, ROOMY = 1 << 28 };

static const char *const HUNT =
    "'terrain': {'size': 80}, 'food': [{'at': [40, 40]}, {'at': [20, 50]}], "
    "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'at': [70, 1, 10], 'yaw': 30}], "
    "'species': {'spawn': {'ragdoll': {'lasts': 2}}, 'player': {'health': 5000}}, 'players': "
    "[{'at': [30, 5]}], "
    "'creatures': [{'species': 'spawn', 'count': 5, 'area': [20, 15, 50, 40]}]";

static struct {
    const char *path;
    uint64_t hashes[TICKS + 1];
    history past[TICKS + 1]; /* of a viewer that played to each tick; only some are kept */
    sim_id latecomer;
} played;

static const uint64_t sought[] = {TICKS, 0,   513, 512, 511, 1,   480,
                                  600,   120, 129, 128, 699, 257, 381};

static void play_tick(sim_world *world, int tick) {
    if (tick % 50 == 0)
        give(world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .yaw = (float)tick / 300));
    if (tick % 90 == 0)
        give(world, COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1, .forward = tick % 180 ? 0 : 0.8f,
                            .gait = SIM_GAIT_RUN));
    if (tick % 40 == 0) give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    if (tick == 200)
        give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 5, .amount = 1e4f, .by = 1));
    if (tick == LATECOMER_TICK)
        give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "spawn", .position = {70, 0, 70},
                            .spawned = &played.latecomer));
    cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
}

static void record(void) {
    sim_world *world = world_in(level_of(HUNT), 3);
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = played.path = scratch_path("run.jsonl");
    sim_recorder *recorder;
    cr_assert_eq(sim_recorder_open(&def, world, &recorder, NULL), SIM_OK);
    for (size_t i = 0; i < COUNT_OF(sought); i++) history_clear(&played.past[sought[i]], 30);
    for (int tick = 0; tick <= TICKS; tick++) {
        played.hashes[tick] = sim_world_hash(world);
        for (size_t i = 0; i < COUNT_OF(sought); i++)
            if ((uint64_t)tick <= sought[i]) history_note_world(&played.past[sought[i]], world);
        if (tick < TICKS) play_tick(world, tick);
    }
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
}

static sim_trace_def def_of(const char *path) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.threads.count = 1;
    return def;
}

static void read_whole(tape *run, const char *path, size_t budget) {
    sim_trace_def def = def_of(path);
    cr_assert_eq(tape_open(run, &def, (allowance){budget, INFINITY}), EXIT_DONE);
    while (!run->read) cr_assert_eq(tape_read(run), EXIT_DONE);
}

static void assert_same_actors(const actor_list *a, const actor_list *b) {
    cr_assert_eq(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        const sim_entity *x = &a->items[i].is, *y = &b->items[i].is;
        cr_assert(x->id == y->id && x->yaw == y->yaw && x->health == y->health);
        cr_assert(vec_distance(x->position, y->position) + vec_distance(x->velocity, y->velocity) ==
                  0);
        cr_assert_str_eq(x->state ? x->state : "", y->state ? y->state : "");
        const motion *p = &a->items[i].does, *q = &b->items[i].does;
        cr_assert(p->gait == q->gait && p->walked == q->walked && p->hurt_at == q->hurt_at);
        cr_assert(p->attacked_at == q->attacked_at && vec_distance(p->travel, q->travel) == 0);
    }
}

static void assert_same_history(const history *a, const history *b) {
    cr_assert(a->tick == b->tick && a->tick_before == b->tick_before);
    assert_same_actors(&a->now, &b->now);
    assert_same_actors(&a->before, &b->before);
#define SAME_COUNT(list) cr_assert_eq(a->list.count, b->list.count, #list);
    HISTORY_LISTS(SAME_COUNT)
    assert_same_actors(&a->fallen, &b->fallen);
    for (size_t i = 0; i < a->events.count; i++) {
        const sim_event *x = &a->events.items[i], *y = &b->events.items[i];
        cr_assert(x->tick == y->tick && x->id == y->id && x->target == y->target);
        cr_assert_str_eq(x->event, y->event);
        cr_assert(vec_distance(a->impacts.items[i].point, b->impacts.items[i].point) == 0);
    }
    for (size_t i = 0; i < a->footfalls.count; i++)
        cr_assert(vec_distance(a->footfalls.items[i].at, b->footfalls.items[i].at) == 0);
}

Test(tape, a_sought_tick_has_the_hash_and_the_history_of_one_played_to_in_any_budget) {
    record();
    size_t budget = ROOMY, keyframes = SIZE_MAX;
    for (int round = 0; round < 3; round++) {
        tape run;
        read_whole(&run, played.path, budget);
        cr_assert_eq(run.length, TICKS);
        cr_assert_str_eq(run.notice, "");
        cr_assert_leq(run.reel.keyframes.used, budget);
        cr_assert_lt(run.reel.keyframes.records.count, keyframes);
        for (size_t i = 0; i < COUNT_OF(sought); i++) {
            tape_seek(&run, sought[i]);
            cr_assert_eq(sim_world_hash(run.world), played.hashes[sought[i]], "at %d",
                         (int)sought[i]);
            assert_same_history(&run.past, &played.past[sought[i]]);
        }
        keyframes = run.reel.keyframes.records.count;
        budget = run.reel.keyframes.used * 3 / 4;
        tape_release(&run);
    }
}

static void assert_says_what_why_does(const inquest *answer, uint64_t tick) {
    sim_trace_def trace = def_of(played.path);
    sim_why_def def;
    sim_why_def_init(&def, sizeof def, &trace);
    def.id = answer->id;
    def.tick = tick - 1;
    sim_explanation *why;
    cr_assert_eq(sim_why(&def, &why, NULL), SIM_OK);
    cr_assert(answer->whole);
    cr_assert_str_eq((const char *)answer->text.items, why->text);
    sim_explanation_destroy(why);
}

Test(tape, an_answer_comes_at_once_and_grows_into_that_of_why) {
    record();
    tape run;
    read_whole(&run, played.path, ROOMY);
    inquest answer = {0};
    tape_seek(&run, 650);
    inquest_update(&answer, &run, 6, 0);
    cr_assert_not(answer.whole);
    cr_assert_eq(answer.recent.since, 512);
    cr_assert(strstr((const char *)answer.text.items, "spawn 6 at tick 649"));
    cr_assert(strstr((const char *)answer.text.items, "\nSight, at tick 6"));

    const struct {
        sim_id id;
        uint64_t tick;
    } asked[] = {{6, 650}, {6, 651}, {6, 300}, {5, 690}, {1, 1}, {played.latecomer, TICKS}};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        tape_seek(&run, asked[i].tick);
        inquest_update(&answer, &run, asked[i].id, INFINITY);
        assert_says_what_why_does(&answer, asked[i].tick);
        cr_assert_eq(sim_world_hash(answer.lifelong.world), played.hashes[asked[i].tick]);
    }
    cr_assert_eq(answer.lifelong.since, 384, "a latecomer's life is all that is simulated");
    tape_seek(&run, LATECOMER_TICK);
    inquest_update(&answer, &run, played.latecomer, 0);
    cr_assert(strstr((const char *)answer.text.items, "It is not there yet."));
    inquest_release(&answer);
    tape_release(&run);
}

/* The recorded trace, with `from` overwritten where it first stands; or cut there. */
static const char *altered(const char *from, const char *to) {
    size_t size;
    char *text = (char *)read_file(played.path, &size), *at = strstr(text, from);
    cr_assert(at, "no %s", from);
    for (size_t i = 0; to && to[i]; i++) at[i] = to[i];
    return scratch_bytes("altered.jsonl", text, to ? size : (size_t)(at - text));
}

static void assert_shows_frame(tape *run, uint64_t tick) {
    tape_seek(run, tick - 3);
    cr_assert_null(run->world);
    cr_assert(run->past.tick == tick && run->past.tick_before == tick - 10);
    const history *truth = &played.past[tick];
    cr_assert_eq(run->past.now.count, truth->now.count);
    for (size_t i = 0; i < truth->now.count; i++) {
        const sim_entity *is = &run->past.now.items[i].is, *was = &truth->now.items[i].is;
        cr_assert_str_eq(is->species, was->species);
        cr_assert_lt(vec_distance(is->position, was->position), 0.002f);
    }
    cr_assert_eq(run->past.events.count, truth->events.count);
    cr_assert_eq(run->past.bodies.count, 1);
    const sim_body_info *crate = run->past.bodies.items;
    cr_assert_lt(vec_distance(crate->centre, truth->bodies.items->centre), 0.002f);
    cr_assert_float_eq(crate->turn[1], sinf(15 * DEGREE), 0.01);
}

Test(tape, one_of_another_behaviour_plays_from_its_frames_with_the_same_marks) {
    record();
    tape old, run;
    read_whole(&run, played.path, ROOMY);
    const char *behaviour = formatted("\"behaviour\":%u", sim_behaviour());
    read_whole(&old,
               altered(behaviour, formatted("\"behaviour\":%-*d", (int)strlen(behaviour) - 12, 0)),
               ROOMY);
    cr_assert(strstr(old.notice, "plays from its frames") && strstr(old.notice, "behaviour 0"));
    cr_assert_eq(old.length, TICKS);
    const uint64_t ticks[] = {600, 120, 480, 600, TICKS};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) assert_shows_frame(&old, ticks[i]);
    cr_assert_gt(run.marks.count, 10);
    cr_assert_eq(old.marks.count, run.marks.count);
    const mark *death = &old.marks.items[marks_find(&old.marks, 201)];
    while (death->kind != MARK_DEATH) death++;
    cr_assert(death->tick == 201 && death->id == 5);
    inquest answer = {0};
    inquest_update(&answer, &old, 6, 0);
    cr_assert(strstr((const char *)answer.text.items, "spawn 6 in the frame of tick 700"));
    inquest_release(&answer);
    tape_release(&old);
    tape_release(&run);
}

Test(tape, one_that_stops_matching_says_where_and_goes_on_from_its_frames) {
    record();
    tape run;
    const char *frame = "\"frame\",\"tick\":400,\"hash\":\"";
    read_whole(&run, altered(frame, formatted("%s0000000000", frame)), ROOMY);
    cr_assert(strstr(run.notice, "After tick 390") && strstr(run.notice, "tick 400 differs"), "%s",
              run.notice);
    cr_assert_eq(run.length, TICKS);
    assert_shows_frame(&run, 480);
    tape_seek(&run, 381);
    cr_assert_eq(sim_world_hash(run.world), played.hashes[381]);
    assert_same_history(&run.past, &played.past[381]);
    tape_release(&run);
}

Test(tape, one_that_is_cut_short_or_damaged_plays_that_far_and_says_so) {
    record();
    const char *const fates[][2] = {{NULL, "cut short at tick 49"},
                                    {"frame\",]]", "stops at tick 490, for line"}};
    for (size_t i = 0; i < COUNT_OF(fates); i++) {
        tape run;
        read_whole(&run, altered("frame\",\"tick\":500,", fates[i][0]), ROOMY);
        cr_assert(strstr(run.notice, fates[i][1]), "%s", run.notice);
        tape_seek(&run, TICKS);
        cr_assert_geq(run.past.tick, 490);
        cr_assert_eq(sim_world_hash(run.world), played.hashes[run.past.tick]);
        tape_release(&run);
    }
}
