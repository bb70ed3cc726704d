/* What words share to say how long they would go on as they are: their `lasts`. One whose answer
 * goes by what is sensed, or by where the creature is, must also say so to the mind, or a far
 * walker will not look or think for it (ai/agenda/heed.h). */
#ifndef SIM_AI_WORDS_LASTING_H
#define SIM_AI_WORDS_LASTING_H

#include "ai/mind.h"

#define SIM_FOR_EVER UINT32_MAX

/* A tick that has come will not come again. */
static inline uint32_t sim_mind_upcoming(const sim_mind *mind, uint32_t tick) {
    return tick > mind->tick ? tick : SIM_FOR_EVER;
}

static inline uint32_t sim_call_lasts(sim_mind *mind, const sim_call *call) {
    if (!call->word) return SIM_FOR_EVER;
    return call->word->lasts ? call->word->lasts(mind, call->arguments) : mind->tick;
}

/* The word's answer may change as it walks, or with whatever it comes upon. */
static inline void sim_mind_keep_watch(sim_mind *mind) {
    mind->walks_blind_until = mind->tick;
}

/* The word's answer may change once it has walked so many metres. */
void sim_mind_watch_after(sim_mind *mind, float metres);

/* When a stamp, which is a tick plus one or 0 for never, stops being within the last `seconds`. */
uint32_t sim_stamp_lasts(const sim_mind *mind, uint32_t stamp, float seconds);
/* When a memory of `what` is next forgotten, no longer shunned, or older than `seconds`, if that is
 * not below 0. It also awaits `what`. */
uint32_t sim_memories_last(sim_mind *mind, sim_species_set what, float seconds);

/* For an action that needs every thought while it runs, but none to be ready. */
uint32_t sim_lasts_a_thought(sim_mind *mind, const sim_argument *arguments);
/* For what only an event changes, wherever it is and whatever it senses. */
uint32_t sim_lasts_for_ever(sim_mind *mind, const sim_argument *arguments);
/* For what goes by which of its first argument it has in sight. */
uint32_t sim_lasts_as_seen(sim_mind *mind, const sim_argument *arguments);
/* For what may change with no event, but only through the senses. */
uint32_t sim_lasts_a_glance(sim_mind *mind, const sim_argument *arguments);
/* For what goes by the memories of its first argument. */
uint32_t sim_lasts_as_remembered(sim_mind *mind, const sim_argument *arguments);
/* For an action that waits for the end of its walk. */
uint32_t sim_lasts_the_walk(sim_mind *mind, const sim_argument *arguments);
/* For one that does both. */
uint32_t sim_lasts_the_pursuit(sim_mind *mind, const sim_argument *arguments);

#endif
