#include "floorplans.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

floorplan random_floorplan(sim_random *random, bool stretched) {
    floorplan plan = {.east = {1, 0}, .south = {0, 1}};
    float blocked = sim_random_range(random, 0.05f, 0.4f);
    for (size_t i = 0; i < sizeof plan.open; i++) plan.open[i] = sim_random_unit(random) > blocked;
    plan.open[0] = 1;
    if (!stretched) return plan;
    double turn = sim_random_range(random, 0, 7), shear = sim_random_range(random, -1, 1);
    double depth = sim_random_below(random, 3) ? sim_random_range(random, 0.5f, 2) : 0.03;
    plan.east[0] = cos(turn);
    plan.east[1] = sin(turn);
    plan.south[0] = shear * cos(turn) - depth * sin(turn);
    plan.south[1] = shear * sin(turn) + depth * cos(turn);
    plan.origin[0] = sim_random_range(random, -200, 200);
    plan.origin[1] = sim_random_range(random, -200, 200);
    return plan;
}

/* The quarter of a cell that starts at a point. */
static bool is_open(const floorplan *plan, int x, int z) {
    return x >= 0 && z >= 0 && x < 2 * PLAN_SIDE && z < 2 * PLAN_SIDE &&
           plan->open[z / 2 * PLAN_SIDE + x / 2];
}

static int open_round(const floorplan *plan, int x, int z) {
    return is_open(plan, x, z) + is_open(plan, x - 1, z) + is_open(plan, x, z - 1) +
           is_open(plan, x - 1, z - 1);
}

bool is_pinch(const floorplan *plan, plan_point point) {
    return open_round(plan, point.x, point.z) == 2 &&
           is_open(plan, point.x, point.z) == is_open(plan, point.x - 1, point.z - 1);
}

plan_point random_plan_point(const floorplan *plan, sim_random *random) {
    for (;;) {
        int x = (int)sim_random_below(random, 2 * PLAN_SIDE + 1);
        int z = (int)sim_random_below(random, 2 * PLAN_SIDE + 1);
        if (open_round(plan, x, z) > 0) return (plan_point){x, z};
    }
}

sim_vec3 plan_place(const floorplan *plan, plan_point point) {
    return (sim_vec3){
        (float)(plan->origin[0] + (point.x * plan->east[0] + point.z * plan->south[0]) / 2), 0,
        (float)(plan->origin[1] + (point.x * plan->east[1] + point.z * plan->south[1]) / 2)};
}

/* Goes from each crossing of a grid line to the next; `gone` counts in 1 / (wide * deep) of the
 * way. */
static bool plan_sees(const floorplan *plan, plan_point from, plan_point to) {
    int wide = abs(to.x - from.x), deep = abs(to.z - from.z);
    int east = to.x < from.x ? -1 : 1, south = to.z < from.z ? -1 : 1;
    for (int i = 0, j = 0; i < wide || j < deep;) {
        int x = from.x + east * i, z = from.z + south * j;
        if (i + j > 0 && i * deep == j * wide && is_pinch(plan, (plan_point){x, z})) return false;
        x -= east < 0;
        z -= south < 0;
        if (!is_open(plan, x, z) && !(wide == 0 && is_open(plan, x - 1, z)) &&
            !(deep == 0 && is_open(plan, x, z - 1)))
            return false;
        int gone_east = (i + 1) * deep, gone_south = (j + 1) * wide;
        i += gone_east <= gone_south;
        j += gone_south <= gone_east;
    }
    return true;
}

static double apart(sim_vec3 a, sim_vec3 b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

double plan_distance(const floorplan *plan, plan_point from, plan_point to) {
    enum { MOST = PLAN_SIDE * PLAN_SIDE + 2 * PLAN_LEAPS + 2 };
    plan_point nodes[MOST] = {from, to};
    int count = 2;
    for (int i = 0; i < 2 * plan->leap_count; i++) nodes[count++] = plan->leaps[i / 2][i % 2];
    for (int z = 0; z < 2 * PLAN_SIDE; z += 2)
        for (int x = 0; x < 2 * PLAN_SIDE; x += 2)
            if (open_round(plan, x, z) == 3) nodes[count++] = (plan_point){x, z};
    double cost[MOST] = {0};
    bool done[MOST] = {0};
    for (int i = 1; i < count; i++) cost[i] = INFINITY;
    for (;;) {
        int next = 1;
        for (int i = 0; i < count; i++)
            if (!done[i] && cost[i] < cost[next]) next = i;
        if (next == 1) return cost[1];
        done[next] = true;
        bool takeoff = next >= 2 && next < 2 + 2 * plan->leap_count && next % 2 == 0;
        for (int i = 0; i < count; i++)
            if (!done[i] && ((takeoff && i == next + 1) || plan_sees(plan, nodes[next], nodes[i])))
                cost[i] = fmin(cost[i], cost[next] + apart(plan_place(plan, nodes[next]),
                                                           plan_place(plan, nodes[i])));
    }
}

sim_navmesh plan_mesh(const floorplan *plan, sim_pool *pool) {
    sim_navmesh mesh;
    cr_assert_eq(
        sim_navmesh_of_cells(&mesh, pool, &(sim_cells){plan->open, PLAN_SIDE, PLAN_SIDE}, NULL),
        SIM_OK);
    uint32_t count = mesh.first_corner[mesh.polygon_count];
    sim_corner *corners = SIM_ALLOC(pool, sim_corner, count);
    for (uint32_t i = 0; i < count; i++) {
        plan_point point = {2 * (int)mesh.corners[i].at.x, 2 * (int)mesh.corners[i].at.z};
        corners[i] = (sim_corner){plan_place(plan, point), mesh.corners[i].beyond};
    }
    mesh.corners = corners;
    return mesh;
}

void prepare_mesh(sim_navmesh *mesh, sim_pool *pool) {
    cr_assert_eq(sim_navmesh_index(mesh, pool, NULL, NULL), SIM_OK);
    cr_assert_eq(sim_navmesh_connect(mesh, pool, NULL), SIM_OK);
}

sim_spot spot_at(const sim_navmesh *mesh, sim_vec3 at) {
    sim_spot spot;
    if (sim_navmesh_near(mesh, at, 0.01f, &spot, 1) != 1)
        cr_assert_fail("no floor at %g, %g, %g", at.x, at.y, at.z);
    return (sim_spot){at, spot.polygon};
}

double way_length(const sim_way *way) {
    double length = 0;
    for (size_t i = 1; i < way->count; i++)
        length += apart(way->points[i - 1].at, way->points[i].at);
    return length;
}

double route_length(const sim_navmesh *mesh, sim_vec3 from, sim_vec3 to) {
    sim_pool pool = {0};
    sim_way way = {.pool = &pool};
    sim_finding found = sim_anyangle_search(sim_anyangle_create(&pool, mesh), spot_at(mesh, from),
                                            spot_at(mesh, to), &(sim_effort){0}, &way);
    double length = found == SIM_FOUND ? way_length(&way) : INFINITY;
    sim_pool_release(&pool);
    return length;
}
