#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

/* Pickets stand still, see 10 m and sense allies within 15 m. `herd` and `picket` add keys. */
static const char *pickets(const char *herd, const char *picket, const char *rest) {
    return formatted("'terrain': {'size': 80}, 'species': {'picket': {'extends': 'sentry',"
                     "'senses': {'sight': {'range': 10}, 'notices': ['player'],"
                     "'herd': {'range': 15%s}}%s}}, %s",
                     herd, picket, rest);
}

#define PICKET(z) "{'species': 'picket', 'at': [30, " #z "], 'yaw': 180}"
/* The player has id 1, and only id 2 can see her. */
#define CHAIN                                                                                      \
    "'players': [{'at': [30, 4]}],"                                                                \
    "'creatures': [" PICKET(12) "," PICKET(24) "," PICKET(36) "," PICKET(48) "]"

static uint32_t slot_of(const sim_world *world, sim_id id) {
    return sim_entities_find(&world->entities, id);
}

static sim_memory *memory_of(const sim_world *world, sim_id id, sim_id about) {
    sim_recall recall = sim_ai_recall(&world->ai, slot_of(world, id));
    return sim_recall_find(&recall, about);
}

static float anger_of(const sim_world *world, sim_id id) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = slot_of(world, id);
    return sim_temper_anger(&world->ai.tempers[slot], entities->catalog,
                            sim_species_of(entities, slot), entities->clock->tick);
}

/* The next ally after one of a rank, by distance, on its own side of the wall along x = 40. */
static uint64_t next_ally(const sim_entities *entities, uint32_t slot, uint64_t after) {
    uint64_t best = UINT64_MAX;
    sim_vec3 at = entities->position[slot];
    for (uint32_t other = 0; other < entities->clock->count; other++) {
        float distance2 = sim_vec3_distance2(at, entities->position[other]);
        uint64_t rank = sim_float_key(distance2, other);
        if (other != slot && entities->species[other] == entities->species[slot] &&
            distance2 <= 15 * 15 && (at.x < 40) == (entities->position[other].x < 40) &&
            rank > after && rank < best)
            best = rank;
    }
    return best;
}

Test(herd, senses_the_nearest_allies_on_its_side_of_a_wall_and_says_so_to_a_witness) {
    const sim_level *level = level_of(pickets(
        ", 'neighbours': 3", "",
        "'props': [{'at': [40, 40], 'size': [0.2, 3, 80], 'material': 'soundproof'}],"
        "'creatures': [{'species': 'picket', 'count': 140}, {'species': 'sentry', 'count': 30}]"));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sim_world *world = world_in(level, seed);
        sim_witness witness = {.id = 7};
        world->ai.witness = &witness;
        run_ticks(world, 15);
        for (uint32_t slot = 0; slot < 140; slot++) {
            uint32_t count = 0;
            for (uint64_t rank = 0;
                 count < 3 && (rank = next_ally(&world->entities, slot, rank)) != UINT64_MAX;)
                cr_assert_eq(sim_ai_neighbours(&world->ai, slot)[count++].id, (uint32_t)rank + 1);
            cr_assert_eq(sim_ai_herd(&world->ai, slot)->neighbour_count, count);
        }
        const sim_sensing *sensing = &witness.senses[SIM_SENSE_HERD];
        uint32_t sensed = 0;
        for (uint32_t i = 0; i < sensing->count; i++) {
            const sim_testimony *said = &sensing->testimonies[i];
            bool listed = false, across = (said->at.x < 40) != (witness.at.x < 40);
            for (int n = 0; n < 3; n++)
                listed |= sim_ai_neighbours(&world->ai, 6)[n].id == said->target;
            sensed += said->sensed;
            cr_assert_eq(said->sensed, listed);
            cr_assert_str_eq(said->reason, listed ? "neighbour"
                                           : sim_vec3_distance(said->at, witness.at) > 15
                                               ? "out_of_range"
                                           : across ? "blocked"
                                                    : "crowded_out");
        }
        cr_assert(sensing->used && sensed == sim_ai_herd(&world->ai, 6)->neighbour_count);
    }
}

