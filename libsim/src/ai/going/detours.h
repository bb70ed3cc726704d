/* Takes a walker round what routes leave out: rigid bodies that lie still, and the fires that it
 * remembers if it has learned to fear them. */
#ifndef SIM_AI_GOING_DETOURS_H
#define SIM_AI_GOING_DETOURS_H

#include "ai/ai.h"

/* Whether it fears fire. */
static inline bool sim_detour_applies(const sim_ai *ai, uint32_t slot) {
    return ai->tempers[slot].lessons & SIM_LESSON_FIRE;
}

/* Bends `direction`, which leads to the route's next turn, round what is in its way. False if the
 * creature stands still instead, having passed over that turn, asked for a new route or given up.
 */
bool sim_detour_steer(const sim_ai *ai, uint32_t slot, sim_xz *direction);
/* The way to go, where other bodies have bent a direction that was clear of fire. */
sim_xz sim_detour_jostle(const sim_ai *ai, uint32_t slot, sim_xz clear, sim_xz bent);

#endif
