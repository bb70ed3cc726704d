/* A hull of few vertices around many points. It starts as their box and is pared by planes that
 * clear every point, so it covers them wherever it stops. */
#include "geometry/fit_pieces.h"

enum {
    MOST_PLANES = SIM_FIT_MOST_VERTICES / 2 + 2, /* by Euler's formula */
    DIRECTIONS = 125,
    MOST_CANDIDATES = 2 * DIRECTIONS
};
static const float close_enough = 0.05f; /* cells */

typedef struct wrapping {
    const sim_vec3 *points;
    size_t count;
    float margin, thinnest;
    sim_plane planes[MOST_PLANES];
    sim_vec3 vertices[SIM_FIT_MOST_VERTICES];
    uint32_t plane_count, vertex_count;
} wrapping;

static sim_plane plane_clear_of(const wrapping *wrap, sim_vec3 normal) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (size_t i = 0; i < wrap->count; i++) {
        float reach = sim_vec3_dot(wrap->points[i], normal);
        low = sim_min(low, reach);
        high = sim_max(high, reach);
    }
    return (sim_plane){normal, high + sim_max(wrap->margin, (wrap->thinnest - high + low) / 2)};
}

static void cross(sim_vec3 a, sim_vec3 b, double out[3]) {
    out[0] = (double)a.y * b.z - (double)a.z * b.y;
    out[1] = (double)a.z * b.x - (double)a.x * b.z;
    out[2] = (double)a.x * b.y - (double)a.y * b.x;
}

static double dot(sim_vec3 a, const double b[3]) {
    return a.x * b[0] + a.y * b[1] + a.z * b[2];
}

/* False if the planes do not meet in a point, or another plane cuts that off. */
static bool vertex_of(const wrapping *wrap, sim_plane a, sim_plane b, sim_plane c, sim_vec3 *out) {
    double bc[3], ca[3], ab[3], p[3];
    cross(b.normal, c.normal, bc);
    cross(c.normal, a.normal, ca);
    cross(a.normal, b.normal, ab);
    double volume = dot(a.normal, bc);
    if (fabs(volume) < 1e-9) return false;
    for (int i = 0; i < 3; i++)
        p[i] = (a.offset * bc[i] + b.offset * ca[i] + c.offset * ab[i]) / volume;
    for (uint32_t i = 0; i < wrap->plane_count; i++)
        if (dot(wrap->planes[i].normal, p) > wrap->planes[i].offset + 1e-4) return false;
    *out = (sim_vec3){(float)p[0], (float)p[1], (float)p[2]};
    return true;
}

/* False if there is no room for it. */
static bool add_vertex(wrapping *wrap, sim_vec3 vertex) {
    float merged = wrap->margin / 8;
    for (uint32_t i = 0; i < wrap->vertex_count; i++)
        if (sim_vec3_distance2(wrap->vertices[i], vertex) < merged * merged) return true;
    if (wrap->vertex_count == SIM_FIT_MOST_VERTICES) return false;
    wrap->vertices[wrap->vertex_count++] = vertex;
    return true;
}

/* False, changing nothing, if that would take too many vertices. */
static bool pare(wrapping *wrap, sim_plane plane) {
    wrapping next = *wrap;
    next.planes[next.plane_count++] = plane;
    next.vertex_count = 0;
    for (uint32_t i = 0; i < wrap->vertex_count; i++)
        if (sim_vec3_dot(plane.normal, wrap->vertices[i]) <= plane.offset + 1e-4f)
            next.vertices[next.vertex_count++] = wrap->vertices[i];
    for (uint32_t a = 0; a < wrap->plane_count; a++)
        for (uint32_t b = 0; b < a; b++) {
            sim_vec3 vertex;
            if (vertex_of(&next, wrap->planes[a], wrap->planes[b], plane, &vertex) &&
                !add_vertex(&next, vertex))
                return false;
        }
    *wrap = next;
    return true;
}

/* The planes worth trying face as those of the hull of the points' extremes do. */
static uint32_t find_candidates(const wrapping *wrap, sim_pool *pool, sim_plane *candidates) {
    sim_bounds bounds = sim_fit_bounds(wrap->points, wrap->count);
    sim_vec3 size = sim_vec3_sub(bounds.high, bounds.low), extremes[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
        sim_vec3 direction = {(float)x / (size.x + 1), (float)y / (size.y + 1),
                              (float)z / (size.z + 1)};
        extremes[i] = sim_fit_farthest(wrap->points, wrap->count, direction);
    }
    sim_polytope hull;
    sim_status status = sim_polytope_hull(&hull, pool, extremes, DIRECTIONS, NULL);
    if (status == SIM_ERR_MEMORY) pool->failed = true; /* it may have been the hull's own scratch */
    if (status != SIM_OK) return 0;
    uint32_t count = sim_min_u32(hull.plane_count, MOST_CANDIDATES);
    for (uint32_t i = 0; i < count; i++)
        candidates[i] = plane_clear_of(wrap, hull.planes[i].normal);
    return count;
}

/* The candidate that cuts deepest, summed over the vertices; NULL if none cuts. */
static const sim_plane *deepest(const wrapping *wrap, const sim_plane *candidates, uint32_t count) {
    const sim_plane *best = NULL;
    float most = 0;
    for (uint32_t i = 0; i < count; i++) {
        float sum = 0;
        for (uint32_t v = 0; v < wrap->vertex_count; v++) {
            float depth =
                sim_vec3_dot(candidates[i].normal, wrap->vertices[v]) - candidates[i].offset;
            if (depth > close_enough) sum += depth * depth;
        }
        if (sum <= most) continue;
        most = sum;
        best = &candidates[i];
    }
    return best;
}

uint32_t sim_fit_wrap(sim_pool *pool, const sim_vec3 *points, size_t count, float margin,
                      float thinnest, sim_vec3 vertices[SIM_FIT_MOST_VERTICES]) {
    static const sim_vec3 sides[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                     {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    wrapping wrap = {.points = points, .count = count, .margin = margin, .thinnest = thinnest};
    for (size_t i = 0; i < SIM_COUNT(sides); i++) pare(&wrap, plane_clear_of(&wrap, sides[i]));
    sim_plane candidates[MOST_CANDIDATES];
    uint32_t candidate_count = find_candidates(&wrap, pool, candidates);
    while (wrap.plane_count < MOST_PLANES) {
        const sim_plane *plane = deepest(&wrap, candidates, candidate_count);
        if (!plane || !pare(&wrap, *plane)) break;
    }
    for (uint32_t i = 0; i < wrap.vertex_count; i++) vertices[i] = wrap.vertices[i];
    return wrap.vertex_count;
}
