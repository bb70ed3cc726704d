/* Doors and obstacles, and the routes that they break. */
#include "nav/guide/cache.h"
#include "walks.h"
#include "world/pathfinder.h"
#include "world/world.h"

#define MOUSE                                                                                      \
    "'species': {'mouse': {'extends': 'walker', 'radius': 0.2}, 'ox': {'extends': 'walker', "      \
    "'radius': 0.5}}"

static void assert_same_path(sim_path a, sim_path b) {
    cr_assert(a.status == b.status && a.count == b.count);
    cr_assert_arr_eq(a.points, b.points, a.count * sizeof *a.points);
}

Test(changes, a_gap_between_new_obstacles_serves_as_if_they_had_been_baked) {
    sim_world *world = world_of("'terrain': {'size': 40}, " MOUSE);
    add_obstacle(world, (sim_vec3){20, 0, 14.7f}, (sim_vec3){1, 2, 10}, 0);
    add_obstacle(world, (sim_vec3){20, 0, 25.3f}, (sim_vec3){1, 2, 10}, 0);
    const sim_level *baked =
        level_of("'terrain': {'size': 40}, 'props': [{'at': [20, 14.7], 'size': [1, 2, 10]}, "
                 "{'at': [20, 25.3], 'size': [1, 2, 10]}], " MOUSE);
    const sim_vec3 from = {15, 0, 21}, to = {25, 0, 19.5f};
    for (int large = 0; large < 2; large++) {
        const char *species = large ? "ox" : "mouse";
        sim_path path = path_of(finder_for(world, species, "anyangle"), from, to);
        cr_assert_eq(path.status, SIM_PATH_COMPLETE);
        cr_assert(large ? path.length > 20 : path.length < 10.5, "%g m", path.length);
        cr_assert(walks_path(&world->scene, body_of(baked, species), &path, 0.1f));
        assert_same_path(path, path_of(finder_in(baked, species, "anyangle"), from, to));
    }
}

Test(changes, an_obstacle_carves_only_the_tiles_that_it_touches) {
    sim_world *world = world_of("'navigation': {'generate': false}");
    sim_pathfinder *finder = finder_for(world, "walker", "navmesh");
    const sim_vec3 from = {90, 0, 100}, to = {110, 0, 100};
    sim_id id = add_obstacle(world, (sim_vec3){100, 0, 100}, (sim_vec3){2, 2, 2}, 0.3f);
    cr_assert_gt(path_of(finder, from, to).count, 2);
    uint64_t tiles = finder->navigator.tiles_carved;
    cr_assert(tiles >= 1 && tiles <= 4, "%d", (int)tiles);
    add_obstacle(world, (sim_vec3){400, 0, 300}, (sim_vec3){2, 2, 2}, 0);
    remove_obstacle(world, id);
    cr_assert_eq(path_of(finder, from, to).count, 2);
    cr_assert_leq(finder->navigator.tiles_carved, 2 * tiles + 4);
}

/* A wall at x = 20 has a door at z = 10, and is open north of z = 34. The door moves when the
 * player, who stands apart, walks into the trigger after a second. */
static sim_world *behind_a_door(const char *algo, const char *starts, const char *move,
                                int open_end) {
    return world_of(
        formatted("'terrain': {'size': 40}, 'navigation': {'roadmap': {'points': 400}}, 'props': ["
                  "{'at': [20, 4], 'size': [0.5, 3, 8]}, {'at': [20, %d], 'size': [0.5, 3, %d]},"
                  "{'name': 'gate', 'door': '%s', 'at': [20, 10], 'size': [0.5, 3, 4]}],"
                  "'players': [{'at': [2, 30], 'script': [{'move': [0, 1]}]}],"
                  "'triggers': [{'area': [0, 34, 4, 40], 'who': 'player', '%s': 'gate'}],"
                  "'creatures': [{'species': 'walker', 'at': [5, 10], 'goal': [35, 10]}],"
                  "'species': {'walker': {'navigation': '%s'}}",
                  open_end ? 23 : 26, open_end ? 22 : 28, starts, move, algo));
}

Test(changes, a_door_that_shuts_sends_every_kind_of_walker_round) {
    for (const char *const *algo = sim_algo_names; *algo; algo++) {
        sim_world *world = behind_a_door(*algo, "open", "close", true);
        cr_assert_gt(run_until(world, "arrived", 3000).tick, 500, "%s", *algo);
        cr_assert_eq(total_of(world, "stuck"), 0, "%s", *algo);
    }
}

Test(changes, a_shut_door_is_no_way_until_it_opens) {
    const char *const algos[] = {"weighted", "table", "roadmap", "navmesh"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_world *world = behind_a_door(algos[i], "closed", "open", false);
        run_until(world, "opened", 60);
        cr_assert(total_of(world, "unreachable") == 1 && entity_of(world, 2).position.x == 5);
        run_until(world, "arrived", 330);
    }
}

