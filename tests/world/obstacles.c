#include "../support/cases.h"
#include "../support/worlds.h"
#include "base/random.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define YARD "'terrain': {'size': 40},"

#define OBSTACLE(...) COMMAND(.kind = SIM_COMMAND_OBSTACLE, __VA_ARGS__)
#define REMOVAL(whose) COMMAND(.kind = SIM_COMMAND_REMOVE, .id = (whose))

/* Returns the id that it gave, if any. */
static sim_id carry_out(sim_world *world, sim_command *command) {
    sim_error err = {0};
    sim_id id = 0;
    command->spawned = &id;
    sim_status status = sim_world_command(world, command, &err);
    command->spawned = NULL;
    cr_assert_eq(status, SIM_OK, "%s", err.message);
    return id;
}

static void assert_refused(sim_world *world, const sim_command *command, sim_status status,
                           const char *reason) {
    uint64_t hash = sim_world_hash(world);
    uint32_t solids = world->scene.solid_count;
    sim_error err = {0};
    cr_assert_eq(sim_world_command(world, command, &err), status, "%s", err.message);
    cr_assert_not_null(strstr(err.message, reason), "%s", err.message);
    cr_assert(sim_world_hash(world) == hash && world->scene.solid_count == solids);
}

static sim_hit cast(const sim_level *level, sim_world *world, sim_segment segment) {
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    query.world = world;
    sim_hit hit = {.size = sizeof hit};
    bool blocked;
    cr_assert_eq(sim_query_cast(&query, &segment, 1, &hit, NULL), SIM_OK);
    cr_assert_eq(sim_query_blocked(&query, &segment, 1, &blocked, NULL), SIM_OK);
    cr_assert_eq(blocked, hit.what != NULL);
    return hit;
}

Test(obstacles, no_slot_leaks_and_one_too_many_is_refused) {
    sim_world *world = world_of(YARD "'navigation': {'max_obstacles': 3}");
    sim_command *off_the_map = OBSTACLE(.position = {-50, 0, 90}, .extent = {1, 1, 1});
    for (sim_id id = 1; id <= 10; id++) {
        cr_assert_eq(carry_out(world, off_the_map), id);
        carry_out(world, REMOVAL(id));
    }
    cr_assert_eq(world->obstacles.pool.bytes, 0);
    for (sim_id id = 11; id <= 13; id++) cr_assert_eq(carry_out(world, off_the_map), id);
    assert_refused(world, off_the_map, SIM_ERR_FULL, "navigation.max_obstacles");
    assert_refused(world, REMOVAL(10), SIM_ERR_NO_SUCH_ID, "10");
    carry_out(world, REMOVAL(12));
    assert_refused(world, REMOVAL(0), SIM_ERR_NO_SUCH_ID, "0");
    cr_assert_eq(carry_out(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker",
                                          .position = {5, 0, 5})),
                 14);
    cr_assert_eq(carry_out(world, off_the_map), 15);
    assert_refused(world_of(YARD "'navigation': {'max_obstacles': 0}"), off_the_map, SIM_ERR_FULL,
                   "0 obstacles");
}

Test(obstacles, none_is_put_on_a_body_and_no_body_in_one) {
    sim_world *world = world_of(YARD "'players': [{'at': [10, 10]}]");
    assert_refused(world, OBSTACLE(.position = {11.1f, 0, 10}, .extent = {2, 1, 2}),
                   SIM_ERR_INVALID, "taken by entity 1");
    assert_refused(world, OBSTACLE(.extent = {1, 0, 1}), SIM_ERR_INVALID, "a height");
    assert_refused(world, OBSTACLE(.extent = {NAN, 1, 1}), SIM_ERR_INVALID, "a width");
    assert_refused(world, OBSTACLE(.extent = {1, 1, 1}, .yaw = INFINITY), SIM_ERR_INVALID, "a yaw");
    carry_out(world, OBSTACLE(.position = {10, 2.5f, 10}, .extent = {2, 1, 2})); /* overhead */
    sim_id box = carry_out(world, OBSTACLE(.position = {20, 0, 20}, .extent = {4, 4, 4}));
    assert_refused(world,
                   COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {20, 0, 20}),
                   SIM_ERR_INVALID, "inside");
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = box), SIM_ERR_INVALID,
                   "is an obstacle");
}

/* She walks at a sentry, firing, and a box may stand between them. */
#define DUEL                                                                                       \
    YARD "'players': [{'at': [20, 10], 'script': [{'move': [0, 1], 'fire': true}]}],"              \
         "'creatures': [{'species': 'sentry', 'at': [20, 24], 'yaw': 180}]"

