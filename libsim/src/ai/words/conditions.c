/* The conditions about a creature's own body, memory and brain. */
#include "ai/agenda/agenda.h"
#include "ai/words/words.h"

static bool recently(const sim_mind *mind, uint32_t stamp, float seconds) {
    return stamp != 0 &&
           (seconds < 0 || mind->tick + 1 - stamp <= sim_ticks_of(mind->catalog, seconds));
}

/* What a condition about remembered things found, or else the nearest that it knows of. */
static bool tell(const sim_mind *mind, sim_species_set what, const sim_memory *found) {
    if (!mind->witness) return found != NULL;
    sim_interest any = sim_interest_in(what);
    const sim_memory *shown = found ? found : sim_mind_nearest(mind, &any, false);
    if (!shown) {
        sim_mind_note(mind, "known", 0);
        return false;
    }
    sim_mind_note(mind, "distance", sim_vec3_distance(shown->at, mind->position));
    sim_mind_note(mind, "in_sight", shown->in_sight ? 1 : 0);
    sim_mind_note(mind, "seconds_ago", sim_mind_seconds_since(mind, shown->sensed_at - 1));
    return found != NULL;
}

static bool sees(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = {arguments[0].set, arguments[1].number, -1, -1};
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &mind->recall.entries[i];
        if (memory->in_sight && sim_mind_cares(mind, memory, &interest))
            return tell(mind, interest.what, memory);
    }
    return tell(mind, interest.what, NULL);
}

static bool hears(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = {arguments[0].set, arguments[1].number, -1, -1};
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &mind->recall.entries[i];
        if (recently(mind, memory->heard_at, arguments[2].number) &&
            sim_mind_cares(mind, memory, &interest))
            return tell(mind, interest.what, memory);
    }
    return tell(mind, interest.what, NULL);
}

static bool knows(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = {arguments[0].set, arguments[1].number, arguments[3].number,
                             arguments[4].number};
    float count = 0;
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &mind->recall.entries[i];
        if (!sim_mind_cares(mind, memory, &interest) ||
            !(memory->in_sight || recently(mind, memory->sensed_at, arguments[2].number)))
            continue;
        if (!sim_recall_is_one_of(&mind->recall, memory->species, mind->catalog->food) ||
            sim_mind_may_approach(mind, memory))
            count++;
    }
    sim_mind_note(mind, "count", count);
    tell(mind, interest.what, NULL);
    return count >= arguments[5].number;
}

static bool hunger(sim_mind *mind, const sim_argument *arguments) {
    sim_mind_note(mind, "hunger", mind->hunger);
    return sim_is_between(mind->hunger, arguments);
}

static bool health(sim_mind *mind, const sim_argument *arguments) {
    float share = mind->life->health / mind->species->health;
    sim_mind_note(mind, "health", share);
    return sim_is_between(share, arguments);
}

static bool hurt(sim_mind *mind, const sim_argument *arguments) {
    if (mind->life->hurt_at)
        sim_mind_note(mind, "seconds_ago", sim_mind_seconds_since(mind, mind->life->hurt_at - 1));
    return recently(mind, mind->life->hurt_at, arguments[0].number);
}

static bool has_waited(const sim_mind *mind, uint32_t since, float seconds) {
    sim_mind_note(mind, "seconds", sim_mind_seconds_since(mind, since));
    return sim_mind_has_waited(mind, since, seconds);
}

static bool age(sim_mind *mind, const sim_argument *arguments) {
    return has_waited(mind, mind->life->since, arguments[0].number);
}

static bool after(sim_mind *mind, const sim_argument *arguments) {
    return has_waited(mind, mind->asker.since, arguments[0].number);
}

static bool at_home(sim_mind *mind, const sim_argument *arguments) {
    if (mind->witness)
        sim_mind_note(mind, "distance", sim_vec3_distance(mind->position, mind->places->home));
    return sim_route_is_there(&mind->traits->profile, mind->position, mind->places->home,
                              arguments[0].number);
}

static bool chance(sim_mind *mind, const sim_argument *arguments) {
    float seconds = (float)mind->traits->think_ticks / (float)mind->catalog->tick_rate;
    /* One draw for each rule and thought, however often the thought tests it. */
    sim_random random = sim_random_stream(mind->luck, mind->asker.owner, mind->asker.rule);
    float draw = sim_random_unit(&random), odds = arguments[0].number * seconds;
    sim_mind_note(mind, "draw", draw);
    sim_mind_note(mind, "odds", odds);
    return draw < odds;
}

static bool variable(sim_mind *mind, const sim_argument *arguments) {
    float value = mind->variables[arguments[0].index];
    sim_mind_note(mind, "value", value);
    return value > arguments[1].number && value < arguments[2].number;
}

static bool carrying(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->life->carrying != 0;
}

static bool fertile(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->life->fertile;
}

static bool has_goal(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->places->has_goal;
}

