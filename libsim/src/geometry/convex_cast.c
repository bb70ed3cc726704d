/* Points and segments against one shape. Each shape narrows the span of the segment within it. */
#include "geometry/core.h"

typedef struct passage {
    sim_dvec from, along; /* in the shape's own frame */
    double enter, leave;
    sim_dvec normal; /* where it enters, of any length */
} passage;

static void narrow(passage *p, double enter, double leave, sim_dvec normal) {
    if (enter > p->enter) {
        p->enter = enter;
        p->normal = normal;
    }
    if (leave < p->leave) p->leave = leave;
}

static bool is_open(const passage *p) {
    return p->enter <= p->leave;
}

static void within_plane(passage *p, sim_dvec normal, double offset) {
    double above = sim_dvec_dot(p->from, normal) - offset, climb = sim_dvec_dot(p->along, normal);
    if (climb < 0)
        narrow(p, -above / climb, 1, normal);
    else if (climb > 0)
        narrow(p, 0, -above / climb, normal);
    else if (!(above <= 0))
        p->leave = -1;
}

static void within_slab(passage *p, sim_dvec normal, double half) {
    within_plane(p, normal, half);
    within_plane(p, sim_dvec_negate(normal), half);
}

/* Works from the closest approach, since the usual discriminant cancels on long segments. */
static void within_ball(passage *p, sim_dvec from, sim_dvec along, double radius) {
    double length2 = sim_dvec_length2(along);
    double middle = length2 > 0 ? -sim_dvec_dot(from, along) / length2 : 0;
    double depth2 = radius * radius - sim_dvec_length2(sim_dvec_advance(from, along, middle));
    if (!(depth2 >= 0)) {
        p->leave = -1;
    } else if (length2 > 0) {
        double half = sqrt(depth2 / length2);
        bool inside = sim_dvec_length2(from) <= radius * radius; /* which rounding must not undo */
        narrow(p, inside ? 0 : middle - half, inside && middle + half < 0 ? 0 : middle + half,
               radius > 0 ? sim_dvec_advance(from, along, middle - half) : sim_dvec_negate(along));
    }
}

static void within_cylinder(passage *p, double radius, double half_height) {
    within_slab(p, (sim_dvec){0, 1, 0}, half_height);
    within_ball(p, (sim_dvec){p->from.x, 0, p->from.z}, (sim_dvec){p->along.x, 0, p->along.z},
                radius);
}

static void within_capsule(passage *p, double radius, double half_spine) {
    passage whole = *p;
    within_cylinder(p, radius, half_spine);
    if (radius == 0) return;
    for (int end = -1; end <= 1; end += 2) {
        passage cap = whole;
        sim_dvec from = {cap.from.x, cap.from.y + end * half_spine, cap.from.z};
        within_ball(&cap, from, cap.along, radius);
        if (is_open(&cap) && (!is_open(p) || cap.enter <= p->enter)) *p = cap;
    }
    if (p->enter > 0) { /* at the rim, the cylinder's flat end may have won */
        p->normal = sim_dvec_advance(p->from, p->along, p->enter);
        p->normal.y -= sim_dclamp(p->normal.y, -half_spine, half_spine);
    }
}

static void within_box(passage *p, const sim_convex *box) {
    within_slab(p, (sim_dvec){1, 0, 0}, box->half.x);
    within_slab(p, (sim_dvec){0, 1, -box->rise}, box->half.y);
    within_slab(p, (sim_dvec){0, 0, 1}, box->half.z);
}

static void within_polytope(passage *p, const sim_polytope *polytope, double scale) {
    for (uint32_t i = 0; i < polytope->plane_count && is_open(p); i++)
        within_plane(p, sim_dvec_of(polytope->planes[i].normal),
                     polytope->planes[i].offset * scale);
}

/* For shapes too thin for planes to bound: steps to the plane that parts the point from the shape,
 * until the point arrives or turns away. In the world's axes. */
