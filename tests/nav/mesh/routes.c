#include "../../support/cases.h"
#include "nav/anyangle/anyangle.h"
#include "nav/mesh/funnel.h"
#include "patchwork.h"

#include <criterion/criterion.h>

enum { TRIES = 50 }; /* on each mesh */

typedef struct trip {
    patchwork ground;
    sim_mesh_searcher *searcher;
    sim_way way;
    sim_effort effort;
} trip;

static void guide(trip *self, const sim_signposts *signposts) {
    self->searcher = sim_mesh_searcher_create(&self->ground.pool, &self->ground.mesh, signposts);
    cr_assert_not_null(self->searcher);
}

static void set_out(trip *self) {
    patchwork_stitch(&self->ground, 1);
    self->way = (sim_way){.pool = &self->ground.pool};
    guide(self, self->ground.signposts);
}

static float length_of(const sim_way *way) {
    float length = 0;
    for (size_t i = 1; i < way->count; i++)
        length += sqrtf(sim_xz_distance2(way->points[i - 1].at, way->points[i].at));
    return length;
}

static bool same(sim_vec3 a, sim_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_a_leap(const patchwork *ground, sim_vec3 from, sim_vec3 to) {
    for (uint32_t i = 0; i < ground->leap_count; i++)
        if (same(ground->leaps[i].from, from) && same(ground->leaps[i].to, to)) return true;
    return false;
}

/* Searches, and checks what every route promises. */
static sim_finding travel(trip *self, sim_spot from, sim_spot to) {
    self->way.count = self->effort.expanded = 0;
    sim_finding finding = sim_mesh_search(self->searcher, from, to, &self->effort, &self->way);
    const sim_waypoint *points = self->way.points;
    if (finding == SIM_FOUND_NONE) {
        cr_assert(self->way.count == 0 && self->effort.expanded == 0);
        return finding;
    }
    bool sound = self->way.count >= 2 && same(points[0].at, from.at) && !points[0].by_leap &&
                 (finding != SIM_FOUND || same(points[self->way.count - 1].at, to.at));
    for (size_t i = 1; i < self->way.count; i++) {
        sim_vec3 a = points[i - 1].at, b = points[i].at;
        sound &= sim_navmesh_locate(&self->ground.mesh, b, 0.001f) != SIM_NO_POLYGON;
        sound &= points[i].by_leap ? is_a_leap(&self->ground, a, b)
                                   : patchwork_clear(&self->ground, a, b, -0.002);
    }
    cr_assert(sound, "from (%g, %g) to (%g, %g)", from.at.x, from.at.z, to.at.x, to.at.z);
    return finding;
}

/* Marks every polygon that one leads to. */
static void flood(const sim_navmesh *mesh, uint32_t from, bool *reached) {
    uint32_t queue[2 * SIDE * SIDE] = {from}, queued = 1;
    memset(reached, 0, mesh->polygon_count);
    reached[from] = true;
    for (uint32_t done = 0; done < queued; done++) {
        uint32_t first = mesh->first_corner[queue[done]];
        uint32_t edges = mesh->first_corner[queue[done] + 1] - first;
        for (uint32_t i = 0; i < edges + mesh->leap_count; i++) {
            if (i >= edges && mesh->leaps[i - edges].from_polygon != queue[done]) continue;
            uint32_t next =
                i < edges ? mesh->corners[first + i].beyond : mesh->leaps[i - edges].to_polygon;
            if (next == SIM_NO_POLYGON || reached[next]) continue;
            reached[next] = true;
            queue[queued++] = next;
        }
    }
}

static sim_vec3 open_point(const patchwork *ground, sim_random *random) {
    for (;;) {
        uint32_t x = sim_random_below(random, SIDE), z = sim_random_below(random, SIDE);
        uint32_t floor = sim_random_below(random, ground->floors);
        if (ground->open[z][x])
            return patchwork_point(ground, (float)x + 0.5f, (float)z + 0.5f, floor);
    }
}

Test(mesh_routes, a_route_is_found_exactly_where_edges_and_leaps_lead) {
    sim_random random = {1};
    for (int round = 0; round <= test_cases() / 25; round++) {
        trip self = {.ground = patchwork_random(&random)};
        self.ground.leap_count = sim_random_below(&random, 5);
        for (uint32_t i = 0; i < self.ground.leap_count; i++) {
            self.ground.leaps[i].from = open_point(&self.ground, &random);
            self.ground.leaps[i].to = open_point(&self.ground, &random);
        }
        set_out(&self);
        for (int i = 0; i < TRIES; i++) {
            sim_spot from = patchwork_random_spot(&self.ground, &random);
            sim_spot to = patchwork_random_spot(&self.ground, &random);
            bool reached[2 * SIDE * SIDE];
            flood(&self.ground.mesh, from.polygon, reached);
            cr_assert_eq(travel(&self, from, to), reached[to.polygon] ? SIM_FOUND : SIM_FOUND_NONE);
        }
        sim_pool_release(&self.ground.pool);
    }
}

typedef struct excess {
    double ours, shortest; /* m, of all routes together */
    double worst;          /* the greatest ratio of one route to its shortest */
} excess;

/* The places where a shortest route may bend: corners of one blocked cell and three open ones. */
static size_t list_bends(const patchwork *ground, sim_spot *bends) {
    size_t count = 0;
    for (int z = 1; z < SIDE; z++)
        for (int x = 1; x < SIDE; x++) {
            int open = ground->open[z][x] + ground->open[z - 1][x] + ground->open[z][x - 1] +
                       ground->open[z - 1][x - 1];
            if (open == 3) bends[count++] = patchwork_spot(ground, (float)x, (float)z);
        }
    return count;
}

/* Dijkstra's search from the first spot, over every straight line between two of them. */
static void measure_shortest(const sim_navmesh *mesh, const sim_spot *spots, size_t count,
                             float *lengths) {
    bool settled[SIDE * SIDE] = {0};
    for (size_t i = 0; i < count; i++) lengths[i] = i ? INFINITY : 0;
    for (size_t at = 0, next; at < count; at = next) {
        settled[at] = true;
        next = count;
        for (size_t i = 0; i < count; i++) {
            if (settled[i]) continue;
            float length = lengths[at] + sqrtf(sim_xz_distance2(spots[at].at, spots[i].at));
            if (length < lengths[i] && sim_navmesh_sees(mesh, spots[at], spots[i]))
                lengths[i] = length;
            if (lengths[i] < (next < count ? lengths[next] : INFINITY)) next = i;
        }
    }
}

/* For a ground of one floor. */
static void compare_with_shortest(trip *self, sim_random *random, excess *sum) {
    sim_spot spots[SIDE * SIDE];
    float shortest[SIDE * SIDE];
    for (int i = 0; i < TRIES; i++) spots[i] = patchwork_random_spot(&self->ground, random);
    measure_shortest(&self->ground.mesh, spots, TRIES + list_bends(&self->ground, spots + TRIES),
                     shortest);
    for (int i = 1; i < TRIES; i++) {
        bool found = travel(self, spots[0], spots[i]) == SIM_FOUND;
        cr_assert_eq(found, shortest[i] < INFINITY);
        if (!found) continue;
        sum->ours += length_of(&self->way);
        sum->shortest += shortest[i];
        sum->worst = fmax(sum->worst, length_of(&self->way) / (shortest[i] + 0.01));
    }
}

Test(mesh_routes, routes_are_near_the_shortest) {
    sim_random random = {2};
    excess sum = {0};
    for (int round = 0; round <= test_cases() / TRIES; round++) {
        trip self = {.ground = patchwork_random(&random)};
        self.ground.floors = 1;
        set_out(&self);
        compare_with_shortest(&self, &random, &sum);
        sim_pool_release(&self.ground.pool);
    }
    cr_assert(sum.ours >= sum.shortest && sum.ours < 1.02 * sum.shortest, "%g",
              sum.ours / sum.shortest);
    cr_assert_lt(sum.worst, 1.5, "%g", sum.worst);
}

static void compare_searches(uint64_t seed) {
    sim_random random = sim_random_stream(seed, 1, 0);
    trip self = {.ground = patchwork_random(&random)};
    self.ground.floors = 1;
    set_out(&self);
    sim_anyangle *exact = sim_anyangle_create(&self.ground.pool, &self.ground.mesh);
    sim_way shortest = {.pool = &self.ground.pool};
    for (int i = 0; i < 2 * TRIES; i++) {
        sim_spot from = patchwork_random_spot(&self.ground, &random);
        sim_spot to = patchwork_random_spot(&self.ground, &random);
        shortest.count = 0;
        sim_effort effort = {.budget = 100000}; /* ends a search that goes round in circles */
        sim_finding finding = sim_anyangle_search(exact, from, to, &effort, &shortest);
        if (travel(&self, from, to) != finding ||
            length_of(&self.way) < length_of(&shortest) - 0.01f ||
            length_of(&self.way) > 1.3f * length_of(&shortest) + 1)
            cr_assert_fail("seed %d, pair %d: %g m against %g m", (int)seed, i,
                           length_of(&self.way), length_of(&shortest));
    }
    sim_pool_release(&self.ground.pool);
}

Test(mesh_routes, each_route_is_found_by_the_exact_search_too_and_is_not_much_longer) {
    /* These graze rows of edges that rounding has dented, or cross the ends of large polygons. */
    static const uint64_t hard[] = {15, 19, 114, 115, 121, 143, 310, 312, 393};
    for (size_t i = 0; i < SIM_COUNT(hard); i++) compare_searches(hard[i]);
    for (int seed = 0; seed < test_cases() / 200; seed++) compare_searches((uint64_t)seed);
}

Test(mesh_routes, a_string_that_winds_right_round_a_corner_bends_there) {
    /* As on a spiral stair, with the start and two of the gates' far ends in line with its post. */
    const sim_corner corners[] = {{{0, 0, 1}, 0}, {{5, 0, 1}, 0}, {{0, 1, 2}, 0}, {{0, 2, -3}, 0}};
    const sim_gate gates[] = {{.left = 1}, {.left = 2}, {.left = 3}};
    sim_spot from = {{0, 0, 0}, 0}, to = {{2, 3, -2}, 0}, route[9], scratch[9];
    cr_assert_eq(
        sim_funnel_pull(&(sim_navmesh){.corners = corners}, from, gates, 3, to, route, scratch), 3);
    cr_assert(same(route[1].at, corners[0].at));
}

Test(mesh_routes, a_clear_view_is_one_segment_in_both_directions) {
    sim_random random = {3};
    int tried = 0;
    while (tried < test_cases()) {
        trip self = {.ground = patchwork_random(&random)};
        self.ground.floors = 1;
        self.ground.largest = 24;
        set_out(&self);
        for (int i = 0; i < 10 * TRIES; i++) {
            sim_spot a = patchwork_random_spot(&self.ground, &random);
            sim_spot b = patchwork_random_spot(&self.ground, &random);
            if (!patchwork_clear(&self.ground, a.at, b.at, -2e-4)) continue;
            cr_assert(travel(&self, a, b) == SIM_FOUND && self.way.count == 2);
            cr_assert(travel(&self, b, a) == SIM_FOUND && self.way.count == 2);
            tried++;
        }
        sim_pool_release(&self.ground.pool);
    }
}

/* A wall across the middle, with a gap at its far end. */
static patchwork walled(void) {
    patchwork ground = patchwork_open();
    ground.largest = 3;
    patchwork_fill(&ground, 23, 0, 2, SIDE - 4, false);
    return ground;
}

Test(mesh_routes, a_leap_is_taken_one_way_from_its_take_off_to_its_landing) {
    trip self = {.ground = walled()};
    sim_leap leap = {.from = patchwork_point(&self.ground, 22.5f, 6.5f, 0),
                     .to = patchwork_point(&self.ground, 25.5f, 6.5f, 0)};
    self.ground.leaps[self.ground.leap_count++] = leap;
    set_out(&self);
    sim_spot west = patchwork_spot(&self.ground, 5, 3), east = patchwork_spot(&self.ground, 40, 3);
    cr_assert_eq(travel(&self, west, east), SIM_FOUND);
    cr_assert_eq(self.way.count, 4);
    cr_assert(same(self.way.points[1].at, leap.from) && !self.way.points[1].by_leap);
    cr_assert(same(self.way.points[2].at, leap.to) && self.way.points[2].by_leap);
    cr_assert_eq(travel(&self, east, west), SIM_FOUND);
    cr_assert_gt(length_of(&self.way), 80);
    sim_pool_release(&self.ground.pool);
}

Test(mesh_routes, a_spent_budget_gives_the_start_of_a_route) {
    trip self = {.ground = walled()};
    set_out(&self);
    sim_spot west = patchwork_spot(&self.ground, 5, 3), east = patchwork_spot(&self.ground, 40, 3);
    sim_vec3 visited[20];
    self.effort = (sim_effort){.budget = 20, .visited = visited, .visited_capacity = 20};
    cr_assert_eq(travel(&self, west, east), SIM_FOUND_PART);
    cr_assert_eq(self.effort.expanded, 20);
    cr_assert_gt(self.way.points[self.way.count - 1].at.z, west.at.z + 3, "toward the gap");
    for (int i = 0; i < 20; i++)
        cr_assert_neq(sim_navmesh_locate(&self.ground.mesh, visited[i], 0.001f), SIM_NO_POLYGON);

    self.effort = (sim_effort){0};
    cr_assert_eq(travel(&self, west, east), SIM_FOUND);
    self.effort.budget = self.effort.expanded;
    cr_assert_eq(travel(&self, west, east), SIM_FOUND);
    sim_pool_release(&self.ground.pool);
}

Test(mesh_routes, traffic_sends_routes_round_a_crowd_even_in_clear_view) {
    trip self = {.ground = patchwork_open()};
    self.ground.largest = 3;
    set_out(&self);
    uint32_t load[6][6] = {0};
    sim_traffic traffic = {.cells_per_metre = 1 / 8.0f, .columns = 6, .rows = 6, .load = load[0]};
    self.effort = (sim_effort){.traffic = &traffic, .congestion = 0.5f};
    sim_spot west = patchwork_spot(&self.ground, 2, 20),
             east = patchwork_spot(&self.ground, 46, 20);
    cr_assert(travel(&self, west, east) == SIM_FOUND && self.way.count == 2);

    load[2][2] = load[2][3] = 20;
    cr_assert_eq(travel(&self, west, east), SIM_FOUND);
    float crowded = 0; /* m */
    for (size_t i = 1; i < self.way.count; i++) {
        sim_vec3 from = self.way.points[i - 1].at;
        sim_vec3 step = sim_vec3_scale(sim_vec3_sub(self.way.points[i].at, from), 0.01f);
        for (int k = 0; k < 100; k++) {
            sim_xz at = sim_xz_of(sim_vec3_advance(from, step, (float)k));
            crowded += sim_effort_toll(&self.effort, at) > 1 ? sim_vec3_length(step) : 0;
        }
    }
    cr_assert_lt(crowded, 4, "%g of the 16 m", crowded);
    cr_assert_lt(length_of(&self.way), 55);
    sim_pool_release(&self.ground.pool);
}

static void carry(trip *self, const patchwork *base) {
    const sim_signposts *carried;
    cr_assert_eq(sim_signposts_carry(&carried, &self->ground.pool, &self->ground.mesh, &base->mesh,
                                     base->signposts, NULL),
                 SIM_OK);
    guide(self, carried);
}

Test(mesh_routes, carried_signposts_lead_through_a_door_that_has_opened) {
    patchwork shut = walled();
    trip self = {.ground = shut};
    patchwork_fill(&self.ground, 23, 10, 2, 2, true);
    patchwork_stitch(&shut, 1);
    set_out(&self);
    sim_spot west = patchwork_spot(&self.ground, 5, 3), east = patchwork_spot(&self.ground, 40, 3);
    cr_assert_eq(travel(&self, west, east), SIM_FOUND);
    uint32_t when_baked = self.effort.expanded;
    carry(&self, &shut);
    cr_assert_eq(travel(&self, west, east), SIM_FOUND);
    cr_assert_lt(length_of(&self.way), 39, "38 m by the door, and 92 m round the wall");
    cr_assert_leq(self.effort.expanded, 2 * when_baked);
    sim_pool_release(&self.ground.pool);
    sim_pool_release(&shut.pool);
}

Test(mesh_routes, carried_signposts_keep_routes_near_the_shortest) {
    sim_random random = {4};
    excess sum = {0};
    for (int round = 0; round <= test_cases() / TRIES; round++) {
        patchwork before = patchwork_random(&random);
        before.floors = 1;
        trip self = {.ground = before};
        patchwork *walled_in = round % 2 ? &before : &self.ground;
        int x = (int)sim_random_below(&random, SIDE), z = (int)sim_random_below(&random, SIDE);
        patchwork_fill(walled_in, x, 0, 2, z, false);
        patchwork_close_pinches(walled_in);
        patchwork_stitch(&before, 1);
        set_out(&self);
        carry(&self, &before);
        compare_with_shortest(&self, &random, &sum);
        sim_pool_release(&self.ground.pool);
        sim_pool_release(&before.pool);
    }
    cr_assert_lt(sum.ours, 1.02 * sum.shortest, "%g", sum.ours / sum.shortest);
    cr_assert_lt(sum.worst, 1.5, "%g", sum.worst);
}

static sim_ledger saved(sim_pool *pool, const sim_signposts *signposts) {
    sim_ledger ledger = {.pool = pool};
    sim_signposts_walk(&signposts, NULL, &ledger);
    cr_assert_not(ledger.failed);
    return ledger;
}

Test(mesh_routes, signposts_are_the_same_on_any_threads_and_after_loading) {
    sim_random random = {5};
    patchwork ground = patchwork_random(&random);
    patchwork_stitch(&ground, 1);
    sim_ledger first = saved(&ground.pool, ground.signposts);
    const sim_signposts *others[2], *cut_short;
    sim_crew crew = {.threads = &(sim_threads){.count = 3}};
    cr_assert_eq(sim_signposts_bake(&others[0], &ground.pool, &ground.mesh, &crew, NULL), SIM_OK);
    sim_ledger loading = {.pool = &ground.pool, .unread = first.written, .size = first.size};
    sim_signposts_walk(&others[1], &ground.mesh, &loading);
    for (int i = 0; i < 2; i++) {
        sim_ledger again = saved(&ground.pool, others[i]);
        cr_assert(again.size == first.size && !memcmp(again.written, first.written, first.size));
    }
    loading = (sim_ledger){.pool = &ground.pool, .unread = first.written, .size = first.size - 1};
    sim_signposts_walk(&cut_short, &ground.mesh, &loading);
    cr_assert(loading.failed && !cut_short);
    sim_pool_release(&ground.pool);
}

Test(mesh_routes, earlier_searches_do_not_change_a_route) {
    sim_random random = {6};
    trip used = {.ground = patchwork_random(&random)};
    set_out(&used);
    for (int i = 0; i < TRIES; i++) {
        sim_spot from = patchwork_random_spot(&used.ground, &random);
        sim_spot to = patchwork_random_spot(&used.ground, &random);
        sim_way fresh = {.pool = &used.ground.pool};
        sim_mesh_searcher *searcher =
            sim_mesh_searcher_create(fresh.pool, &used.ground.mesh, used.ground.signposts);
        cr_assert_eq(sim_mesh_search(searcher, from, to, &(sim_effort){0}, &fresh),
                     travel(&used, from, to));
        cr_assert_eq(fresh.count, used.way.count);
        for (size_t k = 0; k < fresh.count; k++)
            cr_assert(same(fresh.points[k].at, used.way.points[k].at));
    }
    sim_pool_release(&used.ground.pool);
}
