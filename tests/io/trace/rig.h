/* A world with a recorder on it. */
#ifndef TESTS_IO_TRACE_RIG_H
#define TESTS_IO_TRACE_RIG_H

#include <islesim/recorder.h>

typedef struct rig {
    sim_level *level;
    sim_world *world;
    sim_recorder *recorder;
} rig;

/* A player with id 1, a sentry that sees it, and 20 walkers who take 10 s to arrive. */
extern const char busy_scenario[];

/* The scenario's paths lead into the scratch folder. Its `ticks` are replaced. */
rig rig_create(const char *scenario, uint64_t ticks, sim_allocator allocator);
sim_status rig_try_recording(rig *made, const char *path, uint32_t frame_every, sim_error *err);
/* Both of the above; `name` is in the scratch folder. */
rig rig_recording(const char *scenario, uint64_t ticks, const char *name, uint32_t frame_every);
void rig_step(rig *made, uint64_t ticks);
/* Asserts that the recorder, if any, closes well. */
void rig_destroy(rig *made);

#endif
