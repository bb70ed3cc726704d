/* `run --control`: requests on stdin and answers on stdout, a line of JSON each. */
#ifndef CLI_CONTROL_CONTROL_H
#define CLI_CONTROL_CONTROL_H

#include "command.h"
#include "summary.h"

#include <islesim/recorder.h>

/* Refuses an output file that is the source of the requests or where the answers go. */
exit_status control_guard(const char *flag, const char *path);
/* Drives a new world made from `def` until the input ends. `trace` may have no path. */
exit_status control_serve(sim_world *world, const sim_world_def *def, const sim_recorder_def *trace,
                          run_summary *summary);

#endif
