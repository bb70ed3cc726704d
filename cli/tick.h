/* One tick of `run`, timed and counted in its summary. */
#ifndef CLI_TICK_H
#define CLI_TICK_H

#include "progress.h"
#include "summary.h"

/* Checks the invariants if the summary asks for that. A violation is counted and the run goes on,
 * so that --verify never changes a result. `bar` may be NULL. */
sim_status tick_verify(sim_world *world, run_summary *summary, progress_bar *bar, sim_error *error);
/* Steps, and then verifies. */
sim_status tick_step(sim_world *world, run_summary *summary, progress_bar *bar, sim_error *error);

#endif
