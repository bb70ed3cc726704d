/* An entity and a memory as a host sees them, between ticks or from one of its words. */
#ifndef SIM_AI_VIEWS_H
#define SIM_AI_VIEWS_H

#include "ai/ai.h"

static inline sim_entity sim_view_of_entity(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    uint32_t group = entities->group[slot];
    const sim_species *species = sim_species_of(entities, slot);
    sim_vec3 moved = sim_vec3_sub(entities->position[slot], entities->last_position[slot]);
    return (sim_entity){
        .size = sizeof(sim_entity),
        .id = entities->id[slot],
        .role = (sim_role)species->role,
        .species = species->name,
        .name = group == SIM_NONE ? NULL : ai->in.group_names[group],
        .state = sim_ai_state_name(ai, slot),
        .position = entities->position[slot],
        .velocity =
            sim_vec3_advance((sim_vec3){0, 0, 0}, moved, (float)entities->catalog->tick_rate),
        .yaw = sim_xz_yaw(entities->facing[slot]),
        .health = entities->life[slot].health,
        .hunger = sim_entities_hunger(entities, slot),
        .carrying = entities->life[slot].carrying,
        .grounded = sim_footing_grounded(&entities->footing[slot]),
        .burning = entities->life[slot].burn.until != 0,
    };
}

static inline sim_percept sim_view_of_memory(const sim_recall *recall, const sim_memory *memory) {
    return (sim_percept){
        .size = sizeof(sim_percept),
        .id = memory->id,
        .species =
            memory->species == SIM_NONE ? NULL : recall->catalog->species[memory->species].name,
        .position = memory->at,
        .tick = memory->sensed_at - 1,
        .in_sight = memory->in_sight,
        .sense = sim_sense_name(memory->source),
        .doubt = sim_recall_doubt(recall, memory),
        .strength = sim_recall_strength(recall, memory),
        .burning = memory->burning,
    };
}

#endif
