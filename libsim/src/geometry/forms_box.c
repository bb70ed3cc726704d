/* Pairs of boxes by separating axes (Gottschalk, Lin and Manocha, 1996), in float.
 *
 * The usual test reads b's reach along the cross product of two edges off the rotation matrix. That
 * is all rounding once the edges are parallel, and needs a fudge. Here it comes from the cofactors,
 * whose error shrinks with the axis, so every axis is a true one however short it is. */
#include "geometry/forms.h"

#include <string.h>

sim_verdict sim_aabbs_contact(const sim_convex *a, const sim_convex *b, float margin,
                              sim_touch *touch) {
    sim_vec3 offset = sim_vec3_sub(a->centre, b->centre), reach = sim_vec3_add(a->half, b->half);
    sim_vec3 past = {fabsf(offset.x) - reach.x, fabsf(offset.y) - reach.y,
                     fabsf(offset.z) - reach.z};
    float width = sim_max(sim_max(past.x, past.y), past.z);
    if (width > 0) return width > margin ? SIM_APART : SIM_DECLINED;
    sim_vec3 normal = {0, 0, 0}, half = b->half;
    sim_vec3 point = {sim_clamp(offset.x, -half.x, half.x), sim_clamp(offset.y, -half.y, half.y),
                      sim_clamp(offset.z, -half.z, half.z)};
    if (past.y == width)
        point.y = half.y * (normal.y = offset.y < 0 ? -1.0f : 1.0f);
    else if (past.x == width)
        point.x = half.x * (normal.x = offset.x < 0 ? -1.0f : 1.0f);
    else
        point.z = half.z * (normal.z = offset.z < 0 ? -1.0f : 1.0f);
    *touch = (sim_touch){normal, sim_vec3_add(b->centre, point), -width};
    return SIM_MET;
}

static bool within_sides(const sim_convex *box, sim_vec3 other, sim_xz offset, float cosine,
                         float sine) {
    sim_xz forward = sim_xz_of(box->axes[2]);
    return fabsf(sim_xz_dot(offset, forward)) <= box->half.z + sine * other.x + cosine * other.z &&
           fabsf(sim_xz_dot(offset, sim_xz_right(forward))) <=
               box->half.x + cosine * other.x + sine * other.z;
}

bool sim_yaw_boxes_overlap(const sim_convex *a, const sim_convex *b) {
    if (fabsf(a->centre.y - b->centre.y) > a->half.y + b->half.y) return false;
    sim_xz offset = sim_xz_between(a->centre, b->centre);
    float cosine = fabsf(sim_xz_dot(sim_xz_of(a->axes[2]), sim_xz_of(b->axes[2])));
    float sine = fabsf(sim_xz_dot(sim_xz_of(a->axes[0]), sim_xz_of(b->axes[2])));
    return within_sides(a, b->half, offset, cosine, sine) &&
           within_sides(b, a->half, offset, cosine, sine);
}

/* Three axes at a time; the fourth lane is spare. Every processor that we run on has these. */
typedef float trio __attribute__((vector_size(16)));
typedef int32_t trio_mask __attribute__((vector_size(16)));

static inline trio trio_of(sim_vec3 a) {
    return (trio){a.x, a.y, a.z, a.z};
}
static inline sim_vec3 vec3_of(trio a) {
    return (sim_vec3){a[0], a[1], a[2]};
}
static inline trio next(trio a) {
    return (trio){a[1], a[2], a[0], a[0]};
}
static inline trio previous(trio a) {
    return (trio){a[2], a[0], a[1], a[1]};
}
static inline trio magnitude(trio a) {
    return (trio)((trio_mask)a & INT32_MAX);
}
/* `a`, negated where `by` is negative. */
static inline trio signed_by(trio a, trio by) {
    return (trio)((trio_mask)a ^ ((trio_mask)by & INT32_MIN));
}
static inline trio choose(trio_mask truths, trio yes, trio no) {
    return (trio)((truths & (trio_mask)yes) | (~truths & (trio_mask)no));
}
static inline trio greater(trio a, trio b) {
    return choose(a > b, a, b);
}
/* In every lane. */
static inline trio greatest(trio a) {
    return greater(greater(a, next(a)), previous(a));
}
static inline bool any(trio_mask truths) {
    uint64_t halves[2];
    memcpy(halves, &truths, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}
static inline trio combine(const trio parts[3], trio weights) {
    return parts[0] * weights[0] + parts[1] * weights[1] + parts[2] * weights[2];
}
static inline void transpose(const trio in[3], trio out[3]) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) out[i] = (trio){in[0][i], in[1][i], in[2][i], in[2][i]};
}

