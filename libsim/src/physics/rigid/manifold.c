/* Each shape offers the face or edge that it turns to the other, and one is clipped by the other.
 */
#include "physics/rigid/manifold.h"

enum { MOST_CORNERS = 16, MOST_CLIPPED = 2 * MOST_CORNERS + 1 };
static const double SAME_PLACE = 0.002; /* m */
static const double PARALLEL = 0.9999;  /* a cosine */

typedef struct feature {
    sim_dvec normal; /* outward; 0 for a point or an edge */
    uint32_t count;
    sim_dvec corners[MOST_CLIPPED]; /* in order, either way round */
} feature;

static void box_face(const sim_core *box, sim_dvec toward, feature *out) {
    double half[3] = {box->half.x, box->half.y, box->half.z}, best = -1;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        sim_dvec normal = sim_dvec_unit(sim_dvec_cross(box->axes[j], box->axes[k]), box->axes[i]);
        double along = sim_dvec_dot(normal, toward), side = along < 0 ? -1 : 1;
        if (fabs(along) <= best) continue;
        best = fabs(along);
        out->normal = sim_dvec_scale(normal, side);
        sim_dvec middle = sim_dvec_advance(box->centre, box->axes[i], side * half[i]);
        for (int c = 0; c < 4; c++)
            out->corners[c] = sim_dvec_advance(
                sim_dvec_advance(middle, box->axes[j], c == 1 || c == 2 ? half[j] : -half[j]),
                box->axes[k], c >= 2 ? half[k] : -half[k]);
    }
    out->count = 4;
}

static void shaft(const sim_core *core, sim_dvec middle, feature *out) {
    out->corners[0] = sim_dvec_advance(middle, core->axes[1], -core->half.y);
    out->corners[1] = sim_dvec_advance(middle, core->axes[1], core->half.y);
    out->count = 2;
}

/* A line down its side, or an octagon in its cap with one corner where the rim leads. */
static void cylinder_face(const sim_core *core, sim_dvec toward, feature *out) {
    static const double ROOT = 0.70710678118654752;
    static const double COSINES[8] = {1, ROOT, 0, -ROOT, -1, -ROOT, 0, ROOT};
    double along = sim_dvec_dot(toward, core->axes[1]);
    sim_dvec lead = fabs(along) > PARALLEL
                        ? core->axes[0]
                        : sim_dvec_unit(sim_dvec_advance(toward, core->axes[1], -along), toward);
    if (fabs(along) < ROOT) {
        shaft(core, sim_dvec_advance(core->centre, lead, core->half.x), out);
        return;
    }
    out->normal = sim_dvec_scale(core->axes[1], along < 0 ? -1 : 1);
    sim_dvec middle = sim_dvec_advance(core->centre, out->normal, core->half.y);
    sim_dvec across = sim_dvec_cross(out->normal, lead);
    for (int i = 0; i < 8; i++)
        out->corners[i] =
            sim_dvec_advance(sim_dvec_advance(middle, lead, core->half.x * COSINES[i]), across,
                             core->half.x * COSINES[(i + 6) % 8]);
    out->count = 8;
}

static void polytope_face(const sim_core *core, sim_dvec toward, feature *out) {
    sim_dvec normal = sim_dvec_unit(sim_core_face(core, toward), toward);
    double top = sim_dvec_dot(sim_core_support(core, normal), normal);
    for (uint32_t i = 0; i < core->polytope->vertex_count && out->count < MOST_CORNERS; i++) {
        sim_dvec own = sim_dvec_scale(sim_dvec_of(core->polytope->vertices[i]), core->half.x);
        sim_dvec corner = sim_dvec_add(core->centre, sim_core_outward(core, own));
        if (sim_dvec_dot(corner, normal) < top - SAME_PLACE) continue;
        /* A convex outline is in the order of its bearings from any one corner. */
        uint32_t place = out->count++;
        for (; place > 1; place--) {
            sim_dvec turn = sim_dvec_cross(sim_dvec_sub(out->corners[place - 1], out->corners[0]),
                                           sim_dvec_sub(corner, out->corners[0]));
            if (sim_dvec_dot(turn, normal) >= 0) break;
            out->corners[place] = out->corners[place - 1];
        }
        out->corners[place] = corner;
    }
    if (out->count > 2) out->normal = normal;
}

static void feature_of(const sim_core *core, sim_dvec toward, feature *out) {
    out->normal = (sim_dvec){0, 0, 0};
    out->count = 0;
    switch (core->kind) {
    case SIM_CORE_POINT: break;
    case SIM_CORE_SEGMENT:
        shaft(core, sim_dvec_advance(core->centre, toward, core->radius), out);
        break;
    case SIM_CORE_CYLINDER: cylinder_face(core, toward, out); break;
    case SIM_CORE_BOX: box_face(core, toward, out); break;
    case SIM_CORE_POLYTOPE: polytope_face(core, toward, out); break;
    case SIM_CORE_TRIANGLE:
        for (int i = 0; i < 3; i++) out->corners[i] = sim_dvec_add(core->centre, core->axes[i]);
        out->count = 3;
        out->normal = sim_dvec_unit(sim_dvec_cross(core->axes[1], core->axes[2]), toward);
        if (sim_dvec_dot(out->normal, toward) < 0) out->normal = sim_dvec_negate(out->normal);
    }
}

