#include "story.h"

#include "../../support/files.h"
#include "rig.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ODD_NAME "\"S\xc3\xa3o\\ \xf0\x9f\x90\xa7"
#define ODD_JSON "'\\'S\xc3\xa3o\\\\ \xf0\x9f\x90\xa7'"

enum { HUNTER = 1, GUARD, PACER, WALKER, SPAWNED = WALKER + 3 };

/* The pacer's states are not in the order of their names, and it starts in the first. */
static const char keys[] =
    "{'format': 1, 'seed': 18446744073709551615, 'capacity': 32,"
    " 'terrain': {'heightmap': 'land.r16', 'size': [30, 30], 'height': [1, 3]},"
    " 'brains': {'pacer': {'variables': {" ODD_JSON ": 0},"
    "   'states': {'wait': {'do': 'idle'}, 'rest': {'do': 'idle'}}}},"
    " 'species': {" ODD_JSON ": {'extends': 'walker', 'brain': 'pacer'}},"
    " 'players': [{'name': 'hunter', 'at': [10, 20]}],"
    " 'creatures': [{'name': 'guard', 'species': 'sentry', 'at': [10, 5]},"
    "   {'species': " ODD_JSON ", 'at': [3, 25]},"
    "   {'species': 'walker', 'count': 3, 'area': [20, 20, 24, 24], 'goal': [25, 25]}]";

static void give_commands(sim_world *world, uint64_t tick, float forward) {
    const struct {
        uint64_t tick;
        sim_command command;
    } cues[] = {
        {0, {.kind = SIM_COMMAND_LOOK, .id = HUNTER, .yaw = 3.14159274f, .pitch = -0.0f}},
        {0, {.kind = SIM_COMMAND_FIRE, .id = HUNTER}},
        {3,
         {.kind = SIM_COMMAND_SPAWN,
          .name = ODD_NAME,
          .position = {5.1f, 2.0000002f, 1e-30f},
          .host_driven = true}},
        {4,
         {.kind = SIM_COMMAND_PLACE,
          .id = SPAWNED,
          .position = {1.f / 3, 0, 9},
          .on_terrain = true,
          .yaw = -1e-7f}},
        {6, {.kind = SIM_COMMAND_VARIABLE, .id = PACER, .name = ODD_NAME, .amount = 16777215e-9f}},
        {8,
         {.kind = SIM_COMMAND_GOAL, .id = PACER, .position = {7.7f, 0, 28.1f}, .on_terrain = true}},
        {STORY_MOVE_TICK,
         {.kind = SIM_COMMAND_MOVE, .id = HUNTER, .right = 0.1f, .forward = forward}},
        {24, {.kind = SIM_COMMAND_SOUND, .position = {9, 2, 19}, .amount = 9.87654e11f}},
        {30, {.kind = SIM_COMMAND_DAMAGE, .id = GUARD, .amount = 0.3f, .by = HUNTER}},
        {33, {.kind = SIM_COMMAND_REMOVE, .id = SPAWNED}},
    };
    for (size_t i = 0; i < sizeof cues / sizeof cues[0]; i++) {
        sim_command command = cues[i].command;
        command.size = sizeof command;
        sim_error err;
        if (cues[i].tick == tick)
            cr_assert_eq(sim_world_command(world, &command, &err), SIM_OK, "%s", err.message);
    }
}

const char *record_story(const char *name, story told) {
    uint8_t samples[4 * 4 * 2] = {[1] = 9, [13] = 30};
    samples[11] = told.bump;
    const char *heightmap = scratch_bytes("land.r16", samples, sizeof samples);
    char *scenario = (char *)formatted("%s%s}", keys, told.more_keys ? told.more_keys : "");
    for (char *at = scenario; (at = strchr(at, '\'')) != NULL;) *at = '"';
    rig made = rig_create(scenario, STORY_TICKS, told.allocator);
    unlink(heightmap);
    cr_assert_eq(rig_try_recording(&made, scratch_path(name), STORY_FRAME_EVERY, NULL), SIM_OK);
    for (uint64_t tick = 0;; tick++) {
        if (told.hashes) told.hashes[tick] = sim_world_hash(made.world);
        if (tick == (told.ticks ? told.ticks : STORY_TICKS)) break;
        give_commands(made.world, tick, told.forward != 0 ? told.forward : 0.75f);
        rig_step(&made, 1);
    }
    sim_command shot = {.size = sizeof shot, .kind = SIM_COMMAND_FIRE, .id = HUNTER};
    if (told.parting_shot) cr_assert_eq(sim_world_command(made.world, &shot, NULL), SIM_OK);
    rig_destroy(&made);
    return scratch_path(name);
}

static const char *found(const char *text, const char *part) {
    const char *at = strstr(text, part);
    cr_assert_not_null(at, "no %s", part);
    return at;
}

const char *replaced_once(const char *text, const char *from, const char *to) {
    const char *at = found(text, from);
    return formatted("%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
}

const char *line_with(const char *text, const char *part) {
    const char *start = found(text, part);
    while (start > text && start[-1] != '\n') start--;
    return formatted("%.*s", (int)strcspn(start, "\n") + 1, start);
}

uint32_t line_number_of(const char *text, const char *part) {
    uint32_t line = 1;
    for (const char *end = found(text, part); text < end; text++) line += *text == '\n';
    return line;
}

const char *edited(const char *path, const char *from, const char *to) {
    return scratch_text("edited.jsonl", replaced_once(read_file(path, NULL), from, to));
}

static void hear(const sim_error *warning, void *user) {
    warnings *heard = user;
    heard->count++;
    heard->last = *warning;
}

sim_trace_def trace_def(const char *path, warnings *heard) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.threads.count = 1;
    def.warn = heard ? hear : NULL;
    def.user = heard;
    return def;
}

replayed replay_whole(const char *path) {
    replayed result = {.info = {.size = sizeof result.info}};
    sim_trace_def def = trace_def(path, &result.heard);
    sim_replay *replay = NULL;
    result.status = sim_replay_open(&def, &replay, &result.error);
    result.opened = replay != NULL;
    if (!replay) return result;
    for (bool done = false; !done && result.status == SIM_OK;)
        result.status = sim_replay_step(replay, &done, &result.error);
    sim_replay_describe(replay, &result.info);
    result.ended = result.info.outcome != NULL;
    result.tick = sim_world_tick(sim_replay_world(replay));
    result.hash = sim_world_hash(sim_replay_world(replay));
    sim_replay_close(replay);
    return result;
}

static void *tallied_allocate(size_t bytes, void *user) {
    tally *count = user;
    if (++count->calls == count->fail_at) return NULL;
    size_t *block = malloc(bytes + 2 * sizeof *block);
    *block = bytes;
    count->all_bytes += bytes;
    count->live_bytes += bytes;
    if (count->live_bytes > count->peak_bytes) count->peak_bytes = count->live_bytes;
    return block + 2;
}

static void tallied_release(void *memory, void *user) {
    size_t *block = (size_t *)memory - 2;
    ((tally *)user)->live_bytes -= *block;
    free(block);
}

sim_allocator tallied(tally *count) {
    return (sim_allocator){tallied_allocate, tallied_release, count};
}
