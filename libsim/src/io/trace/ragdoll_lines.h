#ifndef SIM_IO_TRACE_RAGDOLL_LINES_H
#define SIM_IO_TRACE_RAGDOLL_LINES_H

#include "io/trace/encode.h"

#include <islesim/world.h>

/* A frame's key "ragdolls", with the comma before it; nothing if there are none. */
void sim_trace_write_ragdolls(sim_sink *sink, const sim_digits *digits, const sim_world *world);

#endif
