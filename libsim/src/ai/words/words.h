/* The conditions, actions and measures, by the file that holds them. */
#ifndef SIM_AI_WORDS_WORDS_H
#define SIM_AI_WORDS_WORDS_H

#include "ai/words/lasting.h"
#include "ai/words/parameters.h"

/* The `ready` of an action that goes up to the `what` of its first argument. */
bool sim_mind_has_quarry(sim_mind *mind, const sim_argument *arguments);

/* NULL if there is no such word. */
const sim_word *sim_condition_named(const char *name);
const sim_word *sim_action_named(const char *name);
const sim_word *sim_measure_named(const char *name);

const sim_word *sim_basic_conditions(uint32_t *count);
const sim_word *sim_basic_measures(uint32_t *count);
const sim_word *sim_memory_words(uint32_t *count);
const sim_word *sim_standing_actions(uint32_t *count);
const sim_word *sim_walking_actions(uint32_t *count);
const sim_word *sim_waymarker_actions(uint32_t *count);
const sim_word *sim_errand_actions(uint32_t *count);
const sim_word *sim_pursuit_actions(uint32_t *count);
const sim_word *sim_smell_words(uint32_t *count);
const sim_word *sim_fire_words(uint32_t *count);
const sim_word *sim_searching_words(uint32_t *count);
const sim_word *sim_pack_words(uint32_t *count);
const sim_word *sim_escape_words(uint32_t *count);
const sim_word *sim_surround_words(uint32_t *count);

/* `bounds` is a lower and an upper one, both exclusive. A negative one is none. */
static inline bool sim_is_between(float value, const sim_argument *bounds) {
    return (bounds[0].number < 0 || value > bounds[0].number) &&
           (bounds[1].number < 0 || value < bounds[1].number);
}

#endif
