/* The floor of a polygon, and which polygons lead to which. */
#include "nav/mesh/polygon.h"

static float fan_height(sim_polygon polygon, sim_xz at) {
    sim_vec3 hub = polygon.corners[0].at;
    float height = hub.y;
    double deepest = -DBL_MAX;
    for (uint32_t i = 1; i + 1 < polygon.count && deepest < 0; i++) {
        sim_vec3 b = polygon.corners[i].at, c = polygon.corners[i + 1].at;
        double area = sim_rightward(sim_xz_of(hub), sim_xz_of(b), sim_xz_of(c));
        if (!(area > 0)) continue;
        double of_b = sim_rightward(sim_xz_of(c), sim_xz_of(hub), at) / area;
        double of_c = sim_rightward(sim_xz_of(hub), sim_xz_of(b), at) / area;
        double depth = of_b < of_c ? of_b : of_c;
        if (1 - of_b - of_c < depth) depth = 1 - of_b - of_c;
        if (depth <= deepest) continue;
        deepest = depth;
        height = (float)(hub.y + of_b * ((double)b.y - hub.y) + of_c * ((double)c.y - hub.y));
    }
    return height;
}

float sim_navmesh_height(const sim_navmesh *mesh, uint32_t polygon, sim_xz at) {
    if (mesh->terrain && mesh->on_terrain[polygon])
        return sim_terrain_surface(mesh->terrain, at).height;
    return fan_height(sim_polygon_of(mesh, polygon), at);
}

/* Where rounding has left a dent, a point can be beyond the line of an edge that is far from it, so
 * all the edges are tried. */
sim_spot sim_polygon_nearest(const sim_navmesh *mesh, uint32_t polygon, sim_xz at) {
    sim_polygon shape = sim_polygon_of(mesh, polygon);
    sim_xz nearest = at, a = sim_xz_of(shape.corners[shape.count - 1].at);
    float least = INFINITY;
    bool inside = true;
    for (uint32_t i = 0; i < shape.count; i++) {
        sim_xz b = sim_xz_of(shape.corners[i].at), on_edge = sim_xz_nearest_on(a, b, at);
        float apart = sim_min(sim_xz_apart(on_edge, at), FLT_MAX);
        if (apart < least) {
            least = apart;
            nearest = on_edge;
        }
        inside &= sim_rightward(a, b, at) >= 0;
        a = b;
    }
    if (inside) nearest = at;
    return (sim_spot){{nearest.x, sim_navmesh_height(mesh, polygon, nearest), nearest.z}, polygon};
}

sim_status sim_navmesh_connect(sim_navmesh *mesh, sim_pool *pool, sim_error *err) {
    uint32_t count = mesh->polygon_count;
    size_t corners = count ? mesh->first_corner[count] : 0;
    sim_pool scratch = {.allocator = pool->allocator};
    uint32_t *first_leap = SIM_ALLOC(pool, uint32_t, (size_t)count + 1);
    uint32_t *first = SIM_ALLOC(&scratch, uint32_t, (size_t)count + 1);
    uint32_t *to = SIM_ALLOC(&scratch, uint32_t, corners + mesh->leap_count);
    if (!first_leap || !first || !to) {
        pool->failed = true;
        sim_pool_release(&scratch);
        return sim_fail_memory(err);
    }
    uint32_t edges = 0, leap = 0;
    for (uint32_t polygon = 0; polygon < count; polygon++) {
        for (uint32_t i = mesh->first_corner[polygon]; i < mesh->first_corner[polygon + 1]; i++) {
            to[edges] = mesh->corners[i].beyond;
            edges += mesh->corners[i].beyond != SIM_NO_POLYGON;
        }
        for (; leap < mesh->leap_count && mesh->leaps[leap].from_polygon == polygon; leap++)
            to[edges++] = mesh->leaps[leap].to_polygon;
        first[polygon + 1] = edges;
        first_leap[polygon + 1] = leap;
    }
    mesh->first_leap = first_leap;
    sim_status status = sim_components_build(&mesh->components, pool, count, first, to, 1, err);
    pool->failed |= status == SIM_ERR_MEMORY; /* so that a cache is not taken for damaged */
    sim_pool_release(&scratch);
    return status;
}
