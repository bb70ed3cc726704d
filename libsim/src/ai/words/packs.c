/* The words for allies, their cries, and how a creature feels. */
#include "ai/words/words.h"

static float noted(const sim_mind *mind, const char *name, float value) {
    sim_mind_note(mind, name, value);
    return value;
}

/* Those within a distance, if that is not below 0, who are doing all of `doing`. */
static float count_neighbours(const sim_mind *mind, float within, uint32_t doing) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mind->herd->neighbour_count; i++) {
        const sim_neighbour *ally = &mind->neighbours[i];
        count += (ally->doing & doing) == doing &&
                 (within < 0 || sim_vec3_distance2(ally->at, mind->position) <= within * within);
    }
    return noted(mind, "count", (float)count);
}

static bool has_allies(sim_mind *mind, const sim_argument *arguments) {
    return count_neighbours(mind, arguments[1].number, 0) >= arguments[0].number;
}

static float share_of_allies(sim_mind *mind, const sim_argument *arguments) {
    return sim_min(count_neighbours(mind, arguments[1].number, 0) / arguments[0].number, 1);
}

static bool neighbours(sim_mind *mind, const sim_argument *arguments) {
    return count_neighbours(mind, arguments[1].number, 1u << arguments[2].index) >=
           arguments[0].number;
}

static bool has_heard(const sim_mind *mind, sim_cry_kind kind, float seconds) {
    if (mind->herd->heard_at[kind] == 0) return false;
    uint32_t ticks = mind->tick + 1 - mind->herd->heard_at[kind];
    sim_mind_note(mind, "seconds", (float)ticks / (float)mind->catalog->tick_rate);
    return ticks <= sim_ticks_of(mind->catalog, seconds);
}

static bool hears_call(sim_mind *mind, const sim_argument *arguments) {
    return has_heard(mind, SIM_CRY_CALL, arguments[0].number);
}

static bool hears_scream(sim_mind *mind, const sim_argument *arguments) {
    return has_heard(mind, SIM_CRY_SCREAM, arguments[0].number);
}

static float anger_of(const sim_mind *mind) {
    return sim_temper_anger(mind->temper, mind->catalog, mind->species, mind->tick);
}

static float aggression(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return noted(mind, "aggression", sim_aggression(mind->species, anger_of(mind)));
}

static float courage(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    uint32_t allies = mind->herd->neighbour_count;
    float anger = anger_of(mind), health = mind->life->health;
    float value = noted(mind, "courage", sim_courage(mind->species, anger, allies, health));
    sim_mind_note(mind, "allies", (float)allies);
    sim_mind_note(mind, "aggression", sim_aggression(mind->species, anger));
    sim_mind_note(mind, "health", health / mind->species->health);
    return value;
}

/* What it lacks in courage, times how near the threat is. */
static float fear(sim_mind *mind, const sim_argument *arguments) {
    float within = arguments[1].number;
    sim_interest interest = {arguments[0].set, within, -1, -1};
    const sim_memory *threat = sim_mind_nearest(mind, &interest, false);
    if (!threat) return noted(mind, "fear", 0);
    float distance = noted(mind, "distance", sim_vec3_distance(threat->at, mind->position));
    return noted(mind, "fear", (1 - courage(mind, NULL)) * sim_max(1 - distance / within, 0));
}

static bool has_aggression(sim_mind *mind, const sim_argument *arguments) {
    return sim_is_between(aggression(mind, NULL), arguments);
}

static bool has_courage(sim_mind *mind, const sim_argument *arguments) {
    return sim_is_between(courage(mind, NULL), arguments);
}

static bool has_fear(sim_mind *mind, const sim_argument *arguments) {
    return sim_is_between(fear(mind, arguments), arguments + 2);
}

static sim_progress cry_out(sim_mind *mind, const sim_argument *arguments, sim_cry_kind kind) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    const sim_memory *subject = sim_mind_nearest(mind, &interest, false);
    sim_cry *cry = &mind->herd->cry;
    *cry = (sim_cry){.kind = kind, .range = arguments[1].number};
    if (subject && sim_herd_can_tell(mind->herd, subject))
        cry->news = sim_herd_news_of(mind->herd, subject);
    *mind->cried_at = mind->tick + 1;
    sim_deeds_emit(mind->deeds, mind->slot,
                   kind == SIM_CRY_SCREAM ? SIM_EVENT_SCREAMED : SIM_EVENT_CALLED, cry->news.about);
    return SIM_PROGRESS_DONE;
}

