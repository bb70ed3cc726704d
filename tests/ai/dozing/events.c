/* What each level of detail senses, and what reaches one that is far. */
#include "../thinking.h"
#include "ai/agenda/agenda.h"

TestSuite(far_events, .fini = release_worlds);

/* A watcher, with the id 1 if there is no food, stands at 30, 30 with a wall to its south, which it
 * faces. It raises `noticed` once `when` holds. */
static sim_world *watcher(const char *when, const char *others, const char *keys) {
    return world_of(formatted(
        "'terrain': {'size': 64}, 'props': [{'shape': 'box', 'at': [30, 34], 'size': [4, 4, 1],"
        " 'material': 'soundproof'}],"
        "'brains': {'watch': {'initial': 'wait', 'states': {"
        "  'wait': {'do': 'idle', 'transitions': [{'when': %s, 'to': 'told'}]},"
        "  'told': {'enter': {'action': 'emit', 'event': 'noticed'}, 'do': 'idle'}}},"
        " 'cry': {'do': {'sequence': [{'action': 'idle', 'seconds': 2}, 'scream', 'idle']}}},"
        "'species': {'watcher': {'brain': 'watch', 'turn_rate': 0, 'memory': {'span': 3}, 'senses':"
        " {'sight': {'range': 12, 'cone': 90}, 'hearing': {'threshold': 1}, 'herd': {'range': 5},"
        "  'notices': ['player', 'food']}},"
        " 'crier': {'extends': 'watcher', 'brain': 'cry', 'tags': ['kin']},"
        " 'friend': {'extends': 'watcher', 'senses': {'herd': {'allies': 'kin'}}}},"
        "'creatures': [{'species': '%s', 'at': [30, 30]} %s], %s",
        when, *others ? "friend" : "watcher", others, keys));
}

#define KNOWS(what) "{'is': 'knows', 'what': '" what "'}"
#define FAR "'detail': 'auto'"
/* She is 14 m off and faces away, and the levels end at the distance given. */
#define LEVELS(far)                                                                                \
    "'players': [{'at': [30, 16], 'yaw': 180}], 'detail': {'near': 0, 'view': 0, 'delay': 0, "     \
    "'far': " #far "}"

static void put(sim_world *world, const char *species, float x, float z) {
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = species, .position = {x, 0, z}));
}

static bool finds_fruit(const char *keys, sim_detail level, float z) {
    sim_world *world = watcher(KNOWS("food"), "", keys);
    run_ticks(world, 30);
    for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
        if (sim_species_of(&world->entities, slot)->role == SIM_ROLE_CREATURE)
            cr_assert_eq(world->entities.detail[slot], level);
    put(world, "fruit", 30, z);
    run_ticks(world, 20);
    return total_of(world, "noticed") > 0;
}

Test(far_events, sight_gives_up_rays_and_then_its_cone_but_never_its_range) {
    static const struct {
        const char *keys;
        bool behind_the_wall, behind_its_back;
    } levels[] = {[SIM_DETAIL_FULL] = {"'detail': 'full'", false, false},
                  [SIM_DETAIL_CONE] = {LEVELS(60), true, false},
                  [SIM_DETAIL_RANGE] = {LEVELS(24), true, true},
                  [SIM_DETAIL_FAR] = {FAR, true, true}};
    for (sim_detail level = 0; level <= SIM_DETAIL_FAR; level++) {
        cr_expect(finds_fruit(levels[level].keys, level, 32.9f), "level %d", level);
        cr_expect_eq(finds_fruit(levels[level].keys, level, 38), levels[level].behind_the_wall);
        cr_expect_eq(finds_fruit(levels[level].keys, level, 24), levels[level].behind_its_back);
        cr_expect_not(finds_fruit(levels[level].keys, level, 44), "level %d", level);
    }
}

Test(far_events, no_level_senses_a_player_through_a_wall_or_sees_her_behind_its_back) {
    static const char *const places[] = {"[30, 40], 'script': [{'tick': 30, 'fire': true}]",
                                         "[30, 20], 'yaw': 180", "[37, 38]"};
    for (size_t i = 0; i < SIM_COUNT(places); i++) {
        sim_world *world = watcher(
            KNOWS("player"), "",
            formatted("'players': [{'at': %s}], 'detail': {'near': 0, 'view': 0, 'delay': 0}",
                      places[i]));
        run_ticks(world, 60);
        sim_entities *entities = &world->entities;
        for (uint32_t slot = 0; slot < entities->clock->count; slot++)
            cr_assert_eq(entities->detail[slot] == SIM_DETAIL_FULL,
                         sim_species_of(entities, slot)->role == SIM_ROLE_PLAYER);
        cr_expect_eq(total_of(world, "noticed"), i == 2, "at %s", places[i]);
    }
}

