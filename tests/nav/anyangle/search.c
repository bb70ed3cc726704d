#include "../../support/cases.h"
#include "../../support/files.h"
#include "floorplans.h"
#include "nav/anyangle/plane.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { QUERIES = 10 };

static sim_pool pool;

static void release_pool(void) {
    sim_pool_release(&pool);
}

TestSuite(anyangle, .fini = release_pool);

static plan_point unpinched_point(const floorplan *plan, sim_random *random) {
    for (;;) {
        plan_point point = random_plan_point(plan, random);
        if (!is_pinch(plan, point)) return point;
    }
}

static void add_random_leaps(floorplan *plan, sim_navmesh *mesh, sim_random *random) {
    sim_leap *leaps = SIM_ALLOC(&pool, sim_leap, PLAN_LEAPS);
    for (plan->leap_count = 0; plan->leap_count < PLAN_LEAPS; plan->leap_count++) {
        sim_spot ends[2];
        for (int end = 0; end < 2; end++) {
            plan->leaps[plan->leap_count][end] = unpinched_point(plan, random);
            ends[end] = spot_at(mesh, plan_place(plan, plan->leaps[plan->leap_count][end]));
        }
        int at = plan->leap_count;
        for (; at > 0 && leaps[at - 1].from_polygon > ends[0].polygon; at--)
            leaps[at] = leaps[at - 1];
        leaps[at] = (sim_leap){ends[0].at, ends[1].at, ends[0].polygon, ends[1].polygon};
    }
    mesh->leaps = leaps;
    mesh->leap_count = PLAN_LEAPS;
    cr_assert_eq(sim_navmesh_connect(mesh, &pool, NULL), SIM_OK);
}

static bool is_a_leap(const sim_navmesh *mesh, sim_vec3 from, sim_vec3 to) {
    for (uint32_t i = 0; i < mesh->leap_count; i++)
        if (sim_map_same(mesh->leaps[i].from, from) && sim_map_same(mesh->leaps[i].to, to))
            return true;
    return false;
}

static bool sees_from_any_side(const sim_navmesh *mesh, sim_vec3 from, sim_vec3 to) {
    sim_spot starts[8], ends[8];
    uint32_t start_count = sim_navmesh_near(mesh, from, 0.001f, starts, 8);
    uint32_t end_count = sim_navmesh_near(mesh, to, 0.001f, ends, 8);
    for (uint32_t i = 0; i < start_count * end_count; i++)
        if (sim_navmesh_sees(mesh, starts[i / end_count], ends[i % end_count])) return true;
    return false;
}

/* NULL if it has none. */
static const char *flaw_of(const sim_navmesh *mesh, const sim_way *way) {
    const sim_waypoint *points = way->points;
    if (way->count < 2 || points[0].by_leap) return "has no start";
    for (size_t i = 1; i < way->count; i++) {
        if (points[i].by_leap ? !is_a_leap(mesh, points[i - 1].at, points[i].at)
                              : !sees_from_any_side(mesh, points[i - 1].at, points[i].at))
            return "leaves the mesh";
        if (i >= 2 && !points[i].by_leap && !points[i - 1].by_leap &&
            sim_map_side(points[i - 2].at, points[i - 1].at, points[i].at) == 0)
            return "has a point that is no turn";
    }
    return NULL;
}

static void compare_with_visibility_graph(bool stretched, bool leaping) {
    int routes = 0, refusals = 0;
    for (int seed = 0; seed < test_cases() / 4 + 20; seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, stretched, leaping);
        floorplan plan = random_floorplan(&random, stretched);
        sim_navmesh mesh = plan_mesh(&plan, &pool);
        prepare_mesh(&mesh, &pool);
        if (leaping) add_random_leaps(&plan, &mesh, &random);
        sim_anyangle *searcher = sim_anyangle_create(&pool, &mesh);
        for (int query = 0; query < QUERIES; query++) {
            plan_point from = random_plan_point(&plan, &random);
            plan_point to = random_plan_point(&plan, &random);
            sim_effort effort = {0};
            sim_way way = {.pool = &pool};
            sim_finding found =
                sim_anyangle_search(searcher, spot_at(&mesh, plan_place(&plan, from)),
                                    spot_at(&mesh, plan_place(&plan, to)), &effort, &way);
            double least = plan_distance(&plan, from, to), length = way_length(&way);
            const char *flaw = NULL;
            if (isinf(least)) {
                refusals++;
                if (found != SIM_FOUND_NONE || effort.expanded || way.count) flaw = "was sought";
            } else {
                routes++;
                bool shortest = fabs(length - least) <= (stretched ? 2e-4 : 1e-9);
                flaw =
                    found == SIM_FOUND && shortest ? flaw_of(&mesh, &way) : "is not the shortest";
            }
            if (flaw)
                cr_assert_fail("seed %d, route %d %s: %.6f for %.6f", seed, query, flaw, length,
                               least);
        }
        release_pool();
    }
    cr_expect(routes > refusals && refusals > 0);
}

