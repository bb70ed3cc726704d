#include "oracle.h"

static const sim_dvec NOTHING = {0, 0, 0};

static void add_direction(sim_dvec *list, int *count, sim_dvec direction) {
    direction = sim_dvec_unit(direction, NOTHING);
    for (int i = 0; i < *count; i++)
        if (sim_dvec_length2(sim_dvec_cross(list[i], direction)) < 1e-12) return;
    if (sim_dvec_length2(direction) > 0 && *count < MOST_DIRECTIONS) list[(*count)++] = direction;
}

static sim_dvec posed(const sim_convex *shape, double x, double y, double z) {
    sim_dvec at = sim_dvec_scale(sim_dvec_of(shape->axes[0]), x);
    at = sim_dvec_advance(at, sim_dvec_of(shape->axes[1]), y + shape->rise * z);
    return sim_dvec_advance(at, sim_dvec_of(shape->axes[2]), z);
}

/* The triangles over a shape's corners. */
static uint32_t skin_of(const sim_convex *shape, const uint32_t **corners) {
    static const uint32_t BOX[] = {0, 1, 2, 1, 3, 2, 4, 6, 5, 5, 6, 7, 0, 4, 1, 1, 4, 5,
                                   2, 3, 6, 3, 7, 6, 0, 2, 4, 2, 6, 4, 1, 5, 3, 3, 5, 7};
    *corners = shape->polytope ? shape->polytope->triangles : BOX;
    if (shape->polytope) return shape->polytope->triangle_count;
    if (shape->form == SIM_FORM_TRIANGLE) return 1;
    return shape->form == SIM_FORM_SPHERE || shape->form == SIM_FORM_CAPSULE ||
                   shape->form == SIM_FORM_CYLINDER
               ? 0
               : 12;
}

static void add_corners(body *out, const sim_convex *shape) {
    sim_dvec half = sim_dvec_of(shape->half), *corners = out->corners;
    int count = 0;
    if (shape->polytope) {
        for (; count < (int)shape->polytope->vertex_count; count++) {
            sim_vec3 at = shape->polytope->vertices[count];
            corners[count] = posed(shape, at.x * half.x, at.y * half.x, at.z * half.x);
        }
    } else if (shape->form == SIM_FORM_TRIANGLE) {
        for (; count < 3; count++) corners[count] = sim_dvec_of(shape->axes[count]);
    } else if (shape->form == SIM_FORM_CYLINDER) {
        out->disc[0] = posed(shape, half.x, 0, 0);
        out->disc[1] = posed(shape, 0, 0, half.x);
        for (; count < 2; count++) corners[count] = posed(shape, 0, count ? half.y : -half.y, 0);
    } else if (shape->form == SIM_FORM_SPHERE || shape->form == SIM_FORM_CAPSULE) {
        out->radius = half.x;
        for (; count < 2; count++)
            corners[count] = posed(shape, 0, (count ? 1 : -1) * (half.y - half.x), 0);
    } else {
        for (; count < 8; count++)
            corners[count] = posed(shape, count & 1 ? half.x : -half.x,
                                   count & 2 ? half.y : -half.y, count & 4 ? half.z : -half.z);
    }
    out->corner_count = count;
}

void body_at(body *out, sim_dvec point) {
    out->corners[0] = point;
    out->corner_count = 1;
    out->edge_count = out->face_count = 0;
    out->disc[0] = out->disc[1] = NOTHING;
    out->radius = out->size = 0;
}

static void body_bare(body *out, const sim_convex *shape, sim_vec3 origin) {
    body_at(out, NOTHING);
    add_corners(out, shape);
    for (int i = 0; i < out->corner_count; i++)
        out->size = fmax(out->size, sim_dvec_length(out->corners[i]));
    body_move(out, sim_dvec_between(origin, shape->centre));
}

static void add_triangle(body *out, sim_dvec a, sim_dvec b, sim_dvec c, bool with_edges) {
    sim_dvec sides[3] = {sim_dvec_sub(b, a), sim_dvec_sub(c, b), sim_dvec_sub(a, c)};
    add_direction(out->faces, &out->face_count, sim_dvec_cross(sides[0], sides[1]));
    for (int i = 0; i < 3 && with_edges; i++) add_direction(out->edges, &out->edge_count, sides[i]);
}

void body_of(body *out, const sim_convex *shape, sim_vec3 origin) {
    body_bare(out, shape, origin);
    const uint32_t *skin;
    const sim_dvec *at = out->corners;
    bool box = out->corner_count == 8 && !shape->polytope;
    for (uint32_t left = skin_of(shape, &skin); left > 0; left--, skin += 3)
        add_triangle(out, at[skin[0]], at[skin[1]], at[skin[2]], !box);
    for (int i = 0; i < 3 && box; i++)
        add_direction(out->edges, &out->edge_count, posed(shape, i == 0, i == 1, i == 2));
    if (out->corner_count == 2)
        add_direction(out->edges, &out->edge_count, sim_dvec_sub(at[1], at[0]));
    add_direction(out->faces, &out->face_count, sim_dvec_cross(out->disc[0], out->disc[1]));
}

void body_move(body *moved, sim_dvec by) {
    for (int i = 0; i < moved->corner_count; i++)
        moved->corners[i] = sim_dvec_add(moved->corners[i], by);
}

double body_reach(const body *of, sim_dvec direction) {
    double most = -DBL_MAX;
    for (int i = 0; i < of->corner_count; i++) {
        double reach = sim_dvec_dot(of->corners[i], direction);
        most = reach > most ? reach : most;
    }
    double u = sim_dvec_dot(of->disc[0], direction), v = sim_dvec_dot(of->disc[1], direction);
    return most + sqrt(u * u + v * v) + of->radius;
}

