/* The lines that start a trace, and say how to simulate it again. */
#ifndef SIM_IO_TRACE_INPUTS_H
#define SIM_IO_TRACE_INPUTS_H

#include "io/trace/sink.h"

#include <islesim/world.h>

/* Rises only with a change that an older reader would misread. */
enum { SIM_TRACE_FORMAT = 1 };

/* Writes the header and the assets. Fails only for lack of memory. */
sim_status sim_trace_write_header(sim_sink *sink, const sim_world_def *def, uint32_t frame_every,
                                  sim_error *err);

#endif
