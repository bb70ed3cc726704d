#include "nav/graph/roadmap.h"

#include "../../support/cases.h"
#include "../../support/worlds.h"
#include "base/random.h"
#include "world/level.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { SIDE = 12 };
static const sim_profile BODY = {.radius = 0.3f, .height = 1.8f, .step = 0.3f, .gradient = 0.8f};

static sim_roadmap build(sim_pool *pool, sim_roadmap_plan plan, const sim_footway *ground,
                         uint32_t threads) {
    sim_roadmap roadmap;
    sim_error err = {0};
    sim_crew crew = {.threads = &(sim_threads){.count = threads}};
    sim_status status = sim_roadmap_build(&roadmap, pool, &plan, ground, &crew, &err);
    cr_assert_eq(status, SIM_OK, "%s", err.message);
    return roadmap;
}

/* By separating axes. Exact, since the coordinates are quarters. */
static bool touches_cell(sim_vec3 a, sim_vec3 b, float x, float z) {
    float dx = b.x - a.x, dz = b.z - a.z;
    return fabsf(a.x + b.x - 2 * x) <= fabsf(dx) + 1 && fabsf(a.z + b.z - 2 * z) <= fabsf(dz) + 1 &&
           2 * fabsf(dx * (z - a.z) - dz * (x - a.x)) <= fabsf(dx) + fabsf(dz);
}

Test(roadmap, a_way_over_a_grid_is_clear_if_it_touches_no_blocked_cell) {
    for (int seed = 0; seed < 10 * test_cases(); seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, 4, 0);
        uint8_t open[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) open[i] = sim_random_below(&random, 12) > 0;
        float ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = (float)sim_random_below(&random, 4 * SIDE + 3) / 4 - 0.75f;
        sim_vec3 a = {ends[0], 0, ends[1]}, b = {ends[2], 0, ends[3]};
        sim_cells cells = {open, SIDE, SIDE};
        bool clear = true;
        for (int z = -1; z <= SIDE; z++)
            for (int x = -1; x <= SIDE; x++)
                clear &= sim_cells_open(&cells, (uint32_t)x, (uint32_t)z) ||
                         !touches_cell(a, b, (float)x, (float)z);
        if (sim_footway_clear(&(sim_footway){.cells = &cells}, a, b, 0) != clear)
            cr_assert_fail("seed %d", seed);
    }
}

static void assert_links_are_the_clear_pairs(const sim_roadmap *roadmap,
                                             const sim_footway *ground) {
    const sim_graph *graph = &roadmap->graph;
    uint32_t links = 0;
    for (uint32_t a = 0; a < graph->count; a++)
        for (uint32_t b = 0; b < graph->count; b++) {
            sim_vec3 from = graph->at[a], to = graph->at[b];
            bool joined =
                a != b && sim_vec3_distance2(from, to) <= roadmap->radius * roadmap->radius &&
                sim_footway_clear(ground, from, to, 0) && sim_footway_clear(ground, to, from, 0);
            if (joined != (sim_graph_edge(graph, a, b) != NULL))
                cr_assert_fail("from %u to %u", a, b);
            links += joined;
        }
    cr_assert(links == graph->first[graph->count] && links > 6 * graph->count, "%u", links);
}

Test(roadmap, on_a_grid_it_joins_and_attaches_as_trying_every_point_does) {
    uint8_t open[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) open[i] = i % SIDE != 5 || i / SIDE > 8;
    sim_footway ground = {.cells = &(sim_cells){open, SIDE, SIDE}};
    for (int radius = 0; radius <= 4; radius += 4) {
        sim_pool pool = {0};
        sim_roadmap roadmap = build(
            &pool, (sim_roadmap_plan){300, (float)radius, {-1, -1}, {SIDE, SIDE}, 7}, &ground, 1);
        cr_assert_eq(roadmap.graph.count, 300);
        assert_links_are_the_clear_pairs(&roadmap, &ground);
        sim_vec3 at = {4.3f, 0, 4};
        sim_end ends[300];
        uint32_t count = sim_roadmap_attach(&roadmap, &ground, at, true, 0, ends, 300), clear = 0;
        for (uint32_t n = 0; n < 300; n++)
            clear += roadmap.graph.at[n].x < 5 &&
                     sim_vec3_distance(at, roadmap.graph.at[n]) <= roadmap.radius;
        cr_assert(count == clear && count > 2);
        for (uint32_t i = 0; i < count; i++)
            cr_assert(roadmap.graph.at[ends[i].node].x < 5 &&
                      (!i || ends[i - 1].cost <= ends[i].cost));
        cr_assert_eq(sim_roadmap_attach(&roadmap, &ground, at, false, 0, ends, 2), 2);
        at.x = 5; /* in the wall */
        cr_assert_eq(sim_roadmap_attach(&roadmap, &ground, at, false, 0, ends, 1), 0);
        cr_assert_eq(sim_roadmap_attach(&roadmap, &ground, at, false, 1, ends, 1), 1);
        sim_pool_release(&pool);
    }
}