Test(obstacles, one_stops_walking_sight_and_bullets_as_the_same_prop_does) {
    sim_world *built =
        world_of(DUEL ", 'props': [{'at': [20, 15], 'size': [24, 3, 1], 'yaw': 10}]");
    sim_world *added = world_of(DUEL), *open = world_of(DUEL);
    sim_command *wall =
        OBSTACLE(.position = {20, 0, 15}, .extent = {24, 3, 1}, .yaw = sim_radians(10));
    carry_out(added, wall);
    cr_assert_arr_eq(added->scene.solids, built->scene.solids, offsetof(sim_solid, door));
    run_ticks(built, 90);
    run_ticks(added, 90);
    run_ticks(open, 90);
    sim_vec3 expected = entity_of(built, 1).position, at = entity_of(added, 1).position;
    cr_assert(at.x == expected.x && at.z == expected.z && at.z < 16);
    cr_assert_gt(total_of(added, "fired"), 0);
    const char *events[] = {"saw", "hit", "heard"};
    for (size_t i = 0; i < SIM_COUNT(events); i++)
        cr_assert_eq(total_of(added, events[i]), total_of(built, events[i]), "%s", events[i]);
    cr_assert(total_of(added, "saw") == 0 && total_of(open, "saw") > 0);
    cr_assert(total_of(added, "hit") == 0 && total_of(open, "hit") > 0);
}

Test(obstacles, queries_of_its_world_alone_meet_it_and_name_it) {
    sim_level *level =
        level_of(YARD "'props': [{'at': [30, 20], 'size': [2, 2, 2]},"
                      " {'at': [5, 20], 'size': [1, 3, 4], 'door': 'open', 'name': 'gate'}],"
                      "'bridges': [{'from': [2, 1, 2], 'to': [9, 1, 2]}]");
    sim_world *world = world_in(level, 1);
    sim_id first = carry_out(world, OBSTACLE(.position = {12, 0, 20}, .extent = {2, 2, 2}));
    sim_id second = carry_out(world, OBSTACLE(.position = {14, 0, 20}, .extent = {2, 2, 2}));
    sim_segment across = {{1, 1, 20}, {39, 1, 20}};
    cr_assert_eq(cast(level, world, across).entity, first);
    cr_assert_str_eq(cast(level, world_in(level, 1), across).what, "prop");
    cr_assert_str_eq(cast(level, NULL, across).what, "prop");
    cr_assert_str_eq(cast(level, world, (sim_segment){{5, 3, 2}, {5, -1, 2}}).what, "bridge");
    cr_assert_str_eq(cast(level, world, (sim_segment){{9, 3, 9}, {9, -1, 9}}).what, "terrain");

    sim_query query;
    sim_query_init(&query, sizeof query, level);
    query.world = world;
    sim_shape_def ball = {
        .size = sizeof ball, .kind = SIM_SHAPE_SPHERE, .centre = {13, 1, 20}, .radius = 0.5f};
    sim_hit hits[3] = {{.size = sizeof(sim_hit)}};
    size_t found;
    cr_assert_eq(sim_query_overlap(&query, &ball, 1, hits, 3, &found, NULL), SIM_OK);
    cr_assert(found == 2 && hits[0].entity + hits[1].entity == first + second);

    carry_out(world, REMOVAL(first));
    sim_hit hit = cast(level, world, across);
    cr_assert_str_eq(hit.what, "obstacle");
    cr_assert(hit.entity == second && fabsf(hit.distance - 12) < 1e-4f && hit.normal.x == -1);
}

Test(obstacles, whoever_stands_on_one_falls_when_it_goes) {
    sim_world *world = world_of(YARD "'seed': 1");
    sim_id box = carry_out(world, OBSTACLE(.position = {20, 0, 20}, .extent = {3, 2, 3}));
    sim_id body = carry_out(
        world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {20, 2, 20}));
    run_ticks(world, 10);
    cr_assert_eq(entity_of(world, body).position.y, 2);
    carry_out(world, REMOVAL(box));
    run_ticks(world, 2);
    cr_assert_gt(entity_of(world, body).position.y, 1.5f);
    run_ticks(world, 60);
    cr_assert_eq(entity_of(world, body).position.y, 0);
}

Test(obstacles, a_map_without_terrain_keeps_its_corners) {
    sim_world *world =
        world_of("'terrain': null, 'props': [{'at': [0, 0, 0], 'size': [10, 1, 10]}]");
    carry_out(world, OBSTACLE(.position = {50, 0, -50}, .extent = {2, 2, 2}));
    cr_assert(world->scene.high.x == 5 && world->scene.low.z == -5);
}

/* Adds or removes one, which may be refused, and lets time pass. */
static void churn(sim_world *world, sim_random random, int rounds) {
    while (rounds-- > 0) {
        sim_command *add = OBSTACLE(.extent = {6, 2, 1});
        add->position.x = sim_random_range(&random, 5, 35);
        add->position.z = sim_random_range(&random, 5, 35);
        add->yaw = sim_random_range(&random, -3, 3);
        sim_id id = world->obstacles.slots[sim_random_below(&random, world->obstacles.capacity)].id;
        (void)sim_world_command(world, id ? REMOVAL(id) : add, NULL);
        run_ticks(world, 4);
    }
}

