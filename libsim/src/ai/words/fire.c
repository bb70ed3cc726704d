/* Conditions about fire. */
#include "ai/words/words.h"

static bool burning(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    uint32_t until = mind->life->burn.until;
    float ticks = until > mind->tick ? (float)(until - mind->tick) : 0;
    sim_mind_note(mind, "seconds left", ticks / (float)mind->catalog->tick_rate);
    return until != 0;
}

static bool sees_burning(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = {arguments[0].set, arguments[1].number, -1, -1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &mind->recall.entries[i];
        count += memory->in_sight && memory->burning && sim_mind_cares(mind, memory, &interest);
    }
    sim_mind_note(mind, "count", (float)count);
    return count > 0;
}

static bool learned(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    bool knows = mind->temper->lessons & SIM_LESSON_FIRE;
    sim_mind_note(mind, "fears fire", knows);
    return knows;
}

static uint32_t lesson_lasts(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    sim_mind_keep_watch(mind); /* any ally that it meets may teach it */
    return SIM_FOR_EVER;
}

const sim_word *sim_fire_words(uint32_t *count) {
    static const sim_word words[] = {
        {"burning", .test = burning, .lasts = sim_lasts_for_ever},
        {"sees_burning",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("within", SIM_OPTIONAL)},
         .test = sees_burning,
         .lasts = sim_lasts_as_seen},
        {"learned", .test = learned, .lasts = lesson_lasts},
    };
    *count = SIM_COUNT(words);
    return words;
}
