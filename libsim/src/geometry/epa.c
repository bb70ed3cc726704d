/* Grows a polytope inside the set of differences, always at its face nearest the origin. Every
 * direction tried gives a way out, and the shortest is kept, so running out of room or of precision
 * still gives an answer that frees the shapes. */
#include "geometry/gjk.h"

enum { MOST_CORNERS = 128, MOST_FACES = 2 * MOST_CORNERS };

static const double CONVERGED = 1e-8; /* m */
static const double FLAT = 1e-10;     /* m from a plane that still counts as in it */

typedef struct face {
    sim_dvec normal;
    double distance;
    uint8_t corners[3];
} face;

typedef struct shell {
    sim_difference corners[MOST_CORNERS];
    face faces[MOST_FACES];
    int corner_count, face_count;
} shell;

typedef struct horizon {
    uint8_t edges[3 * MOST_FACES][2];
    int count;
} horizon;

static void add_face(shell *s, uint8_t i, uint8_t j, uint8_t k) {
    sim_dvec a = s->corners[i].at;
    sim_dvec normal =
        sim_dvec_cross(sim_dvec_sub(s->corners[j].at, a), sim_dvec_sub(s->corners[k].at, a));
    normal = sim_dvec_unit(normal, (sim_dvec){0, 1, 0});
    s->faces[s->face_count++] = (face){normal, sim_dvec_dot(normal, a), {i, j, k}};
}

/* A direction in which the corners so far have no extent. */
static sim_dvec unexplored(const shell *s) {
    if (s->corner_count == 1) return (sim_dvec){0, 1, 0};
    sim_dvec edge = sim_dvec_sub(s->corners[1].at, s->corners[0].at);
    if (s->corner_count == 2) return sim_dvec_across(edge);
    return sim_dvec_unit(sim_dvec_cross(edge, sim_dvec_sub(s->corners[2].at, s->corners[0].at)),
                         sim_dvec_across(edge));
}

static bool try_corner(shell *s, sim_difference corner, sim_dvec way) {
    if (!(fabs(sim_dvec_dot(sim_dvec_sub(corner.at, s->corners[0].at), way)) > 10 * CONVERGED))
        return false;
    s->corners[s->corner_count++] = corner;
    return true;
}

/* Any tetrahedron in the set will do, though one round the origin saves steps. False if the set is
 * flat along *way. */
static bool start(shell *s, const sim_core *a, const sim_core *b, const sim_simplex *simplex,
                  sim_dvec *way) {
    s->corners[0] = simplex->corners[0];
    s->corner_count = 1;
    s->face_count = 0;
    while (s->corner_count < 4) {
        *way = unexplored(s);
        bool found = false;
        for (int i = 1; i < simplex->count && !found; i++)
            found = try_corner(s, simplex->corners[i], *way);
        if (!found && !try_corner(s, sim_difference_support(a, b, *way), *way) &&
            !try_corner(s, sim_difference_support(a, b, sim_dvec_negate(*way)), *way))
            return false;
    }
    bool above = sim_dvec_dot(sim_dvec_sub(s->corners[3].at, s->corners[0].at), *way) > 0;
    uint8_t left = above ? 2 : 1, right = above ? 1 : 2;
    add_face(s, 0, left, right);
    add_face(s, left, 0, 3);
    add_face(s, right, left, 3);
    add_face(s, 0, right, 3);
    return true;
}

static int find_edge(const horizon *rim, uint8_t from, uint8_t to) {
    for (int i = 0; i < rim->count; i++)
        if (rim->edges[i][0] == from && rim->edges[i][1] == to) return i;
    return -1;
}

static bool borders(const horizon *rim, const face *f) {
    for (int i = 0; i < 3; i++)
        if (find_edge(rim, f->corners[(i + 1) % 3], f->corners[i]) >= 0) return true;
    return false;
}

static void remove_face(shell *s, int index, horizon *rim) {
    const uint8_t *corners = s->faces[index].corners;
    for (int i = 0; i < 3; i++) {
        uint8_t from = corners[i], to = corners[(i + 1) % 3];
        int twin = find_edge(rim, to, from), slot = twin < 0 ? rim->count++ : twin;
        if (twin >= 0) {
            rim->count--;
            from = rim->edges[rim->count][0];
            to = rim->edges[rim->count][1];
        }
        rim->edges[slot][0] = from;
        rim->edges[slot][1] = to;
    }
    s->faces[index] = s->faces[--s->face_count];
}

