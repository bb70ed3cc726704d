#include "geometry/gjk.h"

enum { MOST_STEPS = 128, MOST_STALLS = 4 };

static const double DOUBT = 1e-7; /* m; a smaller gap counts only if a plane proves it */

/* A point of a simplex, and as bits the corners that it lies between. */
typedef struct place {
    sim_difference point;
    unsigned corners;
} place;

static place nearer(place a, place b) {
    return sim_dvec_length2(b.point.at) < sim_dvec_length2(a.point.at) ? b : a;
}

/* Here and on a triangle, cross products keep the direction true however short the distance. */
static place on_edge(const sim_difference *all, int i, int j) {
    sim_dvec edge = sim_dvec_sub(all[j].at, all[i].at);
    double along = -sim_dvec_dot(all[i].at, edge), length2 = sim_dvec_length2(edge);
    if (along <= 0) return (place){all[i], 1u << i};
    if (along >= length2) return (place){all[j], 1u << j};
    double inverse = 1 / length2;
    sim_dvec at = sim_dvec_scale(sim_dvec_cross(edge, sim_dvec_cross(all[i].at, edge)), inverse);
    sim_dvec on_b =
        sim_dvec_advance(all[i].on_b, sim_dvec_sub(all[j].on_b, all[i].on_b), along * inverse);
    return (place){{at, on_b}, 1u << i | 1u << j};
}

static place on_triangle(const sim_difference *all, int i, int j, int k) {
    sim_dvec a = all[i].at, ab = sim_dvec_sub(all[j].at, a), ac = sim_dvec_sub(all[k].at, a);
    sim_dvec normal = sim_dvec_cross(ab, ac);
    double area2 = sim_dvec_length2(normal);
    bool sliver = !(area2 > 1e-22 * sim_dvec_length2(ab) * sim_dvec_length2(ac));
    sim_dvec side = sim_dvec_cross(normal, a);
    double to_b = -sim_dvec_dot(side, ac), to_c = sim_dvec_dot(side, ab);
    double to_a = area2 - to_b - to_c;
    if (!sliver && to_a > 0 && to_b > 0 && to_c > 0) {
        double inverse = 1 / area2;
        sim_dvec on_b = sim_dvec_scale(all[i].on_b, to_a * inverse);
        on_b = sim_dvec_advance(on_b, all[j].on_b, to_b * inverse);
        on_b = sim_dvec_advance(on_b, all[k].on_b, to_c * inverse);
        return (place){{sim_dvec_scale(normal, sim_dvec_dot(normal, a) * inverse), on_b},
                       1u << i | 1u << j | 1u << k};
    }
    place best = {{{1e100, 0, 0}, all[i].on_b}, 1u << i};
    if (sliver || to_a <= 0) best = on_edge(all, j, k);
    if (sliver || to_b <= 0) best = nearer(best, on_edge(all, i, k));
    if (sliver || to_c <= 0) best = nearer(best, on_edge(all, i, j));
    return best;
}

static place on_tetrahedron(const sim_difference *all) {
    static const int FACES[4][3] = {{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}};
    place best = {{{1e100, 0, 0}, all[0].on_b}, 0};
    sim_dvec inside = {0, 0, 0}; /* on b, if the origin is within */
    for (int apex = 0; apex < 4; apex++) {
        const int *face = FACES[apex];
        sim_dvec a = all[face[0]].at, up = sim_dvec_sub(all[apex].at, a);
        sim_dvec normal =
            sim_dvec_cross(sim_dvec_sub(all[face[1]].at, a), sim_dvec_sub(all[face[2]].at, a));
        double height = sim_dvec_dot(normal, up);
        bool flat = !(height * height > 1e-24 * sim_dvec_length2(normal) * sim_dvec_length2(up));
        if (flat || height * sim_dvec_dot(normal, a) >= 0)
            best = nearer(best, on_triangle(all, face[0], face[1], face[2]));
        else
            inside = sim_dvec_advance(inside, all[apex].on_b, -sim_dvec_dot(normal, a) / height);
    }
    return best.corners ? best : (place){{{0, 0, 0}, inside}, 15};
}

void sim_simplex_reduce(sim_simplex *simplex) {
    sim_difference *all = simplex->corners;
    place found = simplex->count == 1   ? (place){all[0], 1}
                  : simplex->count == 2 ? on_edge(all, 0, 1)
                  : simplex->count == 3 ? on_triangle(all, 0, 1, 2)
                                        : on_tetrahedron(all);
    int kept = 0;
    for (int i = 0; i < simplex->count; i++)
        if (found.corners >> i & 1) all[kept++] = all[i];
    simplex->count = kept;
    simplex->nearest = found.point;
}

bool sim_gjk(const sim_core *a, const sim_core *b, double near, double far, sim_simplex *simplex) {
    simplex->nearest = simplex->corners[0] =
        sim_difference_support(a, b, sim_dvec_sub(b->centre, a->centre));
    simplex->count = 1;
    double distance2 = sim_dvec_length2(simplex->nearest.at);
    for (int step = 0, stalls = 0; step < MOST_STEPS && distance2 > near * near; step++) {
        sim_difference before = simplex->nearest;
        sim_difference next = sim_difference_support(a, b, sim_dvec_negate(before.at));
        double least = sim_dvec_dot(next.at, before.at); /* a lower bound, times the distance */
        if (least > 0 && least * least > far * far * distance2) return false;
        if (distance2 - least <= 1e-11 * distance2) break;
        simplex->corners[simplex->count++] = next;
        sim_simplex_reduce(simplex);
        double now2 = sim_dvec_length2(simplex->nearest.at);
        /* Close in, the direction can still improve when the distance is down to rounding. */
        if (!(now2 < distance2) &&
            (++stalls > MOST_STALLS || !(sqrt(now2) < sqrt(distance2) + 1e-12))) {
            simplex->nearest = before;
            break;
        }
        distance2 = now2;
    }
    return distance2 <= (far + DOUBT) * (far + DOUBT);
}