static void advance_to(passage *p, const sim_convex *shape) {
    sim_core core = sim_core_of(shape, shape->centre), point = {.kind = SIM_CORE_POINT};
    for (int step = 0; step < 64 && is_open(p); step++) {
        sim_gap gap;
        point.centre = sim_dvec_advance(p->from, p->along, p->enter);
        if (!sim_core_gap(&point, &core, FLT_MAX, &gap)) break;
        if (gap.width <= 100 * SIM_TOUCHING) return;
        double speed = -sim_dvec_dot(p->along, gap.normal);
        if (!(speed > 0)) break;
        narrow(p, p->enter + (gap.width - SIM_TOUCHING) / speed, 1, gap.normal);
    }
    p->leave = -1;
}

static double volume(sim_dvec a, sim_dvec b, sim_dvec c) {
    return sim_dvec_dot(a, sim_dvec_cross(b, c));
}

/* In the world's axes. */
static void within_triangle(passage *p, const sim_convex *triangle) {
    sim_dvec a = sim_dvec_sub(sim_dvec_of(triangle->axes[0]), p->from);
    sim_dvec b = sim_dvec_sub(sim_dvec_of(triangle->axes[1]), p->from);
    sim_dvec c = sim_dvec_sub(sim_dvec_of(triangle->axes[2]), p->from);
    sim_dvec ab = sim_dvec_sub(b, a), ac = sim_dvec_sub(c, a), normal = sim_dvec_cross(ab, ac);
    double climb = sim_dvec_dot(normal, p->along);
    if (!(climb * climb >
          1e-12 * sim_dvec_length2(ab) * sim_dvec_length2(ac) * sim_dvec_length2(p->along))) {
        advance_to(p, triangle);
        return;
    }
    double at = sim_dvec_dot(normal, a) / climb;
    narrow(p, at, at, climb > 0 ? sim_dvec_negate(normal) : normal);
    if (volume(p->along, a, b) * climb < 0 || volume(p->along, b, c) * climb < 0 ||
        volume(p->along, c, a) * climb < 0)
        p->leave = -1;
}

static void within_posed(passage *p, const sim_convex *shape) {
    sim_core pose = {.axes = {sim_dvec_of(shape->axes[0]), sim_dvec_of(shape->axes[1]),
                              sim_dvec_of(shape->axes[2])}};
    sim_vec3 half = shape->half;
    p->from = sim_core_inward(&pose, p->from);
    p->along = sim_core_inward(&pose, p->along);
    switch (shape->form) {
    case SIM_FORM_CAPSULE:
        within_capsule(p, half.x, half.y > half.x ? (double)half.y - half.x : 0);
        break;
    case SIM_FORM_CYLINDER: within_cylinder(p, half.x, half.y); break;
    case SIM_FORM_KDOP:
    case SIM_FORM_HULL: within_polytope(p, shape->polytope, half.x); break;
    default: within_box(p, shape);
    }
    p->normal = sim_core_outward(&pose, p->normal);
}

bool sim_convex_cast(const sim_convex *shape, sim_segment segment, float *fraction,
                     sim_vec3 *normal) {
    sim_dvec along = sim_dvec_between(segment.from, segment.to);
    if (!isfinite(sim_dvec_length2(along))) return false;
    passage p = {sim_dvec_between(shape->centre, segment.from), along, 0, 1, {0, 0, 0}};
    bool polytope = shape->form == SIM_FORM_KDOP || shape->form == SIM_FORM_HULL;
    if (shape->form == SIM_FORM_SPHERE)
        within_ball(&p, p.from, along, shape->half.x);
    else if (shape->form == SIM_FORM_TRIANGLE)
        within_triangle(&p, shape);
    else if (polytope && shape->polytope->thin)
        advance_to(&p, shape);
    else
        within_posed(&p, shape);
    if (!is_open(&p)) return false;
    *fraction = (float)p.enter;
    if (normal)
        *normal = sim_dvec_round(
            sim_dvec_unit(p.normal, sim_dvec_unit(sim_dvec_negate(along), (sim_dvec){0, 1, 0})));
    return true;
}

bool sim_convex_contains(const sim_convex *shape, sim_vec3 point) {
    float fraction;
    return sim_convex_cast(shape, (sim_segment){point, point}, &fraction, NULL);
}
