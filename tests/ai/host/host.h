/* A host with a few words of its own. In a scenario's text ' stands for ". */
#ifndef TESTS_AI_HOST_HOST_H
#define TESTS_AI_HOST_HOST_H

#include <islesim/islesim.h>

/* `pace` walks `legs` [3] random legs of up to `reach` m and emits "turned" after each, or
 * "halted". Its state counts them over the creature's life, and it copies that to any variable
 * "legs". `near` holds if a percept is `within` a distance. `spare` is an action that nothing uses.
 */
enum { PACE, NEAR, SPARE, WORD_COUNT };
extern const sim_word_def host_words[WORD_COUNT];

/* The keys of a species "pacer" whose brain is `brain`, on a small terrain. */
#define PACER(brain)                                                                               \
    "'terrain': {'size': 40}, 'brains': {'b': " brain "}, 'species': {'pacer': {'brain': 'b',"     \
    "'senses': {'sight': {'range': 30, 'cone': 360}}}},"
#define ONE_PACER "'creatures': [{'species': 'pacer', 'at': [20, 20]}]"

sim_status try_level(const sim_word_def *words, size_t count, const char *keys, sim_level **level,
                     sim_error *error);
/* The caller destroys what these return. */
sim_level *level_with(const sim_word_def *words, size_t count, const char *keys);
sim_world *world_on(const sim_level *level, uint32_t threads);

#endif
