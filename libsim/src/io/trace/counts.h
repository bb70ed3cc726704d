/* The number of each species that is present, which the end line holds. */
#ifndef SIM_IO_TRACE_COUNTS_H
#define SIM_IO_TRACE_COUNTS_H

#include "world/blueprint.h"

#include <islesim/world.h>

typedef struct sim_counts {
    size_t length;
    struct sim_head_count {
        const char *species;
        uint32_t count;
    } rows[SIM_MAX_SPECIES];
} sim_counts;

void sim_counts_take(sim_counts *counts, const sim_world *world);
/* Whether it has the world's counts, in any order. */
bool sim_counts_agree(const sim_counts *counts, const sim_world *world);

#endif