/* A lane of `rows[i]` is a's axis i dotted with one of b's; `columns` is the other way round. */
typedef struct pairing {
    trio rows[3], columns[3];
    trio half_a, half_b;
    trio in_a, in_b;     /* from b's centre to a's, along the axes of each */
    trio past_a, past_b; /* m between the boxes along those axes */
} pairing;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void pair_up(pairing *p, const sim_convex *a, const sim_convex *b) {
    trio of_a[3] = {trio_of(a->axes[0]), trio_of(a->axes[1]), trio_of(a->axes[2])}, across_a[3];
    trio of_b[3] = {trio_of(b->axes[0]), trio_of(b->axes[1]), trio_of(b->axes[2])}, across_b[3];
    transpose(of_a, across_a);
    transpose(of_b, across_b);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) p->rows[i] = combine(across_b, of_a[i]);
    transpose(p->rows, p->columns);
    trio offset = trio_of(a->centre) - trio_of(b->centre);
    p->in_a = combine(across_a, offset);
    p->in_b = combine(across_b, offset);
    p->half_a = trio_of(a->half);
    p->half_b = trio_of(b->half);
    trio rows[3] = {magnitude(p->rows[0]), magnitude(p->rows[1]), magnitude(p->rows[2])};
    trio columns[3] = {magnitude(p->columns[0]), magnitude(p->columns[1]),
                       magnitude(p->columns[2])};
    p->past_a = magnitude(p->in_a) - (p->half_a + combine(columns, p->half_b));
    p->past_b = magnitude(p->in_b) - (p->half_b + combine(rows, p->half_a));
}

/* The gaps along a's axis i crossed with each of b's, times the lengths of those products. */
ALWAYS_INLINE trio past_edges(const pairing *p, int i) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    trio second = p->rows[j], third = p->rows[k];
    trio cofactors = magnitude(next(second) * previous(third) - previous(second) * next(third));
    trio reach_a = magnitude(third) * p->half_a[j] + magnitude(second) * p->half_a[k];
    trio reach_b = next(p->half_b) * previous(cofactors) + previous(p->half_b) * next(cofactors);
    return magnitude(second * p->in_a[k] - third * p->in_a[j]) - (reach_a + reach_b);
}

bool sim_boxes_overlap(const sim_convex *a, const sim_convex *b) {
    pairing p;
    pair_up(&p, a, b);
    return !any((p.past_a > 0) | (p.past_b > 0) | (past_edges(&p, 0) > 0) |
                (past_edges(&p, 1) > 0) | (past_edges(&p, 2) > 0));
}

/* Minus the square of the depth along each edge axis, which orders them with no square root. */
ALWAYS_INLINE trio edge_scores(const pairing *p, int i, trio past) {
    trio second = p->rows[(i + 1) % 3], third = p->rows[(i + 2) % 3];
    trio length2 = second * second + third * third;
    trio_mask usable = length2 > 1e-12f;
    return choose(usable, past * magnitude(past) / choose(usable, length2, (trio){1, 1, 1, 1}),
                  (trio){-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX});
}

static const trio UNITS[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 1}};

/* The first lane that is set, of which there is one. */
static inline int first_of(trio_mask truths) {
    return ~truths[0] & (2 + truths[1]);
}

static inline trio in_world(const sim_convex *box, trio local) {
    return combine((trio[]){trio_of(box->axes[0]), trio_of(box->axes[1]), trio_of(box->axes[2])},
                   local);
}

/* With parallel faces or edges, the corner that was picked may miss the other box. */
static inline sim_verdict report(const sim_convex *b, trio normal, trio point, float depth,
                                 bool missed, sim_touch *touch) {
    if (missed) return SIM_DECLINED;
    *touch = (sim_touch){vec3_of(normal), vec3_of(trio_of(b->centre) + in_world(b, point)), depth};
    return SIM_MET;
}

