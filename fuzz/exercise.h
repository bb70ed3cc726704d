/* Puts what was loaded to use. */
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include "harness.h"
#include "io/json/json.h"
#include "world/blueprint.h"

#include <islesim/commands.h>

/* On one thread. */
sim_level_def fuzz_level_def(sim_allocator allocator);
sim_world_def fuzz_world_def(const sim_level *level, sim_allocator allocator);
/* fuzz/yard.json, which has something of everything. It lasts as long as the process. */
sim_level *fuzz_yard(const char *const *settings, size_t setting_count);
/* Whether its bake is quick enough to be worth a run. */
bool fuzz_is_small(const cJSON *scenario);

/* One of any kind, made from an input, that the yard is likely to accept. */
sim_command fuzz_take_command(sim_bytes *input);

/* Probes it, casts rays, lints it and lists its waymarkers. */
void fuzz_use_level(const sim_level *level);
/* Asks about each entity and event. A value in the state that is not finite is a finding. */
void fuzz_use_world(sim_world *world);
/* Uses the level, and a world of it after some ticks. */
void fuzz_run(const sim_level *level, sim_allocator allocator, int ticks);
/* The same for a scenario that needs no library and no files but these. */
void fuzz_load_and_run(const char *text, const sim_asset *assets, uint32_t asset_count,
                       sim_allocator allocator, int ticks);

#endif