static uint64_t copycats(const char *condition) {
    sim_world *world = world_of(
        formatted("'terrain': {'size': 20}, 'species': {'a': {'brain': 'a'}, 'b': {'brain': 'b',"
                  "'senses': {'herd': {'range': 15, 'allies': 'a'}}}},"
                  "'brains': {'a': {'states': {'panic': {'states': {'shake': {}, 'shaken': {}}}}},"
                  "'b': {'states': {'wait': {'transitions': [{'when': {%s}, 'to': 'copy'}]},"
                  "'copy': {'enter': {'action': 'emit', 'event': 'copied'}}}}},"
                  "'creatures': [{'species': 'b', 'at': [5, 5]}, {'species': 'a', 'at': [5, 8]},"
                  "{'species': 'a', 'at': [5, 15]}]",
                  condition));
    run_ticks(world, 25);
    return total_of(world, "copied");
}

Test(herd, knows_what_neighbours_are_doing_by_any_name_on_their_path) {
    cr_assert_eq(copycats("'is': 'neighbours', 'doing': 'panic', 'count': 2"), 1);
    cr_assert_eq(copycats("'is': 'neighbours', 'doing': 'shake', 'count': 2"), 1);
    cr_assert_eq(copycats("'is': 'neighbours', 'doing': 'shake', 'count': 3"), 0);
    cr_assert_eq(copycats("'is': 'neighbours', 'doing': 'shake', 'count': 2, 'within': 5"), 0);
    cr_assert_eq(copycats("'is': 'neighbours', 'doing': 'shaken'"), 0);
    cr_assert_eq(copycats("'is': 'allies', 'count': 2"), 1);
    cr_assert_eq(copycats("'is': 'allies', 'count': 3"), 0);
}

Test(herd, a_name_that_no_brain_has_is_refused) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = "{\"format\": 1, \"brains\": {\"b\": {\"states\": {\"graze\": {\"transitions\": [{"
               "\"when\": {\"is\": \"neighbours\", \"doing\": \"grase\"}, \"to\": \"graze\"}]}}}}}";
    sim_level *level = NULL;
    sim_error err;
    cr_assert_neq(sim_level_create(&def, &level, &err), SIM_OK);
    cr_assert(strstr(err.message, "grase") && strstr(err.message, "graze"), "%s", err.message);
}

Test(news, keeps_its_age_and_gains_delay_and_doubt_at_each_hop) {
    sim_world *world = world_of(pickets(", 'news': {'delay': 1, 'doubt': 2}", "", CHAIN));
    sim_event last = run_until(world, "saw", 10);
    uint32_t seen_at = (uint32_t)last.tick + 1;
    for (sim_id id = 3; id <= 5; id++) {
        sim_event alerted = run_until(world, "alerted", 70);
        cr_assert(alerted.id == id && alerted.target == id - 1 && alerted.tick >= last.tick + 30);
        const sim_memory *memory = memory_of(world, id, 1);
        cr_assert(memory->source == SIM_SENSE_HERD && !memory->in_sight && memory->at.z == 4);
        cr_assert_eq(memory->doubt, 2 * (float)(id - 2));
        cr_assert(memory->sensed_at >= seen_at && memory->sensed_at <= seen_at + 15);
        last = alerted;
    }
    run_ticks(world, 400);
    cr_assert_eq(total_of(world, "alerted"), 3, "a lasting alarm alerts each once");
}

static uint64_t alerts(const char *news, const char *refusal) {
    sim_world *world = world_of(pickets(formatted(", 'news': {%s}", news), "", CHAIN));
    sim_witness witness = {.id = 5};
    world->ai.witness = &witness;
    run_ticks(world, 150);
    const sim_sensing *sensing = &witness.senses[SIM_SENSE_HERD];
    bool said = !refusal;
    for (uint32_t i = 0; i < sensing->count && !said; i++)
        said = !strcmp(sensing->testimonies[i].reason, refusal);
    cr_assert(said, "no %s", refusal);
    return total_of(world, "alerted");
}

Test(news, is_judged_by_each_listener) {
    cr_assert_eq(alerts("'hops': 3, 'distance': 45, 'courage': 0.35", "news"), 3);
    cr_assert_eq(alerts("'hops': 2", "too_many_hops"), 2);
    cr_assert_eq(alerts("'distance': 43", "too_far"), 2);
    cr_assert_eq(alerts("'age': 1.5", "too_old"), 2);
    cr_assert_eq(alerts("'courage': 0.5", "too_timid"), 2, "the last has one neighbour, not two");
    cr_assert_eq(alerts("'about': 'food'", NULL), 0);
}

