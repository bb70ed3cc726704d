/* Recording a run as a trace: JSON Lines, with all that is needed to simulate it again.
 *
 * Using a recorder counts as using its world, whose allocator it shares. */
#ifndef ISLESIM_RECORDER_H
#define ISLESIM_RECORDER_H

#include <islesim/commands.h>

typedef struct sim_recorder sim_recorder;

typedef struct sim_recorder_def {
    size_t size;
    const char *path;     /* gzipped if it ends in ".gz" */
    uint32_t frame_every; /* ticks between frames, 1 or more */
} sim_recorder_def;

SIM_API void sim_recorder_def_init(sim_recorder_def *def, size_t size);
/* Records a new world: no fork, and none that has had a step, a command or a restore. From here on
 * its steps and commands write to the trace, and return SIM_ERR_SYSTEM if they cannot. An older
 * file at `path` stays whole until sim_recorder_close succeeds. */
SIM_API sim_status sim_recorder_open(const sim_recorder_def *def, sim_world *world,
                                     sim_recorder **out, sim_error *err);
/* Hands every line so far to the operating system, so that they outlive a killed process. */
SIM_API sim_status sim_recorder_flush(sim_recorder *recorder, sim_error *err);
/* Writes the last line and frees the recorder, also on failure. Call it before the world is
 * destroyed. If a step failed midway, so does this, and the trace is left as a crash leaves it. */
SIM_API sim_status sim_recorder_close(sim_recorder *recorder, sim_error *err);

#endif
