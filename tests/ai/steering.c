#include "../support/worlds.h"

#include <criterion/criterion.h>

Test(steering, a_walker_crosses_open_ground_at_its_speed_and_leaves) {
    sim_world *world =
        world_of("'creatures': [{'species': 'walker', 'at': [10, 10], 'goal': [10, 41]}]");
    uint64_t tick = run_until(world, "arrived", 400).tick;
    cr_assert(tick >= 299 && tick <= 303, "%d", (int)tick);
    cr_assert_eq(alive(world, "walker"), 0);
}

Test(steering, two_who_meet_head_on_pass_each_other) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'creatures': ["
                 "{'species': 'walker', 'at': [10, 10], 'goal': [10, 30]},"
                 "{'species': 'walker', 'at': [10, 30], 'goal': [10, 10], 'yaw': 180}]");
    run_ticks(world, 215);
    cr_assert_eq(total_of(world, "arrived"), 2);
}

Test(steering, crowds_cross_without_overlap) {
    sim_world *world =
        world_of("'terrain': {'size': 80}, 'creatures': ["
                 "{'species': 'walker', 'count': 100, 'area': [10, 30, 25, 50], 'goal': [75, 40]},"
                 "{'species': 'walker', 'count': 100, 'area': [55, 30, 70, 50], 'goal': [5, 40]}]");
    run_ticks(world, 2400);
    cr_assert_eq(total_of(world, "arrived"), 200);
}

Test(steering, two_placed_on_one_spot_part) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'creatures': ["
                 "{'species': 'walker', 'at': [10, 10]}, {'species': 'walker', 'at': [10, 10]}]");
    cr_assert_eq(sim_world_verify(world, NULL), SIM_ERR_CHECK);
    for (int tick = 0; tick < 10; tick++) cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    cr_assert_eq(sim_world_verify(world, NULL), SIM_OK);
}

Test(steering, one_whose_only_way_is_blocked_by_a_body_says_that_it_is_stuck) {
    sim_world *world =
        world_of("'terrain': null, 'bridges': [{'from': [0, 0, 0], 'to': [0, 0, 30], 'width': 1}],"
                 "'creatures': [{'species': 'walker', 'at': [0, 0, 2], 'goal': [0, 0, 28]},"
                 "{'species': 'sentry', 'at': [0, 0, 10]}]");
    cr_assert_eq(run_until(world, "stuck", 900).id, 1);
}

Test(steering, a_queue_drains_through_a_door) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'props': [{'at': [9.5, 20], 'size': [19, "
                                "3, 1]}, {'at': [30.5, 20], 'size': [19, 3, 1]}],"
                                "'creatures': [{'species': 'walker', 'count': 60, 'area': [10, 5, "
                                "30, 15], 'goal': [20, 35]}]");
    run_ticks(world, 3000);
    cr_assert_eq(total_of(world, "arrived"), 60);
}
