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
    return slot < count ? &world->ai.routes[slot] : NULL;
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
    enum { COUNT = 120 };
    sim_world *world = crowd_at_a_door(COUNT, "");
    int backing = 0, plans = 0, walking = 0;
    for (int tick = 0; alive(world, "goer") > 0; tick++) {
        cr_assert_lt(tick, 120 * 30);
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        for (uint32_t slot = 0; slot < alive(world, "goer"); slot++, walking++) {
            backing += world->ai.routes[slot].backs_off != 0;
            plans += world->ai.routes[slot].status == SIM_ROUTE_WAITING;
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
