#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/random.h"

#include <criterion/criterion.h>
#include <math.h>

static sim_world *one_fire(const char *species) {
    return world_of(
        formatted("'terrain': {'size': 40}, 'species': {%s},"
                  "'things': [{'species': 'fire', 'at': [20, 20]}],"
                  "'creatures': [{'species': 'walker', 'at': [20, 15], 'goal': [20, 39]}]",
                  species));
}

Test(fire, burns_a_body_from_its_first_touch_until_some_seconds_after_its_last) {
    sim_world *world = one_fire("");
    sim_event lit = run_until(world, "ignited", 60);
    cr_assert(lit.id == 1 && lit.target == 2 && entity_of(world, 1).burning);
    cr_assert_float_eq(lit.position.z, 20 - 1.4, 0.11);
    run_ticks(world, 160);
    sim_entity walker = entity_of(world, 1);
    cr_assert(!walker.burning && total_of(world, "ignited") == 1 &&
              total_of(world, "learned") == 1);
    cr_assert(walker.health <= 100 - 4 * 15 && walker.health > 100 - 5 * 15, "%g",
              (double)walker.health);
}

Test(fire, kills_and_is_named_as_the_killer) {
    sim_event death = run_until(one_fire("'walker': {'health': 30}"), "died", 120);
    cr_assert(death.id == 1 && death.target == 2);
}

Test(fire, catches_one_that_crosses_it_within_a_tick) {
    run_until(one_fire("'walker': {'speed': 100}, 'fire': {'radius': 0.05}"), "ignited", 5);
}

Test(fire, spares_what_passes_above_it_and_teaches_no_player) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'props': [{'at': [10, 10], 'size': [0.4, 2, 0.4]}],"
        "'things': [{'species': 'fire', 'at': [10, 10]}, {'species': 'fire', 'at': [20, 20]}],"
        "'players': [{'at': [10, 2, 10]}, {'at': [20, 20]}]");
    run_ticks(world, 5);
    cr_assert(!entity_of(world, 1).burning && entity_of(world, 2).burning);
    cr_assert_eq(total_of(world, "learned"), 0);
}

Test(fire, shows_in_the_conditions_and_the_percepts) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'things': [{'species': 'fire', 'at': [20, 20]}],"
        "'creatures': [{'species': 'sentry', 'at': [20, 20], 'yaw': 180},"
        "  {'species': 'sentry', 'at': [20, 10]}],"
        "'species': {'sentry': {'brain': 'b'}}, 'brains': {'b': {'states': {"
        "'naive': {'transitions': [{'when': ['learned', 'burning'], 'to': 'victim'},"
        "  {'when': ['learned', {'is': 'sees_burning', 'what': 'sentry'}], 'to': 'witness'}]},"
        "'victim': {}, 'witness': {}}}}");
    run_ticks(world, 15);
    cr_assert_str_eq(entity_of(world, 1).state, "victim");
    cr_assert_str_eq(entity_of(world, 2).state, "witness");
    for (sim_id id = 1; id <= 2; id++) {
        sim_percept known[2] = {{.size = sizeof *known}};
        size_t count;
        cr_assert_eq(sim_world_percepts(world, id, known, 2, &count, NULL), SIM_OK);
        const sim_percept *other = &known[known[0].id != 3 - id];
        cr_assert(other->id == 3 - id && other->burning == (other->id == 1));
    }
}

static const char *row(float x0, float z0, float x1, float z1) {
    int gaps = (int)ceilf(hypotf(x1 - x0, z1 - z0) / 2);
    const char *text = "";
    for (int i = 0; i <= gaps; i++) {
        float along = (float)i / (float)gaps;
        text = formatted("%s, {'species': 'fire', 'at': [%g, %g]}", text,
                         (double)(x0 + (x1 - x0) * along), (double)(z0 + (z1 - z0) * along));
    }
    return text;
}

/* Pupils, who remember only six things, set out from [30, 10] for [30, 50]. One that burns in a
 * corner teaches them at once. */