/* A deck 3 m up, with a ramp to it, and a tower. */
static sim_footway two_floors(void) {
    const sim_level *level =
        level_of("'terrain': {'size': 30}, 'creatures': [{'species': 'walker', 'at': [2, 2]}],"
                 "'props': [{'shape': 'box', 'at': [8, 24], 'size': [6, 9, 6]}],"
                 "'bridges': [{'from': [4, 0, 10], 'to': [14, 3, 10], 'width': 6},"
                 "            {'from': [14, 3, 10], 'to': [28, 3, 10], 'width': 6}]");
    return (sim_footway){.scene = &level->scene, .profile = &BODY};
}

static const sim_roadmap_plan OVER_TWO_FLOORS = {500, 0, {0, 0}, {30, 30}, 1};

Test(roadmap, the_mover_walks_its_route_from_under_a_deck_to_the_top_of_it) {
    sim_footway ground = two_floors();
    sim_pool pool = {0};
    sim_roadmap roadmap = build(&pool, OVER_TWO_FLOORS, &ground, 1);
    assert_links_are_the_clear_pairs(&roadmap, &ground);
    for (uint32_t n = 0; n < roadmap.graph.count; n++)
        cr_assert_lt(sim_mover_depth(ground.scene, &BODY, roadmap.graph.at[n]), 0.01f);
    sim_stance body = {.at = {24, 0, 10}};
    sim_end starts[4], goals[4];
    sim_graph_query query = {.epsilon = 1, .starts = starts, .goals = goals, .goal = {24, 3, 10}};
    query.start_count = sim_roadmap_attach(&roadmap, &ground, body.at, true, 0, starts, 4);
    query.goal_count = sim_roadmap_attach(&roadmap, &ground, query.goal, false, 0, goals, 4);
    sim_trail trail;
    cr_assert_eq(sim_graph_search(sim_graph_searcher_create(&pool, &roadmap.graph), &query,
                                  &(sim_effort){0}, &trail),
                 SIM_FOUND);
    for (uint32_t i = 0; i <= trail.count; i++) {
        sim_vec3 to = i < trail.count ? roadmap.graph.at[trail.nodes[i]] : query.goal;
        body = sim_mover_walk(ground.scene, &BODY, body, sim_xz_between(body.at, to));
        cr_assert_lt(sim_vec3_distance(body.at, to), 0.02f, "leg %u", i);
    }
    sim_pool_release(&pool);
}

Test(roadmap, its_bytes_depend_on_the_seed_and_not_on_the_threads_and_load_again) {
    sim_footway ground = two_floors();
    sim_pool pool = {0};
    sim_roadmap_plan reseeded = OVER_TWO_FLOORS;
    reseeded.seed++;
    sim_roadmap made[4] = {build(&pool, OVER_TWO_FLOORS, &ground, 1),
                           build(&pool, reseeded, &ground, 1),
                           build(&pool, OVER_TWO_FLOORS, &ground, 3)};
    sim_ledger saved[4];
    for (int i = 0; i < 4; i++) {
        if (i == 3) {
            sim_ledger load = {.pool = &pool, .unread = saved[0].written, .size = saved[0].size};
            sim_roadmap_walk(&made[i], &load);
            cr_assert(!load.failed && load.size == 0);
        }
        saved[i] = (sim_ledger){.pool = &pool};
        sim_roadmap_walk(&made[i], &saved[i]);
        cr_assert_eq(saved[i].size == saved[0].size &&
                         memcmp(saved[i].written, saved[0].written, saved[0].size) == 0,
                     i != 1);
    }
    assert_links_are_the_clear_pairs(&made[3], &ground);
    sim_end end;
    cr_assert_eq(sim_roadmap_attach(&made[3], &ground, made[0].graph.at[99], true, 0, &end, 1), 1);
    cr_assert_eq(end.node, 99);
    sim_pool_release(&pool);
}

Test(roadmap, with_no_room_it_is_empty_and_a_bad_plan_is_refused) {
    sim_footway ground = {.cells = &(sim_cells){(uint8_t[4]){0}, 2, 2}};
    sim_pool pool = {0};
    sim_roadmap roadmap = build(&pool, (sim_roadmap_plan){10, 0, {0, 0}, {1, 1}, 1}, &ground, 1);
    cr_assert_eq(roadmap.graph.count, 0);
    cr_assert_eq(sim_roadmap_attach(&roadmap, &ground, (sim_vec3){0}, true, 0, &(sim_end){0}, 1),
                 0);
    const sim_roadmap_plan plans[] = {
        {.points = 0}, {.points = 1, .radius = NAN}, {.points = 1, .low = {1, 0}}};
    const char *causes[] = {"points", "radius", "area"};
    for (size_t i = 0; i < SIM_COUNT(plans); i++) {
        sim_error err;
        cr_assert_eq(sim_roadmap_build(&roadmap, &pool, &plans[i], &ground, NULL, &err),
                     SIM_ERR_INVALID);
        cr_assert_not_null(strstr(err.message, causes[i]), "%s", err.message);
    }
    sim_pool_release(&pool);
}
