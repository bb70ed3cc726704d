#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

/* One walker that does an action once, says "done" or "failed", and stays. */
static sim_world *doing(const char *action, const char *species, const char *creature,
                        const char *more) {
    return world_of(
        formatted("'terrain': {'size': 40}, 'species': {'walker': {'brain': 'once'%s}},"
                  "'brains': {'once': {'initial': 'act', 'states': {"
                  "'act': {'do': %s, 'transitions': [{'when': 'done', 'to': 'done'}, {'when': "
                  "'failed', 'to': 'failed'}]},"
                  "'done': {'enter': {'action': 'emit', 'event': 'done'}, 'do': 'idle'},"
                  "'failed': {'enter': {'action': 'emit', 'event': 'failed'}, 'do': 'idle'}}}},"
                  "'creatures': [{'species': 'walker', %s}]%s",
                  species, action, creature, more));
}

static double apart(sim_vec3 at, double x, double z) {
    return hypot(at.x - x, at.z - z);
}

static void follow_zigzag(bool named) {
    enum { POINTS = 9 };
    double x[POINTS], z[POINTS];
    const char *markers = "", *places[POINTS], *via = "";
    for (int i = 0; i < POINTS; i++) {
        x[i] = 5 + 1.37 * i;
        z[i] = i % 2 ? 5 : 8.3;
        places[i] = named ? formatted("'m%d'", i) : formatted("[%f, %f]", x[i], z[i]);
        markers =
            formatted("%s{'name': 'm%d', 'at': [%f, %f], 'radius': 0.1},", markers, i, x[i], z[i]);
        if (i < POINTS - 1) via = formatted("%s%s,", via, places[i]);
    }
    sim_world *world =
        doing("{'action': 'go_to_goal', 'within': 0.1}", ", 'speed': 15, 'think_rate': 2",
              formatted("'at': [2, 5], 'via': [%s], 'goal': %s", via, places[POINTS - 1]),
              named ? formatted(", 'navigation': {'waymarkers': [%s]}", markers) : "");
    for (int next = 0; next < POINTS;) {
        double before = apart(entity_of(world, 1).position, x[next], z[next]);
        run_ticks(world, 1);
        double after = apart(entity_of(world, 1).position, x[next], z[next]);
        cr_assert_lt(after, before - 0.09, "it pauses or turns back before point %d", next);
        next += after <= 0.1;
    }
    run_ticks(world, 60);
    cr_assert_leq(apart(entity_of(world, 1).position, x[POINTS - 1], z[POINTS - 1]), 0.1);
    cr_assert_eq(total_of(world, "done"), 1);
    cr_assert_eq(total_of(world, "reached"), named ? POINTS : 0);
}

Test(visits, a_zigzag_is_passed_in_order_without_a_pause_though_a_stride_outreaches_its_points) {
    follow_zigzag(false);
    follow_zigzag(true);
}

Test(visits, a_patrol_goes_round_for_ever) {
    sim_world *world = doing("'patrol'", "", "'at': [5, 5], 'via': ['a', 'b', 'c']",
                             ", 'navigation': {'waymarkers': [{'name': 'a', 'at': [5, 5]}, "
                             "{'name': 'b', 'at': [12, 5]}, {'name': 'c', 'at': [9, 12]}]}");
    for (int i = 0; i < 8; i++)
        cr_assert_str_eq(run_until(world, "reached", 100).waymarker, formatted("%c", 'a' + i % 3));
    run_until(doing("'patrol'", "", "'at': [5, 5]", ""), "failed", 5);
}

Test(visits, a_carrier_faces_the_nest_and_then_puts_its_load_down) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'food': [{'at': [7, 20]}],"
                 "'navigation': {'waymarkers': [{'name': 'nest', 'at': [20, 30]}, {'name': "
                 "'larder', 'at': [20, 20], 'radius': 0.3, 'face': 'nest', 'put_down': true}]},"
                 "'species': {'walker': {'brain': 'porter', 'turn_rate': 180, 'senses': {'sight': "
                 "{'range': 9, 'cone': 360}, 'notices': ['food']}}},"
                 "'brains': {'porter': {'initial': 'fetch', 'states': {'fetch': {'do': 'pick_up', "
                 "'transitions': [{'when': 'done', 'to': 'carry'}]}, 'carry': {'do': 'go_home'}}}},"
                 "'creatures': [{'species': 'walker', 'at': [5, 20], 'home': 'larder'}], 'expect': "
                 "[{'event': 'reached', 'target': 'larder'}]");
    uint64_t reached = run_until(world, "reached", 400).tick;
    sim_event dropped = run_until(world, "dropped", 30);
    cr_assert_geq(dropped.tick - reached, 13, "a quarter turn takes half a second");
    sim_vec3 load = entity_of(world, dropped.target).position;
    cr_assert(apart(dropped.position, 20, 20) <= 0.3 && load.z > 20.5 &&
              fabsf(load.x - 20) < 0.35f);
    run_ticks(world, 90);
    cr_assert_eq(total_of(world, "reached"), 1);
}

