/* The lines of a trace that say how to simulate it again. */
#ifndef SIM_IO_TRACE_INPUTS_H
#define SIM_IO_TRACE_INPUTS_H

#include "io/trace/sink.h"

#include <islesim/commands.h>

/* Rises only with a change that an older reader would misread. */
enum { SIM_TRACE_FORMAT = 1 };

/* Writes the header and the assets. Fails only for lack of memory. */
sim_status sim_trace_write_header(sim_sink *sink, sim_pool *pool, const sim_world_def *def,
                                  uint32_t frame_every, sim_error *err);
void sim_trace_write_command(sim_sink *sink, uint64_t tick, const sim_command *command);

#endif
