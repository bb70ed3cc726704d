/* What the library itself may do with a replay. */
#ifndef SIM_IO_TRACE_REPLAY_H
#define SIM_IO_TRACE_REPLAY_H

#include <islesim/replay.h>

/* For a vigil; any change to its state would fail the replay. */
sim_world *sim_replay_own_world(sim_replay *replay);

#endif
