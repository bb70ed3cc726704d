#include "geometry/pluecker.h"

sim_pluecker sim_pluecker_make(sim_segment segment) {
    sim_vec3 by = sim_vec3_sub(segment.to, segment.from);
    return (sim_pluecker){
        segment.from,
        {by.x < 0 ? -1.0f : 1.0f, by.y < 0 ? -1.0f : 1.0f, by.z < 0 ? -1.0f : 1.0f},
        {fabsf(by.x), fabsf(by.y), fabsf(by.z)}};
}

typedef struct range {
    float near, far;
} range;

static range mirrored(float low, float high, float from, float mirror) {
    float a = (low - from) * mirror, b = (high - from) * mirror;
    return (range){sim_min(a, b), sim_max(a, b)};
}

static int reaches(range along, float by) {
    return (along.far >= 0) & (along.near <= by);
}

/* The side products with the two edges that are square to both axes. */
static int passes_between(range u, float by_u, range v, float by_v) {
    return (by_u * v.far >= by_v * u.near) & (by_v * u.far >= by_u * v.near);
}

bool sim_pluecker_meets(const sim_pluecker *line, const sim_bounds *bounds) {
    range x = mirrored(bounds->low.x, bounds->high.x, line->from.x, line->mirror.x);
    range y = mirrored(bounds->low.y, bounds->high.y, line->from.y, line->mirror.y);
    range z = mirrored(bounds->low.z, bounds->high.z, line->from.z, line->mirror.z);
    sim_vec3 by = line->by;
    return reaches(x, by.x) & reaches(y, by.y) & reaches(z, by.z) &
           passes_between(x, by.x, y, by.y) & passes_between(y, by.y, z, by.z) &
           passes_between(z, by.z, x, by.x);
}
