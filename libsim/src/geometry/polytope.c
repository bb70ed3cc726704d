#include "geometry/convex.h"
#include "geometry/quickhull.h"

#include <string.h>

/* The directions of a k-DOP: through a cube's faces, corners and edges. */
enum { FACE_AXES = 3, CORNER_AXES = 4, EDGE_AXES = 6, MOST_PLANES = 26 };
static const sim_dvec AXES[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1}, {1, 1, 1},  {1, 1, -1},
                                {1, -1, 1}, {-1, 1, 1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1},
                                {1, 0, -1}, {0, 1, 1},  {0, 1, -1}};

/* A polytope while it is written, in scratch memory. */
typedef struct draft {
    sim_vec3 *vertices;
    sim_plane *planes;
    uint32_t *triangles;
    uint32_t vertex_count, plane_count, triangle_count;
} draft;

static double reach_of(const sim_vec3 *points, uint32_t count, sim_dvec direction) {
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        double reach = sim_dvec_dot(sim_dvec_of(points[i]), direction);
        most = reach > most ? reach : most;
    }
    return most;
}

/* Rounded outward, so that it holds every vertex. */
static void add_plane(draft *d, sim_dvec direction) {
    sim_vec3 normal = sim_dvec_round(sim_dvec_unit(direction, (sim_dvec){0, 1, 0}));
    double reach = reach_of(d->vertices, d->vertex_count, sim_dvec_of(normal));
    float offset = (float)reach;
    if (offset < reach) offset += fabsf(offset) * FLT_EPSILON;
    d->planes[d->plane_count++] = (sim_plane){normal, offset};
}

/* `numbers` holds one more than each point's index among the vertices, or 0. */
static void add_triangle(draft *d, const sim_vec3 *points, uint32_t *numbers,
                         const uint32_t corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        if (!numbers[corners[i]]) {
            d->vertices[d->vertex_count++] = points[corners[i]];
            numbers[corners[i]] = d->vertex_count;
        }
        d->triangles[3 * (size_t)d->triangle_count + i] = numbers[corners[i]] - 1;
    }
    d->triangle_count++;
}

/* One plane for each patch of facets that face the same way. Marks them all dead. */
static void add_facet_planes(draft *d, sim_quickhull *hull, uint32_t *stack) {
    for (uint32_t first = 0; first < hull->facet_count; first++) {
        if (hull->facets[first].dead) continue;
        sim_dvec normal = hull->facets[first].normal;
        add_plane(d, normal);
        if (hull->dimensions == 2) add_plane(d, sim_dvec_negate(normal));
        hull->facets[first].dead = true;
        stack[0] = first;
        for (uint32_t depth = 1; depth > 0;) {
            const sim_facet *facet = &hull->facets[stack[--depth]];
            for (int i = 0; i < 3; i++) {
                sim_facet *next = &hull->facets[facet->neighbours[i]];
                if (next->dead || sim_dvec_dot(next->normal, normal) < 1 - 1e-13) continue;
                next->dead = true;
                stack[depth++] = facet->neighbours[i];
            }
        }
    }
}

static bool draft_hull(draft *d, sim_pool *scratch, const sim_vec3 *points, uint32_t count) {
    sim_quickhull hull;
    if (!sim_quickhull_build(&hull, scratch, points, count)) return false;
    *d = (draft){0};
    d->vertices = SIM_ALLOC(scratch, sim_vec3, count);
    d->planes = SIM_ALLOC(scratch, sim_plane, (size_t)hull.facet_count + MOST_PLANES);
    d->triangles = SIM_ALLOC(scratch, uint32_t, 6 * (size_t)hull.facet_count);
    uint32_t *numbers = SIM_ALLOC(scratch, uint32_t, count);
    uint32_t *stack = SIM_ALLOC(scratch, uint32_t, hull.facet_count);
    if (scratch->failed) return false;
    for (int i = 0; hull.dimensions < 2 && i <= hull.dimensions; i++)
        d->vertices[d->vertex_count++] = points[hull.ends[i]];
    for (uint32_t i = 0; i < hull.facet_count; i++) {
        const uint32_t *c = hull.facets[i].corners;
        if (hull.facets[i].dead) continue;
        add_triangle(d, points, numbers, c);
        if (hull.dimensions == 2) add_triangle(d, points, numbers, (uint32_t[]){c[0], c[2], c[1]});
    }
    add_facet_planes(d, &hull, stack);
    for (int i = 0; hull.dimensions < 3 && i < FACE_AXES; i++) {
        add_plane(d, AXES[i]);
        add_plane(d, sim_dvec_negate(AXES[i]));
    }
    return true;
}

typedef struct measures {
    double volume, area;
} measures;

static measures measure(const sim_polytope *polytope) {
    measures sum = {0, 0};
    for (size_t i = 0; i < polytope->triangle_count; i++) {
        const uint32_t *corners = polytope->triangles + 3 * i;
        sim_vec3 a = polytope->vertices[corners[0]];
        sim_dvec normal = sim_dvec_cross(sim_dvec_between(a, polytope->vertices[corners[1]]),
                                         sim_dvec_between(a, polytope->vertices[corners[2]]));
        sum.volume += sim_dvec_dot(normal, sim_dvec_between(polytope->vertices[0], a)) / 6;
        sum.area += sim_dvec_length(normal) / 2;
    }
    return sum;
}

float sim_polytope_volume(const sim_polytope *polytope) {
    return sim_max((float)measure(polytope).volume, 0);
}

