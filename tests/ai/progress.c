/* Creatures that are held up, pushed off their routes, or after a goal that moves. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <math.h>

static const char *const ALGOS[] = {"weighted", "navmesh", "borders", NULL};

/* A `post` never moves, and `goer` is a walker with the given algorithm. */
static sim_world *world_for(const char *algo, const char *keys) {
    return world_of(formatted("'species': {'post': {'extends': 'sentry'},"
                              "'goer': {'extends': 'walker', 'navigation': '%s'}}, %s",
                              algo, keys));
}

static const sim_route *route_of(const sim_world *world, sim_id id) {
    size_t count, slot = 0;
    const sim_id *ids = sim_world_ids(world, &count);
    while (slot < count && ids[slot] != id) slot++;
    return slot < count ? sim_ai_route(&world->ai, (uint32_t)slot) : NULL;
}

static bool is_on_a_waymarker(const sim_world *world, sim_vec3 at) {
    const sim_waymarkers *markers = world->ai.in.markers;
    for (uint32_t i = 0; i < markers->count; i++)
        if (sim_xz_distance2(markers->at[i], at) < 0.6f * 0.6f) return true;
    return false;
}

Test(progress, one_that_is_held_up_turns_back_to_a_waymarker_then_replans_then_gives_up) {
    sim_world *world =
        world_for("weighted",
                  "'terrain': null, 'bridges': [{'from': [0, 0, 0], 'to': [0, 0, 30], 'width': 1}],"
                  "'creatures': [{'species': 'goer', 'at': [0, 0, 2], 'goal': [0, 0, 28]},"
                  "{'species': 'post', 'at': [0, 0, 16]}]");
    int met = 0, backed = 0, replanned = 0, tick = 0, backwards = 0;
    while (total_of(world, "stuck") == 0) {
        cr_assert_lt(++tick, 900);
        run_ticks(world, 1);
        sim_entity it = entity_of(world, 1);
        backwards += it.velocity.z * cosf(it.yaw) < -1.5f;
        if (!met && it.position.z > 14.5f) met = tick;
        if (met && !backed && it.position.z < 14.2f && is_on_a_waymarker(world, it.position))
            backed = tick;
        if (backed && !replanned && !route_of(world, 1)->backs_off) replanned = tick;
    }
    cr_assert(met && backed && replanned && replanned < tick, "%d %d %d", met, backed, replanned);
    cr_assert_lt(tick - met, 15 * 30);
    cr_assert_lt(backwards, 15);
}

/* A wall along z = 20, with a door of 2 m at x = 10 and another at x = 34. */
#define TWO_DOORS                                                                                  \
    "'terrain': {'size': 40}, 'props': [{'at': [4.5, 20], 'size': [9, 3, 1]},"                     \
    "{'at': [22, 20], 'size': [22, 3, 1]}, {'at': [37.5, 20], 'size': [5, 3, 1]}],"

Test(progress, a_replan_takes_the_other_door) {
    for (const char *const *algo = ALGOS; *algo; algo++) {
        sim_world *world = world_for(
            *algo, TWO_DOORS "'creatures': [{'species': 'goer', 'at': [10, 10], 'goal': [10, 30]},"
                             "{'species': 'post', 'at': [9.5, 20]},"
                             "{'species': 'post', 'at': [10.5, 20]}]");
        run_until(world, "arrived", 40 * 30);
        cr_assert_eq(total_of(world, "stuck"), 0, "%s", *algo);
    }
}

Test(progress, it_neither_backs_off_nor_goes_round_beyond_its_leash) {
    sim_world *world = world_of(
        TWO_DOORS "'species': {'walker': {'leash': 4}}, 'creatures': [{'species': 'walker', 'at': "
                  "[10, 18.5], 'goal': [10, 22.4]}, {'species': 'sentry', 'at': [9.5, 20]},"
                  "{'species': 'sentry', 'at': [10.5, 20]}]");
    while (total_of(world, "stuck") == 0) {
        cr_assert_lt(sim_world_tick(world), 600);
        run_ticks(world, 1);
        const sim_route *route = route_of(world, 1);
        for (uint32_t i = 0; i < route->turns.count && route->status == SIM_ROUTE_WALKING; i++)
            cr_assert_leq(sim_xz_distance2(route->turns.at[i], (sim_vec3){10, 0, 18.5f}), 4 * 4);
    }
}

