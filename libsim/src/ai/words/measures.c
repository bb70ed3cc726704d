/* The measures that score goals and fuzzy states, and the words that join them to conditions. */
#include "ai/words/words.h"

static float hunger(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    sim_mind_note(mind, "hunger", mind->hunger);
    return mind->hunger;
}

static float health(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    float share = mind->life->health / mind->species->health;
    sim_mind_note(mind, "health", share);
    return share;
}

static float variable(sim_mind *mind, const sim_argument *arguments) {
    float value = mind->variables[arguments[0].index];
    sim_mind_note(mind, "value", value);
    return value;
}

static float nearness(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    const sim_memory *nearest = sim_mind_nearest(mind, &interest, false);
    if (!nearest) {
        sim_mind_note(mind, "known", 0);
        return 0;
    }
    float distance = sim_vec3_distance(mind->position, nearest->at);
    sim_mind_note(mind, "distance", distance);
    return sim_max(1 - distance / arguments[1].number, 0);
}

static float duty(sim_mind *mind, const sim_argument *arguments) {
    float seconds =
        sim_mind_seconds_since(mind, sim_max_u32(mind->asker.rested_at, mind->life->since));
    sim_mind_note(mind, "seconds", seconds);
    return sim_min(seconds / arguments[0].number, 1);
}

static float holds(sim_mind *mind, const sim_argument *arguments) {
    return sim_mind_holds(mind, arguments[0].call) ? 1 : 0;
}

static bool measure_is_between(sim_mind *mind, const sim_argument *arguments) {
    float value = sim_mind_measure(mind, arguments[0].call);
    sim_mind_note(mind, "measure", value);
    return value > arguments[1].number && (arguments[2].number < 0 || value < arguments[2].number);
}

static uint32_t inner_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_call_lasts(mind, arguments[0].call);
}

const sim_word *sim_basic_measures(uint32_t *count) {
    static const sim_word words[] = {
        {"hunger", .measure = hunger},
        {"health", .measure = health, .lasts = sim_lasts_for_ever},
        {"variable", {SIM_VARIABLE_NAME}, .measure = variable, .lasts = sim_lasts_for_ever},
        {"nearness",
         {SIM_WHAT(SIM_REQUIRED), SIM_NEARNESS("30")},
         .measure = nearness,
         .lasts = sim_lasts_as_remembered},
        {"duty", {{"seconds", SIM_PARAMETER_NUMBER, "60", 0.01f, 1e6f, "s"}}, .measure = duty},
        {"holds",
         {{"when", .type = SIM_PARAMETER_CONDITION}},
         .measure = holds,
         .lasts = inner_lasts},
        {"measure",
         {{"of", .type = SIM_PARAMETER_MEASURE},
          SIM_NUMBER("above", SIM_OPTIONAL, 0, SIM_MAX_WEIGHT),
          SIM_NUMBER("below", SIM_OPTIONAL, 0, SIM_MAX_WEIGHT)},
         .test = measure_is_between,
         .lasts = inner_lasts},
    };
    *count = SIM_COUNT(words);
    return words;
}
