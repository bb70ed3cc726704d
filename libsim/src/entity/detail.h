/* How closely an entity is simulated. */
#ifndef SIM_ENTITY_DETAIL_H
#define SIM_ENTITY_DETAIL_H

typedef enum sim_detail {
    SIM_DETAIL_FULL,
    SIM_DETAIL_CONE,  /* sees by cone and range; no rays, no body collisions, no posing */
    SIM_DETAIL_RANGE, /* as that, but sees by range alone */
    SIM_DETAIL_FAR    /* hops along its route on a timer, and costs nothing between events */
} sim_detail;

#endif
