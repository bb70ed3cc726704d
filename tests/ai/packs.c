#include "../support/files.h"
#include "../support/worlds.h"
#include "base/vector.h"

#include <criterion/criterion.h>
#include <string.h>

#define WOLF(action)                                                                               \
    "'species': {'wolf': {'brain': 'wolf', 'run_speed': 6, 'senses': {'herd': {'range': 20},"      \
    "'sight': {'range': 40, 'cone': 360}}%s}}, 'brains': {'wolf': {'states': {"                    \
    "'look': {'transitions': [{'when': {'is': 'after', 'seconds': 0.6}, 'to': 'go'}]},"            \
    "'go': {'do': {'action': '" action "', 'what': 'player'}, 'transitions': ["                    \
    "{'when': 'done', 'to': 'there'}, {'when': 'failed', 'to': 'foiled'}]},"                       \
    "'there': {}, 'foiled': {}}}},"

Test(packs, a_bunch_spreads_evenly_round_its_prey) {
    const sim_vec3 prey = {20, 0, 12};
    for (int count = 2; count <= 5; count++) {
        const sim_level *level = level_of(
            formatted(WOLF("surround") "'terrain': {'size': 40}, 'players': [{'at': [20, 12]}],"
                                       "'creatures': [{'species': 'wolf', 'count': %d,"
                                       "'area': [16, 30, 24, 36]}]",
                      "", count));
        for (uint64_t seed = 1; seed <= 4; seed++) {
            sim_world *world = world_in(level, seed);
            run_ticks(world, 270);
            sim_xz sides[5];
            for (int i = 0; i < count; i++) {
                sim_entity wolf = entity_of(world, 2 + (sim_id)i);
                cr_assert_str_eq(wolf.state, "there");
                cr_assert_float_eq(sim_vec3_distance(wolf.position, prey), 6, 2);
                sides[i] = sim_xz_unit(sim_xz_between(prey, wolf.position), (sim_xz){0});
                /* Each may stop 18 degrees short of its side. */
                float least = 2 * (float)SIM_PI / (float)count - 0.64f;
                for (int other = 0; other < i; other++)
                    cr_assert_lt(sim_xz_dot(sides[i], sides[other]), sim_xz_from_yaw(least).z);
            }
        }
    }
}

static sim_entity escaped(const char *wolf, const char *rest) {
    sim_world *world =
        world_of(formatted(WOLF("escape") "'terrain': {'size': 70}, 'creatures': [{'species': "
                                          "'wolf', 'at': [35, 18]}], %s",
                           wolf, rest));
    run_ticks(world, 240);
    return entity_of(world, 2);
}

#define WATCHER "'players': [{'at': [35, 8]}]"
#define POCKET                                                                                     \
    "{'at': [29, 28], 'size': [0.5, 3, 14]}, {'at': [41, 28], 'size': [0.5, 3, 14]},"              \
    "{'at': [35, 35], 'size': [12.5, 3, 0.5]}"

Test(packs, one_who_is_seen_keeps_out_of_a_pocket_that_nobody_has_tagged) {
    sim_world *world =
        world_of(formatted(WOLF("escape") "'terrain': {'size': 70}, 'props': [" POCKET "]," WATCHER
                                          ", 'creatures': [{'species': 'wolf', 'at': [35, 18]}],"
                                          "'triggers': [{'who': 'wolf', 'area': [29, 23, 41, 35]}]",
                           ""));
    run_ticks(world, 240);
    cr_assert_eq(total_of(world, "triggered"), 0);
    cr_assert_str_eq(entity_of(world, 2).state, "there");
}

Test(packs, one_who_is_cornered_fails_to_escape) {
    sim_entity wolf = escaped("", WATCHER ", 'props': [{'at': [33, 14], 'size': [0.5, 3, 12]},"
                                          "{'at': [37, 14], 'size': [0.5, 3, 12]},"
                                          "{'at': [35, 19.5], 'size': [4, 3, 0.5]}]");
    cr_assert_str_eq(wolf.state, "foiled");
}

Test(packs, a_flyer_escapes_without_waymarkers_and_a_leash_holds) {
    cr_assert_str_eq(escaped(", 'flies': true", WATCHER).state, "there");
    sim_entity held = escaped(", 'leash': 9", WATCHER);
    cr_assert(!strcmp(held.state, "foiled") && held.position.z > 20);
}

#define HIDING_PLACES                                                                              \
    "'props': [{'at': [45, 24], 'size': [6, 3, 0.5]}], 'navigation': {'waymarkers': ["             \
    "{'at': [33, 20], 'tags': ['hiding_place']}, {'at': [46, 25.5], 'tags': ['hiding_place']}]},"

Test(packs, a_hiding_place_in_plain_view_is_passed_over) {
    sim_entity wolf = escaped("", HIDING_PLACES "'players': [{'at': [35, 8], 'yaw': 180}]");
    cr_assert_lt(sim_vec3_distance(wolf.position, (sim_vec3){46, 0, 25.5f}), 1);
}

Test(packs, one_who_is_seen_on_its_way_to_hide_runs_instead) {
    sim_entity wolf = escaped("", HIDING_PLACES "'players': [{'at': [35, 8], 'yaw': 180,"
                                                "'script': [{'tick': 30, 'yaw': 0}]}]");
    cr_assert_str_eq(wolf.state, "there");
}
