/* The senses: the only ways in which the world reaches a creature's memory. */
#ifndef SIM_AI_SENSES_SENSES_H
#define SIM_AI_SENSES_SENSES_H

#include "ai/ai.h"

/* Each serves those whose turn it is. */
void sim_ai_feel_heat(sim_ai *ai);
void sim_ai_look(sim_ai *ai);
void sim_ai_listen(sim_ai *ai);
void sim_ai_smell(sim_ai *ai);

void sim_ai_clear_nose(const sim_ai *ai, uint32_t slot);
void sim_ai_sense_herds(sim_ai *ai);

/* A player's senses are for whoever drives her to read, and raise no events. */
static inline void sim_sense_report(const sim_ai *ai, uint32_t slot, uint32_t event,
                                    sim_id target) {
    if (sim_species_of(ai->in.entities, slot)->role != SIM_ROLE_PLAYER)
        sim_deeds_emit(ai->in.deeds, slot, event, target);
}

#endif