static bool done(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->asker.progress == SIM_PROGRESS_DONE;
}

static bool failed(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->asker.progress == SIM_PROGRESS_FAILED;
}

static uint32_t recall_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_memories_last(mind, arguments[0].set, arguments[2].number);
}

/* Round the tick at which hunger passes a bound, it asks at every thought, for rounding. */
static uint32_t hunger_lasts(sim_mind *mind, const sim_argument *bounds) {
    uint32_t until = SIM_FOR_EVER;
    double span = mind->traits->starve_ticks, margin = 1 + span / (1 << 22);
    for (int i = 0; i < 2 && mind->life->starves_at != 0; i++) {
        double passes = mind->life->starves_at - (1 - (double)bounds[i].number) * span;
        if (bounds[i].number < 0 || passes + margin < mind->tick) continue;
        until = sim_min_u32(until, passes - margin > mind->tick ? (uint32_t)(passes - margin)
                                                                : mind->tick);
    }
    return until;
}

static uint32_t at_home_lasts(sim_mind *mind, const sim_argument *arguments) {
    float outside =
        sqrtf(sim_xz_distance2(mind->position, mind->places->home)) - arguments[0].number;
    sim_mind_watch_after(mind, outside); /* inside, a change of floor is enough */
    return SIM_FOR_EVER;
}

static uint32_t hurt_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_stamp_lasts(mind, mind->life->hurt_at, arguments[0].number);
}

static uint32_t age_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_mind_upcoming(mind,
                             mind->life->since + sim_ticks_of(mind->catalog, arguments[0].number));
}

static uint32_t after_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_mind_upcoming(mind,
                             mind->asker.since + sim_ticks_of(mind->catalog, arguments[0].number));
}

/* A draw goes by the tick, so it can be made ahead: the chance comes when it would at full detail.
 */
static uint32_t chance_lasts(sim_mind *mind, const sim_argument *arguments) {
    enum { THOUGHTS_AHEAD = 64 };
    uint64_t luck = mind->luck;
    bool now = chance(mind, arguments);
    uint32_t tick = sim_next_thought(mind->traits, mind->id, mind->tick + 1);
    for (int i = 0; i < THOUGHTS_AHEAD; i++, tick += mind->traits->think_ticks) {
        mind->luck = sim_random_stream(mind->seed, mind->id, tick).state;
        if (chance(mind, arguments) != now) break;
    }
    mind->luck = luck;
    return tick;
}

#define SHARES SIM_NUMBER("above", SIM_OPTIONAL, 0, 1), SIM_NUMBER("below", SIM_OPTIONAL, 0, 1)

const sim_word *sim_basic_conditions(uint32_t *count) {
    static const sim_word words[] = {
        {"sees",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("within", SIM_OPTIONAL)},
         .test = sees,
         .lasts = sim_lasts_as_seen},
        {"hears",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("within", SIM_OPTIONAL), SIM_SECONDS("seconds", "1")},
         .test = hears,
         .lasts = recall_lasts},
        {"knows",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("within", SIM_OPTIONAL),
          SIM_SECONDS("seconds", SIM_OPTIONAL), SIM_METRES("near_home", SIM_OPTIONAL),
          SIM_METRES("beyond_home", SIM_OPTIONAL), SIM_NUMBER("count", "1", 1, SIM_MAX_MEMORIES)},
         .test = knows,
         .lasts = recall_lasts},
        {"hunger", {SHARES}, .test = hunger, .lasts = hunger_lasts},
        {"health", {SHARES}, .test = health, .lasts = sim_lasts_for_ever},
        {"hurt", {SIM_SECONDS("seconds", "1")}, .test = hurt, .lasts = hurt_lasts},
        {"age", {SIM_SECONDS("seconds", SIM_REQUIRED)}, .test = age, .lasts = age_lasts},
        {"after", {SIM_SECONDS("seconds", SIM_REQUIRED)}, .test = after, .lasts = after_lasts},
        {"at_home", {SIM_NEARNESS("2")}, .test = at_home, .lasts = at_home_lasts},
        {"chance",
         {SIM_NUMBER("rate", SIM_REQUIRED, 0, 1000)},
         .test = chance,
         .lasts = chance_lasts},
        {"variable",
         {SIM_VARIABLE_NAME, SIM_NUMBER("above", "-1e30", -2e30f, 2e30f),
          SIM_NUMBER("below", "1e30", -2e30f, 2e30f)},
         .test = variable,
         .lasts = sim_lasts_for_ever},
        {"carrying", .test = carrying, .lasts = sim_lasts_for_ever},
        {"fertile", .test = fertile, .lasts = sim_lasts_for_ever},
        {"has_goal", .test = has_goal, .lasts = sim_lasts_for_ever},
        {"done", .test = done, .lasts = sim_lasts_for_ever},
        {"failed", .test = failed, .lasts = sim_lasts_for_ever},
    };
    *count = SIM_COUNT(words);
    return words;
}
