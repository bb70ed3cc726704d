/* The cores of spheres and capsules against simple shapes. */
#include "geometry/forms.h"
#include "geometry/gjk.h"

static const sim_dvec UP = {0, 1, 0};

/* `across` is the way out if the points coincide. */
static sim_gap between_points(sim_dvec on_a, sim_dvec on_b, sim_dvec across) {
    sim_dvec away = sim_dvec_sub(on_a, on_b);
    double width = sim_dvec_length(away);
    return (sim_gap){width > SIM_TOUCHING ? sim_dvec_scale(away, 1 / width) : across, on_b, width};
}

static double side_of(double value) {
    return value < 0 ? -1 : 1;
}

/* Where on a segment, in units of its axis, a point is nearest. */
static double along_segment(const sim_core *segment, sim_dvec point) {
    double along = sim_dvec_dot(sim_dvec_sub(point, segment->centre), segment->axes[1]);
    return sim_dclamp(along / sim_dvec_length2(segment->axes[1]), -segment->half.y,
                      segment->half.y);
}

static sim_dvec on_segment(const sim_core *segment, double along) {
    return sim_dvec_advance(segment->centre, segment->axes[1], along);
}

/* In the box's frame, as is the cylinder's below. */
static sim_gap point_to_box(sim_dvec at, sim_dvec half) {
    sim_dvec past = {fabs(at.x) - half.x, fabs(at.y) - half.y, fabs(at.z) - half.z};
    int most = past.y >= past.x && past.y >= past.z ? 1 : past.x >= past.z ? 0 : 2;
    double width = most == 0 ? past.x : most == 1 ? past.y : past.z;
    sim_dvec face = {most == 0 ? side_of(at.x) : 0, most == 1 ? side_of(at.y) : 0,
                     most == 2 ? side_of(at.z) : 0};
    if (width <= 0) return (sim_gap){face, sim_dvec_advance(at, face, -width), width};
    sim_dvec nearest = {sim_dclamp(at.x, -half.x, half.x), sim_dclamp(at.y, -half.y, half.y),
                        sim_dclamp(at.z, -half.z, half.z)};
    return between_points(at, nearest, face);
}

/* In a plane through its axis, a cylinder is a rectangle. */
static sim_gap point_to_cylinder(sim_dvec at, sim_dvec half) {
    double radial = sqrt(at.x * at.x + at.z * at.z);
    sim_dvec out = radial > 0 ? (sim_dvec){at.x / radial, 0, at.z / radial} : (sim_dvec){1, 0, 0};
    sim_gap flat = point_to_box((sim_dvec){radial, at.y, 0}, (sim_dvec){half.x, half.y, DBL_MAX});
    return (sim_gap){{out.x * flat.normal.x, flat.normal.y, out.z * flat.normal.x},
                     {out.x * flat.point.x, flat.point.y, out.z * flat.point.x},
                     flat.width};
}

static bool point_to_triangle(sim_dvec point, const sim_core *triangle, sim_gap *gap) {
    sim_simplex corners;
    corners.count = 3;
    for (int i = 0; i < 3; i++) {
        sim_dvec corner = sim_dvec_add(triangle->centre, triangle->axes[i]);
        corners.corners[i] = (sim_difference){sim_dvec_sub(point, corner), corner};
    }
    sim_simplex_reduce(&corners);
    double width = sim_dvec_length(corners.nearest.at);
    if (!(width > SIM_TOUCHING)) return false;
    *gap = (sim_gap){sim_dvec_scale(corners.nearest.at, 1 / width), corners.nearest.on_b, width};
    return true;
}

bool sim_gap_from_point(sim_dvec point, const sim_core *b, sim_gap *gap) {
    if (b->kind == SIM_CORE_POLYTOPE || b->sheared) return false;
    if (b->kind == SIM_CORE_TRIANGLE) return point_to_triangle(point, b, gap);
    if (b->kind == SIM_CORE_POINT) {
        *gap = between_points(point, b->centre, UP);
    } else if (b->kind == SIM_CORE_SEGMENT) {
        *gap = between_points(point, on_segment(b, along_segment(b, point)), b->axes[0]);
    } else {
        sim_dvec at = sim_core_inward(b, sim_dvec_sub(point, b->centre));
        *gap = b->kind == SIM_CORE_BOX ? point_to_box(at, b->half) : point_to_cylinder(at, b->half);
        gap->normal = sim_core_outward(b, gap->normal);
        gap->point = sim_dvec_add(b->centre, sim_core_outward(b, gap->point));
    }
    return true;
}

static bool segment_to_segment(const sim_core *a, const sim_core *b, sim_gap *gap) {
    sim_dvec square = sim_dvec_cross(a->axes[1], b->axes[1]);
    double sine2 = sim_dvec_length2(square), along = 0;
    if (sine2 > 1e-24)
        along =
            sim_dvec_dot(sim_dvec_cross(sim_dvec_sub(b->centre, a->centre), b->axes[1]), square) /
            sine2;
    sim_dvec on_a = on_segment(a, sim_dclamp(along, -a->half.y, a->half.y));
    sim_dvec on_b = on_segment(b, along_segment(b, on_a));
    *gap = between_points(on_segment(a, along_segment(a, on_b)), on_b, UP);
    return gap->width > 1000 * SIM_TOUCHING;
}

/* A segment on one side of a triangle, whose nearer end is over its face. */
static bool segment_over_triangle(const sim_core *a, const sim_core *triangle, sim_gap *gap) {
    sim_dvec corner = sim_dvec_add(triangle->centre, triangle->axes[0]);
    sim_dvec normal = sim_core_face(triangle, sim_dvec_sub(a->centre, corner));
    sim_dvec end = sim_core_support(a, sim_dvec_negate(normal));
    double width = sim_dvec_dot(sim_dvec_sub(end, corner), normal);
    if (!(width > 0)) return false;
    sim_dvec at = sim_dvec_sub(end, triangle->centre);
    int left = 0, right = 0;
    for (int i = 0; i < 3; i++) {
        sim_dvec edge = sim_dvec_sub(triangle->axes[(i + 1) % 3], triangle->axes[i]);
        double side =
            sim_dvec_dot(sim_dvec_cross(edge, sim_dvec_sub(at, triangle->axes[i])), normal);
        left += side > 0;
        right += side < 0;
    }
    *gap = (sim_gap){normal, sim_dvec_advance(end, normal, -width), width};
    return left == 3 || right == 3;
}

bool sim_gap_from_segment(const sim_core *a, const sim_core *b, sim_gap *gap) {
    if (b->kind == SIM_CORE_SEGMENT) return segment_to_segment(a, b, gap);
    return b->kind == SIM_CORE_TRIANGLE && segment_over_triangle(a, b, gap);
}
