/* A host's word defs, checked and copied. */
#ifndef SIM_IO_SCENARIO_LEXICON_H
#define SIM_IO_SCENARIO_LEXICON_H

#include "ai/words/host_words.h"
#include "io/scenario/keys.h"

/* All that it points to is in `pool`, but for the words' `user`. */
sim_status sim_lexicon_make(sim_lexicon *lexicon, sim_pool *pool, const sim_word_def *defs,
                            size_t count, sim_error *err);
/* NULL if the host has no such word. */
sim_host_word *sim_lexicon_find(const sim_lexicon *lexicon, const char *name);

/* The host's words and then the built-in ones, of the `type` of a condition, an action or a
 * measure. NULL past the end. */
const sim_word *sim_lexicon_word_at(const sim_lexicon *lexicon, sim_key_type type, uint32_t index);
/* NULL if there is no such word among those. */
const sim_word *sim_lexicon_word(const sim_lexicon *lexicon, sim_key_type type, const char *name);

#endif
