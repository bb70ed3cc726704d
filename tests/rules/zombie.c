#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <math.h>
#include <string.h>

static const char *const brains[] = {"species.zombie.brain=zombie",
                                     "species.zombie.brain=zombie_tree"};

/* Asserts that it meets its expectations. Bit n of the result: it raised the nth of these. */
static uint32_t play(const char *path, const char *brain) {
    static const char *const events[] = {"idled",    "wandered", "investigated",
                                         "chased",   "attacked", "screamed",
                                         "searched", "relaxed",  "panicked"};
    const sim_level *level = level_at(path, (const char *[]){brain, NULL});
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world = world_in(level, def.seed);
    run_ticks(world, (int)def.ticks);
    sim_expectation expectation = {.size = sizeof expectation};
    for (size_t i = 0; sim_world_expectation(world, i, &expectation); i++)
        cr_expect(expectation.met, "%s with %s: expectation %zu", path, brain, i);
    uint32_t raised = 0;
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        raised |= (uint32_t)(total_of(world, events[i]) > 0) << i;
    release_worlds();
    return raised;
}

Test(zombie, passes_the_same_scenarios_with_the_same_events_as_a_machine_and_as_a_tree) {
    glob_t found;
    cr_assert_eq(glob(SOURCE_DIR "/scenarios/behaviour/zombie-*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        uint32_t machine = play(path, brains[0]), tree = play(path, brains[1]);
        cr_expect_eq(machine, tree, "%s: events %x and %x", path, machine, tree);
    }
    globfree(&found);
}

static sim_id zombie_in(const sim_world *world, const char *state) {
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++) {
        const char *its = entity_of(world, ids[i]).state;
        if (its && !strcmp(its, state)) return ids[i];
    }
    return 0;
}

Test(zombie, dies_in_every_state_and_does_nothing_more) {
    static const struct {
        const char *scenario, *state;
    } cases[] = {
        {"wanders", "relaxed/idle"},
        {"wanders", "relaxed/wander"},
        {"investigates", "relaxed/investigate"},
        {"chases", "aggressive/hunt/chase"},
        {"attacks", "aggressive/hunt/attack"},
        {"screams", "aggressive/hunt/scream"},
        {"searches", "aggressive/search"},
        {"fire", "ablaze"},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const char *file = formatted("behaviour/zombie-%s.json", cases[i / 2].scenario);
        sim_world *world = world_in(shipped_level(file, brains[i % 2]), 1);
        sim_id id = 0;
        for (int tick = 0; tick < 200 && !id; tick++) {
            run_ticks(world, 1);
            id = zombie_in(world, cases[i / 2].state);
        }
        cr_assert(id, "%s never gets to %s", brains[i % 2], cases[i / 2].state);
        give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = id, .amount = 1000));
        cr_assert_eq(run_until(world, "died", 1).id, id);
        cr_assert_eq(alive(world, "corpse"), 1);
        for (int tick = 0; tick < 40; tick++) {
            run_ticks(world, 1);
            sim_event event = {.size = sizeof event};
            for (size_t n = 0; sim_world_event(world, n, &event); n++) cr_assert_neq(event.id, id);
        }
        release_worlds();
    }
}

/* She is seen walking east or west along z = 30, and is then taken out of the world. */
Test(search, goes_to_the_last_known_place_then_along_her_heading_and_gives_up) {
    for (int east = -1; east <= 1; east += 2) {
        sim_world *world = world_of(formatted(
            "'terrain': {'size': 60}, 'creatures': [{'species': 'zombie', 'at': [30, 15]}],"
            "'players': [{'at': [30, 30], 'yaw': %d, 'script': [{'move': [0, 1]}]}],"
            "'species': {'player': {'lasts': 1},"
            "  'zombie': {'senses': {'smell': {'range': 0}, 'hearing': {'threshold': 0}}}}",
            90 * east));
        run_until(world, "searched", 60);
        float nearest = 99, farthest = 0;
        for (int tick = 0; tick < 600 && !total_of(world, "relaxed"); tick++) {
            run_ticks(world, 1);
            sim_vec3 at = entity_of(world, 2).position;
            float past = (at.x - 30) * (float)east - 4;
            nearest = fminf(nearest, hypotf(past, at.z - 30));
            farthest = fmaxf(farthest, past);
        }
        cr_assert(nearest < 1.5f && farthest > 2, "%g, %g", (double)nearest, (double)farthest);
        cr_assert_eq(total_of(world, "relaxed"), 1);
    }
}

Test(investigate, goes_to_a_sound_once_and_loses_interest) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'creatures': [{'species': 'zombie', 'at': [20, 20]}],"
        "'players': [{'at': [20, 10], 'yaw': 180, 'script': [{'tick': 1, 'fire': true}]}],"
        "'species': {'player': {'lasts': 0.2}, 'zombie': {'senses': {'smell': {'range': 0}}}}");
    run_until(world, "investigated", 10);
    run_until(world, "idled", 450);
    cr_assert_lt(entity_of(world, 2).position.z, 13);
    run_ticks(world, 300);
    cr_assert_eq(total_of(world, "investigated"), 1);
}
