/* Boxes along the axes. */
#ifndef SIM_GEOMETRY_BOUNDS_H
#define SIM_GEOMETRY_BOUNDS_H

#include "base/vector.h"

typedef struct sim_bounds {
    sim_vec3 low, high;
} sim_bounds;

#define SIM_NO_BOUNDS ((sim_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline sim_bounds sim_bounds_join(sim_bounds a, sim_bounds b) {
    return (sim_bounds){
        {sim_min(a.low.x, b.low.x), sim_min(a.low.y, b.low.y), sim_min(a.low.z, b.low.z)},
        {sim_max(a.high.x, b.high.x), sim_max(a.high.y, b.high.y), sim_max(a.high.z, b.high.z)}};
}
static inline sim_bounds sim_bounds_with(sim_bounds bounds, sim_vec3 point) {
    return sim_bounds_join(bounds, (sim_bounds){point, point});
}
static inline sim_bounds sim_bounds_grow(sim_bounds bounds, sim_vec3 by) {
    return (sim_bounds){sim_vec3_sub(bounds.low, by), sim_vec3_add(bounds.high, by)};
}
/* Touching counts. */
static inline bool sim_bounds_overlap(const sim_bounds *a, const sim_bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

#endif
