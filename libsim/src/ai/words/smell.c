/* The words that go by a creature's nose. */
#include "ai/senses/smell.h"
#include "ai/words/words.h"

static const float ON_THE_SPOT = 0.5f; /* m from a lead */

typedef enum stage { NO_LEAD, FOLLOWING, CASTING_ABOUT } stage;

/* The best of its last sniff, or NULL. */
static const sim_whiff *best_whiff(const sim_mind *mind, sim_species_set what) {
    const sim_whiff *best = NULL;
    for (uint32_t i = 0; i < mind->whiff_count; i++) {
        const sim_whiff *whiff = &mind->whiffs[i];
        if (whiff->id && sim_species_in(what, whiff->species) &&
            (!best || sim_whiff_beats(whiff, best)))
            best = whiff;
    }
    return best;
}

static bool smells(sim_mind *mind, const sim_argument *arguments) {
    const sim_whiff *whiff = best_whiff(mind, arguments[0].set);
    sim_mind_note(mind, "strength", whiff ? whiff->strength : 0);
    if (!whiff || arguments[1].number < 0) return whiff != NULL;
    bool near = false;
    for (whiff = mind->whiffs; whiff < mind->whiffs + mind->whiff_count && !near; whiff++) {
        if (!whiff->id || whiff->way != SIM_BY_CLOSENESS ||
            !sim_species_in(arguments[0].set, whiff->species))
            continue;
        float distance = sim_vec3_distance(whiff->lead, mind->position);
        sim_mind_note(mind, "distance", distance);
        near = distance <= arguments[1].number;
    }
    return near;
}

/* At the end of a lead, one more sniff may give another. */
static sim_progress cast_about(sim_mind *mind) {
    sim_task *task = mind->task;
    if (task->stage == CASTING_ABOUT)
        return mind->tick < task->until ? SIM_PROGRESS_RUNNING : SIM_PROGRESS_FAILED;
    task->stage = CASTING_ABOUT;
    task->until = mind->tick + sim_smell_period(mind->catalog, mind->species->nose.rate);
    return SIM_PROGRESS_RUNNING;
}

static bool has_lead(sim_mind *mind, const sim_argument *arguments) {
    return best_whiff(mind, arguments[0].set) != NULL;
}

static sim_progress track(sim_mind *mind, const sim_argument *arguments) {
    const sim_whiff *whiff = best_whiff(mind, arguments[0].set);
    if (!whiff) {
        if (mind->task->stage == NO_LEAD) return SIM_PROGRESS_FAILED;
        return sim_mind_walk_on(mind) == SIM_PROGRESS_RUNNING ? SIM_PROGRESS_RUNNING
                                                              : cast_about(mind);
    }
    bool close = whiff->way == SIM_BY_CLOSENESS;
    sim_progress progress = sim_mind_go(
        mind, whiff->lead, close ? arguments[1].number : ON_THE_SPOT, arguments[2].index);
    if (progress == SIM_PROGRESS_DONE && !close) return cast_about(mind);
    if (progress == SIM_PROGRESS_RUNNING) {
        mind->route->touch = whiff->id;
        mind->task->stage = FOLLOWING;
    }
    return progress;
}

const sim_word *sim_smell_words(uint32_t *count) {
    static const sim_word words[] = {
        {"smells",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("within", SIM_OPTIONAL)},
         .test = smells,
         .lasts = sim_lasts_a_glance},
        {"track",
         {SIM_WHAT(SIM_REQUIRED), SIM_NEARNESS("1.5"), SIM_FLAG("run", "false")},
         .act = track,
         .lasts = sim_lasts_a_thought,
         .ready = has_lead},
    };
    *count = SIM_COUNT(words);
    return words;
}