Test(far_events, a_sound_wakes_it_only_within_earshot_and_is_forgotten_on_time) {
    uint64_t ticks[2];
    for (int far = 0; far < 2; far++) {
        sim_world *world =
            watcher("[{'is': 'age', 'seconds': 3}, {'is': 'knows', 'what': 'player', 'not': true}]",
                    "", far ? FAR : "'detail': 'full'");
        run_ticks(world, 40);
        give(world, COMMAND(.kind = SIM_COMMAND_SOUND, .position = {30, 0, 10}, .amount = 390));
        run_ticks(world, 10);
        cr_assert_eq(total_of(world, "heard"), 0);
        give(world, COMMAND(.kind = SIM_COMMAND_SOUND, .position = {30, 0, 10}, .amount = 410));
        ticks[far] = run_until(world, "noticed", 200).tick;
    }
    cr_assert_geq(ticks[0], 140);
    cr_assert_eq(ticks[1], ticks[0]);
}

Test(far_events, a_scream_wakes_an_ally) {
    sim_world *world = watcher("'hears_scream'", ", {'species': 'crier', 'at': [10, 10]}", FAR);
    uint64_t screamed = run_until(world, "screamed", 90).tick;
    cr_assert_leq(run_until(world, "noticed", 30).tick, screamed + 8);
}

Test(far_events, a_fire_lit_under_it_burns_it_as_at_full_detail) {
    const char *stories[2];
    for (int far = 0; far < 2; far++) {
        sim_world *world = watcher("'burning'", "", far ? FAR : "'detail': 'full'");
        run_ticks(world, 40);
        put(world, "fire", 30.5f, 30);
        stories[far] = story_of(world, 300);
    }
    cr_assert(strstr(stories[0], "noticed") && strstr(stories[0], "died"), "%s", stories[0]);
    cr_assert_str_eq(stories[1], stories[0]);
}

Test(far_events, verify_catches_one_that_has_moved_without_a_stir) {
    sim_world *world = watcher(KNOWS("food"), "", FAR);
    put(world, "fruit", 30, 20);
    run_ticks(world, 40);
    world->entities.position[1].x += 1;
    cr_assert_eq(sim_agenda_audit(&world->ai), 1);
}

Test(far_events, a_far_colony_goes_on_alike_from_a_fork_at_any_tick) {
    sim_world *world = world_of(
        FAR ", 'terrain': {'size': 100}, 'species': {'fruit': {'regrows_after': 5}},"
            "'food': [{'count': 150, 'area': [5, 5, 95, 95]}],"
            "'creatures': [{'species': 'alpha_female', 'at': [50, 50]},"
            " {'species': 'alpha_male', 'at': [50, 47], 'home': [50, 50]},"
            " {'species': 'spawn', 'count': 140, 'area': [5, 5, 95, 95], 'hunger': [0.3, 1]}]");
    for (int round = 0; round < 30; round++) {
        sim_world *fork;
        cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
        for (int tick = 0; tick < 37; tick++) {
            cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
            cr_assert_eq(sim_world_step(fork, NULL), SIM_OK);
            cr_assert_eq(sim_agenda_audit(&world->ai), SIM_NONE);
        }
        cr_assert_eq(sim_world_hash(fork), sim_world_hash(world), "round %d", round);
        sim_world_destroy(fork);
    }
    cr_assert(total_of(world, "ate") && total_of(world, "regrew") && total_of(world, "born"));
}

Test(far_events, the_finders_leave_out_only_those_whom_nobody_could_want) {
    sim_world *world = world_of(
        "'terrain': {'size': 300}, 'detail': {'view': 0, 'far': 0, 'delay': 0},"
        "'species': {'scout': {'extends': 'player', 'weapon': null, 'senses': {'sight': {'range':"
        " 20, 'cone': 360}, 'notices': [['spawn', 'food']]}}},"
        "'players': [{'species': 'scout', 'driver': 'host', 'at': [20, 20]}], 'food': [{'count': "
        "20}],"
        "'creatures': [{'species': 'spawn', 'count': 150}]");
    const sim_entities *entities = &world->entities;
    const sim_agenda *agenda = world->ai.agenda;
    for (int round = 0; round < 6; round++) {
        give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1,
                            .position = {20 + 50 * (float)round, 0, 20}));
        run_ticks(world, 20);
        cr_assert_eq(sim_world_verify(world, NULL), SIM_OK);
        sim_species_set herders = world->ai.herds.herders;
        sim_point_walk walk = sim_ai_dozers_near(&world->ai, (sim_vec3){150, 0, 150}, 200, herders);
        uint32_t found = 0, far = 0, near = 0;
        for (uint32_t slot; (slot = sim_point_walk_next(&walk)) != SIM_NONE; found++)
            cr_assert_eq(entities->detail[slot], SIM_DETAIL_FAR);
        const sim_finder *sights = &agenda->finders[SIM_SIGHT_OF_CREATURES];
        for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
            if (!sim_species_in(herders, entities->species[slot])) continue;
            bool is_far = entities->detail[slot] == SIM_DETAIL_FAR;
            ++*(is_far ? &far : &near);
            cr_assert_eq(sights->index.addresses[slot].place == 0, is_far);
        }
        cr_assert(far > 0 && near > 0);
        cr_assert_eq(found, far);
        cr_assert_not(agenda->finders[SIM_FIND_DOZERS].kept);
    }
}
