/* A far creature does what one at full detail does, at about the same times. */
#include "ai/detail/sleepers.h"
#include "detail.h"
#include "support/files.h"
#include "world/world.h"

#define YARD "'terrain': {'size': 60},"
/* Three walls, round whose ends a route from [5, 5] to [55, 55] winds. */
#define WALLS                                                                                      \
    "'props': [{'shape': 'box', 'at': [20, 15], 'size': [40, 3, 1]},"                              \
    "          {'shape': 'box', 'at': [40, 30], 'size': [40, 3, 1]},"                              \
    "          {'shape': 'box', 'at': [20, 45], 'size': [40, 3, 1]}],"
#define WALKER(keys) "'creatures': [{'species': 'walker', " keys "}]"

static sim_world *world_with(const char *detail, const char *keys) {
    char text[4096];
    snprintf(text, sizeof text, "'detail': %s, %s", detail, keys);
    return world_of(text);
}

static int ticks_awake(sim_world *world, int ticks) {
    int awake = 0;
    for (; ticks > 0; ticks--) {
        run_ticks(world, 1);
        awake += (int)sim_entities_roll(&world->entities, SIM_ROLL_AWAKE).count;
    }
    return awake;
}

/* The far run has the event within 3% and 3 ticks of the other, and takes at least one hop. */
static sim_world *assert_on_time(const char *keys, const char *event) {
    double expected = (double)run_until(world_with("'full'", keys), event, 3000).tick;
    sim_world *world = world_with("'auto'", keys);
    bool slept = false;
    while (total_of(world, event) == 0 && sim_world_tick(world) < 3000) {
        run_ticks(world, 1);
        for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
            slept |= sim_ai_route(&world->ai, slot)->status == SIM_ROUTE_WALKING &&
                     !sim_roster_has(&world->entities.roster, SIM_ROLL_AWAKE, slot);
    }
    double tick = (double)sim_world_tick(world) - 1;
    cr_assert_leq(fabs(tick - expected), 3 + 0.03 * expected, "%s at %g, not %g", event, tick,
                  expected);
    cr_assert(slept);
    return world;
}

Test(far, timers_end_on_the_same_tick_and_a_journey_takes_as_long) {
    static const char *const events[] = {"rested", "barked", "arrived", "starved"};
    static const char keys[] =
        YARD WALLS "'players': [{'at': [58, 2]}],"
                   "'species': {'pilgrim': {'brain': 'pilgrim', 'starves_after': 70}},"
                   "'brains': {'pilgrim': {'do': {'parallel': ["
                   "  {'sequence': [{'action': 'go_to_goal'}, {'action': 'emit', 'event': "
                   "'arrived'}, 'idle']},"
                   "  {'states': {"
                   "    'heal': {'do': 'idle', 'transitions': ["
                   "      {'when': {'is': 'after', 'seconds': 12}, 'to': 'well'}]},"
                   "    'well': {'enter': {'action': 'emit', 'event': 'rested'}, 'do': 'idle'}}},"
                   "  {'repeat': {'succeeder':"
                   "    {'cooldown': {'action': 'emit', 'event': 'barked'}, 'seconds': 7}}}]}}},"
                   "'creatures': [{'species': 'pilgrim', 'at': [5, 5], 'goal': [5, 55]}]";
    sim_world *worlds[] = {world_with("{'near': 100}", keys), world_with("{'near': 0}", keys)};
    give(worlds[1], COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 1));
    run_ticks(worlds[0], 120);
    run_ticks(worlds[1], 120);
    int arrivals[2] = {0, 0};
    for (int tick = 120; alive(worlds[0], "pilgrim") > 0; tick++) {
        for (int i = 0; i < 2; i++) {
            cr_assert_eq(level_at_id(worlds[i], 2), i ? SIM_LEVEL_FAR : SIM_LEVEL_FULL);
            run_ticks(worlds[i], 1);
            if (total_of(worlds[i], "arrived") == 0) arrivals[i] = tick;
        }
        for (size_t i = 0; i < SIM_COUNT(events); i++)
            if (strcmp(events[i], "arrived") != 0 &&
                total_of(worlds[0], events[i]) != total_of(worlds[1], events[i]))
                cr_assert_fail("%s differs at tick %d", events[i], tick);
    }
    for (size_t i = 0; i < SIM_COUNT(events); i++) cr_assert_gt(total_of(worlds[1], events[i]), 0);
    cr_assert_geq(total_of(worlds[1], "barked"), 9);
    cr_assert_leq(abs(arrivals[0] - arrivals[1]), arrivals[0] / 50, "%d and %d", arrivals[0],
                  arrivals[1]);
}

