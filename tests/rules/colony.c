/* The built-in colony, in a flat yard. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/vector.h"

#include <criterion/criterion.h>
#include <string.h>

#define YARD "'terrain': {'size': 100},"
#define FEMALE "{'species': 'alpha_female', 'at': [50, 50]}"
#define MALE "{'species': 'alpha_male', 'at': [50, 53], 'home': [50, 50]}"
static const sim_vec3 NEST = {50, 0, 50};

Test(colony, mating_leads_to_an_egg_a_baby_and_a_spawn_with_one_id) {
    sim_world *world = world_of(YARD "'creatures': [" FEMALE "," MALE "]");
    sim_event mated = run_until(world, "mated", 900);
    cr_assert(mated.id == 2 && mated.target == 1 && total_of(world, "laid") == 0);
    sim_event laid = run_until(world, "laid", 300);
    cr_assert_str_eq(laid.species, "alpha_female");
    cr_assert_str_eq(entity_of(world, laid.target).species, "egg");
    sim_event born = run_until(world, "born", 700);
    cr_assert(born.id == laid.target && born.tick >= laid.tick + 600);
    cr_assert_str_eq(born.species, "baby");
    sim_event grew = run_until(world, "grew", 3000);
    cr_assert_eq(grew.id, laid.target);
    cr_assert_gt(sim_vec3_distance(grew.position, NEST), 9);
}

Test(colony, the_female_lays_nothing_alone_and_never_leaves_the_nest) {
    sim_world *world =
        world_of(YARD "'food': [{'at': [50, 56]}], 'players': [{'at': [53.9, 50]}],"
                      "'creatures': [{'species': 'alpha_female', 'at': [50, 50], 'hunger': 0.9}]");
    for (int tick = 0; tick < 1800; tick++) {
        run_ticks(world, 1);
        cr_assert_leq(sim_vec3_distance(entity_of(world, 3).position, NEST), 2.001f);
    }
    cr_assert_eq(total_of(world, "laid") + total_of(world, "ate"), 0);
}

Test(colony, the_male_brings_food_that_the_female_eats) {
    sim_world *world =
        world_of(YARD "'food': [{'at': [50, 80]}], 'creatures': ["
                      "{'species': 'alpha_female', 'at': [50, 50], 'hunger': 0.5}," MALE "],"
                      "'species': {'baby': {'starves_after': 0}}");
    cr_assert_eq(run_until(world, "picked_up", 6000).id, 3);
    cr_assert_eq(entity_of(world, 3).carrying, 1);
    cr_assert_lt(sim_vec3_distance(run_until(world, "dropped", 900).position, NEST), 2.6f);
    cr_assert_eq(run_until(world, "ate", 600).id, 2);
}

Test(colony, the_player_interrupts_the_male_and_he_drops_what_he_carries) {
    sim_world *world =
        world_of(YARD "'players': [{'at': [75, 95]}], 'food': [{'at': [60, 80]}],"
                      "'props': [{'shape': 'box', 'at': [75, 92], 'size': [30, 4, 1]}],"
                      "'creatures': [" MALE "]");
    run_until(world, "picked_up", 6000);
    sim_command fire;
    sim_command_init(&fire, sizeof fire, SIM_COMMAND_FIRE, 1);
    cr_assert_eq(sim_world_command(world, &fire, NULL), SIM_OK);
    sim_event dropped = run_until(world, "dropped", 10);
    cr_assert_gt(sim_vec3_distance(dropped.position, NEST), 20);
    cr_assert_str_eq(entity_of(world, 3).state, "defend");
    cr_assert_eq(run_until(world, "hit", 900).target, 1);
}

Test(colony, hunger_interrupts_the_male) {
    sim_world *world = world_of(YARD "'food': [{'at': [50, 70]}], 'creatures': ["
                                     "{'species': 'alpha_male', 'at': [50, 53], 'hunger': 0.6}]");
    cr_assert_eq(run_until(world, "ate", 600).id, 2);
    cr_assert_lt(entity_of(world, 2).hunger, 0.5f);
}

Test(colony, a_spawn_does_not_know_of_food_that_it_cannot_see_and_starves_on_time) {
    sim_world *world =
        world_of(YARD "'food': [{'at': [50, 53]}],"
                      "'species': {'spawn': {'senses': {'sight': {'range': 0}}}},"
                      "'creatures': [{'species': 'spawn', 'at': [50, 50], 'hunger': 0.9}]");
    uint64_t tick = run_until(world, "starved", 2000).tick;
    cr_assert(tick == 1799 || tick == 1800);
    cr_assert(total_of(world, "died") == 1 && alive(world, "spawn") == 0 &&
              alive(world, "fruit") == 1);
}

Test(colony, the_lower_id_gets_a_contested_fruit_and_it_regrows) {
    sim_world *world =
        world_of(YARD "'food': [{'at': [50, 50]}],"
                      "'species': {'fruit': {'regrows_after': 10}, 'spawn': {'think_rate': 30, "
                      "'senses': {'sight': {'rate': 30}}}},"
                      "'creatures': [{'species': 'spawn', 'at': [50, 45], 'hunger': 0.9},"
                      "{'species': 'spawn', 'at': [50, 55], 'yaw': 180, 'hunger': 0.9}]");
    sim_event ate = run_until(world, "ate", 300);
    cr_assert(ate.id == 2 && total_of(world, "ate") == 1 && alive(world, "fruit") == 0);
    sim_event regrew = run_until(world, "regrew", 400);
    cr_assert(regrew.tick == ate.tick + 300 && regrew.id == 4 && regrew.position.z == 50);
}

Test(colony, a_lone_spawn_flees_and_a_gang_attacks) {
    const char *keys =
        YARD "'players': [{'at': [50, 50]}], 'end': [{'outcome': 'died', 'gone': 'player'}],"
             "'creatures': [{'species': 'spawn', 'count': %d, 'area': [46, 28, 54, 34], 'yaw': 0}]";
    sim_world *lone = world_of(formatted(keys, 1)), *gang = world_of(formatted(keys, 6));
    run_ticks(lone, 150);
    cr_assert_gt(sim_vec3_distance(entity_of(lone, 2).position, NEST), 32);
    cr_assert_eq(run_until(gang, "died", 900).id, 1);
    cr_assert_str_eq(sim_world_outcome(gang), "died");
}

Test(colony, a_full_world_says_so) {
    sim_world *world = world_of(YARD "'capacity': 2, 'creatures': [" FEMALE "," MALE "]");
    cr_assert_eq(run_until(world, "world_full", 1200).id, 1);
}

Test(colony, the_dead_leave_what_their_species_names_for_as_long_as_that_lasts) {
    sim_world *world = world_of(
        "'max_ragdolls': 0, 'terrain': {'size': 20}, 'species': {'bones': {'role': 'thing', "
        "'lasts': 1}, 'sentry': {'leaves': 'bones'}},"
        "'creatures': [{'species': 'sentry', 'at': [5, 7]}], 'things': "
        "[{'species': 'bones', 'at': [5, 9, 7]}]");
    run_ticks(world, 10);
    cr_assert_eq(entity_of(world, 2).position.y, 9);
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 1, .amount = 1000));
    run_ticks(world, 19);
    cr_assert(entity_of(world, 3).role == SIM_ROLE_THING && entity_of(world, 3).position.z == 7);
    cr_assert_eq(alive(world, "bones"), 2);
    run_ticks(world, 1);
    cr_assert_eq(alive(world, "bones"), 1);
    run_ticks(world, 10);
    cr_assert_eq(alive(world, "bones"), 0);
}
