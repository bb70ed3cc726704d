#include "nav/leaps/vicinity.h"

enum { HECTARE = 100000000 /* square centimetres */ };

/* An edge between two polygons. */
typedef struct sim_passway {
    uint32_t polygons[2];
    float distance2; /* from the centre */
} passway;

static sim_xz middle_of(sim_polygon shape) {
    sim_xz sum = {0, 0};
    for (uint32_t i = 1; i < shape.count; i++)
        sum = sim_xz_advance(sum, sim_xz_between(shape.corners[0].at, shape.corners[i].at), 1);
    return sim_xz_advance(sim_xz_of(shape.corners[0].at), sum, 1 / (float)shape.count);
}

/* Whole numbers add up to the same in any order. */
static uint32_t area_of(sim_polygon shape) {
    double twice = 0;
    for (uint32_t i = 2; i < shape.count; i++)
        twice += sim_rightward(sim_xz_of(shape.corners[0].at), sim_xz_of(shape.corners[i - 1].at),
                               sim_xz_of(shape.corners[i].at));
    return (uint32_t)sim_clamp((float)twice * 5000, 0, HECTARE);
}

static sim_xz inset(sim_xz corner, sim_xz middle) {
    float share = SIM_BRINK_INSET / sim_max(sim_xz_apart(corner, middle), SIM_BRINK_INSET);
    return sim_xz_advance(corner, sim_xz_advance(middle, corner, -1), share);
}

static bool add_edges(sim_vicinity *near, sim_pool *pool, uint32_t polygon, sim_xz centre,
                      float radius) {
    sim_polygon shape = sim_polygon_of(near->mesh, polygon);
    if (!SIM_RESERVE(pool, near->brinks, near->brink_capacity, near->brink_count + shape.count) ||
        !SIM_RESERVE(pool, near->passways, near->passway_capacity,
                     near->passway_count + shape.count))
        return false;
    for (uint32_t i = 0; i < shape.count; i++) {
        uint32_t beyond = shape.corners[i].beyond;
        if (beyond < polygon) continue; /* it is taken from the other side */
        sim_xz a = sim_xz_of(shape.corners[i].at);
        sim_xz b = sim_xz_of(shape.corners[sim_polygon_next(shape, i)].at);
        sim_xz off = sim_xz_advance(sim_xz_nearest_on(a, b, centre), centre, -1);
        if (sim_xz_dot(off, off) > radius * radius) continue;
        if (beyond != SIM_NO_POLYGON) {
            near->passways[near->passway_count++] =
                (passway){{polygon, beyond}, sim_xz_dot(off, off)};
        } else if (!sim_xz_same(a, b)) {
            sim_xz middle = middle_of(shape);
            sim_xz outward = sim_xz_right(sim_xz_unit(sim_xz_advance(a, b, -1), (sim_xz){0, 1}));
            near->brinks[near->brink_count++] =
                sim_brink_of(inset(a, middle), inset(b, middle), outward, polygon);
        }
    }
    return true;
}

bool sim_vicinity_survey(sim_vicinity *near, sim_pool *pool, sim_xz centre, float radius) {
    if (!near->polygons) {
        near->polygons = SIM_ALLOC(pool, uint32_t, near->mesh->polygon_count);
        near->parent = SIM_ALLOC(pool, uint32_t, near->mesh->polygon_count);
        near->area = SIM_ALLOC(pool, uint32_t, near->mesh->polygon_count);
    }
    if (pool->failed) return false;
    /* A little more, so that no rounding leaves out the polygon beyond an edge that is in. */
    near->polygon_count = sim_navmesh_in_square(near->mesh, centre, radius + 0.1f, near->polygons);
    near->brink_count = near->passway_count = 0;
    for (uint32_t i = 0; i < near->polygon_count; i++) {
        near->parent[near->polygons[i]] = near->polygons[i];
        near->area[near->polygons[i]] = area_of(sim_polygon_of(near->mesh, near->polygons[i]));
        if (!add_edges(near, pool, near->polygons[i], centre, radius)) return false;
    }
    return true;
}

static void merge(sim_vicinity *near, uint32_t a, uint32_t b) {
    if (a == b) return;
    near->parent[b] = a;
    near->area[a] = sim_min_u32(near->area[a] + near->area[b], HECTARE);
}

void sim_vicinity_join(sim_vicinity *near, float radius) {
    size_t left = 0;
    for (size_t i = 0; i < near->passway_count; i++) {
        passway way = near->passways[i];
        if (way.distance2 > radius * radius)
            near->passways[left++] = way;
        else
            merge(near, sim_vicinity_patch(near, way.polygons[0]),
                  sim_vicinity_patch(near, way.polygons[1]));
    }
    near->passway_count = left;
    for (size_t i = 0; i < near->brink_count; i++)
        near->brinks[i].patch = sim_vicinity_patch(near, near->brinks[i].polygon);
}
