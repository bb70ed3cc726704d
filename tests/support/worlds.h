/* Worlds for tests, from scenario text. In that text ' stands for ", and "format" is supplied. */
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include <islesim/islesim.h>

/* What these return is destroyed when the test ends. */
sim_level *level_of(const char *keys);
/* With `columns` x `rows` heights in metres. */
sim_level *level_on(const float *heights, uint32_t columns, uint32_t rows, const char *keys);
/* `settings` ends with NULL, or is NULL. */
sim_level *level_at(const char *path, const char *const *settings);
/* The names of those with golden hashes, and then NULL. */
const char *const *shipped_scenarios(void);
/* A file of the source tree's scenarios folder, with one setting or NULL. */
sim_level *shipped_level(const char *name, const char *setting);
/* On one thread, with no time limit. */
sim_world *world_in(const sim_level *level, uint64_t seed);
sim_world *world_of(const char *keys);
/* `algo` may be NULL. */
sim_pathfinder *finder_in(const sim_level *level, const char *species, const char *algo);
sim_pathfinder *finder_of(const sim_pathfinder_def *def);
sim_path path_of(sim_pathfinder *finder, sim_vec3 from, sim_vec3 to);
/* Destroys all of those now. */
void release_worlds(void);

#define COMMAND(...) (&(sim_command){.size = sizeof(sim_command), __VA_ARGS__})
/* Asserts that the world takes it. */
void give(sim_world *world, const sim_command *command);

/* Steps, and asserts that the invariants hold after each tick. */
void run_ticks(sim_world *world, int ticks);
/* Steps until the event is raised, and returns it; asserts that this takes at most `ticks`. */
sim_event run_until(sim_world *world, const char *event, int ticks);
uint64_t total_of(const sim_world *world, const char *event);
uint32_t alive(const sim_world *world, const char *species);
sim_entity entity_of(const sim_world *world, sim_id id);
/* Whether a segment meets the level; if so it fills *hit, whose size is set. */
bool cast_in(const sim_level *level, sim_vec3 from, sim_vec3 to, sim_hit *hit);

#endif