static sim_world *course(const char *fires, const char *props, int pupils) {
    return world_of(formatted(
        "'terrain': {'size': 60}, 'props': [%s], 'things': [{'species': 'fire', 'at': [2, 2]}%s],"
        "'species': {'pupil': {'extends': 'walker', 'memory': {'size': 6}, 'senses': {"
        "  'sight': {'range': 20}, 'notices': ['fire'], 'herd': {'range': 60, 'allies': "
        "'victim'}}},"
        "  'victim': {'health': 1e6, 'senses': {'herd': {'range': 60}}}},"
        "'creatures': [{'species': 'victim', 'at': [2, 2]},"
        "  {'species': 'pupil', 'at': [30, 10], 'goal': [30, 50], 'count': %d}]",
        props, fires, pupils));
}

static void assert_arrives_unburnt(const char *fires, const char *props, int seconds) {
    sim_world *world = course(fires, props, 1);
    for (int i = 0; i < seconds && !total_of(world, "arrived"); i++) run_ticks(world, 30);
    cr_assert_eq(total_of(world, "ignited"), 1, "burnt: %s", fires);
    cr_assert_eq(total_of(world, "arrived"), 1, "trapped: %s", fires);
}

Test(detours, lead_round_a_row_longer_than_memory_holds) {
    assert_arrives_unburnt(row(10, 30, 50, 30), "", 30);
}

Test(detours, lead_out_of_a_bay) {
    assert_arrives_unburnt(
        formatted("%s%s%s", row(22, 22, 22, 34), row(24, 36, 36, 36), row(38, 34, 38, 22)), "", 35);
}

Test(detours, turn_back_where_a_row_meets_the_edge_of_the_land) {
    assert_arrives_unburnt(row(1, 30, 45, 30), "", 70);
    assert_arrives_unburnt(row(15, 30, 59, 30), "", 70);
}

Test(detours, go_round_rocks_at_the_ends_of_a_row) {
    assert_arrives_unburnt(row(26, 30, 34, 30),
                           "{'at': [24, 30], 'size': 2}, {'at': [36, 30], 'size': 2}", 25);
}

Test(detours, pass_over_a_turn_of_the_route_that_is_on_fire) {
    assert_arrives_unburnt(formatted("%s%s", row(23, 29, 23, 31), row(37, 29, 37, 31)),
                           "{'at': [30, 30], 'size': [12, 2, 0.5]}", 30);
}

Test(detours, cross_any_scattering_of_fires) {
    for (uint32_t seed = 0; seed < (uint32_t)test_cases() / 100; seed++) {
        sim_random random = sim_random_stream(seed, 0, 0);
        const char *fires = "";
        for (int i = 0; i < 50; i++) {
            float x = sim_random_range(&random, 12, 48), z = sim_random_range(&random, 20, 44);
            fires =
                formatted("%s, {'species': 'fire', 'at': [%g, %g]}", fires, (double)x, (double)z);
        }
        assert_arrives_unburnt(fires, "", 90);
        release_worlds();
    }
}

Test(detours, keep_a_crowd_out_of_the_flames) {
    sim_world *world = course(row(24, 30, 36, 30), "", 20);
    run_ticks(world, 1200);
    cr_assert_eq(total_of(world, "ignited"), 1);
    cr_assert_eq(total_of(world, "arrived"), 20);
}

Test(detours, give_up_a_goal_in_a_fire_or_ringed_by_fires_and_say_so_once) {
    const char *const fires[] = {row(30, 50, 30, 50.1f),
                                 formatted("%s%s%s%s", row(26, 46, 34, 46), row(34, 46, 34, 54),
                                           row(34, 54, 26, 54), row(26, 54, 26, 46))};
    for (int i = 0; i < 2; i++) {
        sim_world *world = course(fires[i], "", 1);
        run_ticks(world, 1500);
        cr_assert(total_of(world, "ignited") == 1 && total_of(world, "arrived") == 0);
        cr_assert_eq(total_of(world, "unreachable"), 1, "case %d", i);
    }
}
