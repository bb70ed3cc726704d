#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

#define YARD "'terrain': {'size': 40},"
#define EARS(keys) "'species': {'sentry': {'senses': {'hearing': {'threshold': 1" keys "}}}},"
#define SENTRY "'creatures': [{'species': 'sentry', 'at': [20, 30]}],"
#define WALL "'props': [{'shape': 'box', 'at': [25, 30], 'size': [1, 4, 6], 'material': 'glass'}],"
#define SHOOTER "'players': [{'at': [20, 5], 'yaw': 90, 'script': [{'fire': true}]}]"

static const sim_memory *memory_of(sim_world *world, sim_id owner, sim_id id) {
    sim_recall recall = sim_ai_recall(&world->ai, sim_entities_find(&world->entities, owner));
    return sim_recall_find(&recall, id);
}

static void sound_at(sim_world *world, sim_id id, sim_vec3 at, float loudness) {
    give(world, COMMAND(.kind = SIM_COMMAND_SOUND, .id = id, .position = at, .amount = loudness));
}

enum { CROWD = 200 };

/* Every pair, with no tree. Each of the crowd makes one sound, where it stands. */
static bool slowly_hears(const sim_vec3 *at, const float *loudness, uint32_t ear, uint32_t source,
                         float masking) {
    double total = 2, own = 0; /* the ambient */
    for (uint32_t i = 0; i < CROWD; i++) {
        float received = i == ear ? 0 : loudness[i] / sim_vec3_distance2(at[i], at[ear]);
        if (received >= 1) total += received;
        if (i == source) own = received;
    }
    return own >= 1 && (float)(own / total) >= masking;
}

Test(hearing, in_a_crowd_agrees_with_testing_every_pair) {
    for (int round = 0; round < 2 + test_cases() / 200; round++) {
        float masking = round % 2 ? 0.25f : 0, loudness[CROWD];
        sim_world *world = world_in(
            level_of(formatted("'terrain': {'size': 100}, 'sound': {'ambient': 2, 'capacity': 200},"
                               "'species': {'ear': {'speed': 0, 'memory': {'size': 16}, 'senses': "
                               "{'hearing': {'threshold': 1, 'masking': %g}, 'notices': ['ear']}}},"
                               "'creatures': [{'species': 'ear', 'count': 200}]",
                               (double)masking)),
            (uint64_t)round);
        sim_random random = {(uint64_t)round};
        const sim_vec3 *at = world->entities.position;
        for (uint32_t i = 0; i < CROWD; i++) {
            loudness[i] = sim_random_range(&random, 1, i % 50 ? 100 : 10000);
            sound_at(world, i + 1, at[i], loudness[i]);
        }
        run_ticks(world, 1);
        uint32_t heard = 0, wrong = 0;
        for (uint32_t pair = 0; pair < CROWD * CROWD; pair++) {
            bool hears = memory_of(world, pair / CROWD + 1, pair % CROWD + 1) != NULL;
            heard += hears;
            wrong += hears != slowly_hears(at, loudness, pair / CROWD, pair % CROWD, masking);
        }
        cr_assert(heard > 50 && wrong == 0, "%u heard, %u wrong", heard, wrong);
        release_worlds();
    }
}

Test(hearing, at_a_slow_rate_misses_no_shot_even_of_one_who_has_left) {
    const sim_level *level =
        level_of(YARD EARS(", 'rate': 2") SENTRY "'players': [{'at': [20, 5], 'yaw': 90}]");
    for (int wait = 0; wait < 30; wait++) {
        sim_world *world = world_in(level, 1);
        run_ticks(world, wait);
        give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
        run_ticks(world, 1);
        if (wait % 2) give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 1));
        run_ticks(world, 40);
        cr_assert_eq(total_of(world, "heard"), 1);
        int heard = (int)memory_of(world, 2, 1)->heard_at - 1;
        cr_assert(heard % 15 == 2 && heard >= wait && heard < wait + 15);
    }
}

Test(hearing, of_a_player_who_is_not_heard_masks_nothing) {
    /* Against the ambient of 10, the other sound's 3 is only just heard, and her 2 is not. */
    const sim_level *level = level_of(YARD EARS(", 'masking': 0.22") SENTRY
                                      "'sound': {'ambient': 10}, 'players': [{'at': [20, 5]}]");
    const float hers[] = {0, 90, 200, 2000};
    sim_memory alone = {0};
    for (size_t i = 0; i < SIM_COUNT(hers); i++) {
        sim_world *world = world_in(level, 1);
        sound_at(world, 1, (sim_vec3){20, 0, 20}, hers[i]);
        sound_at(world, 0, (sim_vec3){10, 0, 30}, 300);
        run_ticks(world, 1);
        const sim_memory *other = memory_of(world, 2, 0);
        bool loud = hers[i] == 2000;
        cr_assert((memory_of(world, 2, 1) != NULL) == loud && !other == loud);
        if (i == 0) alone = *other;
        if (!loud) cr_assert_arr_eq(other, &alone, sizeof alone);
    }
}

