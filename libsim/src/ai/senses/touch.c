/* Touch: what a creature makes of being hit. */
#include "ai/senses/senses.h"

static void testify(const sim_ai *ai, uint32_t slot, uint32_t attacker, float doubt,
                    const char *refusal) {
    const sim_entities *entities = ai->in.entities;
    sim_testimony testimony = {.target = entities->id[attacker],
                               .species = entities->species[attacker],
                               .at = entities->position[attacker],
                               .sensed = !refusal,
                               .reason = refusal ? refusal : "hit"};
    sim_readings_add(&testimony.readings, "distance",
                     sim_vec3_distance(entities->position[slot], testimony.at));
    sim_readings_add(&testimony.readings, "doubt", doubt);
    sim_witness_begin(ai->witness, SIM_SENSE_TOUCH, entities->clock->tick,
                      entities->position[slot]);
    sim_witness_testify(ai->witness, SIM_SENSE_TOUCH, &testimony);
}

/* Returns why it did not, or NULL. */
static const char *remember(const sim_ai *ai, uint32_t slot, uint32_t attacker, float doubt) {
    const sim_entities *entities = ai->in.entities;
    sim_recall recall = sim_ai_recall(ai, slot);
    sim_memory *memory =
        sim_recall_admit(&recall, entities->id[attacker], entities->species[attacker]);
    if (!memory) return "memory_full";
    if (memory->in_sight) return "knows_better";
    sim_random random = sim_entities_random(entities, entities->id[slot], SIM_FOR_FEELING);
    sim_xz way = sim_xz_from_yaw(sim_random_range(&random, -(float)SIM_PI, (float)SIM_PI));
    sim_vec3 guess = sim_vec3_advance(entities->position[attacker], (sim_vec3){way.x, 0, way.z},
                                      doubt * sqrtf(sim_random_unit(&random)));
    const sim_terrain *terrain = &ai->in.scene->terrain;
    sim_xz truth = sim_xz_of(entities->position[attacker]);
    if (sim_terrain_covers(terrain, truth) && sim_terrain_covers(terrain, sim_xz_of(guess)))
        guess.y += sim_terrain_surface(terrain, sim_xz_of(guess)).height -
                   sim_terrain_surface(terrain, truth).height;
    sim_recall_locate(&recall, memory, SIM_SENSE_TOUCH, guess, doubt);
    memory->sensed_at = recall.now;
    return NULL;
}

void sim_ai_feel_blow(sim_ai *ai, uint32_t slot, uint32_t attacker) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    sim_ai_alert(ai, slot);
    if (species->role == SIM_ROLE_CREATURE) {
        uint32_t tick = entities->clock->tick;
        float anger = sim_temper_anger(&ai->tempers[slot], entities->catalog, species, tick);
        sim_temper_set_anger(&ai->tempers[slot], anger + species->temperament.provoked, tick);
    }
    if (attacker == SIM_NONE || attacker == slot ||
        !sim_species_in(sim_traits_of(entities, slot)->noticed, entities->species[attacker]))
        return;
    float doubt = species->touch_doubt *
                  sim_vec3_distance(entities->position[slot], entities->position[attacker]);
    const char *refusal = remember(ai, slot, attacker, doubt);
    if (sim_ai_witness_of(ai, slot)) testify(ai, slot, attacker, doubt, refusal);
}