Test(changes, a_walker_turns_away_on_the_tick_after_an_obstacle_lands_on_its_route) {
    const char *const algos[] = {"weighted", "borders", "navmesh"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_world *world = world_of(
            formatted("'terrain': {'size': 60}, 'species': {'walker': {'navigation': '%s'}},"
                      "'creatures': [{'species': 'walker', 'at': [5, 30], 'goal': [55, 30]}]",
                      algos[i]));
        run_ticks(world, 10);
        add_obstacle(world, (sim_vec3){40, 0, 30}, (sim_vec3){1, 2, 20}, 0);
        run_ticks(world, 1);
        size_t count = 0;
        cr_assert_eq(sim_world_path(world, 1, NULL, 0, &count, NULL), SIM_OK);
        cr_assert_gt(count, 1, "%s", algos[i]);
        run_until(world, "arrived", 650);
        cr_assert_eq(total_of(world, "stuck"), 0);
    }
}

Test(changes, a_fork_goes_on_alike_whatever_came_and_went_before_it) {
    const char *const algos[] = {"borders", "navmesh"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_world *world = world_of(formatted("'terrain': {'size': 80}, 'species': {'walker': "
                                              "{'navigation': '%s', 'jump_height': 1}},"
                                              "'creatures': [{'species': 'walker', 'count': 12, "
                                              "'area': [1, 1, 6, 79], 'goal': [78, 40]}]",
                                              algos[i]));
        sim_random random = {7};
        sim_id ids[6] = {0};
        for (int round = 0; round < 10; round++) {
            sim_id *id = &ids[sim_random_below(&random, SIM_COUNT(ids))];
            if (*id) remove_obstacle(world, *id);
            sim_vec3 at = {.x = sim_random_range(&random, 30, 65)};
            at.z = sim_random_range(&random, 20, 60);
            *id = add_obstacle(world, at, (sim_vec3){2, round % 2 ? 0.8f : 2, 14}, (float)round);
            sim_world *fork = NULL;
            cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
            run_ticks(world, 3);
            run_ticks(fork, 3);
            cr_assert_eq(sim_world_hash(world), sim_world_hash(fork), "%s, round %d", algos[i],
                         round);
            sim_world_destroy(fork);
        }
    }
}

static const char *square_floor(int side) {
    return scratch_text(
        formatted("floor%d.obj", side),
        formatted("v 0 0 0\nv %d 0 0\nv %d 0 %d\nv 0 0 %d\nf 4 3 2 1\n", side, side, side, side));
}

Test(changes, an_obstacle_cuts_a_drawn_mesh_until_it_is_removed) {
    sim_world *world = world_of(
        formatted("'terrain': {'size': 40}, 'navigation': {'mesh': '%s'}", square_floor(30)));
    sim_pathfinder *finder = finder_for(world, "walker", "navmesh");
    const sim_vec3 from = {10, 0, 15}, to = {20, 0, 15};
    sim_id id = add_obstacle(world, (sim_vec3){15, 0, 15}, (sim_vec3){1, 2, 8}, 0);
    sim_path round = path_of(finder, from, to);
    cr_assert_eq(round.status, SIM_PATH_COMPLETE);
    cr_expect(round.length > 13 && round.length < 15, "%g m", round.length);
    cr_expect(walks_path(&world->scene, body_of(world->level, "walker"), &round, 0.1f));
    remove_obstacle(world, id);
    cr_expect_float_eq(path_of(finder, from, to).length, 10, 1e-3);
}

static uint64_t key_with(const char *keys) {
    return sim_cache_key(&level_of(formatted("'terrain': {'size': 12}, %s", keys))->atlas);
}

/* Each pair of props has the same bounds, so that only what is within them tells the two apart. */
Test(changes, the_key_of_a_cache_follows_hulls_meshes_and_the_area_of_a_roadmap) {
    const char *keys[4][2];
    for (int i = 0; i < 2; i++) {
        const char *tent = scratch_text(formatted("tent%d.obj", i),
                                        formatted("v 0 0 0\nv 4 0 0\nv %d 2 4\nf 1 2 3\n", 1 + i));
        keys[0][i] = formatted("'props': [{'shape': 'hull', 'at': [4, 4], 'points': [[0, 0, 0], "
                               "[4, 0, 0], [0, 0, 4], [%d, 2, 1]]}]",
                               1 + i);
        keys[1][i] =
            formatted("'props': [{'mesh': '%s', 'collision': 'triangles', 'at': [4, 4]}]", tent);
        keys[2][i] = formatted("'navigation': {'mesh': '%s'}", square_floor(8 + i));
        keys[3][i] = formatted("'navigation': {'roadmap': {'area': [0, 0, 8, %d]}}", 8 + i);
    }
    for (size_t i = 0; i < SIM_COUNT(keys); i++) {
        uint64_t first = key_with(keys[i][0]);
        cr_expect_eq(key_with(keys[i][0]), first, "%s", keys[i][0]);
        cr_expect_neq(key_with(keys[i][1]), first, "%s", keys[i][1]);
    }
}