Test(far, one_promoted_past_several_corners_is_where_it_would_be_and_goes_on) {
    static const char keys[] = YARD WALLS
        "'players': [{'at': [8, 2], 'driver': 'host'}]," WALKER("'at': [5, 5], 'goal': [5, 55]");
    sim_world *twin = world_with("'full'", keys);
    sim_world *world = world_with("{'near': 10, 'view': 20, 'far': 0, 'delay': 1}", keys);
    run_ticks(world, 60);
    cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_FULL);
    sim_command *leave = COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = {-200, 0, 0});
    give(world, leave);
    run_ticks(world, 740);
    run_ticks(twin, 800);
    cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_FAR);
    cr_assert_geq(sim_ai_route(&world->ai, 1)->next, 2);

    sim_entity expected = entity_of(twin, 2);
    give(world, PLACE(1, expected.position.x - 6, expected.position.z + 3, 0));
    sim_entity walker = entity_of(world, 2);
    cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_FULL);
    cr_assert_eq(sim_world_verify(world, NULL), SIM_OK);
    cr_assert_lt(apart(walker.position, expected.position), 1);
    cr_assert_str_eq(walker.state, "walk");
    run_ticks(world, 1);
    sim_vec3 velocity = entity_of(world, 2).velocity;
    cr_assert_gt(velocity.x * expected.velocity.x + velocity.z * expected.velocity.z, 8);
    double arrived = (double)run_until(world, "arrived", 2000).tick;
    cr_assert_leq(fabs(arrived - (double)run_until(twin, "arrived", 2000).tick), 20);
}

Test(far, a_walker_takes_few_ordinary_ticks_and_an_idler_none) {
    sim_world *world = world_with("'auto'", YARD WALLS WALKER("'at': [5, 5], 'goal': [5, 55]"));
    cr_assert_lt(ticks_awake(world, 1000), 50);
    cr_assert_gt(entity_of(world, 1).position.z, 30);
    world = world_with("'auto'", YARD "'food': [{'count': 5}]," WALKER("'at': [5, 5]"));
    cr_assert_eq(ticks_awake(world, 300), 0);
}

Test(far, one_that_has_nothing_to_flee_from_rests_until_it_has) {
    static const char keys[] =
        YARD "'brains': {'go': {'do': {'sequence': ['go_to_goal', 'idle']}}}, 'species': {'dog': "
             "{'brain': 'go'}, 'deer': {'senses': {'sight': {'range': 10, 'cone': 360}, 'notices': "
             "['dog']}, 'steering': {'flee': {'weight': 1, 'what': 'dog', 'range': 12}}}},"
             "'creatures': [{'species': 'deer', 'at': [30, 30]}]";
    for (int far = 0; far < 2; far++) {
        sim_world *world = world_with(far ? "'auto'" : "'full'", keys);
        cr_assert_eq(ticks_awake(world, 90), far ? 0 : 90);
        give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "dog", .position = {5, 0, 30}));
        give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = 2, .position = {28, 0, 30}));
        run_ticks(world, 450);
        float apart = entity_of(world, 1).position.x - entity_of(world, 2).position.x;
        cr_assert(apart > 10 && apart <= 12, "%g m", apart); /* out of sight, and no farther */
    }
}

Test(far, a_behaviour_keeps_it_awake_only_during_its_state) {
    sim_world *world = world_with(
        "'auto'",
        YARD "'brains': {'nap': {'initial': 'doze', 'states': {'roam': {'do': 'idle'}, 'doze': "
             "{'do': 'idle', 'transitions': [{'when': {'is': 'after', 'seconds': 3}, 'to': "
             "'roam'}]}}}}, 'species': {'cat': {'brain': 'nap', 'steering': {'wander': {'weight': "
             "1, 'during': 'roam'}}}}, 'creatures': [{'species': 'cat', 'at': [30, 30]}]");
    cr_assert_eq(ticks_awake(world, 85), 0);
    run_ticks(world, 20);
    cr_assert_eq(ticks_awake(world, 30), 30);
    cr_assert_gt(sim_vec3_distance(entity_of(world, 1).position, (sim_vec3){30, 0, 30}), 1);
}

