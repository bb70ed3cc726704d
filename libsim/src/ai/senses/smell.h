/* What the files of smell share. */
#ifndef SIM_AI_SENSES_SMELL_H
#define SIM_AI_SENSES_SMELL_H

#include "ai/ai.h"

/* One creature as it sniffs. */
typedef struct sim_sniffer {
    const sim_ai *ai;
    sim_scented_air air;
    const sim_nose *nose;
    sim_id id;
    sim_vec3 feet, head;
    uint32_t now; /* the tick plus one */
    uint32_t slot;
} sim_sniffer;

/* What came of one try at one source. The verdicts go from the worst to the best. */
typedef enum sim_smell_verdict {
    SIM_SMELL_OUT_OF_RANGE,
    SIM_SMELL_TOO_FAINT,
    SIM_SMELL_BLOCKED,
    SIM_SMELL_SENSED
} sim_smell_verdict;

typedef struct sim_sniff {
    sim_smell_verdict verdict;
    sim_whiff whiff; /* its way and strength, and the rest if it was sensed */
    sim_vec3 from;   /* where the smell was, if it was blocked */
    uint32_t age;    /* ticks, of a trail */
} sim_sniff;

sim_sniff sim_sniff_close(const sim_sniffer *sniffer, uint32_t source);
/* Its trail, or failing that its markers. */
sim_sniff sim_sniff_spoor(const sim_sniffer *sniffer, uint32_t species, const sim_spoor *spoor);
/* Explains a sniff that has just been made. */
void sim_sniff_testify(const sim_sniffer *sniffer, uint32_t slot, sim_witness *witness);

static inline sim_whiff *sim_ai_whiffs(const sim_ai *ai, uint32_t slot) {
    return ai->scents.whiffs + (size_t)ai->rows[slot] * ai->scents.whiffs_each;
}

static inline bool sim_whiff_beats(const sim_whiff *a, const sim_whiff *b) {
    return a->way != b->way ? a->way > b->way : a->strength > b->strength;
}

static inline sim_scented_air sim_ai_air(const sim_ai *ai) {
    return (sim_scented_air){ai->in.markers, ai->in.rays,
                             sim_scene_filter(ai->in.scene, SIM_AGENCY_SMELL)};
}

static inline uint32_t sim_smell_period(const sim_catalog *catalog, float rate) {
    return sim_max_u32(sim_ticks_of(catalog, 1 / rate), 1);
}

/* The lowest species of a set that is not empty. */
static inline uint32_t sim_first_species(sim_species_set set) {
    return (uint32_t)__builtin_ctzll(set);
}

static inline sim_species_set sim_living_among(const sim_entities *entities, sim_species_set set) {
    for (sim_species_set left = set; left; left &= left - 1)
        if (entities->census[sim_first_species(left)].alive == 0)
            set ^= (sim_species_set)1 << sim_first_species(left);
    return set;
}

#endif
