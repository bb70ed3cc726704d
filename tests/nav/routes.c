#include "../support/files.h"
#include "../support/worlds.h"
#include "base/random.h"
#include "world/level.h"

#include <criterion/criterion.h>

/* A wall across a 40 m yard at x = 20, with a gap round z = 31.3. */
static sim_world *behind_a_wall(double gap, const char *more) {
    return world_of(
        formatted("'terrain': {'size': 40}, 'props': ["
                  "{'shape': 'box', 'at': [20, %f], 'size': [0.5, 3, 40]},"
                  "{'shape': 'box', 'at': [20, %f], 'size': [0.5, 3, 40]}],"
                  "'creatures': [{'species': 'walker', 'at': [5, 5], 'goal': [35, 5]}]%s",
                  11.3 - gap / 2, 51.3 + gap / 2, more));
}

Test(routes, a_walker_finds_a_doorway_narrower_than_the_waymarker_spacing) {
    sim_event arrived = run_until(behind_a_wall(1.1, ""), "arrived", 700);
    cr_assert_gt(arrived.tick, 580, "the way through the door is 60 m");
}

Test(routes, a_gap_narrower_than_the_body_is_no_way) {
    sim_world *world = behind_a_wall(0.7, "");
    run_ticks(world, 300);
    cr_assert_eq(entity_of(world, 1).position.x, 5, "it knows without setting off");
    run_until(behind_a_wall(0.7, ", 'species': {'walker': {'radius': 0.2}}"), "arrived", 700);
}

Test(routes, a_goal_on_a_deck_is_not_reached_from_under_it) {
    const char *deck = "{'from': [20, 3, 20], 'to': [30, 3, 20]}";
    const char *walker =
        "'creatures': [{'species': 'walker', 'at': [25, 20], 'goal': [25, 3, 20]}]";
    sim_world *world =
        world_of(formatted("'terrain': {'size': 40}, 'bridges': [%s], %s", deck, walker));
    run_ticks(world, 300);
    cr_assert_eq(total_of(world, "arrived"), 0);
    world = world_of(formatted(
        "'terrain': {'size': 40}, 'bridges': [%s, {'from': [8, 0, 20], 'to': [20, 3, 20]}], %s",
        deck, walker));
    float height = run_until(world, "arrived", 600).position.y;
    cr_assert_float_eq(height, 3, 0.001);
}

static float shortest_by_relaxing(const sim_waymarkers *markers, uint32_t profile, uint32_t from,
                                  uint32_t to, float *cost) {
    for (uint32_t i = 0; i < markers->count; i++) cost[i] = i == from ? 0 : FLT_MAX;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t a = 0; a < markers->count; a++) {
            for (uint32_t i = markers->link_start[a]; i < markers->link_start[a + 1]; i++) {
                const sim_link *link = &markers->links[i];
                if (!(link->profiles >> profile & 1) || cost[a] + link->length >= cost[link->to])
                    continue;
                cost[link->to] = cost[a] + link->length;
                changed = true;
            }
        }
    }
    return cost[to];
}

Test(routes, are_nearly_as_short_as_exhaustive_relaxation_finds) {
    const sim_level *level = shipped_level("island.json", NULL);
    const sim_waymarkers *markers = level->atlas.markers;
    uint32_t profile = level->largest_walker;
    sim_pool pool = {0};
    sim_pathfinder *finder = finder_in(level, "alpha_male", NULL);
    float *cost = SIM_ALLOC(&pool, float, markers->count);
    sim_random random = {2};
    for (int trials = 0; trials < 8;) {
        uint32_t from = sim_random_below(&random, markers->count);
        uint32_t to = sim_random_below(&random, markers->count);
        if (markers->components[profile][from] != 0 || markers->components[profile][to] != 0)
            continue;
        float shortest = shortest_by_relaxing(markers, profile, from, to, cost);
        cr_assert_lt(shortest, FLT_MAX, "markers of one component are joined");
        sim_path path = path_of(finder, markers->at[from], markers->at[to]);
        cr_assert_eq(path.status, SIM_PATH_COMPLETE);
        cr_assert_leq(path.length, 1.2f * shortest);
        trials++;
    }
    sim_pool_release(&pool);
}

Test(routes, walkers_from_all_over_the_island_reach_the_nest) {
    sim_vec3 nest = {0};
    sim_world *colony = world_in(shipped_level("island.json", NULL), 1);
    size_t count;
    const sim_id *ids = sim_world_ids(colony, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(entity_of(colony, ids[i]).species, "alpha_female") == 0)
            nest = entity_of(colony, ids[i]).position;
    const char *place = formatted("[%f, %f]", (double)nest.x, (double)nest.z);
    const char *settings[] = {
        formatted("creatures=[{\"species\": \"walker\", \"count\": 100, \"goal\": %s,"
                  "\"connected_to\": %s}]",
                  place, place),
        "players.0.bot=null", NULL};
    sim_world *world = world_in(level_at(SOURCE_DIR "/scenarios/island.json", settings), 1);
    for (int second = 0; second < 400 && alive(world, "walker") > 0; second++) run_ticks(world, 30);
    cr_assert_eq(total_of(world, "arrived"), 100);
}

Test(routes, start_from_anywhere_that_the_mover_allows_against_a_wall) {
    for (int tenths_of_mm = 0; tenths_of_mm < 20; tenths_of_mm += 6)
        run_until(world_of(formatted(
                      "'terrain': {'size': 40}, 'props': [{'at': [20, 20], 'size': [10, 3, 1]}],"
                      "'creatures': [{'species': 'walker', 'at': [20, %f], 'goal': [20, 30]}]",
                      19.1 + tenths_of_mm * 1e-4)),
                  "arrived", 300);
}

Test(routes, lead_out_of_the_nooks_that_a_body_slides_into) {
    const sim_level *level = shipped_level("island.json", NULL);
    const sim_waymarkers *markers = level->atlas.markers;
    uint32_t profile = level->largest_walker;
    sim_pathfinder *finder = finder_in(level, "alpha_male", NULL);
    sim_random random = {4};
    int nooks = 0, traps = 0;
    for (int trial = 0; trial < 30000; trial++) {
        uint32_t marker = sim_random_below(&random, markers->count);
        sim_xz push = sim_xz_scale(sim_xz_from_yaw(sim_random_range(&random, 0, 6.3f)), 0.1f);
        if (markers->components[profile][marker] != 0 || markers->at[marker].y < 15) continue;
        sim_stance stance = {.at = markers->at[marker]};
        for (int tick = 0; tick < 20; tick++)
            stance = sim_mover_walk(&level->scene, &markers->profiles[profile], stance, push);
        sim_vec3 end = stance.at;
        if (sim_waymarkers_component(markers, profile, end, 0) == 0) continue;
        nooks++;
        traps += path_of(finder, end, markers->at[marker]).status != SIM_PATH_COMPLETE;
    }
    cr_assert(nooks > 0 && traps == 0, "%d of %d nooks are traps", traps, nooks);
}