Test(far, hills_slow_it_as_they_do_a_near_one) {
    float heights[2 * 16];
    for (int i = 0; i < 2 * 16; i++) heights[i] = i % 2 ? 2.4f : 0;
    uint64_t ticks[2];
    for (int far = 0; far < 2; far++) {
        char keys[256];
        snprintf(keys, sizeof keys, "'terrain': {'size': [60, 10]}, 'detail': '%s', %s",
                 far ? "auto" : "full", WALKER("'at': [2, 5], 'goal': [58, 5]"));
        ticks[far] = run_until(world_in(level_on(heights, 16, 2, keys), 1), "arrived", 900).tick;
    }
    cr_assert_gt(ticks[0], 620); /* 550 on the flat */
    cr_assert_float_eq((double)ticks[1], (double)ticks[0], 0.03 * (double)ticks[0]);
}

Test(far, it_keeps_to_a_deck_and_leaps_a_gap) {
    sim_world *world = assert_on_time(
        "'terrain': null, 'bridges': [{'from': [0, 2, 0], 'to': [30, 4, 0]},"
        "  {'from': [31.2, 4, 0], 'to': [50, 4, 0]}],"
        "'species': {'walker': {'jump_height': 1, 'navigation': {'algo': 'navmesh'}}}," WALKER(
            "'at': [3, 2.25, 0], 'goal': [48, 4, 0]"),
        "arrived");
    cr_assert_eq(total_of(world, "jumped"), 1);
}

Test(far, a_flyer_and_a_box_arrive_on_time) {
    assert_on_time(YARD "'species': {'walker': {'flies': true}}," WALKER(
                       "'at': [5, 3, 5], 'goal': [55, 20, 40]"),
                   "arrived");
    assert_on_time(YARD "'species': {'walker': {'body': 'box', 'length': 2}}," WALKER(
                       "'at': [5, 5], 'goal': [55, 40]"),
                   "arrived");
}

Test(far, one_with_inertia_speeds_up_corners_and_brakes_on_time) {
    assert_on_time(YARD WALLS "'species': {'walker': {'steering': {'acceleration': 2}}}," WALKER(
                       "'at': [5, 5], 'goal': [5, 55]"),
                   "arrived");
}

Test(far, a_placed_waymarker_is_reached_and_obeyed) {
    sim_world *world = assert_on_time(
        YARD "'navigation': {'waymarkers': [{'name': 'post', 'at': [40, 5], 'radius': 3,"
             "  'face': [40, 50]}]}," WALKER("'at': [5, 5], 'goal': 'post'"),
        "reached");
    cr_assert_float_eq(apart(entity_of(world, 1).position, (sim_vec3){40, 0, 5}), 3, 0.2);
}

Test(far, it_does_not_hop_over_a_fire_or_a_narrow_trigger) {
    assert_on_time(YARD "'things': [{'species': 'fire', 'at': [33, 5]}]," WALKER(
                       "'at': [5, 5], 'goal': [55, 5]"),
                   "ignited");
    assert_on_time(
        YARD "'triggers': [{'area': [33, 0, 33.3, 10]}]," WALKER("'at': [5, 5], 'goal': [55, 5]"),
        "triggered");
}

Test(far, a_door_that_shuts_in_the_middle_of_a_hop_stops_only_those_before_it) {
    sim_world *world =
        world_with("'auto'", "'terrain': {'size': [60, 6]},"
                             "'props': [{'name': 'gate', 'door': 'open', 'shape': 'box', 'at': "
                             "[30, 3], 'size': [0.2, 3, 8]}],"
                             "'triggers': [{'area': [32, 0, 60, 2], 'close': 'gate'}],"
                             "'creatures': [{'species': 'walker', 'at': [4, 1], 'goal': [58, 1]},"
                             "  {'species': 'walker', 'at': [3, 3], 'goal': [58, 3]},"
                             "  {'species': 'walker', 'at': [1, 5], 'goal': [58, 5]}]");
    run_ticks(world, 700);
    cr_assert_eq(total_of(world, "arrived"), 2);
    cr_assert_lt(entity_of(world, 3).position.x, 30);
}

