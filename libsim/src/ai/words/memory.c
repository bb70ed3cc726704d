/* Words that read how far a memory has faded. */
#include "ai/words/words.h"

/* The least faded memory of `what`, among those whose doubt is within a limit; or NULL. */
static const sim_memory *strongest(const sim_mind *mind, sim_species_set what, float most_doubt) {
    const sim_recall *recall = &mind->recall;
    const sim_memory *best = NULL;
    uint32_t least_age = UINT32_MAX;
    sim_interest interest = sim_interest_in(what);
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &recall->entries[i];
        if (!sim_mind_cares(mind, memory, &interest) ||
            (most_doubt >= 0 && sim_recall_doubt(recall, memory) > most_doubt))
            continue;
        if (sim_recall_age(recall, memory) >= least_age) continue;
        least_age = sim_recall_age(recall, memory);
        best = memory;
    }
    return best;
}

static float note_strength(const sim_mind *mind, const sim_memory *memory) {
    float strength = memory ? sim_recall_strength(&mind->recall, memory) : 0;
    sim_mind_note(mind, "strength", strength);
    if (memory) sim_mind_note(mind, "doubt", sim_recall_doubt(&mind->recall, memory));
    return strength;
}

static bool sure_of(sim_mind *mind, const sim_argument *arguments) {
    const sim_memory *memory = strongest(mind, arguments[0].set, arguments[2].number);
    float strength = note_strength(mind, memory ? memory : strongest(mind, arguments[0].set, -1));
    return memory && strength >= arguments[1].number;
}

/* Only what is out of sight fades. */
static uint32_t sureness_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_lasts_as_remembered(mind, arguments) == SIM_FOR_EVER ? SIM_FOR_EVER : mind->tick;
}

const sim_word *sim_memory_words(uint32_t *count) {
    static const sim_word words[] = {
        {"sure_of",
         {SIM_WHAT(SIM_REQUIRED), SIM_NUMBER("strength", "0", 0, 1),
          SIM_METRES("doubt", SIM_OPTIONAL)},
         .test = sure_of,
         .lasts = sureness_lasts},
    };
    *count = SIM_COUNT(words);
    return words;
}