Test(visits, one_who_turns_at_a_waymarker_obeys_it_and_walks_on) {
    sim_world *world = doing("'go_to_goal'", "", "'at': [10, 5], 'goal': [30, 5]",
                             ", 'props': [{'shape': 'box', 'at': [20, 0], 'size': [0.4, 3, 40]}], "
                             "'navigation': {'generate': false, 'waymarkers': ["
                             "{'name': 'bend', 'at': [20, 25], 'face': [0, 25]}]}");
    cr_assert_str_eq(run_until(world, "reached", 300).waymarker, "bend");
    float westmost = 9;
    for (int tick = 0; tick < 10; tick++) {
        run_ticks(world, 1);
        westmost = fminf(westmost, entity_of(world, 1).yaw);
    }
    cr_assert_lt(westmost, -0.8f, "it turns west");
    run_until(world, "done", 300);
    cr_assert_eq(total_of(world, "reached"), 1);
}

static sim_world *at_a_fence(const char *species, const char *walk) {
    return doing("'go_to_goal'", species, formatted("'at': [12, 5], %s", walk),
                 ", 'props': [{'shape': 'box', 'at': [20, 20], 'size': [0.4, 0.8, 41]}], "
                 "'navigation': {'waymarkers': ["
                 "{'name': 'near', 'at': [18.5, 9], 'jump_to': 'far'}, {'name': 'far', 'at': "
                 "[21.5, 9], 'jump_to': 'near'}]}");
}

Test(visits, one_sent_to_a_take_off_jumps_if_it_can) {
    const char *jumper = ", 'jump_height': 1.5, 'speed': 5";
    sim_world *world = at_a_fence(jumper, "'goal': 'near'");
    cr_assert_lt(apart(run_until(world, "done", 200).position, 21.5, 9), 0.06);
    run_ticks(world, 60);
    cr_assert(total_of(world, "jumped") == 1 && total_of(world, "reached") == 1);
    cr_assert_lt(
        apart(run_until(at_a_fence(jumper, "'via': ['near'], 'goal': [30, 30]"), "done", 400)
                  .position,
              30, 30),
        1.01);
    cr_assert_lt(run_until(at_a_fence("", "'goal': 'near'"), "done", 200).position.x, 20);
}

static sim_world *seeking(double wall_length, const char *tags) {
    return doing("{'action': 'go_to_waymarker', 'tag': 'dead_end'}", "", "'at': [19, 5]",
                 formatted(", 'props': [{'shape': 'box', 'at': [20, 0], 'size': [0.4, 3, %f]}], "
                           "'navigation': {'waymarkers': ["
                           "{'name': 'behind', 'at': [21, 5], 'tags': ['dead_end']}, {'name': "
                           "'afar', 'at': [5, 5], 'tags': [%s]}]}",
                           2 * wall_length, tags));
}

Test(visits, the_nearest_waymarker_is_never_one_across_a_wall) {
    cr_assert_str_eq(run_until(seeking(41, "'dead_end'"), "reached", 300).waymarker, "afar");
    cr_assert_str_eq(run_until(seeking(30, "'dead_end'"), "reached", 300).waymarker, "afar");
    cr_assert_str_eq(run_until(seeking(7, "'dead_end'"), "reached", 300).waymarker, "behind");
    run_until(seeking(41, ""), "failed", 5);
}

Test(visits, the_example_of_the_manual_reaches_its_larder) {
    const char *start = strstr(read_file(SOURCE_DIR "/docs/waymarkers.md", NULL), "\"terrain\"");
    sim_world *world = world_of(formatted("%.*s", (int)(strstr(start, "}\n```") - start), start));
    cr_assert_str_eq(run_until(world, "reached", 400).waymarker, "gate");
    cr_assert_str_eq(run_until(world, "reached", 400).waymarker, "larder");
    run_until(world, "arrived", 30);
}
