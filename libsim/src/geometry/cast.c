/* Each shape narrows the span of the segment that lies within it. The arithmetic is in double, in
 * which differences of floats are exact, so that no ray slips through the seam between two boxes
 * and a long ray loses no accuracy. */
#include "geometry/cast.h"

typedef struct triple {
    double x, y, z;
} triple;

/* Fractions of the segment; empty once `enter` passes `leave`. */
typedef struct span {
    double enter, leave;
} span;

static const span NOWHERE = {1, 0};

static span narrow(span within, double enter, double leave) {
    return (span){enter > within.enter ? enter : within.enter,
                  leave < within.leave ? leave : within.leave};
}

static span within_slab(span within, double from, double along, double half) {
    if (along == 0) return fabs(from) <= half ? within : NOWHERE;
    double a = (-half - from) / along, b = (half - from) / along;
    return narrow(within, a < b ? a : b, a > b ? a : b);
}

static double dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Works from the closest approach, since the usual discriminant cancels on long segments. */
static span within_ball(span within, triple from, triple along, double radius) {
    double length2 = dot(along, along);
    if (length2 == 0) return dot(from, from) <= radius * radius ? within : NOWHERE;
    double middle = -dot(from, along) / length2;
    triple closest = {from.x + along.x * middle, from.y + along.y * middle,
                      from.z + along.z * middle};
    double depth2 = radius * radius - dot(closest, closest);
    if (depth2 < 0) return NOWHERE;
    double half = sqrt(depth2 / length2);
    return narrow(within, middle - half, middle + half);
}

/* Undoes the box's yaw and the shear of its rise. */
static triple box_local(const sim_solid *box, triple a) {
    double ahead = a.x * box->forward.x + a.z * box->forward.z;
    return (triple){a.x * box->forward.z - a.z * box->forward.x, a.y - box->rise * ahead, ahead};
}

/* A box's centre and yaw are rounded to floats, which can open a crack between two that were laid
 * side by side. Its sides reach out by that rounding. */
static span within_box(span within, const sim_solid *box, triple from, triple along) {
    double seal = FLT_EPSILON *
                  (fabsf(box->centre.x) + fabsf(box->centre.z) + 2 * (box->half.x + box->half.z));
    double seal_y = FLT_EPSILON * (fabsf(box->centre.y) + box->half.y);
    from = box_local(box, from);
    along = box_local(box, along);
    within = within_slab(within, from.x, along.x, box->half.x + seal);
    within = within_slab(within, from.y, along.y, box->half.y + seal_y);
    return within_slab(within, from.z, along.z, box->half.z + seal);
}

static span within_cylinder(span within, const sim_solid *cylinder, triple from, triple along) {
    within = within_slab(within, from.y, along.y, cylinder->half.y);
    from.y = along.y = 0;
    return within_ball(within, from, along, cylinder->half.x);
}

static triple between(sim_vec3 from, sim_vec3 to) {
    return (triple){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

bool sim_solid_cast(const sim_solid *solid, sim_segment segment, float *fraction) {
    triple from = between(solid->centre, segment.from), along = between(segment.from, segment.to);
    span within = {0, 1};
    switch ((sim_shape)solid->shape) {
    case SIM_SHAPE_BOX: within = within_box(within, solid, from, along); break;
    case SIM_SHAPE_CYLINDER: within = within_cylinder(within, solid, from, along); break;
    case SIM_SHAPE_SPHERE: within = within_ball(within, from, along, solid->half.x); break;
    }
    *fraction = (float)(within.enter < 1 ? within.enter : 1);
    return within.enter <= within.leave;
}
