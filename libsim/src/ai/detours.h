/* Keeps one that has learned to fear fire out of the fires that it remembers. */
#ifndef SIM_AI_DETOURS_H
#define SIM_AI_DETOURS_H

#include "ai/ai.h"

static inline bool sim_detour_applies(const sim_ai *ai, uint32_t slot) {
    return ai->tempers[slot].lessons & SIM_LESSON_FIRE;
}

/* Bends `direction`, which leads to the route's next turn, round the fires in its way. False if the
 * creature stands still instead, having passed over that turn, asked for a new route or given up.
 */
bool sim_detour_steer(const sim_ai *ai, uint32_t slot, sim_xz *direction);
/* Whether a step that way would take it into a fire. */
bool sim_detour_forbids(const sim_ai *ai, uint32_t slot, sim_xz direction);

#endif
