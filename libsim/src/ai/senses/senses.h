/* The senses: the only ways in which the world reaches a creature's memory. */
#ifndef SIM_AI_SENSES_SENSES_H
#define SIM_AI_SENSES_SENSES_H

#include "ai/agenda/agenda.h"

/* Each serves those whose turn it is. */
void sim_ai_feel_heat(sim_ai *ai);
void sim_ai_look(sim_ai *ai);
void sim_ai_listen(sim_ai *ai);
void sim_ai_smell(sim_ai *ai);

void sim_ai_sense_herds(sim_ai *ai);

/* Below full detail no rays are cast, so nothing hides anything. A player is the exception: no
 * creature senses her at any level unless it would at full detail. */
static inline bool sim_sense_casts_rays(const sim_ai *ai, uint32_t slot, uint32_t about_species) {
    return ai->in.entities->detail[slot] == SIM_DETAIL_FULL ||
           (about_species != SIM_NONE && sim_species_in(ai->agenda->players, about_species));
}

/* A player's senses are for whoever drives her to read, and raise no events. */
static inline void sim_sense_report(const sim_ai *ai, uint32_t slot, uint32_t event,
                                    sim_id target) {
    if (sim_species_of(ai->in.entities, slot)->role != SIM_ROLE_PLAYER)
        sim_deeds_emit(ai->in.deeds, slot, event, target);
}

#endif