Test(progress, going_to_and_fro_between_two_blocked_doors_is_no_progress) {
    sim_world *world =
        world_for("weighted", TWO_DOORS
                  "'creatures': [{'species': 'goer', 'at': [10, 10], 'goal': [10, 30]},"
                  "{'species': 'post', 'at': [9.5, 20]}, {'species': 'post', 'at': [10.5, 20]},"
                  "{'species': 'post', 'at': [33.5, 20]}, {'species': 'post', 'at': [34.5, 20]}]");
    cr_assert_eq(run_until(world, "stuck", 50 * 30).id, 1);
}

/* A wall along z = 20, with one door at x = 20. */
static sim_world *crowd_at_a_door(int count, const char *others) {
    return world_for(
        "weighted", formatted("'terrain': {'size': 40}, 'props': [{'at': [9.5, 20], 'size': [19, 3,"
                              "1]}, {'at': [30.5, 20], 'size': [19, 3, 1]}], 'creatures': ["
                              "{'species': 'goer', 'count': %d, 'area': [10, 5, 30, 18],"
                              "'goal': [20, 35]} %s]",
                              count, others));
}

Test(progress, those_in_a_queue_that_flows_wait_their_turn) {
    enum { COUNT = 90 };
    sim_world *world = crowd_at_a_door(COUNT, "");
    int backing = 0, plans = 0, walking = 0;
    for (int tick = 0; alive(world, "goer") > 0; tick++) {
        cr_assert_lt(tick, 120 * 30);
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        for (uint32_t slot = 0; slot < alive(world, "goer"); slot++, walking++) {
            backing += sim_ai_route(&world->ai, slot)->backs_off != 0;
            plans += sim_ai_route(&world->ai, slot)->status == SIM_ROUTE_WAITING;
        }
    }
    cr_assert_eq(total_of(world, "stuck"), 0);
    cr_assert_lt(backing, walking / 200);
    cr_assert_lt(plans, walking / (10 * 30), "a plan every %d ticks", walking / plans);
}

Test(progress, all_in_a_queue_that_cannot_move_give_up) {
    enum { COUNT = 24 };
    sim_world *world = crowd_at_a_door(
        COUNT, ", {'species': 'post', 'at': [19.5, 20]}, {'species': 'post', 'at': [20.5, 20]}");
    uint32_t stuck = 0;
    sim_event event = {.size = sizeof event};
    for (int tick = 0; stuck != (1u << COUNT) - 1; tick++) {
        cr_assert_lt(tick, 90 * 30, "%x", stuck);
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        for (size_t i = 0; sim_world_event(world, i, &event); i++)
            if (strcmp(event.event, "stuck") == 0) stuck |= 1u << (event.id - 1);
    }
}

/* A ledge 4 m wide runs east along z = 2, and south from x = 30, with a drop on
 * both sides. */
static sim_world *ledge_world(const char *algo, const char *others) {
    return world_for(algo,
                     formatted("'terrain': null, 'props': [{'at': [16, 0, 2], 'size': [32, 5, 4]},"
                               "{'at': [30, 0, 22], 'size': [4, 5, 36]}], 'creatures': [%s]",
                               others));
}

static bool sees_its_next_turn(const sim_world *world) {
    const sim_route *route = route_of(world, 1);
    return route->status != SIM_ROUTE_WALKING ||
           sim_mover_reaches(world->ai.in.scene, &sim_traits_of(&world->entities, 0)->profile,
                             entity_of(world, 1).position, sim_route_turn(route, route->next),
                             route->next < route->turns.count ? 0 : route->within);
}

/* As a crowd would, which leaves it no say. */
static void carry(sim_world *world, sim_vec3 to) {
    sim_vec3 *at = &world->entities.position[0];
    for (float left; (left = sim_vec3_distance(*at, to)) > 0.2f;) {
        sim_vec3 next = sim_vec3_advance(*at, sim_vec3_sub(to, *at), 0.1f / left);
        run_ticks(world, 1);
        *at = next;
    }
}

