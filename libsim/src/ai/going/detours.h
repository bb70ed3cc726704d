/* Keeps one that has learned to fear fire out of the fires that it remembers. */
#ifndef SIM_AI_GOING_DETOURS_H
#define SIM_AI_GOING_DETOURS_H

#include "ai/ai.h"

static inline bool sim_detour_applies(const sim_ai *ai, uint32_t slot) {
    return ai->tempers[slot].lessons & SIM_LESSON_FIRE;
}

/* Bends `direction`, which leads to the route's next turn, round the fires in its way. False if the
 * creature stands still instead, having passed over that turn, asked for a new route or given up.
 */
bool sim_detour_steer(const sim_ai *ai, uint32_t slot, sim_xz *direction);
/* The way to go, where other bodies have bent a direction that was clear of fire. */
sim_xz sim_detour_jostle(const sim_ai *ai, uint32_t slot, sim_xz clear, sim_xz bent);

#endif
