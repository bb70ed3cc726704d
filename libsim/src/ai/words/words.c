#include "ai/words/words.h"

#include <string.h>

static const sim_word *(*const lists[])(uint32_t *) = {
    sim_basic_conditions, sim_standing_actions, sim_walking_actions, sim_waymarker_actions,
    sim_errand_actions,   sim_memory_words,     sim_pack_words,      sim_escape_words,
    sim_surround_words,   sim_smell_words,      sim_basic_measures,  sim_fire_words,
    sim_searching_words,  sim_pursuit_actions,
};

typedef enum kind { CONDITION, ACTION, MEASURE } kind;

static kind kind_of(const sim_word *word) {
    return word->test ? CONDITION : word->act ? ACTION : MEASURE;
}

static const sim_word *word_named(kind wanted, const char *name) {
    for (size_t i = 0; i < SIM_COUNT(lists); i++) {
        uint32_t count;
        for (const sim_word *word = lists[i](&count); count-- > 0; word++)
            if (word->name[0] == name[0] && kind_of(word) == wanted && !strcmp(word->name, name))
                return word;
    }
    return NULL;
}

static const sim_word *word_at(kind wanted, uint32_t index) {
    for (size_t i = 0; i < SIM_COUNT(lists); i++) {
        uint32_t count;
        for (const sim_word *word = lists[i](&count); count-- > 0; word++)
            if (kind_of(word) == wanted && index-- == 0) return word;
    }
    return NULL;
}

const sim_word *sim_condition_at(uint32_t index) {
    return word_at(CONDITION, index);
}

const sim_word *sim_action_at(uint32_t index) {
    return word_at(ACTION, index);
}

const sim_word *sim_measure_at(uint32_t index) {
    return word_at(MEASURE, index);
}

const sim_word *sim_condition_named(const char *name) {
    return word_named(CONDITION, name);
}

const sim_word *sim_action_named(const char *name) {
    return word_named(ACTION, name);
}

const sim_word *sim_measure_named(const char *name) {
    return word_named(MEASURE, name);
}