Test(anyangle, matches_a_visibility_graph_on_grids) {
    compare_with_visibility_graph(false, false);
}

Test(anyangle, matches_it_at_any_angle_with_rounded_corners_and_slivers) {
    compare_with_visibility_graph(true, false);
}

Test(anyangle, matches_it_with_one_way_leaps) {
    compare_with_visibility_graph(false, true);
    compare_with_visibility_graph(true, true);
}

Test(anyangle, a_spent_budget_gives_a_walkable_part_that_only_gets_nearer) {
    int parts = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        sim_random random = sim_random_stream(seed, 0, 0);
        floorplan plan = random_floorplan(&random, seed % 2);
        sim_navmesh mesh = plan_mesh(&plan, &pool);
        prepare_mesh(&mesh, &pool);
        sim_anyangle *searcher = sim_anyangle_create(&pool, &mesh);
        sim_spot from = spot_at(&mesh, plan_place(&plan, random_plan_point(&plan, &random)));
        sim_spot to = spot_at(&mesh, plan_place(&plan, random_plan_point(&plan, &random)));
        float left = sim_vec3_distance(from.at, to.at);
        for (uint32_t budget = 1;; budget++) {
            sim_vec3 visited[1];
            sim_effort effort = {.budget = budget, .visited = visited, .visited_capacity = 1};
            sim_way way = {.pool = &pool};
            sim_finding found = sim_anyangle_search(searcher, from, to, &effort, &way);
            if (found != SIM_FOUND_PART) {
                cr_assert_eq(found == SIM_FOUND ? way_length(&way) : INFINITY,
                             route_length(&mesh, from.at, to.at));
                break;
            }
            float now = sim_vec3_distance(way.points[way.count - 1].at, to.at);
            cr_assert(effort.expanded == budget && now <= left && !flaw_of(&mesh, &way));
            spot_at(&mesh, visited[0]);
            left = now;
            parts++;
        }
    }
    cr_expect_gt(parts, 100);
}

static sim_navmesh mesh_of_text(const char *text, uint32_t columns, uint32_t rows) {
    uint8_t *open = SIM_ALLOC(&pool, uint8_t, (size_t)columns * rows);
    for (size_t i = 0; i < (size_t)columns * rows; i++) {
        text += strspn(text, "\r\n");
        open[i] = *text++ == '.';
    }
    sim_navmesh mesh;
    cr_assert_eq(sim_navmesh_of_cells(&mesh, &pool, &(sim_cells){open, columns, rows}, NULL),
                 SIM_OK);
    prepare_mesh(&mesh, &pool);
    return mesh;
}

Test(anyangle, a_point_where_walls_touch_ends_routes_on_both_sides_and_lets_none_through) {
    sim_navmesh mesh = mesh_of_text(".#\n#.", 2, 2);
    sim_vec3 pinch = {1, 0, 1}, corners[] = {{0, 0, 0}, {2, 0, 2}};
    for (int i = 0; i < 2; i++) {
        cr_expect_eq(route_length(&mesh, pinch, corners[i]), sqrt(2));
        cr_expect_eq(route_length(&mesh, corners[i], pinch), sqrt(2));
    }
    cr_expect(isinf(route_length(&mesh, corners[0], corners[1])));
}

Test(anyangle, open_ground_is_one_polygon_and_blocked_ground_is_none) {
    cr_expect_eq(mesh_of_text("......\n......", 6, 2).polygon_count, 1);
    cr_expect_eq(mesh_of_text("##\n##", 2, 2).polygon_count, 0);
    sim_navmesh mesh;
    cr_expect_eq(sim_navmesh_of_cells(&mesh, &pool, &(sim_cells){NULL, 1 << 20, 1 << 20}, NULL),
                 SIM_ERR_INVALID);
}

static void expect_published_lengths(const char *name, int every) {
    const char *map = read_file(data_path(formatted("movingai/%s.map", name)), NULL);
    uint32_t rows = (uint32_t)strtoul(strstr(map, "height") + 6, NULL, 10);
    uint32_t columns = (uint32_t)strtoul(strstr(map, "width") + 5, NULL, 10);
    sim_navmesh mesh = mesh_of_text(strstr(map, "map") + 3, columns, rows);
    const char *line = read_file(data_path(formatted("anyangle/%s.csv", name)), NULL);
    int row = 0;
    for (; (line = strchr(line, '\n')) && *++line; row++) {
        if (row % every) continue;
        double values[5];
        char *end = NULL;
        for (int i = 0; i < 5; i++) values[i] = strtod(i ? end + 1 : line, &end);
        cr_assert_float_eq(route_length(&mesh, (sim_vec3){(float)values[0], 0, (float)values[1]},
                                        (sim_vec3){(float)values[2], 0, (float)values[3]}),
                           values[4], 1e-4, "%s, row %d", name, row);
    }
    cr_expect_geq(row, 160);
}

Test(anyangle, matches_published_lengths) {
    expect_published_lengths("arena", 1);
    expect_published_lengths("AR0500SR", 10);
    expect_published_lengths("maze512-2-5", 20);
}
