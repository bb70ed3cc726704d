/* What a creature feels, and what it has learned. */
#ifndef SIM_AI_TEMPER_H
#define SIM_AI_TEMPER_H

#include "entity/events.h"

enum { SIM_LESSON_FIRE = 1 };

typedef struct sim_temper {
    float aggression;    /* 0 to 1 beyond what its species is born with, as of `angered_at` */
    uint32_t angered_at; /* a tick; fading is worked out from it, and so costs no time */
    uint32_t lessons;    /* SIM_LESSON_ bits, which neighbours pass on */
} sim_temper;

#define SIM_TEMPER_LAYOUT "aggression:f angered_at:u lessons:u"

/* What is left at a tick of the aggression that it has gained. */
static inline float sim_temper_anger(const sim_temper *temper, const sim_catalog *catalog,
                                     const sim_species *species, uint32_t tick) {
    float ticks = species->temperament.calms_after * (float)catalog->tick_rate;
    if (temper->aggression == 0 || ticks == 0) return temper->aggression;
    return sim_max(temper->aggression - (float)(tick - temper->angered_at) / ticks, 0);
}

static inline void sim_temper_set_anger(sim_temper *temper, float anger, uint32_t tick) {
    temper->aggression = sim_min(anger, 1);
    temper->angered_at = tick;
}

static inline float sim_aggression(const sim_species *species, float anger) {
    return sim_min(species->temperament.aggression + anger, 1);
}

static inline float sim_courage(const sim_species *species, float anger, uint32_t allies,
                                float health) {
    const sim_temperament *nature = &species->temperament;
    return sim_clamp(nature->courage + nature->per_ally * (float)allies +
                         nature->rage * sim_aggression(species, anger) -
                         nature->wounds * (1 - health / species->health),
                     0, 1);
}

/* Raises `learned` if any of the lessons is new to the creature in `slot`, whose temper this is.
 * `teacher` is the event's target, and may be 0. Its neighbours then learn from it. */
static inline void sim_temper_learn(sim_temper *temper, const sim_deeds *deeds, uint32_t slot,
                                    uint32_t lessons, sim_id teacher) {
    if (lessons & ~temper->lessons) sim_deeds_emit(deeds, slot, SIM_EVENT_LEARNED, teacher);
    temper->lessons |= lessons;
}

#endif
