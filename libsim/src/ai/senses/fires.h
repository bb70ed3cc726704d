/* Finding the fires near a body, for the rules and for the sense of heat. */
#ifndef SIM_AI_SENSES_FIRES_H
#define SIM_AI_SENSES_FIRES_H

#include "ai/ai.h"

/* Points `ai->grid` at the fires, by slot and at their places on the map. Returns the radius
 * of the widest, or 0 if there is none. */
float sim_fires_gather(sim_ai *ai);

static inline sim_vec3 sim_on_the_map(sim_vec3 at) {
    return (sim_vec3){at.x, 0, at.z};
}

/* Finds in that grid the fires whose middles are within `range` metres of a body's side. */
static inline sim_view sim_fires_near(const sim_ai *ai, uint32_t slot, float range) {
    const sim_entities *entities = ai->in.entities;
    return (sim_view){.eye = sim_on_the_map(entities->position[slot]),
                      .facing = {0, 1},
                      .cos_half = -1,
                      .range = range + sim_profile_girth(&sim_traits_of(entities, slot)->profile),
                      .kinds = entities->catalog->fires,
                      .own_key = slot};
}

/* Whether a stroke from the origin, along a direction of length 1, comes inside a circle. */
static inline bool sim_stroke_meets(sim_xz direction, float length, sim_xz centre, float radius) {
    float along = sim_clamp(sim_xz_dot(centre, direction), 0, length);
    sim_xz miss = sim_xz_advance(centre, direction, -along);
    return sim_xz_dot(miss, miss) < radius * radius;
}

/* The creature in `slot` has the entity in `target` in sight, and `memory` is of that. */
static inline void sim_fires_witness(const sim_ai *ai, uint32_t slot, uint32_t target,
                                     sim_memory *memory) {
    const sim_entities *entities = ai->in.entities;
    memory->burning = entities->life[target].burn.until != 0;
    if (memory->burning && sim_species_of(entities, slot)->role != SIM_ROLE_PLAYER)
        sim_temper_learn(&ai->tempers[slot], ai->in.deeds, slot, SIM_LESSON_FIRE, memory->id);
}

#endif
