/* Two upright prisms are measured on the map and in height, each on its own. On the map a core is
 * a rectangle, or else a disc: a cylinder's, or a segment's with no radius. */
#include "geometry/forms.h"

typedef struct outline {
    sim_gap gap;     /* with no heights */
    sim_dvec shared; /* a point of both, if they overlap and has_shared */
    bool has_shared;
} outline;

static bool is_upright(const sim_core *core) {
    return (core->kind == SIM_CORE_SEGMENT || core->kind == SIM_CORE_CYLINDER ||
            core->kind == SIM_CORE_BOX) &&
           !core->sheared && core->axes[1].x == 0 && core->axes[1].z == 0;
}

static sim_dvec on_map(sim_dvec at) {
    return (sim_dvec){at.x, 0, at.z};
}

static outline disc_to_any(const sim_core *disc, const sim_core *b) {
    sim_core tall = *b;
    tall.kind = b->kind == SIM_CORE_BOX ? SIM_CORE_BOX : SIM_CORE_CYLINDER;
    tall.centre.y = 0;
    tall.half.y = DBL_MAX;
    outline found = {.has_shared = true};
    sim_gap_from_point(on_map(disc->centre), &tall, &found.gap);
    found.shared = found.gap.width > 0 ? found.gap.point : on_map(disc->centre);
    found.gap.width -= disc->half.x;
    return found;
}

static sim_dvec nearest_in(const sim_core *rectangle, sim_dvec point) {
    sim_dvec at = sim_core_inward(rectangle, on_map(sim_dvec_sub(point, rectangle->centre)));
    at = (sim_dvec){sim_dclamp(at.x, -rectangle->half.x, rectangle->half.x), 0,
                    sim_dclamp(at.z, -rectangle->half.z, rectangle->half.z)};
    return on_map(sim_dvec_add(rectangle->centre, sim_core_outward(rectangle, at)));
}

static bool holds(const sim_core *rectangle, sim_dvec point) {
    sim_dvec at = sim_core_inward(rectangle, sim_dvec_sub(point, rectangle->centre));
    return fabs(at.x) <= rectangle->half.x + 1e-6 && fabs(at.z) <= rectangle->half.z + 1e-6;
}

/* The widest gap from a side of b to the nearest corner of a. */
static sim_gap beyond_sides(const sim_core *a, const sim_core *b) {
    sim_gap widest = {.width = -DBL_MAX};
    sim_dvec offset = sim_dvec_sub(a->centre, b->centre);
    for (int i = 0; i < 3; i += 2) {
        double apart = sim_dvec_dot(offset, b->axes[i]);
        double width = fabs(apart) - (i ? b->half.z : b->half.x) -
                       fabs(sim_dvec_dot(a->axes[0], b->axes[i])) * a->half.x -
                       fabs(sim_dvec_dot(a->axes[2], b->axes[i])) * a->half.z;
        if (width > widest.width) {
            widest.width = width;
            widest.normal = apart < 0 ? sim_dvec_negate(b->axes[i]) : b->axes[i];
        }
    }
    sim_dvec corner = sim_core_support(a, sim_dvec_negate(widest.normal));
    widest.point = nearest_in(b, sim_dvec_advance(corner, widest.normal, -widest.width));
    return widest;
}

static outline rectangle_to_rectangle(const sim_core *a, const sim_core *b) {
    sim_gap from_b = beyond_sides(a, b), from_a = beyond_sides(b, a);
    outline found = {from_a.width > from_b.width ? sim_gap_reverse(from_a) : from_b,
                     nearest_in(b, a->centre), true};
    if (holds(a, found.shared)) return found;
    found.shared = nearest_in(a, b->centre);
    found.has_shared = holds(b, found.shared);
    return found;
}

bool sim_gap_upright(const sim_core *a, const sim_core *b, sim_gap *gap) {
    if (!is_upright(a) || !is_upright(b)) return false;
    bool rectangles = a->kind == SIM_CORE_BOX;
    outline map = rectangles ? rectangle_to_rectangle(a, b) : disc_to_any(a, b);
    double aside = map.gap.width, up = a->centre.y < b->centre.y ? -1 : 1;
    double above = fabs(a->centre.y - b->centre.y) - a->half.y - b->half.y;
    if (rectangles && aside > 0) return false; /* the nearest points may be two corners */
    *gap = map.gap;
    gap->point.y = sim_dclamp(a->centre.y, b->centre.y - b->half.y, b->centre.y + b->half.y);
    if (aside > 0 && above > 0) {
        gap->width = sqrt(aside * aside + above * above);
        gap->normal = sim_dvec_scale(gap->normal, aside / gap->width);
        gap->normal.y = up * above / gap->width;
    } else if (above >= aside) {
        *gap = (sim_gap){{0, up, 0}, map.shared, above};
        gap->point.y = b->centre.y + up * b->half.y;
        return map.has_shared;
    }
    return true;
}