Test(far, an_obstacle_is_refused_where_it_truly_is_and_walked_round) {
    sim_world *world =
        world_with("'auto'", YARD WALKER("'at': [5, 5], 'yaw': 90, 'goal': [55, 5]"));
    run_ticks(world, 40);
    sim_command *block =
        COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {9, 0, 5}, .extent = {0.2f, 2, 4});
    cr_assert_eq(sim_world_command(world, block, NULL), SIM_ERR_INVALID);
    block->position.x = 11;
    give(world, block);
    float widest = 0;
    for (; alive(world, "walker") > 0 && sim_world_tick(world) < 900; run_ticks(world, 1))
        widest = fmaxf(widest, fabsf(entity_of(world, 1).position.z - 5));
    cr_assert_eq(total_of(world, "arrived"), 1);
    cr_assert_gt(widest, 2.3f);
}

Test(far, a_leash_holds) {
    sim_world *world = world_with("'auto'", YARD "'species': {'walker': {'leash': 12}}," WALKER(
                                                "'at': [5, 5], 'goal': [55, 5]"));
    for (int tick = 0; tick < 300; tick++, run_ticks(world, 1))
        if (entity_of(world, 1).position.x > 17.01f) cr_assert_fail("past it at tick %d", tick);
    cr_assert_gt(entity_of(world, 1).position.x, 15);
}

Test(far, what_it_carries_is_with_it_when_a_player_comes) {
    sim_world *world =
        world_of(YARD CLOSE_DETAIL
                 "'players': [{'at': [-200, 0, 0], 'driver': 'host'}], 'food': [{'at': [5, 7]}],"
                 "'species': {'porter': {'brain': 'porter', 'senses': {'sight': {'range': 9}, "
                 "'notices': ['food']}}},"
                 "'brains': {'porter': {'do': {'sequence': ['pick_up', 'go_to_goal', 'idle']}}},"
                 "'creatures': [{'species': 'porter', 'at': [5, 5], 'goal': [55, 55]}]");
    run_ticks(world, 700);
    give(world, PLACE(1, 55, 45, 0));
    run_ticks(world, 2);
    cr_assert_eq(entity_of(world, 3).carrying, 2);
    cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_FULL);
    cr_assert_lt(apart(entity_of(world, 2).position, entity_of(world, 3).position), 0.01f);
}

Test(far, verify_catches_a_hop_that_is_too_fast_or_left) {
    sim_world *world =
        world_with("'auto'", YARD WALKER("'at': [5, 5], 'yaw': 90, 'goal': [55, 5]"));
    run_ticks(world, 40);
    sim_error err;
    world->entities.position[0].z += 2;
    world->entities.last_position[0].z += 2;
    cr_assert_eq(sim_world_verify(world, &err), SIM_ERR_CHECK);
    cr_assert_not_null(strstr(err.message, "2.00 m off its hop"), "%s", err.message);
    world->ai.travel->hops[0].ends -= 20;
    cr_assert_eq(sim_world_verify(world, &err), SIM_ERR_CHECK);
    cr_assert_not_null(strstr(err.message, "above its 3.00 m/s"), "%s", err.message);
}

Test(far, it_goes_from_hop_to_hop_and_round_gentle_turns_with_no_ordinary_tick) {
    static const char keys[] =
        "'terrain': {'size': 200}, 'props': [{'shape': 'box', 'at': [100, 100], 'size': [20, 3, "
        "20]}]," WALKER("'at': [100, 5], 'yaw': 0, 'goal': [100, 195]");
    sim_world *world = world_with("'auto'", keys);
    cr_assert_eq(ticks_awake(world, 1200), 0);
    cr_assert_geq(sim_ai_route(&world->ai, 0)->next, 1);
    assert_on_time(keys, "arrived");
}