Test(news, dies_out_in_a_crowd_that_forgets_at_once_and_believes_anything) {
    sim_world *world =
        world_of(pickets(", 'neighbours': 8, 'news': {'age': 1000, 'hops': 1000, 'delay': 0}",
                         ", 'memory': {'span': 2}",
                         "'players': [{'at': [30, 4]}], 'creatures': [" PICKET(
                             12) ","
                                 "{'species': 'picket', 'count': 8, 'area': [26, 16, 34, 24]}]"));
    run_until(world, "saw", 10);
    run_ticks(world, 15);
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 1, .amount = 1000));
    run_ticks(world, 150);
    uint64_t alerted = total_of(world, "alerted");
    cr_assert_eq(alerted, 8);
    run_ticks(world, 150);
    cr_assert_eq(total_of(world, "alerted"), alerted);
    for (sim_id id = 2; id <= 10; id++)
        cr_assert(!memory_of(world, id, 1) &&
                  sim_ai_herd(&world->ai, slot_of(world, id))->told.news.sensed_at == 0);
}

/* The crier sees the player. The listener, 30 m off, doubts all news of places beyond 5 m. */
static sim_world *after_cry(const char *cry, const char *heeds, const char *more) {
    sim_world *world = world_of(
        formatted("'terrain': {'size': 50}, 'players': [{'at': [5, 2]}], 'species': {"
                  "'crier': {'extends': 'sentry', 'brain': 'crier'}, 'friend': {'brain': 'friend',"
                  "'speed': 10, 'senses': {'herd': {'range': 2, 'allies': 'crier', 'news': "
                  "{'distance': 5}}}}},"
                  "'brains': {'crier': {'states': {'look': {'transitions': [{'when': {'is': 'sees',"
                  "'what': 'player'}, 'to': 'cry'}]}, 'cry': {'enter': {%s}}}},"
                  "'friend': {'states': {'wait': {'transitions': [{'when': '%s', 'to': 'go'}]},"
                  "'go': {'do': 'answer'}}}},"
                  "'creatures': [{'species': 'crier', 'at': [5, 10], 'yaw': 180},"
                  "{'species': 'friend', 'at': [5, 40]}]%s",
                  cry, heeds, more));
    run_ticks(world, 130);
    return world;
}

static bool came(const sim_world *world) {
    return entity_of(world, 3).position.z < 13;
}

Test(cries, carry_to_their_range_and_not_through_a_soundproof_wall) {
    const char *call = "'action': 'call', 'range': 31";
    const char *wall = ", 'props': [{'at': [5, 25], 'size': [2, 3, 1], 'material': '%s'}]";
    cr_assert(came(after_cry(call, "hears_call", formatted(wall, "solid"))));
    cr_assert_not(came(after_cry(call, "hears_call", formatted(wall, "glass"))));
    cr_assert_not(came(after_cry("'action': 'call', 'range': 29", "hears_call", "")));
    cr_assert_not(came(after_cry(call, "hears_scream", "")));
}

Test(cries, a_scream_is_believed_where_a_call_is_not) {
    sim_world *call = after_cry("'action': 'call', 'range': 40", "hears_call", "");
    cr_assert(total_of(call, "called") == 1 && total_of(call, "alerted") == 0);
    sim_world *scream = after_cry("'action': 'scream'", "hears_scream", "");
    cr_assert(total_of(scream, "screamed") == 1 && total_of(scream, "alerted") == 1 &&
              came(scream));
}

Test(temper, a_hit_angers_its_victim_and_less_at_each_hop_and_then_fades) {
    for (int calms = 0; calms < 2; calms++) {
        sim_world *world = world_of(pickets(
            "", formatted(", 'temper': {'provoked': 0.32, 'calms_after': %d}", calms * 30), CHAIN));
        give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 5, .amount = 1));
        run_ticks(world, 330);
        for (sim_id id = 5; id >= 3; id--)
            cr_assert_eq(anger_of(world, id), calms ? 0 : 0.32f / (float)(1 << (5 - id)));
        cr_assert_eq(anger_of(world, 2), 0);
    }
}

Test(temper, one_who_is_hit_from_afar_knows_roughly_from_where) {
    const sim_level *level = level_of(pickets("", "", CHAIN));
    float worst = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        sim_world *world = world_in(level, seed);
        give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 5, .by = 1, .amount = 1));
        run_ticks(world, 1);
        const sim_memory *memory = memory_of(world, 5, 1);
        cr_assert(memory && memory->source == SIM_SENSE_TOUCH);
        cr_assert_float_eq(memory->doubt, 0.2f * 44, 1e-4f);
        worst = sim_max(worst, sim_vec3_distance(memory->at, entity_of(world, 1).position));
    }
    cr_assert(worst > 6 && worst <= 8.801f);
}