/* Keeps the part of an outline or an edge that is on the inward side of a plane. */
static void clip(feature *shape, sim_dvec origin, sim_dvec inward) {
    sim_dvec kept[MOST_CLIPPED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->count && count + 2 <= MOST_CLIPPED; i++) {
        sim_dvec from = shape->corners[i], to = shape->corners[(i + 1) % shape->count];
        double here = sim_dvec_dot(sim_dvec_sub(from, origin), inward);
        double there = sim_dvec_dot(sim_dvec_sub(to, origin), inward);
        if (here >= 0) kept[count++] = from;
        if ((here >= 0) != (there >= 0) && (shape->count > 2 || i == 0))
            kept[count++] = sim_dvec_advance(from, sim_dvec_sub(to, from), here / (here - there));
    }
    shape->count = count;
    for (uint32_t i = 0; i < count; i++) shape->corners[i] = kept[i];
}

/* Cuts `shape` to what lies over `base`, seen along `normal`. False if that is no help. */
static bool clip_over(feature *shape, feature *base, sim_dvec normal) {
    if (base->count == 2) {
        sim_dvec along = sim_dvec_unit(sim_dvec_sub(base->corners[1], base->corners[0]), normal);
        sim_dvec other = sim_dvec_unit(sim_dvec_sub(shape->corners[1], shape->corners[0]), normal);
        if (fabs(sim_dvec_dot(along, other)) < 0.995) return false;
        base->normal = sim_dvec_advance(normal, along, -sim_dvec_dot(normal, along));
        clip(shape, base->corners[0], along);
        clip(shape, base->corners[1], sim_dvec_negate(along));
    } else {
        sim_dvec winding = sim_dvec_cross(sim_dvec_sub(base->corners[1], base->corners[0]),
                                          sim_dvec_sub(base->corners[2], base->corners[0]));
        sim_dvec up = sim_dvec_dot(winding, normal) < 0 ? sim_dvec_negate(normal) : normal;
        for (uint32_t i = 0; i < base->count; i++) {
            sim_dvec edge = sim_dvec_sub(base->corners[(i + 1) % base->count], base->corners[i]);
            clip(shape, base->corners[i], sim_dvec_cross(up, edge));
        }
    }
    return fabs(sim_dvec_dot(base->normal, normal)) > 0.5;
}

void sim_manifold_choose(sim_manifold *manifold, const sim_manifold_point *points, uint32_t count) {
    uint32_t nearest = 0, farthest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (points[i].gap < points[nearest].gap - 1e-6) nearest = i;
    manifold->points[0] = points[nearest];
    manifold->count = 1;
    sim_dvec origin = points[nearest].at;
    double span = 0;
    for (uint32_t i = 0; i < count; i++) {
        double distance = sim_dvec_length2(sim_dvec_sub(points[i].at, origin));
        if (distance > span) span = distance, farthest = i;
    }
    if (span < SAME_PLACE * SAME_PLACE) return;
    manifold->points[manifold->count++] = points[farthest];
    sim_dvec across = sim_dvec_cross(manifold->normal, sim_dvec_sub(points[farthest].at, origin));
    for (int side = -1; side <= 1; side += 2) {
        double widest = SAME_PLACE * sqrt(span);
        uint32_t chosen = count;
        for (uint32_t i = 0; i < count; i++) {
            double width = side * sim_dvec_dot(sim_dvec_sub(points[i].at, origin), across);
            if (width > widest) widest = width, chosen = i;
        }
        if (chosen < count) manifold->points[manifold->count++] = points[chosen];
    }
}

void sim_manifold_spread(const sim_core *a, const sim_core *b, const sim_gap *gap, double margin,
                         sim_manifold *manifold) {
    sim_dvec normal = gap->normal;
    feature of_a, of_b;
    feature_of(a, sim_dvec_negate(normal), &of_a);
    feature_of(b, normal, &of_b);
    manifold->normal = normal;
    manifold->on_face = sim_dvec_dot(of_b.normal, normal) > PARALLEL;

    bool b_is_base = of_b.count > 2 || of_a.count == 2;
    feature *base = b_is_base ? &of_b : &of_a, *shape = b_is_base ? &of_a : &of_b;
    sim_manifold_point points[MOST_CLIPPED + 1];
    uint32_t count = 0;
    bool has_nearest = false;
    if (of_a.count >= 2 && of_b.count >= 2 && clip_over(shape, base, normal)) {
        for (uint32_t i = 0; i < shape->count; i++) {
            sim_dvec at = shape->corners[i];
            double over = sim_dvec_dot(sim_dvec_sub(at, base->corners[0]), base->normal) /
                          sim_dvec_dot(normal, base->normal);
            sim_manifold_point point =
                b_is_base ? (sim_manifold_point){sim_dvec_advance(at, normal, -over), over}
                          : (sim_manifold_point){at, -over};
            if (point.gap > margin) continue;
            has_nearest |= point.gap < gap->width + SAME_PLACE / 4;
            points[count++] = point;
        }
    }
    if (!has_nearest) points[count++] = (sim_manifold_point){gap->point, gap->width};
    sim_manifold_choose(manifold, points, count);
}

bool sim_manifold_between(const sim_core *a, const sim_core *b, double margin,
                          sim_manifold *manifold) {
    sim_gap gap;
    if (!sim_core_gap(a, b, margin, &gap)) return false;
    sim_manifold_spread(a, b, &gap, margin, manifold);
    return true;
}