/* It walks north to south and sees for 30, until `when` holds and it raises `noticed`. */
static const char *scout(const char *action, const char *when) {
    return formatted("'terrain': {'size': 200}, 'food': [{'at': [125, 140]}],"
                     "'brains': {'scout': {'initial': 'walk', 'states': {"
                     "  'walk': {'do': %s, 'transitions': [{'when': %s, 'to': 'told'}]},"
                     "  'told': {'enter': {'action': 'emit', 'event': 'noticed'}, 'do': 'idle'}}}},"
                     "'species': {'scout': {'brain': 'scout', 'speed': 2, 'senses':"
                     " {'sight': {'range': 30, 'cone': 360}, 'notices': ['player', 'food']}}},"
                     "'creatures': [{'species': 'scout', 'at': [100, 25], 'goal': [100, 195], "
                     "'home': [100, %d]}]",
                     action, when, strstr(action, "leave") ? 0 : 171);
}

static int looks_in(sim_world *world, int ticks) {
    int looks = 0;
    for (uint32_t slot = world->entities.clock->count - 1; ticks > 0; ticks--) {
        uint32_t before = world->ai.schedule[slot].look;
        run_ticks(world, 1);
        looks += world->ai.schedule[slot].look > before;
    }
    return looks;
}

Test(far, a_walker_looks_at_each_hop_only_if_its_brain_could_use_the_answer) {
    const char *go = "'go_to_goal'";
    sim_world *heedless = world_with("'auto'", scout(go, "{'is': 'knows', 'what': 'player'}"));
    sim_world *hungry = world_with("'auto'", scout(go, "{'is': 'knows', 'what': 'food'}"));
    int few = looks_in(heedless, 1400), many = looks_in(hungry, 1400); /* 93 m */
    cr_assert(few >= 3 && few <= 4, "%d looks", few);
    cr_assert_geq(many, 11);
    run_ticks(heedless, 1000);
    cr_assert_eq(total_of(heedless, "found"), 1); /* it still learns the land */
}

Test(far, what_a_brain_waits_for_is_noticed_within_a_hop) {
    static const char *const cases[][2] = {{"'go_to_goal'", "{'is': 'knows', 'what': 'food'}"},
                                           {"'go_to_goal'", "{'is': 'sees', 'what': 'food'}"},
                                           {"'go_to_goal'", "{'is': 'at_home', 'within': 43}"},
                                           {"{'action': 'leave_home', 'distance': 98}", "'done'"}};
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        const char *keys = scout(cases[i][0], cases[i][1]);
        double near = (double)run_until(world_with("'full'", keys), "noticed", 3000).tick;
        double far = (double)run_until(world_with("'auto'", keys), "noticed", 3000).tick;
        cr_expect(far > near - 10 && far < near + 130, "%s: %g, not %g", cases[i][1], far, near);
    }
}

Test(far, one_that_is_walled_in_is_refused_as_often_but_slides_only_once) {
    static const char keys[] =
        YARD "'props': [{'shape': 'box', 'at': [30, 29], 'size': [3, 3, 0.6]},"
             "          {'shape': 'box', 'at': [30, 31], 'size': [3, 3, 0.6]},"
             "          {'shape': 'box', 'at': [29, 30], 'size': [0.6, 3, 3]},"
             "          {'shape': 'box', 'at': [31, 30], 'size': [0.6, 3, 3]}],"
             "'brains': {'fret': {'do': {'repeat': {'sequence': ["
             "  {'succeeder': {'action': 'wander', 'distance': 25}},"
             "  {'action': 'idle', 'seconds': 1}]}}}}, 'species': {'captive': {'brain': 'fret'}},"
             "'creatures': [{'species': 'captive', 'at': [30, 30]}]";
    sim_world *full = world_with("'full'", keys), *far = world_with("'auto'", keys);
    run_ticks(full, 300);
    run_ticks(far, 300);
    cr_assert_geq(total_of(full, "unreachable"), 5);
    cr_assert_eq(total_of(far, "unreachable"), total_of(full, "unreachable"));
    cr_assert_eq(sim_ai_refusal(&full->ai, 0)->cut_off, 1); /* the yard is the largest part */
    cr_assert_eq(sim_ai_refusal(&far->ai, 0)->cut_off, 1);
}
