#include "rig.h"

#include "../../support/files.h"

#include <criterion/criterion.h>

const char busy_scenario[] =
    "{\"format\": 1, \"seed\": \"9223372036854775809\", \"terrain\": {\"size\": [128, 128]},"
    " \"players\": [{\"name\": \"hunter\", \"at\": [10, 30]}],"
    " \"creatures\": ["
    "  {\"name\": \"guard\", \"species\": \"sentry\", \"at\": [10, 10]},"
    "  {\"species\": \"walker\", \"count\": 20, \"area\": [60, 60, 80, 80], \"goal\": [90, 90]}]}";

rig rig_create(const char *scenario, uint64_t ticks, sim_allocator allocator) {
    rig made = {0};
    sim_error err;
    sim_level_def level_def;
    sim_level_def_init(&level_def, sizeof level_def);
    level_def.path = scratch_path("scenario.json");
    level_def.text = scenario;
    level_def.threads.count = 1;
    cr_assert_eq(sim_level_create(&level_def, &made.level, &err), SIM_OK, "%s: %s", err.json_path,
                 err.message);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, made.level);
    def.ticks = ticks;
    def.threads.count = 1;
    def.allocator = allocator;
    cr_assert_eq(sim_world_create(&def, &made.world, &err), SIM_OK, "%s", err.message);
    return made;
}

sim_status rig_try_recording(rig *made, const char *path, uint32_t frame_every, sim_error *err) {
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = path;
    def.frame_every = frame_every;
    return sim_recorder_open(&def, made->world, &made->recorder, err);
}

rig rig_recording(const char *scenario, uint64_t ticks, const char *name, uint32_t frame_every) {
    rig made = rig_create(scenario, ticks, (sim_allocator){0});
    sim_error err;
    cr_assert_eq(rig_try_recording(&made, scratch_path(name), frame_every, &err), SIM_OK, "%s",
                 err.message);
    return made;
}

void rig_step(rig *made, uint64_t ticks) {
    sim_error err;
    for (uint64_t i = 0; i < ticks; i++)
        if (sim_world_step(made->world, &err) != SIM_OK) cr_assert_fail("%s", err.message);
}

void rig_destroy(rig *made) {
    sim_error err;
    cr_assert_eq(sim_recorder_close(made->recorder, &err), SIM_OK, "%s", err.message);
    sim_world_destroy(made->world);
    sim_level_destroy(made->level);
}