static sim_progress call(sim_mind *mind, const sim_argument *arguments) {
    return cry_out(mind, arguments, SIM_CRY_CALL);
}

static sim_progress scream(sim_mind *mind, const sim_argument *arguments) {
    return cry_out(mind, arguments, SIM_CRY_SCREAM);
}

static bool has_heard_a_cry(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->herd->heard_at[SIM_CRY_CALL] || mind->herd->heard_at[SIM_CRY_SCREAM];
}

static sim_progress answer(sim_mind *mind, const sim_argument *arguments) {
    if (!has_heard_a_cry(mind, arguments)) return SIM_PROGRESS_FAILED;
    return sim_mind_go(mind, mind->herd->crier_at, arguments[0].number, arguments[1].index);
}

static uint32_t call_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_stamp_lasts(mind, mind->herd->heard_at[SIM_CRY_CALL], arguments[0].number);
}

static uint32_t scream_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_stamp_lasts(mind, mind->herd->heard_at[SIM_CRY_SCREAM], arguments[0].number);
}

static uint32_t aggression_lasts(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    sim_mind_keep_watch(mind); /* any ally that it meets may anger it */
    bool fades = anger_of(mind) > 0 && mind->species->temperament.calms_after > 0;
    return fades ? mind->tick : SIM_FOR_EVER;
}

static uint32_t courage_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_min_u32(aggression_lasts(mind, arguments), sim_lasts_a_glance(mind, arguments));
}

static uint32_t fear_lasts(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = {arguments[0].set, arguments[1].number, -1, -1};
    uint32_t remembered = sim_lasts_as_remembered(mind, arguments);
    if (!sim_mind_nearest(mind, &interest, false)) return SIM_FOR_EVER;
    return sim_min_u32(courage_lasts(mind, arguments), remembered);
}

#define SHARES SIM_NUMBER("above", SIM_OPTIONAL, 0, 1), SIM_NUMBER("below", SIM_OPTIONAL, 0, 1)
#define COMPANY(count)                                                                             \
    SIM_NUMBER("count", count, 1, SIM_MAX_NEIGHBOURS), SIM_METRES("within", SIM_OPTIONAL)
#define PLAYER SIM_WHAT("\"player\"")

const sim_word *sim_pack_words(uint32_t *count) {
    static const sim_word words[] = {
        {"allies", {COMPANY("1")}, .test = has_allies, .lasts = sim_lasts_a_glance},
        {"neighbours",
         {COMPANY("1"), {"doing", SIM_PARAMETER_DOING, SIM_REQUIRED, 0, 0, NULL}},
         .test = neighbours,
         .lasts = sim_lasts_a_glance},
        {"hears_call", {SIM_SECONDS("seconds", "1")}, .test = hears_call, .lasts = call_lasts},
        {"hears_scream",
         {SIM_SECONDS("seconds", "1")},
         .test = hears_scream,
         .lasts = scream_lasts},
        {"courage", {SHARES}, .test = has_courage, .lasts = courage_lasts},
        {"aggression", {SHARES}, .test = has_aggression, .lasts = aggression_lasts},
        {"fear", {PLAYER, SIM_NEARNESS("30"), SHARES}, .test = has_fear, .lasts = fear_lasts},
        {"allies", {COMPANY("4")}, .measure = share_of_allies, .lasts = sim_lasts_a_glance},
        {"courage", .measure = courage, .lasts = courage_lasts},
        {"aggression", .measure = aggression, .lasts = aggression_lasts},
        {"fear", {PLAYER, SIM_NEARNESS("30")}, .measure = fear, .lasts = fear_lasts},
        {"call", {PLAYER, SIM_METRES("range", "30")}, .act = call, .instant = true},
        {"scream", {PLAYER, SIM_METRES("range", "60")}, .act = scream, .instant = true},
        {"answer",
         {SIM_NEARNESS("2"), SIM_FLAG("run", "false")},
         .act = answer,
         .lasts = sim_lasts_the_walk,
         .ready = has_heard_a_cry},
    };
    *count = SIM_COUNT(words);
    return words;
}
