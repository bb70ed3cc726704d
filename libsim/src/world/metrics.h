/* What a world keeps for sim_inspect_metrics. Nothing here feeds back into a tick. */
#ifndef SIM_WORLD_METRICS_H
#define SIM_WORLD_METRICS_H

#include "world/world.h"

typedef struct sim_record_book {
    sim_total arrival_ticks; /* their sum */
    uint32_t first_arrival, last_arrival;
    float worst_overlap; /* m */
} sim_record_book;

void sim_world_add_records(sim_world *world);
/* Call before the tick's events are added to their totals. */
void sim_world_record_arrivals(sim_world *world);

/* m by which two bodies of their true shapes are in each other; 0 or less if they are apart. */
float sim_world_depth_between(const sim_entities *entities, uint32_t a, uint32_t b);

#endif
