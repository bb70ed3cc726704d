/* How far creatures get about. One that has nothing to do rests, and one on a plain stretch of its
 * route hops along it; both are asleep. Anything else, such as a sharp turn, a leap, a visit or a
 * fire, takes ordinary ticks, so each of those has one implementation. */
#ifndef SIM_AI_DETAIL_TRAVEL_H
#define SIM_AI_DETAIL_TRAVEL_H

#include "ai/ai.h"

#define SIM_LONGEST_HOP 8.0f /* m, and so the most by which a far position is out of date */

sim_vec3 sim_travel_position(const sim_ai *ai, uint32_t slot);
void sim_travel_rouse_sleeper(const sim_ai *ai, uint32_t slot);

static inline bool sim_ai_is_asleep(const sim_ai *ai, uint32_t slot) {
    return !sim_roster_has(&ai->in.entities->roster, SIM_ROLL_AWAKE, slot);
}

/* Where an entity at any level truly is. It changes nothing, so any thread may ask of any slot. */
static inline sim_vec3 sim_ai_position_now(const sim_ai *ai, uint32_t slot) {
    return sim_ai_is_asleep(ai, slot) ? sim_travel_position(ai, slot)
                                      : ai->in.entities->position[slot];
}

/* Call before a brain runs, on the thread that has the slot. It brings `position` up to date, and
 * has the route looked at after the think phase. */
static inline void sim_ai_rouse(const sim_ai *ai, uint32_t slot) {
    if (sim_ai_is_asleep(ai, slot)) sim_travel_rouse_sleeper(ai, slot);
}

/* For the rules, on one thread: brings `position` up to date, and ends any hop or rest. */
void sim_ai_wake(sim_ai *ai, uint32_t slot);
/* Likewise for all who may be in a box on the map, or hop through it. Call before it changes. */
void sim_ai_wake_in(sim_ai *ai, const sim_bounds *box);
/* An entity has just appeared, or changed its species. */
void sim_travel_greet(sim_ai *ai, uint32_t slot);

/* The rest is the world's, and needs `ai->travel`. */

/* After the think phase: wakes those whose brains have changed their minds. */
void sim_travel_heed_thoughts(sim_ai *ai);
/* Before the steer phase: puts to sleep those far ones that can rest or hop. */
void sim_travel_set_out(sim_ai *ai);
/* After the move phase: ends the hops that are due, and starts those that follow at once. */
void sim_travel_land(sim_ai *ai);
/* After the state has been replaced. */
void sim_travel_resume(sim_ai *ai);

#endif