ALWAYS_INLINE sim_verdict on_face_of_b(const pairing *p, const sim_convex *b, float width,
                                       float slack, sim_touch *touch) {
    int j = first_of(p->past_b == width);
    trio normal = signed_by(UNITS[j], p->in_b);
    trio corner = signed_by(p->half_a, combine(p->columns, normal));
    trio point = p->in_b - combine(p->rows, corner) - normal * width;
    return report(b, in_world(b, normal), point, -width, any(magnitude(point) > p->half_b + slack),
                  touch);
}

ALWAYS_INLINE sim_verdict on_face_of_a(const pairing *p, const sim_convex *a, const sim_convex *b,
                                       float width, float slack, sim_touch *touch) {
    int i = first_of(p->past_a == width);
    trio normal = signed_by(UNITS[i], p->in_a);
    trio corner = signed_by(p->half_b, combine(p->rows, normal));
    trio on_a = combine(p->columns, corner) - p->in_a + normal * width;
    return report(b, in_world(a, normal), corner, -width, any(magnitude(on_a) > p->half_a + slack),
                  touch);
}

/* Works in a's frame, where the axis is exactly square to a's edge i and b's edge j. */
ALWAYS_INLINE sim_verdict on_edges(const pairing *p, const sim_convex *a, const sim_convex *b,
                                   int i, int j, float depth, float slack, sim_touch *touch) {
    trio edge = p->columns[j];
    trio axis = next(UNITS[i]) * previous(edge) - previous(UNITS[i]) * next(edge);
    trio squares = axis * axis, parts = axis * p->in_a;
    float inverse = 1 / (squares[0] + squares[1] + squares[2]);
    trio normal = signed_by(axis, (trio){0} + (parts[0] + parts[1] + parts[2])) * sqrtf(inverse);
    trio corner_a = signed_by(p->half_a, -normal) * (1 - UNITS[i]);
    trio corner_b = signed_by(p->half_b, combine(p->rows, normal)) * (1 - UNITS[j]);
    trio between = p->in_a + corner_a - combine(p->columns, corner_b);
    parts = between * edge * (1 - UNITS[i]);
    float along_b = (parts[0] + parts[1] + parts[2]) * inverse;
    float along_a = along_b * edge[i] - between[i];
    bool missed = fabsf(along_a) > p->half_a[i] + slack || fabsf(along_b) > p->half_b[j] + slack;
    return report(b, in_world(a, normal), corner_b + UNITS[j] * along_b, depth, missed, touch);
}

sim_verdict sim_boxes_contact(const sim_convex *a, const sim_convex *b, float margin,
                              sim_touch *touch) {
    pairing p;
    pair_up(&p, a, b);
    float face_a = greatest(p.past_a)[0], face_b = greatest(p.past_b)[0];
    float face = sim_max(face_a, face_b);
    if (face > margin) return SIM_APART;
    trio past[3] = {past_edges(&p, 0), past_edges(&p, 1), past_edges(&p, 2)};
    if (face > 0 || any((past[0] > 0) | (past[1] > 0) | (past[2] > 0)))
        return margin > 0 ? SIM_DECLINED : SIM_APART;
    trio scores[3] = {edge_scores(&p, 0, past[0]), edge_scores(&p, 1, past[1]),
                      edge_scores(&p, 2, past[2])};
    trio best = greater(greater(scores[0], scores[1]), scores[2]);
    float score = greatest(best)[0], depth = sqrtf(-score);
    trio sizes = p.half_a + p.half_b;
    float slack = FLT_EPSILON * (sizes[0] + sizes[1] + sizes[2]);
    if (depth + slack < -face) {
        int j = first_of(best == score);
        int i = first_of((trio){scores[0][j], scores[1][j], scores[2][j]} == score);
        return on_edges(&p, a, b, i, j, depth, 4 * slack, touch);
    }
    if (face_b >= face_a) return on_face_of_b(&p, b, face_b, 4 * slack, touch);
    return on_face_of_a(&p, a, b, face_a, 4 * slack, touch);
}
