/* The gap between two convex shapes is a convex function of how far one has moved, so Newton's
 * method closes on a given width from the safe side, and in one step against a flat face. */
#include "geometry/core.h"

enum { MOST_STEPS = 48 };

static const double SKIN = 0.0005; /* m short of the other shape that a sweep stops */

typedef struct approach {
    sim_core mover, obstacle;
    sim_dvec by;
} approach;

typedef struct moment {
    double fraction;
    sim_gap gap;
} moment;

static bool measure(approach *path, double fraction, double margin, moment *at) {
    path->mover.centre = sim_dvec_scale(path->by, fraction);
    at->fraction = fraction;
    return sim_core_gap(&path->mover, &path->obstacle, margin, &at->gap);
}

static double closing(const approach *path, const moment *at) {
    return -sim_dvec_dot(path->by, at->gap.normal);
}

/* Advances until they overlap by about `slop`. Leaves *clear at the last step outside the skin. */
static bool find_impact(approach *path, double slop, moment *at, moment *clear) {
    for (int step = 0; step < MOST_STEPS; step++) {
        double speed = closing(path, at), room = at->gap.width + slop;
        if (!(speed > 0) || room >= speed * (1 - at->fraction)) return false;
        if (room <= slop / 2) break;
        if (at->gap.width >= SKIN) *clear = *at;
        if (!measure(path, at->fraction + room / speed, FLT_MAX, at)) return false;
    }
    return true;
}

static void close_to_skin(approach *path, double limit, moment *at) {
    for (int step = 0; step < MOST_STEPS && at->gap.width > 1.1 * SKIN; step++) {
        double next = at->fraction + (at->gap.width - SKIN) / closing(path, at);
        if (!measure(path, sim_dclamp(next, at->fraction, limit), FLT_MAX, at)) return;
    }
}

/* m of overlap that is only the rounding of a position, and so counts as touching. */
static double slop_at(sim_vec3 at) {
    return 1e-5 + 0.5 * FLT_EPSILON * sim_max(sim_max(fabsf(at.x), fabsf(at.y)), fabsf(at.z));
}

bool sim_convex_sweep(const sim_convex *a, sim_vec3 by, const sim_convex *b, float *fraction,
                      sim_touch *touch) {
    approach path = {sim_core_of(a, a->centre), sim_core_of(b, a->centre), sim_dvec_of(by)};
    double slop = slop_at(a->centre);
    moment impact;
    if (!measure(&path, 0, sim_dvec_length(path.by), &impact)) return false;
    moment stop = impact;
    if (impact.gap.width >= -slop) {
        if (!find_impact(&path, slop, &impact, &stop)) return false;
        close_to_skin(&path, impact.fraction, &stop);
    }
    *fraction = (float)stop.fraction;
    impact.gap.width = stop.gap.width;
    *touch = sim_gap_touch(&impact.gap, a->centre);
    return true;
}
