/* The order of slots in a large world. Those of minded species come first, so that the loops over
 * them meet no others. At full detail they also lie in bands from north to south, so that a thread
 * finds the neighbours of its share of them in its own cache. For the same reason, parallel loops
 * cover the minded alone, in small ranges: then each thread has the same share in every phase. */
#ifndef SIM_ENTITY_TIDYING_H
#define SIM_ENTITY_TIDYING_H

#include "entity/entities.h"

/* Moves only those that are out of place. It does nothing in a world that is small or full. */
void sim_entities_tidy(sim_entities *entities);

#endif