Test(straying, one_that_is_swept_round_a_corner_by_a_stream_keeps_to_the_ledge_and_arrives) {
    for (const char *const *algo = ALGOS; algo < ALGOS + 2; algo++) {
        const char *creatures =
            "{'species': 'goer', 'at': [24, 5, 3.4], 'goal': [2, 5, 2], 'yaw': 270}";
        for (int i = 0; i < 24; i++)
            creatures = formatted("%s, {'species': 'goer', 'at': [%d, 5, %g], 'goal': [30, 5, 38],"
                                  "'yaw': 90}",
                                  creatures, 12 - i / 4, 0.6 + 0.93 * (i % 4));
        sim_world *world = ledge_world(*algo, creatures);
        /* The head of the stream takes it along, whatever either does to avoid the other. */
        run_ticks(world, 1);
        carry(world, (sim_vec3){28.6f, 5, 3.4f});
        carry(world, (sim_vec3){28.6f, 5, 7});
        int hidden = 0;
        for (int tick = 0; route_of(world, 1); tick++) {
            cr_assert_lt(tick, 60 * 30, "%s", *algo);
            sim_entity it = entity_of(world, 1);
            cr_assert(it.grounded && fabsf(it.position.y - 5) < 0.01f);
            hidden = sees_its_next_turn(world) ? 0 : hidden + 1;
            cr_assert_lt(hidden, 4 * 30, "%s", *algo);
            run_ticks(world, 1);
        }
    }
}

Test(straying, it_replans_as_soon_as_its_next_turn_is_hidden) {
    for (const char *const *algo = ALGOS; *algo; algo++) {
        sim_world *world =
            ledge_world(*algo, "{'species': 'goer', 'at': [24, 5, 2], 'goal': [2, 5, 2]}");
        run_ticks(world, 10);
        world->entities.position[0] = (sim_vec3){30, 5, 12};
        cr_assert_not(sees_its_next_turn(world));
        run_ticks(world, 26);
        cr_assert(sees_its_next_turn(world) && route_of(world, 1)->stalls == 0, "%s", *algo);
        run_until(world, "arrived", 14 * 30);
    }
}

Test(straying, it_does_not_go_back_to_a_turn_that_it_has_been_carried_beyond) {
    for (const char *const *algo = ALGOS; *algo; algo++) {
        sim_world *world =
            ledge_world(*algo, "{'species': 'goer', 'at': [20, 5, 2], 'goal': [30, 5, 38]}");
        run_ticks(world, 10);
        cr_assert_gt(route_of(world, 1)->turns.count, 0);
        world->entities.position[0] = (sim_vec3){30, 5, 14};
        for (int tick = 0; tick < 60; tick++) {
            run_ticks(world, 1);
            cr_assert_gt(entity_of(world, 1).position.z, 13, "%s", *algo);
        }
        cr_assert_gt(entity_of(world, 1).position.z, 17, "%s", *algo);
    }
}

/* The ledge is 3 m high, the quarry is south of it, and the ramp leads down to the north. */
Test(chasing, all_find_the_way_down_though_their_goal_is_set_anew_at_every_tick) {
    enum { COUNT = 24 };
    for (const char *const *algo = ALGOS; algo < ALGOS + 2; algo++) {
        const char *creatures = "";
        for (int i = 0; i < COUNT; i++)
            creatures =
                formatted("%s%s{'species': 'goer', 'at': [%g, 3, %g], 'goal': [32, 50]}", creatures,
                          i ? "," : "", 25 + 2.0 * (i % 8), 30.0 + 1.5 * (int)(i / 8));
        sim_world *world = world_for(
            *algo,
            formatted("'terrain': {'size': 64}, 'props': [{'at': [32, 32], 'size': [18, 3, 16]}],"
                      "'bridges': [{'from': [32, 3, 24], 'to': [32, 0, 12], 'width': 5}],"
                      "'creatures': [%s]",
                      creatures));
        for (int tick = 0; alive(world, "goer") > 0; tick++) {
            cr_assert_lt(tick, 90 * 30, "%s: %u are left", *algo, alive(world, "goer"));
            float angle = (float)tick / 100;
            size_t count;
            const sim_id *ids = sim_world_ids(world, &count);
            for (size_t i = 0; i < count; i++)
                give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = ids[i],
                                    .position = {32 + 5 * sinf(angle), 0, 48 + 5 * cosf(angle)}));
            cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        }
        cr_assert_eq(total_of(world, "arrived"), COUNT);
        cr_assert_eq(total_of(world, "unreachable"), 0);
    }
}
