/* The mode that plays a trace. */
#ifndef VIEW_REPLAY_REPLAY_H
#define VIEW_REPLAY_REPLAY_H

#include "core/mode.h"

/* The request must outlive the mode. */
exit_status replay_open(const launch *asked, mode **out);

#endif