/* Rounding a plane moves a sharp corner by that much times the ratio of length to thickness. */
static bool is_thin(const sim_polytope *polytope) {
    double longest2 = 0;
    for (uint32_t i = 1; i < polytope->vertex_count; i++) {
        double length2 =
            sim_dvec_length2(sim_dvec_between(polytope->vertices[0], polytope->vertices[i]));
        longest2 = length2 > longest2 ? length2 : longest2;
    }
    measures size = measure(polytope);
    return !(size.volume > 0.002 * size.area * sqrt(longest2));
}

static void *copy_into(sim_pool *pool, const void *items, size_t count, size_t size) {
    void *copy = sim_pool_alloc(pool, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static bool publish(sim_polytope *out, sim_pool *pool, const draft *d, uint32_t k) {
    *out = (sim_polytope){.vertex_count = d->vertex_count,
                          .plane_count = d->plane_count,
                          .triangle_count = d->triangle_count,
                          .k = k};
    out->vertices = copy_into(pool, d->vertices, d->vertex_count, sizeof(sim_vec3));
    out->planes = copy_into(pool, d->planes, d->plane_count, sizeof(sim_plane));
    out->triangles = copy_into(pool, d->triangles, d->triangle_count, 3 * sizeof(uint32_t));
    if (!out->vertices || !out->planes || !out->triangles) return false;
    out->thin = is_thin(out);
    return true;
}

static sim_status check_points(const sim_vec3 *points, uint32_t count, sim_error *err) {
    if (!points || count == 0 || count == UINT32_MAX)
        return sim_fail(err, SIM_ERR_INVALID, "a hull or a k-DOP needs at least one point");
    for (uint32_t i = 0; i < count; i++)
        if (!sim_vec3_finite(points[i]))
            return sim_fail(err, SIM_ERR_INVALID, "point %u is not finite", i);
    return SIM_OK;
}

sim_status sim_polytope_hull(sim_polytope *out, sim_pool *pool, const sim_vec3 *points,
                             uint32_t count, sim_error *err) {
    SIM_TRY(check_points(points, count, err));
    sim_pool scratch = {.allocator = pool->allocator};
    draft d;
    bool built = draft_hull(&d, &scratch, points, count) && publish(out, pool, &d, 0);
    sim_pool_release(&scratch);
    return built ? SIM_OK : sim_fail_memory(err);
}

/* A k-DOP's planes, whose normals are whole numbers, and the corners where they meet. */
typedef struct cage {
    sim_dvec normals[MOST_PLANES];
    double offsets[MOST_PLANES], slack;
    uint32_t count, corner_count;
    sim_vec3 corners[8 * MOST_PLANES];
} cage;

static void add_bars(cage *c, int first, int axes, const sim_vec3 *points, uint32_t count) {
    for (int i = 0; i < 2 * axes; i++, c->count++) {
        c->normals[c->count] = sim_dvec_scale(AXES[first + i / 2], i % 2 ? -1 : 1);
        c->offsets[c->count] = reach_of(points, count, c->normals[c->count]);
        c->slack += 1e-14 * fabs(c->offsets[c->count]);
    }
}

static void add_meeting(cage *c, uint32_t i, uint32_t j, uint32_t k) {
    const sim_dvec *n = c->normals;
    double volume = sim_dvec_dot(n[i], sim_dvec_cross(n[j], n[k]));
    if (volume == 0) return;
    sim_dvec at = sim_dvec_scale(sim_dvec_cross(n[j], n[k]), c->offsets[i]);
    at = sim_dvec_advance(at, sim_dvec_cross(n[k], n[i]), c->offsets[j]);
    at = sim_dvec_advance(at, sim_dvec_cross(n[i], n[j]), c->offsets[k]);
    at = (sim_dvec){at.x / volume, at.y / volume, at.z / volume};
    for (uint32_t p = 0; p < c->count; p++)
        if (sim_dvec_dot(n[p], at) > c->offsets[p] + c->slack) return;
    sim_vec3 corner = sim_dvec_round(at);
    for (uint32_t p = 0; p < c->corner_count; p++)
        if (sim_dvec_length(sim_dvec_between(c->corners[p], corner)) <= c->slack) return;
    if (c->corner_count < SIM_COUNT(c->corners)) c->corners[c->corner_count++] = corner;
}

sim_status sim_polytope_kdop(sim_polytope *out, sim_pool *pool, uint32_t k, const sim_vec3 *points,
                             uint32_t count, sim_error *err) {
    if (k != 8 && k != 14 && k != 18 && k != 26)
        return sim_fail(err, SIM_ERR_INVALID, "a k-DOP has 8, 14, 18 or 26 planes, got %u", k);
    SIM_TRY(check_points(points, count, err));
    cage c = {0};
    if (k != 8) add_bars(&c, 0, FACE_AXES, points, count);
    if (k != 18) add_bars(&c, FACE_AXES, CORNER_AXES, points, count);
    if (k >= 18) add_bars(&c, FACE_AXES + CORNER_AXES, EDGE_AXES, points, count);
    for (uint32_t first = 0; first < k; first++)
        for (uint32_t second = first + 1; second < k; second++)
            for (uint32_t third = second + 1; third < k; third++)
                add_meeting(&c, first, second, third);
    SIM_TRY(check_points(c.corners, c.corner_count, err));
    sim_pool scratch = {.allocator = pool->allocator};
    draft d;
    bool built = draft_hull(&d, &scratch, c.corners, c.corner_count);
    if (built) {
        d.plane_count = 0;
        for (uint32_t i = 0; i < k; i++) add_plane(&d, c.normals[i]);
        built = publish(out, pool, &d, k);
    }
    sim_pool_release(&scratch);
    return built ? SIM_OK : sim_fail_memory(err);
}