Test(hearing, errs_with_distance_but_keeps_to_the_sources_side_of_a_wall) {
    const sim_level *level =
        level_of(YARD "'species': {'ear': {'senses': {'hearing': {'threshold': 1}}}},"
                      "'props': [{'shape': 'box', 'at': [20, 20], 'size': [0.2, 3, 40]}],"
                      "'creatures': [{'species': 'ear', 'at': [19, 2]}]");
    for (int far = 0; far < 2; far++) {
        float distance = far ? 30 : 3, worst = 0;
        for (uint64_t seed = 0; seed < 30; seed++) {
            sim_world *world = world_in(level, seed);
            sim_vec3 at = {19, 0, 2 + distance};
            sound_at(world, 0, at, 1000);
            run_ticks(world, 1);
            const sim_memory *memory = memory_of(world, 1, 0);
            cr_assert_float_eq(memory->doubt, distance / 10, 1e-4);
            cr_assert_lt(memory->at.x, 19.51f);
            worst = sim_max(worst, sim_vec3_distance(memory->at, at));
        }
        cr_assert(worst > distance / 15 && worst <= distance / 10 + 1e-4f);
    }
}

Test(hearing, leaves_a_sighting_as_it_is) {
    sim_world *world = world_of(YARD EARS("") SENTRY "'players': [{'at': [20, 38]}]");
    run_until(world, "saw", 30);
    give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    run_until(world, "heard", 1);
    const sim_memory *memory = memory_of(world, 2, 1);
    cr_assert(memory->source == SIM_SENSE_SIGHT && memory->at.x == 20 && memory->at.z == 38);
}

static sim_testimony testimony_in(const char *keys, const char *reason) {
    sim_world *world = world_of(keys), *unwatched = world_of(keys);
    static sim_witness witness;
    witness = (sim_witness){.id = 2};
    world->ai.witness = &witness;
    run_ticks(world, 5);
    run_ticks(unwatched, 5);
    cr_assert_eq(sim_world_hash(world), sim_world_hash(unwatched));
    const sim_sensing *sensing = &witness.senses[SIM_SENSE_HEARING];
    cr_assert(sensing->tick == 0 && sensing->count == 1);
    cr_assert_str_eq(sensing->testimonies[0].reason, reason);
    cr_assert_eq(sensing->testimonies[0].sensed, total_of(world, "heard") == 1);
    return sensing->testimonies[0];
}

Test(hearing, tells_a_witness_what_came_of_a_shot) {
#define FALLS "'things': [{'species': 'waterfall', 'at': [30, 30]}],"
    sim_testimony said = testimony_in(YARD EARS(", 'masking': 0.2") SENTRY FALLS SHOOTER, "masked");
    cr_assert(!strcmp(said.masker, "waterfall") && said.masker_id == 3);
    cr_assert_float_eq(said.readings.values[3], 16.0 / 216, 1e-6);
    testimony_in(YARD EARS(", 'masking': 0.2") SENTRY FALLS WALL SHOOTER, "heard");
    testimony_in(YARD EARS("") SENTRY FALLS SHOOTER, "heard");
    testimony_in(YARD EARS("") SENTRY "'weapons': {'gun': {'loudness': 600}}," SHOOTER,
                 "too_quiet");
    said = testimony_in(YARD EARS("") SENTRY WALL
                        "'players': [{'at': [30, 30], 'script': [{'fire': true}]}]",
                        "blocked");
    cr_assert(said.blocked && said.blocker == 0);
}

Test(hearing, refuses_a_hosts_sound_beyond_the_capacity_until_there_is_room) {
    sim_world *world = world_of(YARD "'sound': {'capacity': 1}");
    sound_at(world, 0, (sim_vec3){5, 0, 5}, 1);
    cr_assert_eq(sim_world_command(world, COMMAND(.kind = SIM_COMMAND_SOUND, .amount = 1), NULL),
                 SIM_ERR_FULL);
    run_ticks(world, 1);
    sound_at(world, 0, (sim_vec3){5, 0, 5}, 1);
}

Test(gaits, each_have_their_speed_and_loudness) {
    const float speeds[] = {4, 1.5f, 6, 0}, loudness[] = {100, 4, 400, 1};
    for (int i = 0; i < 4; i++) {
        sim_world *world =
            world_of(formatted(YARD "'players': [{'at': [20, 5], 'script': [{'move': [0, %d]},"
                                    "{'tick': 1, 'gait': '%s'}]}]",
                               i < SIM_GAIT_COUNT, sim_gait_names[i % SIM_GAIT_COUNT]));
        run_ticks(world, 12);
        cr_assert_float_eq(entity_of(world, 1).velocity.z, speeds[i], 1e-3);
        cr_assert_float_eq(sim_sounds_of(&world->sounds, 0)->loudness, loudness[i], 0.1);
        cr_assert_eq(
            sim_world_command(
                world, COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1, .gait = (sim_gait)3), NULL),
            SIM_ERR_INVALID);
    }
}

Test(gaits, of_a_body_that_is_not_driven_follow_its_pace) {
    const float speeds[] = {1.5f, 4, 6}, loudness[] = {4, 100, 400};
    for (int i = 0; i < 3; i++) {
        sim_world *world = world_of(YARD "'players': [{'at': [20, 5], 'driver': 'host'}]");
        for (int tick = 0; tick < 12; tick++) {
            give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1,
                                .position = {20, 0, 5 + speeds[i] * (float)tick / 30}));
            run_ticks(world, 1);
        }
        cr_assert_float_eq(sim_sounds_of(&world->sounds, 0)->loudness, loudness[i], 0.1);
    }
}