Test(obstacles, a_fork_and_a_restored_world_have_the_same_future_whatever_their_past) {
    sim_level *level =
        level_of(YARD "'navigation': {'max_obstacles': 12}, 'creatures': [{'species':"
                      " 'walker', 'count': 20, 'area': [2, 2, 38, 9], 'goal': [20, 38]}]");
    sim_world *original = world_in(level, 1), *restored = world_in(level, 2), *fork;
    for (uint32_t round = 0; round < 1 + (uint32_t)test_cases() / 250; round++) {
        churn(original, sim_random_stream(1, round, 0), 20);
        churn(restored, sim_random_stream(2, round, 0), (int)round * 3);
        size_t size = sim_world_snapshot_size(original);
        char *unaligned = malloc(size + 1);
        cr_assert_eq(sim_world_save(original, unaligned + 1, size, NULL), SIM_OK);
        cr_assert_eq(sim_world_restore(restored, unaligned + 1, size, NULL), SIM_OK);
        free(unaligned);
        cr_assert_eq(sim_world_fork(original, &fork, NULL), SIM_OK);
        uint32_t count = original->scene.solid_count;
        cr_assert_gt(count, 0);
        sim_world *worlds[] = {original, restored, fork};
        for (int i = 0; i < 3; i++) {
            cr_assert_eq(worlds[i]->scene.solid_count, count);
            run_ticks(worlds[i], 20);
        }
        for (int i = 0; i < 3; i++) {
            churn(worlds[i], sim_random_stream(3, round, 0), 5);
            cr_assert_eq(sim_world_hash(worlds[i]), sim_world_hash(original), "round %u", round);
        }
        sim_world_destroy(fork);
    }
}

/* Counts down, and fails at 1. */
static void *allocate_until(size_t bytes, void *calls_left) {
    int *left = calls_left;
    return *left > 0 && --*left == 0 ? NULL : malloc(bytes);
}

static void release(void *memory, void *user) {
    (void)user;
    free(memory);
}

Test(obstacles, a_command_or_a_restore_that_runs_out_of_memory_changes_nothing) {
    int calls_left = 0, failures = 0;
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level_of(YARD "'seed': 1"));
    def.threads.count = 1;
    def.allocator = (sim_allocator){allocate_until, release, &calls_left};
    sim_world *world;
    cr_assert_eq(sim_world_create(&def, &world, NULL), SIM_OK);
    carry_out(world, OBSTACLE(.position = {9, 0, 9}, .extent = {1, 1, 1}));
    size_t size = sim_world_snapshot_size(world);
    void *saved = malloc(size);
    cr_assert_eq(sim_world_save(world, saved, size, NULL), SIM_OK);
    for (sim_id nearest = 1; nearest <= 2; nearest++) { /* adds the second, and then goes back */
        uint64_t hash = sim_world_hash(world);
        for (int failing = 1;; failing++, failures++) {
            calls_left = failing;
            sim_status status =
                nearest == 2
                    ? sim_world_restore(world, saved, size, NULL)
                    : sim_world_command(world, OBSTACLE(.position = {5, 0, 9}, .extent = {1, 1, 1}),
                                        NULL);
            calls_left = 0;
            if (status == SIM_OK) break;
            cr_assert(status == SIM_ERR_MEMORY && sim_world_hash(world) == hash);
            cr_assert_eq(cast(def.level, world, (sim_segment){{1, 0.5f, 9}, {20, 0.5f, 9}}).entity,
                         nearest);
        }
    }
    cr_assert_gt(failures, 10);
    run_ticks(world, 1);
    free(saved);
    sim_world_destroy(world);
}

/* The props fix the grid of solids, so the walker is in the same cell before and after. */
Test(obstacles, one_put_just_ahead_of_a_walker_stops_it_at_once) {
    sim_world *world = world_of(YARD "'props': [{'shape': 'box', 'at': [2, 2], 'size': [1, 1, 1]}, "
                                     "{'shape': 'box', 'at': [38, 38], 'size': [1, 1, 1]}], "
                                     "'players': [{'at': [10, 20], 'yaw': 90, 'script': "
                                     "[{'tick': 0, 'move': [0, 1]}]}]");
    for (int wall = 0; wall < 5; wall++) {
        run_ticks(world, 5);
        float x = entity_of(world, 1).position.x;
        sim_id id = carry_out(world, OBSTACLE(.position = {x + 1.2f, 0, 20}, .extent = {1, 2, 6}));
        float room = 0.7f - sim_traits_of(&world->entities, 0)->profile.radius;
        for (int tick = 0; tick < 6; tick++) {
            run_ticks(world, 1);
            cr_assert_leq(entity_of(world, 1).position.x, x + room + 0.005f);
        }
        cr_assert_gt(entity_of(world, 1).position.x, x + room - 0.005f);
        carry_out(world, REMOVAL(id));
    }
}
