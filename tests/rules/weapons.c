#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>

/* The player fires along +z at ticks 0, 1 and 20, at two sentries in a row. */
static sim_world *after_shooting(const char *aim, const char *more) {
    sim_world *world =
        world_of(formatted("'terrain': {'size': 60}, 'players': [{'at': [10, 10], 'script': "
                           "[{'tick': 0, %s 'fire': true},"
                           "{'tick': 1, 'fire': true}, {'tick': 20, 'fire': true}]}],"
                           "'creatures': [{'species': 'sentry', 'at': [10, 40]}, {'species': "
                           "'sentry', 'at': [10, 30]}]%s",
                           aim, more));
    run_ticks(world, 21);
    return world;
}

Test(gun, hits_the_nearest_body_and_waits_for_its_cooldown) {
    sim_world *world = after_shooting("", "");
    cr_assert(total_of(world, "fired") == 2 && total_of(world, "hit") == 2);
    cr_assert_eq(sim_world_entity(world, 3, &(sim_entity){.size = sizeof(sim_entity)}, NULL),
                 SIM_ERR_NO_SUCH_ID);
    cr_assert_eq(entity_of(world, 2).health, 100);
}

Test(gun, misses_behind_a_wall_and_off_the_line) {
    const char *wall = ", 'props': [{'shape': 'box', 'at': [10, 20], 'size': [2, 2, 0.01]}]";
    cr_assert_eq(total_of(after_shooting("", wall), "hit"), 0);
    cr_assert_eq(total_of(after_shooting("'yaw': 2,", ""), "hit"), 0);
    cr_assert_eq(total_of(after_shooting("'pitch': 2,", ""), "hit"), 0);
    cr_assert_eq(total_of(after_shooting("'yaw': 1, 'pitch': 1,", ""), "hit"), 2);
}

Test(gun, killing_the_alpha_female_wins) {
    sim_world *world =
        world_of("'terrain': {'size': 60}, 'weapons': {'gun': {'damage': 800}}, 'end': "
                 "[{'outcome': 'won', 'gone': 'alpha_female'}],"
                 "'players': [{'at': [10, 10], 'script': [{'tick': 5, 'fire': true}]}],"
                 "'creatures': [{'species': 'alpha_female', 'at': [10, 40]}]");
    sim_event died = run_until(world, "died", 10);
    cr_assert(died.id == 2 && died.target == 1 && died.tick == 5);
    cr_assert_str_eq(sim_world_outcome(world), "won");
    cr_assert_eq(sim_world_step(world, NULL), SIM_ERR_INVALID);
}
