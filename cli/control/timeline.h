/* A world that can go back in time, and the trace of the one line of time that led to its present.
 * The trace is written as the run goes until it first turns back, and then again at the end. */
#ifndef CLI_CONTROL_TIMELINE_H
#define CLI_CONTROL_TIMELINE_H

#include "control/journal.h"

#include <islesim/recorder.h>

/* Start one with its first three fields. */
typedef struct timeline {
    sim_world *world;       /* borrowed */
    sim_world_def def;      /* the world's; its seed follows the present line */
    sim_recorder_def trace; /* without a path, there is no trace and no journal */
    sim_recorder *recorder; /* while the file follows the run */
    journal *past;
    struct moment *moments; /* by rising handle */
    size_t moment_count, moment_capacity;
    uint64_t last_handle;
} timeline;

/* Each returns false on failure, and fills *error. */

bool timeline_open(timeline *line, sim_error *error);
/* Completes the trace and frees all, also on failure. Call it only after a successful open. */
bool timeline_close(timeline *line, sim_error *error);

bool timeline_flush(timeline *line, sim_error *error);
bool timeline_command(timeline *line, const sim_command *command, sim_error *error);
bool timeline_reset(timeline *line, uint64_t seed, sim_error *error);
/* Handles count from 1 and are never reused. */
bool timeline_save(timeline *line, uint64_t *handle, sim_error *error);
bool timeline_restore(timeline *line, uint64_t handle, sim_error *error);
bool timeline_free(timeline *line, uint64_t handle, sim_error *error);

#endif
