#include "world/metrics.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <islesim/inspect/metrics.h>

static sim_metrics metrics_of(const sim_world *world) {
    sim_metrics metrics = {.size = sizeof metrics};
    sim_inspect_metrics(world, &metrics);
    return metrics;
}

/* Every pair, in doubles. All bodies are 0.4 m in radius, on flat ground. */
static double deepest_of_all_pairs(const sim_world *world) {
    size_t count = world->entities.clock->count;
    const sim_vec3 *at = world->entities.position;
    double deepest = 0;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            deepest =
                fmax(deepest, 0.8 - hypot((double)at[a].x - at[b].x, (double)at[a].z - at[b].z));
    return deepest;
}

/* A walker may sidestep, so the planted bodies are sentries, which stay where they are put. */
Test(metrics, the_worst_overlap_is_that_of_a_search_of_all_pairs_at_every_tick) {
    const sim_level *level =
        level_of("'terrain': {'size': 40}, 'creatures': [{'species': 'sentry', 'count': 2, 'area': "
                 "[1, 30, 9, 39]},"
                 "{'species': 'walker', 'count': 25, 'area': [5, 5, 12, 12], 'goal': [35, 8]},"
                 "{'species': 'walker', 'count': 25, 'area': [15, 5, 22, 12], 'goal': [1, 8]}]");
    for (uint64_t seed = 1; seed <= 4; seed++) {
        sim_world *world = world_in(level, seed);
        sim_vec3 *at = world->entities.position, home = at[1];
        float planted = 0.1f * (float)seed;
        double worst = 0;
        for (int tick = 0; tick < 60; tick++) {
            if (tick == 40) at[1] = (sim_vec3){at[0].x + 0.8f - planted, 0, at[0].z};
            if (tick == 41) at[1] = home;
            cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
            worst = fmax(worst, deepest_of_all_pairs(world));
            cr_assert_float_eq(metrics_of(world).worst_overlap, worst, 1e-5, "tick %d", tick);
            cr_assert_eq(worst > 0.05, tick >= 40, "tick %d", tick);
        }
        cr_assert_float_eq(worst, planted, 1e-5);
    }
}

static double overlap_of(const char *keys, sim_vec3 second) {
    sim_world *world = world_of(keys);
    world->entities.position[1] = second;
    cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    return metrics_of(world).worst_overlap;
}

Test(metrics, a_box_overlaps_by_its_true_shape) {
    const char *carts =
        "'terrain': {'size': 20}, 'species': {'cart': {'extends': 'sentry', 'body': 'box', "
        "'length': 3}},"
        "'creatures': [{'species': 'cart', 'at': [5, 5]}, {'species': 'cart', 'at': [15, 5]}]";
    cr_assert_eq(overlap_of(carts, (sim_vec3){5.9f, 0, 5}), 0);
    cr_assert_float_eq(overlap_of(carts, (sim_vec3){5.6f, 0, 5}), 0.2, 1e-3);
}

Test(metrics, the_host_answers_for_the_overlaps_of_its_own_bodies) {
    cr_assert_eq(
        overlap_of("'terrain': {'size': 20}, 'creatures': [{'species': 'sentry', 'at': [5, 5]},"
                   "{'species': 'sentry', 'at': [15, 5], 'driver': 'host'}]",
                   (sim_vec3){5.1f, 0, 5}),
        0);
}

static const char *const RACE =
    "'tick_rate': 20, 'terrain': {'size': 30},"
    "'creatures': [{'species': 'walker', 'count': 12, 'area': [2, 2, 14, 14], 'goal': [20, 20]}]";

Test(metrics, arrival_times_are_those_of_the_events) {
    sim_world *world = world_of(RACE);
    double first = 0, last = 0, sum = 0, count = 0;
    cr_assert_eq(metrics_of(world).mean_arrival, 0);
    for (int tick = 0; tick < 600 && alive(world, "walker") > 0; tick++) {
        run_ticks(world, 1);
        sim_event event = {.size = sizeof event};
        for (size_t i = 0; sim_world_event(world, i, &event); i++) {
            if (strcmp(event.event, "arrived") != 0) continue;
            last = (double)event.tick / 20;
            if (count++ == 0) first = last;
            sum += last;
        }
    }
    sim_metrics metrics = metrics_of(world);
    cr_assert_eq(metrics.arrivals, 12);
    cr_assert(first > 2 && first < last);
    cr_assert_eq(metrics.first_arrival, first);
    cr_assert_eq(metrics.last_arrival, last);
    cr_assert_float_eq(metrics.mean_arrival, sum / count, 1e-9);
}

Test(metrics, they_follow_a_fork_and_stay_out_of_the_hash) {
    sim_world *world = world_of(RACE), *fork;
    run_until(world, "arrived", 600);
    cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
    cr_assert_gt(metrics_of(fork).first_arrival, 0);
    cr_assert_eq(metrics_of(fork).first_arrival, metrics_of(world).first_arrival);
    fork->records->worst_overlap = 1;
    fork->records->first_arrival = 1;
    run_ticks(world, 20);
    run_ticks(fork, 20);
    cr_assert_eq(sim_world_hash(fork), sim_world_hash(world));
    sim_world_destroy(fork);
}