double gap_along(const body *a, const body *b, sim_dvec direction) {
    return -body_reach(a, sim_dvec_negate(direction)) - body_reach(b, direction);
}

typedef struct search {
    const body *a, *b;
    sim_dvec direction;
    double widest;
} search;

static bool try_way(search *s, sim_dvec direction) {
    direction = sim_dvec_unit(direction, (sim_dvec){0, 1, 0});
    double gap = gap_along(s->a, s->b, direction);
    if (gap <= s->widest) return false;
    s->widest = gap;
    s->direction = direction;
    return true;
}

static void try_axis(search *s, sim_dvec axis) {
    try_way(s, axis);
    try_way(s, sim_dvec_negate(axis));
}

static void sample_and_refine(search *s) {
    for (int x = -2; x <= 2; x++)
        for (int y = -2; y <= 2; y++)
            for (int z = -2; z <= 2; z++) try_way(s, (sim_dvec){x, y, z});
    sim_dvec turn = {1, 0, 0};
    double step = 0.3;
    for (int i = 0; i < 300; i++) { /* by the golden angle, so that some step follows any ridge */
        turn = (sim_dvec){-0.7373688 * turn.x - 0.6754903 * turn.y,
                          0.6754903 * turn.x - 0.7373688 * turn.y, 0};
        sim_dvec u = sim_dvec_across(s->direction), v = sim_dvec_cross(s->direction, u);
        sim_dvec aside = sim_dvec_advance(sim_dvec_scale(u, turn.x), v, turn.y);
        step *= try_way(s, sim_dvec_advance(s->direction, aside, step)) ? 1.3 : 0.92;
    }
}

double widest_gap(const body *a, const body *b) {
    search s = {a, b, NOTHING, -DBL_MAX};
    try_axis(&s, sim_dvec_sub(a->corners[0], b->corners[0]));
    for (int i = 0; i < a->face_count; i++) try_axis(&s, a->faces[i]);
    for (int i = 0; i < b->face_count; i++) try_axis(&s, b->faces[i]);
    for (int i = 0; i < a->edge_count; i++)
        for (int j = 0; j < b->edge_count; j++)
            try_axis(&s, sim_dvec_cross(a->edges[i], b->edges[j]));
    if (sim_dvec_length2(a->disc[0]) + sim_dvec_length2(b->disc[0]) > 0) sample_and_refine(&s);
    return s.widest;
}

static double to_segment(sim_dvec point, sim_dvec a, sim_dvec b) {
    sim_dvec edge = sim_dvec_sub(b, a), offset = sim_dvec_sub(point, a);
    double along = sim_dvec_dot(offset, edge) / (sim_dvec_length2(edge) + 1e-300);
    return sim_dvec_length(sim_dvec_advance(offset, edge, -sim_dclamp(along, 0, 1)));
}

static double to_cylinder(const sim_convex *shape, sim_dvec offset) {
    sim_dvec axis = sim_dvec_unit(posed(shape, 0, 1, 0), NOTHING);
    double above = fabs(sim_dvec_dot(offset, axis)) - shape->half.y;
    double aside = sim_dvec_length(sim_dvec_cross(offset, axis)) - shape->half.x;
    return hypot(fmax(above, 0), fmax(aside, 0));
}

/* The solid angle that a triangle covers, seen from the origin (van Oosterom and Strackee). */
static double solid_angle(sim_dvec a, sim_dvec b, sim_dvec c) {
    double la = sim_dvec_length(a), lb = sim_dvec_length(b), lc = sim_dvec_length(c);
    return 2 * atan2(sim_dvec_dot(a, sim_dvec_cross(b, c)), la * lb * lc + sim_dvec_dot(a, b) * lc +
                                                                sim_dvec_dot(b, c) * la +
                                                                sim_dvec_dot(c, a) * lb);
}

static double to_triangle(const sim_dvec at[3]) {
    sim_dvec normal = sim_dvec_cross(sim_dvec_sub(at[1], at[0]), sim_dvec_sub(at[2], at[0]));
    double least = DBL_MAX;
    bool over = sim_dvec_length2(normal) > 1e-20;
    for (int i = 0; i < 3; i++) {
        least = fmin(least, to_segment(NOTHING, at[i], at[(i + 1) % 3]));
        over = over && sim_dvec_dot(sim_dvec_cross(at[i], at[(i + 1) % 3]), normal) > 0;
    }
    return over ? fabs(sim_dvec_dot(at[0], normal)) / sim_dvec_length(normal) : least;
}

double distance_to(const sim_convex *shape, sim_vec3 origin, sim_dvec point) {
    if (shape->form == SIM_FORM_CYLINDER)
        return to_cylinder(shape, sim_dvec_sub(point, sim_dvec_between(origin, shape->centre)));
    static body bare;
    body_bare(&bare, shape, origin);
    body_move(&bare, sim_dvec_negate(point));
    const sim_dvec *at = bare.corners;
    double least = to_segment(NOTHING, at[0], at[bare.corner_count - 1]), winding = 0;
    const uint32_t *skin;
    for (uint32_t left = skin_of(shape, &skin); left > 0; left--, skin += 3) {
        least = fmin(least, to_triangle((sim_dvec[]){at[skin[0]], at[skin[1]], at[skin[2]]}));
        winding += solid_angle(at[skin[0]], at[skin[1]], at[skin[2]]);
    }
    return fabs(winding) > 3 * SIM_PI ? 0 : fmax(least - bare.radius, 0);
}
