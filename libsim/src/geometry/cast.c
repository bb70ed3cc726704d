/* Each shape narrows the span of the segment that lies within it. The arithmetic is in double, in
 * which differences of floats are exact, so that no ray slips through the seam between two boxes
 * and a long ray loses no accuracy. */
#include "geometry/cast.h"

#include "geometry/dvec.h"

static const sim_span NOWHERE = {1, 0};

static sim_span narrow(sim_span within, double enter, double leave) {
    return (sim_span){enter > within.enter ? enter : within.enter,
                      leave < within.leave ? leave : within.leave};
}

static sim_span within_range(sim_span within, double from, double along, double low, double high) {
    if (along == 0) return from >= low && from <= high ? within : NOWHERE;
    double a = (low - from) / along, b = (high - from) / along;
    return narrow(within, a < b ? a : b, a > b ? a : b);
}

static sim_span within_slab(sim_span within, double from, double along, double half) {
    if (along == 0) return fabs(from) <= half ? within : NOWHERE;
    double inverse = 1 / along, middle = -from * inverse, reach = half * fabs(inverse);
    return narrow(within, middle - reach, middle + reach);
}

/* Works from the closest approach, since the usual discriminant cancels on long segments. */
static sim_span within_ball(sim_span within, sim_dvec from, sim_dvec along, double radius) {
    double length2 = sim_dvec_dot(along, along);
    if (length2 == 0) return sim_dvec_dot(from, from) <= radius * radius ? within : NOWHERE;
    double middle = -sim_dvec_dot(from, along) / length2;
    sim_dvec closest = {from.x + along.x * middle, from.y + along.y * middle,
                        from.z + along.z * middle};
    double depth2 = radius * radius - sim_dvec_dot(closest, closest);
    if (depth2 < 0) return NOWHERE;
    double half = sqrt(depth2 / length2);
    return narrow(within, middle - half, middle + half);
}

/* Undoes the box's yaw and the shear of its rise. */
static sim_dvec box_local(const sim_solid *box, sim_dvec a) {
    double ahead = a.x * box->forward.x + a.z * box->forward.z;
    return (sim_dvec){a.x * box->forward.z - a.z * box->forward.x, a.y - box->rise * ahead, ahead};
}

/* A box's centre and yaw are rounded to floats, which can open a crack between two that were laid
 * side by side. Its sides reach out by that rounding. */
static sim_span within_box(sim_span within, const sim_solid *box, sim_dvec from, sim_dvec along) {
    double seal = FLT_EPSILON *
                  (fabsf(box->centre.x) + fabsf(box->centre.z) + 2 * (box->half.x + box->half.z));
    double seal_y = FLT_EPSILON * (fabsf(box->centre.y) + box->half.y);
    from = box_local(box, from);
    along = box_local(box, along);
    within = within_slab(within, from.x, along.x, box->half.x + seal);
    within = within_slab(within, from.y, along.y, box->half.y + seal_y);
    return within_slab(within, from.z, along.z, box->half.z + seal);
}

static sim_span within_cylinder(sim_span within, const sim_solid *cylinder, sim_dvec from,
                                sim_dvec along) {
    within = within_slab(within, from.y, along.y, cylinder->half.y);
    from.y = along.y = 0;
    return within_ball(within, from, along, cylinder->half.x);
}

bool sim_solid_cast(const sim_solid *solid, sim_segment segment, float *fraction) {
    sim_dvec from = sim_dvec_between(solid->centre, segment.from),
             along = sim_dvec_between(segment.from, segment.to);
    sim_span within = {0, 1};
    switch ((sim_shape)solid->shape) {
    case SIM_SOLID_BOX: within = within_box(within, solid, from, along); break;
    case SIM_SOLID_CYLINDER: within = within_cylinder(within, solid, from, along); break;
    case SIM_SOLID_SPHERE: within = within_ball(within, from, along, solid->half.x); break;
    case SIM_SOLID_CONVEX: return sim_convex_cast(solid->convex, segment, fraction, NULL);
    case SIM_SOLID_MESH: return sim_mesh_cast(solid->mesh, segment, fraction, NULL);
    }
    *fraction = (float)(within.enter < 1 ? within.enter : 1);
    return within.enter <= within.leave;
}

static sim_vec3 point_within(const sim_bounds *bounds, sim_vec3 from, sim_dvec along, double at) {
    return (sim_vec3){sim_clamp((float)(from.x + along.x * at), bounds->low.x, bounds->high.x),
                      sim_clamp((float)(from.y + along.y * at), bounds->low.y, bounds->high.y),
                      sim_clamp((float)(from.z + along.z * at), bounds->low.z, bounds->high.z)};
}

bool sim_segment_clip(sim_segment *segment, const sim_bounds *bounds, sim_span *span) {
    sim_vec3 from = segment->from;
    if (!sim_vec3_finite(from) || !sim_vec3_finite(segment->to)) return false;
    sim_dvec along = sim_dvec_between(from, segment->to);
    *span = within_range((sim_span){0, 1}, from.x, along.x, bounds->low.x, bounds->high.x);
    *span = within_range(*span, from.y, along.y, bounds->low.y, bounds->high.y);
    *span = within_range(*span, from.z, along.z, bounds->low.z, bounds->high.z);
    if (span->enter > span->leave) return false;
    segment->from = point_within(bounds, from, along, span->enter);
    segment->to = point_within(bounds, from, along, span->leave);
    return true;
}
