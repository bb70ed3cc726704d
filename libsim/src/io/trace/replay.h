/* What the library itself may do with a replay. */
#ifndef SIM_IO_TRACE_REPLAY_H
#define SIM_IO_TRACE_REPLAY_H

#include "ai/witness.h"

#include <islesim/replay.h>

/* The witness must outlast the replay's steps. */
void sim_replay_call_witness(sim_replay *replay, sim_witness *witness);

#endif
