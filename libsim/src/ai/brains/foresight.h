/* How long a brain would go on as it is, if nothing happened to its creature. */
#ifndef SIM_AI_BRAINS_FORESIGHT_H
#define SIM_AI_BRAINS_FORESIGHT_H

#include "ai/brains/runner.h"

/* Call after a thought. Returns the first tick at which another could change anything: that
 * thought's own tick if it cannot tell, and SIM_FOR_EVER if only an event could. It may err on the
 * early side. `settled` is whether the thought left the frames as they were. */
uint32_t sim_brain_foresee_change(sim_runner *runner, bool settled);

/* The same for the rules of one machine. `leaf` is its innermost active state. */
uint32_t sim_machine_rules_last(sim_runner *runner, uint32_t root, uint32_t *leaf);

#endif