Test(temper, a_lesson_passes_down_the_line_and_is_learned_once) {
    sim_world *world = world_of(pickets("", "", CHAIN));
    sim_temper_learn(&world->ai.tempers[4], &world->deeds, 4, SIM_LESSON_FIRE, 0);
    for (sim_id id = 5; id >= 2; id--) {
        sim_event learned = run_until(world, "learned", 50);
        cr_assert(learned.id == id && learned.target == (id == 5 ? 0 : id + 1));
    }
    run_ticks(world, 90);
    cr_assert_eq(total_of(world, "learned"), 4);
}

/* Whether a condition holds for a picket 8 m from the player, after some damage. */
static bool feels(const char *word, float value, int allies, float damage) {
    sim_world *world = world_of(pickets(
        "", ", 'brain': 'b', 'temper': {'calms_after': 0}",
        formatted("'brains': {'b': {'states': {'no': {'transitions': [{'when': [{'is': 'after',"
                  "'seconds': 1}, {'is': '%s', 'above': %f, 'below': %f}], 'to': 'yes'}]},"
                  "'yes': {}}}}, 'players': [{'at': [30, 4]}], 'creatures': [" PICKET(
                      12) ","
                          "{'species': 'picket', 'count': %d, 'area': [26, 14, 34, 20]}]",
                  word, (double)value - 0.001, (double)value + 0.001, allies)));
    if (damage > 0) give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 2, .amount = damage));
    run_ticks(world, 40);
    return !strcmp(entity_of(world, 2).state, "yes");
}

Test(temper, courage_rises_with_allies_and_aggression_and_falls_with_wounds) {
    cr_assert(feels("courage", 0.2f, 0, 0));
    cr_assert(feels("courage", 0.6f, 2, 0));
    cr_assert_not(feels("courage", 0.6f, 1, 0));
    cr_assert(feels("aggression", 0.5f, 0, 10));
    cr_assert(feels("courage", 0.2f + 0.25f - 0.03f, 0, 10));
    cr_assert(feels("courage", 0.2f + 0.25f - 0.27f, 0, 90));
    cr_assert(feels("fear", 0.8f * (1 - 8.0f / 30), 0, 0));
    cr_assert(feels("fear", 0.4f * (1 - 8.0f / 30), 2, 0));
}

/* Whether a measure beats a constant, for a picket with two allies, 8 m from the player. */
static bool outscores(const char *measure, float rival) {
    const char *rest = formatted("'brains': {'b': {'do': {'stickiness': 0, 'goals': ["
                                 "{'name': 'rival', 'score': %f, 'do': 'idle'},"
                                 "{'name': 'felt', 'score': {'measure': '%s'}, 'do': 'idle'}]}}},"
                                 "'players': [{'at': [30, 4]}], 'creatures': [%s]",
                                 (double)rival, measure, PICKET(12) "," PICKET(15) "," PICKET(18));
    sim_world *world = world_of(pickets("", ", 'brain': 'b', 'temper': {'aggression': 0.2}", rest));
    run_ticks(world, 20);
    return !strncmp(entity_of(world, 2).state, "felt", 4);
}

Test(temper, feelings_score_goals) {
    const char *measures[] = {"allies", "aggression", "courage", "fear"};
    const float values[] = {0.5f, 0.2f, 0.7f, 0.3f * (1 - 8.0f / 30)};
    for (size_t i = 0; i < SIM_COUNT(values); i++)
        cr_assert(outscores(measures[i], values[i] - 0.01f) &&
                      !outscores(measures[i], values[i] + 0.01f),
                  "%s", measures[i]);
}

Test(herd, an_alarm_in_a_colony_is_the_same_on_any_number_of_threads) {
    const sim_level *level = level_of("'terrain': {'size': 120}, 'players': [{'at': [60, 60]}],"
                                      "'creatures': [{'species': 'spawn', 'count': 1100}]");
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 3;
    sim_world *one = world_in(level, def.seed), *three = NULL;
    cr_assert_eq(sim_world_create(&def, &three, NULL), SIM_OK);
    for (int tick = 0; tick < 45; tick++) {
        cr_assert(sim_world_step(one, NULL) == SIM_OK && sim_world_step(three, NULL) == SIM_OK);
        cr_assert_eq(sim_world_hash(one), sim_world_hash(three));
    }
    cr_assert_gt(total_of(one, "alerted"), 50);
    sim_world_destroy(three);
}
