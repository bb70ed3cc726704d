/* Whom the senses, the brains and the rules attend to in a tick.
 *
 * The lively get a turn in every tick. The rest doze: those that are far, and at any level those
 * that neither move nor sense, such as food. One that dozes is called only when its schedule or its
 * life says so. All here is derived from the state, and follows it through sim_entities_stir. */
#ifndef SIM_AI_AGENDA_AGENDA_H
#define SIM_AI_AGENDA_AGENDA_H

#include "ai/agenda/finders.h"
#include "ai/ai.h"

typedef struct sim_agenda {
    sim_species_set inert;   /* they doze at every level */
    sim_species_set droning; /* things with a steady noise, which doze at none */
    sim_species_set players;
    uint32_t glance_ticks; /* the least between two looks of a far creature that nothing prompts */

    /* A bit for each slot. */
    uint64_t *lively;
    uint64_t *touched; /* called or stirred since the last roll call */
    uint64_t *called;  /* it dozes, and is on the roll */
    uint64_t *sensing; /* it dozes, and uses its senses in this tick */
    sim_chains wheel;  /* the dozers that are due at some time, by tick */

    struct sim_filing {
        uint8_t dozing_as; /* one more than its species; 0 if it is lively */
        bool carried;      /* this and the rest are zero unless it dozes */
        uint32_t group;    /* one more than its own */
        sim_vec3 at;
    } * filings;
    uint32_t dozer_counts[SIM_MAX_SPECIES], *group_dozers;
    sim_species_set dozers;
    uint32_t filed; /* slots from here up have never been filed */

    /* The lively in slot order; then, until the think phase ends, the dozers that have been called.
     */
    uint32_t *roll, lively_count, roll_count;
    bool roll_is_stale;
    uint64_t turnover;  /* times that a slot has joined or left the lively */
    uint32_t called_at; /* the tick of the last roll call, plus one */

    sim_finder finders[SIM_FINDER_COUNT];
    sim_point_grid *turns; /* scratch, of sim_agenda_order_turns */
    uint32_t *due;         /* scratch, of sim_agenda_due */
} sim_agenda;

/* A failure shows in the state's pool. */
void sim_agenda_init(sim_ai *ai);
/* Catches up with those who have been stirred. Like all below, it is for one thread. */
void sim_agenda_settle(const sim_ai *ai);
/* Opens the sense phase. */
void sim_agenda_call_roll(const sim_ai *ai);
/* Closes the think phase. */
void sim_agenda_close_roll(const sim_ai *ai);
/* Call once routes have been found, and again once bodies have `moved`. */
void sim_agenda_follow_walks(const sim_ai *ai, bool moved);
/* These far creatures have just ended a hop, and nothing but their places has changed. */
void sim_agenda_follow_hops(const sim_ai *ai, const uint32_t *slots, uint32_t count);
/* Outside the sense and think phases. The list stays as it is until the next call. */
sim_slots sim_agenda_lively(const sim_ai *ai);
/* The lively whose tick has come, where that of slot n is at ticks[n * stride]. The list stays as
 * it is until the next call. */
sim_slots sim_agenda_due(const sim_ai *ai, const uint32_t *ticks, size_t stride);
/* Lists the slots that are the keys of the first `count` of ai->points, by place: then what one
 * senses is still in cache for the next. The list stays as it is until the next call. */
sim_slots sim_agenda_order_turns(const sim_ai *ai, uint32_t count);
/* The first slot that is filed otherwise than its state says, or SIM_NONE. */
uint32_t sim_agenda_audit(const sim_ai *ai);

/* Something has happened to an entity. If it dozes, it will sense and think at its next thought. */
void sim_ai_alert(const sim_ai *ai, uint32_t slot);
/* An entity has come to where it is. Alerts the dozers that stand in range and would notice it. */
void sim_ai_announce(const sim_ai *ai, uint32_t slot);
/* In the sense phase: alerts the dozers of some species within `range` metres of a place, but for
 * the one with the id `except`, and has them use the senses that are still to come. */
void sim_ai_summon(const sim_ai *ai, sim_vec3 at, float range, sim_species_set species,
                   sim_id except);

/* m from its feet that one of some species reaches on the map. */
static inline float sim_catalog_widest(const sim_catalog *catalog, sim_species_set species) {
    float widest = 0;
    for (sim_species_set left = species; left; left &= left - 1) {
        const sim_profile *body = &catalog->traits[__builtin_ctzll(left)].profile;
        widest = sim_max(widest, sim_max(body->radius, sim_profile_girth(body)));
    }
    return widest;
}

static inline float sim_catalog_widest_body(const sim_catalog *catalog) {
    return sim_catalog_widest(catalog, catalog->bodies);
}

static inline bool sim_bit_at(const uint64_t *bits, uint32_t slot) {
    return bits[slot / 64] >> slot % 64 & 1;
}

static inline void sim_bit_set(uint64_t *bits, uint32_t slot, bool value) {
    bits[slot / 64] = (bits[slot / 64] & ~((uint64_t)1 << slot % 64)) | (uint64_t)value
                                                                            << slot % 64;
}

/* Whether the one at a place on the roll uses a sense now. A lively one does if it is `its_turn`.
 */
static inline bool sim_agenda_senses(const sim_agenda *agenda, uint32_t place, bool its_turn) {
    return place < agenda->lively_count ? its_turn
                                        : sim_bit_at(agenda->sensing, agenda->roll[place]);
}

/* The first tick from `tick` on at which a creature thinks at full detail. */
static inline uint32_t sim_next_thought(const sim_traits *traits, sim_id id, uint32_t tick) {
    uint32_t period = traits->think_ticks;
    return tick + (period - (tick % period + id % period) % period) % period;
}

#endif
