/* A host's conditions and actions, as words like any other. */
#ifndef SIM_AI_WORDS_HOST_WORDS_H
#define SIM_AI_WORDS_HOST_WORDS_H

#include "ai/brain.h"
#include "base/random.h"

typedef struct sim_host_word {
    sim_word word;    /* first, so that a call's word leads here */
    sim_word_def def; /* with the level's own copies of names, and no parameters */
    /* The rest is set by the first use in a brain. */
    bool used;
    uint32_t state_at;       /* into a creature's host state, in units of 4 bytes */
    uint32_t *event_indices; /* of `def.events` among the level's */
} sim_host_word;

typedef struct sim_lexicon {
    sim_host_word *words; /* sorted by name, so that the host's order has no effect */
    uint32_t count;
    uint32_t state_words; /* of the used ones together, in units of 4 bytes; even */
} sim_lexicon;

/* What a thought that may come to a host's word has beside its mind. All of it is its own. */
typedef struct sim_guest {
    const sim_brain *brain;
    sim_entity body;
    uint32_t *state;
    const sim_host_word *word; /* that is being called */
    sim_random *random;
} sim_guest;

/* The callbacks of a sim_host_word's `word`. */
bool sim_host_test(sim_mind *mind, const sim_argument *arguments);
sim_progress sim_host_act(sim_mind *mind, const sim_argument *arguments);
void sim_host_halt(sim_mind *mind, const sim_argument *arguments);

#endif
