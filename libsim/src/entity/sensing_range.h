#ifndef SIM_ENTITY_SENSING_RANGE_H
#define SIM_ENTITY_SENSING_RANGE_H

#include "entity/catalog.h"

/* m at which one species could sense another, by any sense and at the other's loudest. */
float sim_sensing_range(const sim_catalog *catalog, const sim_species *own,
                        const sim_species *other);

#endif
