/* When a far walker looks about it: at the end of each hop while its brain could use the answer,
 * and otherwise only as it comes to land that it has not sensed. */
#ifndef SIM_AI_AGENDA_HEED_H
#define SIM_AI_AGENDA_HEED_H

#include "ai/ai.h"

/* After a dozer's thought: its schedule's `dozes`. Its brain would heed one of the `awaited`
 * species, and from the tick `blind_until` on where its walk has taken it. */
uint32_t sim_heed_next_look(const sim_ai *ai, uint32_t slot, sim_species_set awaited,
                            uint32_t blind_until);

/* Whether a far creature that has just moved should look and think. */
bool sim_heed_is_due(const sim_ai *ai, uint32_t slot);

#endif