/* Removes only faces joined to the first, so that rounding cannot open a second hole. */
static bool expand(shell *s, int first, sim_difference corner) {
    horizon rim;
    rim.count = 0;
    remove_face(s, first, &rim);
    for (bool again = true; again;) {
        bool removed = false, passed = false;
        for (int i = s->face_count - 1; i >= 0; i--) {
            if (!(sim_dvec_dot(s->faces[i].normal, corner.at) - s->faces[i].distance > FLAT))
                continue;
            bool joined = borders(&rim, &s->faces[i]);
            if (joined) remove_face(s, i, &rim);
            removed |= joined;
            passed |= !joined;
        }
        again = removed && passed;
    }
    if (rim.count < 3 || s->face_count + rim.count > MOST_FACES) return false;
    uint8_t added = (uint8_t)s->corner_count++;
    s->corners[added] = corner;
    for (int i = 0; i < rim.count; i++) add_face(s, rim.edges[i][0], rim.edges[i][1], added);
    return true;
}

/* The point of b for the shell's point nearest `target`. Many faces may share its plane. */
static sim_dvec witness(const shell *s, sim_dvec target) {
    sim_dvec on_b = s->corners[0].on_b;
    double least = DBL_MAX;
    for (int pass = 0; pass < 2 && least > 1e-12; pass++) {
        for (int i = 0; i < s->face_count && least > 1e-12; i++) {
            const face *f = &s->faces[i];
            bool likely = f->distance - sim_dvec_dot(f->normal, target) < 1e-6;
            if (likely != (pass == 0)) continue;
            sim_simplex part = {.count = 3};
            for (int j = 0; j < 3; j++) {
                part.corners[j] = s->corners[f->corners[j]];
                part.corners[j].at = sim_dvec_sub(part.corners[j].at, target);
            }
            sim_simplex_reduce(&part);
            if (sim_dvec_length2(part.nearest.at) < least) {
                least = sim_dvec_length2(part.nearest.at);
                on_b = part.nearest.on_b;
            }
        }
    }
    return on_b;
}

static void try_way(const sim_core *a, const sim_core *b, sim_dvec tried, sim_dvec *way,
                    double *depth) {
    double reach = sim_dvec_dot(sim_difference_support(a, b, tried).at, tried);
    if (!(reach < *depth)) return;
    *depth = reach;
    *way = tried;
}

/* Near a cylinder's axis, every way out through its side is almost as short, and the shell runs out
 * of room. This tries ways all round it, then ever closer to the best. */
static void search_round(const sim_core *a, const sim_core *b, const sim_core *cylinder,
                         sim_dvec *way, double *depth) {
    if (cylinder->kind != SIM_CORE_CYLINDER) return;
    sim_dvec best = cylinder->axes[0];
    double least = DBL_MAX, turn = 0.1; /* the tangent of a step */
    for (int level = 0; level < 10; level++) {
        sim_dvec middle = best;
        for (int side = -1; side <= 1; side += 2) {
            sim_dvec tried = middle;
            for (int step = 0; step < (level ? 2 : 32); step++) {
                sim_dvec aside = sim_dvec_cross(cylinder->axes[1], tried);
                tried = sim_dvec_unit(sim_dvec_advance(tried, aside, side * turn), middle);
                try_way(a, b, tried, &best, &least);
            }
        }
        turn /= 2;
    }
    try_way(a, b, best, way, depth);
}

sim_dvec sim_last_point(const sim_core *a, const sim_core *b, sim_dvec normal, double depth) {
    sim_core moved = *a;
    moved.centre = sim_dvec_advance(a->centre, normal, depth + 1e-6);
    sim_simplex simplex;
    sim_gjk(&moved, b, SIM_TOUCHING, FLT_MAX, &simplex);
    return simplex.nearest.on_b;
}

sim_gap sim_epa(const sim_core *a, const sim_core *b, const sim_simplex *simplex) {
    shell s;
    sim_dvec way;
    if (!start(&s, a, b, simplex, &way)) return (sim_gap){way, simplex->nearest.on_b, 0};
    double depth = DBL_MAX;
    for (;;) {
        int nearest = 0;
        for (int i = 1; i < s.face_count; i++)
            if (s.faces[i].distance < s.faces[nearest].distance) nearest = i;
        const face *f = &s.faces[nearest];
        sim_difference corner = sim_difference_support(a, b, f->normal);
        double reach = sim_dvec_dot(corner.at, f->normal);
        if (reach < depth) {
            depth = reach;
            way = f->normal;
        }
        if (!(depth - f->distance > CONVERGED) || s.corner_count == MOST_CORNERS ||
            !expand(&s, nearest, corner))
            break;
    }
    if (s.corner_count == MOST_CORNERS) {
        search_round(a, b, a, &way, &depth);
        search_round(a, b, b, &way, &depth);
        way = sim_dvec_negate(way);
        return (sim_gap){way, sim_last_point(a, b, way, depth), -depth};
    }
    return (sim_gap){sim_dvec_negate(way), witness(&s, sim_dvec_scale(way, depth)), -depth};
}
