/* One op saves a world of 1,000 creatures and restores it; the row `tick` is one plain tick. */
#include "bench.h"
#include "report.h"

#include <islesim/snapshot.h>

enum { CREATURES = 1000, WARM_UP_TICKS = 150, STEPS = 60 };

typedef struct runner {
    sim_world *world;
    void *buffer; /* NULL for the plain tick */
    size_t capacity;
    bool failed;
} runner;

static bool tick(void *state) {
    return sim_world_step(((runner *)state)->world, NULL) == SIM_OK;
}

static bool roll_back(void *state) {
    const runner *self = state;
    return sim_world_save(self->world, self->buffer, self->capacity, NULL) == SIM_OK &&
           sim_world_restore(self->world, self->buffer, sim_world_snapshot_size(self->world),
                             NULL) == SIM_OK;
}

static void keep_pace(void *state) {
    runner *self = state;
    if (self->buffer) self->failed |= !tick(state);
}

static bool agrees(const void *state, const void *first_state) {
    const runner *self = state, *first = first_state;
    return !self->failed && sim_world_hash(self->world) == sim_world_hash(first->world);
}

static exit_status warm_up(const sim_level *level, runner *self) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 1;
    sim_error error;
    if (sim_world_create(&def, &self->world, &error) != SIM_OK) return fail_with(&error);
    for (int i = 0; i < WARM_UP_TICKS; i++)
        if (sim_world_step(self->world, &error) != SIM_OK) return fail_with(&error);
    return EXIT_DONE;
}

static exit_status race_both(bench *self, const sim_level *level, runner runners[2]) {
    TRY(warm_up(level, &runners[0]));
    TRY(warm_up(level, &runners[1]));
    runners[0].capacity = 2 * sim_world_snapshot_size(runners[0].world);
    runners[0].buffer = sim_pool_alloc(&self->pool, runners[0].capacity, 1);
    if (!runners[0].buffer) return fail_memory();
    race_def def = {
        .workload = "snapshot",
        .size = CREATURES,
        .steps = STEPS,
        .after_step = keep_pace,
        .agrees = agrees,
        .contenders = {{"islesim", 1, 1, &runners[0], roll_back},
                       {"tick", 1, 1, &runners[1], tick}},
        .count = 2,
    };
    return race(self, &def);
}

static exit_status run(bench *self) {
    sim_level *level;
    colony_settings colony = bench_colony(CREATURES);
    const char *settings[] = {colony.creatures, colony.food};
    TRY(bench_island_level(STANDARD_SIDE, (text_list){settings, COUNT_OF(settings)}, &level));
    runner runners[2] = {{0}, {0}};
    exit_status status = race_both(self, level, runners);
    sim_world_destroy(runners[0].world);
    sim_world_destroy(runners[1].world);
    sim_level_destroy(level);
    return status;
}

const workload snapshot_workload = {
    "snapshot", "Save and restore 1,000 creatures, beside a plain tick", false, run};
