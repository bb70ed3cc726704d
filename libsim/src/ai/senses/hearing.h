/* What the parts of hearing share. */
#ifndef SIM_AI_SENSES_HEARING_H
#define SIM_AI_SENSES_HEARING_H

#include "ai/senses/senses.h"

enum { SIM_MAX_LISTEN_TICKS = 240 /* a second at the highest tick rate */ };

/* One creature's one listen. */
typedef struct sim_ear {
    const sim_ai *ai;
    uint32_t slot;
    const sim_hearing *hearing;
    sim_vec3 at;
    sim_species_set noticed;
    uint32_t ages; /* ticks that it covers */

    /* The loudness received, summed when masking first asks for it. Doubles hold these sums of
     * floats exactly up to 2^29 thresholds, so the order of the noises does not matter. */
    bool summed;
    double steady;                        /* with the ambient */
    double brief[SIM_MAX_LISTEN_TICKS];   /* by age, of all but players */
    double players[SIM_MAX_LISTEN_TICKS]; /* by age, of those that it hears */
} sim_ear;

/* Fills the tree for this tick. False if it holds nothing that anyone notices. */
bool sim_hearing_gather(sim_ai *ai);

/* Whether a noise is another's, and new since the last listen. */
static inline bool sim_ear_meets(const sim_ear *ear, const sim_noise *noise) {
    return noise->age < ear->ages && (noise->kind == SIM_NOISE_WAYMARKER ||
                                      noise->source != ear->ai->in.entities->id[ear->slot]);
}

static inline bool sim_noise_is_a_players(const sim_ai *ai, const sim_noise *noise) {
    return noise->species != SIM_NONE &&
           ai->in.entities->catalog->species[noise->species].role == SIM_ROLE_PLAYER;
}

/* The line on which a wall shuts a noise out. */
sim_segment sim_ear_line(const sim_ear *ear, const sim_noise *noise);
bool sim_ear_is_shut_off(const sim_ear *ear, const sim_noise *noise);
/* Of all the loudness received with it, for a noise that reaches the ear. */
float sim_ear_share(sim_ear *ear, const sim_noise *noise, float received);

/* Writes a noise that has been heard into memory. */
void sim_ear_remember(const sim_ear *ear, const sim_noise *noise, sim_random *random);
/* Call after the listen. */
void sim_ear_testify(sim_ear *ear, sim_witness *witness);

#endif
