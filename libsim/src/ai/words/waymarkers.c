/* Actions that take a creature by way of waymarkers and the places of its `via`. */
#include "ai/going/visits.h"
#include "ai/words/words.h"

/* A waymarker is passed at its own radius, and any other place at `within`. */
static sim_progress pass(sim_mind *mind, sim_place place, float within, bool run) {
    return sim_mind_visit(mind, sim_waymarkers_resolve(mind->markers, place),
                          place.waymarker ? FLT_MAX : within, run);
}

static bool has_via(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->via.count > 0;
}

static bool has_goal_or_via(sim_mind *mind, const sim_argument *arguments) {
    return mind->places->has_goal || has_via(mind, arguments);
}

static sim_progress go_to_goal(sim_mind *mind, const sim_argument *arguments) {
    float within = arguments[0].number;
    bool run = arguments[1].index;
    for (uint32_t *next = &mind->visit->via; *next < mind->via.count; ++*next) {
        sim_progress leg = pass(mind, mind->via.places[*next], within, run);
        if (leg != SIM_PROGRESS_DONE) return leg;
    }
    if (!mind->places->has_goal)
        return mind->via.count > 0 ? SIM_PROGRESS_DONE : SIM_PROGRESS_FAILED;
    return sim_mind_visit(mind, mind->places->goal, within, run);
}

static sim_progress patrol(sim_mind *mind, const sim_argument *arguments) {
    uint32_t count = mind->via.count, *next = &mind->visit->via;
    if (count == 0) return SIM_PROGRESS_FAILED;
    for (uint32_t passed = 0; passed < count; passed++) {
        *next %= count;
        sim_progress leg =
            pass(mind, mind->via.places[*next], arguments[0].number, arguments[1].index);
        if (leg == SIM_PROGRESS_RUNNING) break;
        ++*next; /* after a failure too, so that one place out of reach does not end the round */
        if (leg == SIM_PROGRESS_FAILED) return SIM_PROGRESS_FAILED;
    }
    return SIM_PROGRESS_RUNNING;
}

static uint32_t nearest_by_air(const sim_waymarkers *markers, uint32_t tag, sim_vec3 from) {
    uint32_t nearest = SIM_NO_MARKER;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < markers->count; i++) {
        if (!(markers->tags[i] & tag) || sim_vec3_distance2(from, markers->at[i]) >= least)
            continue;
        least = sim_vec3_distance2(from, markers->at[i]);
        nearest = i;
    }
    return nearest;
}

static uint32_t nearest_tagged(const sim_mind *mind, uint32_t tag) {
    uint32_t profile = mind->traits->nav_profile;
    if (profile == SIM_NONE) return nearest_by_air(mind->markers, 1u << tag, mind->position);
    return sim_signposts_nearest(mind->signposts[profile][tag], mind->markers, profile,
                                 mind->position);
}

static bool has_tagged(sim_mind *mind, const sim_argument *arguments) {
    return nearest_tagged(mind, arguments[0].index) != SIM_NO_MARKER;
}

static sim_progress go_to_waymarker(sim_mind *mind, const sim_argument *arguments) {
    uint32_t *chosen = &mind->task->stage; /* one more than the marker */
    if (*chosen == 0) *chosen = 1 + nearest_tagged(mind, arguments[0].index);
    if (*chosen == 0) return SIM_PROGRESS_FAILED;
    return sim_mind_visit(mind, mind->markers->at[*chosen - 1], arguments[1].number,
                          arguments[2].index);
}

void sim_ai_find_tagged(sim_ai *ai, sim_pool *pool) {
    const sim_catalog *catalog = ai->in.entities->catalog;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        uint32_t profile = catalog->traits[i].nav_profile;
        if (profile == SIM_NONE || catalog->species[i].brain == SIM_NONE) continue;
        const sim_brain *brain = &ai->in.brains[catalog->species[i].brain];
        for (const sim_call *call = brain->calls; call; call = call->next) {
            if (call->word->act != go_to_waymarker) continue;
            uint32_t tag = call->arguments[0].index;
            if (!ai->signposts[profile][tag])
                ai->signposts[profile][tag] =
                    sim_signposts_build(pool, ai->in.markers, profile, 1u << tag);
        }
    }
}

#define RUN SIM_FLAG("run", "false")

const sim_word *sim_waymarker_actions(uint32_t *count) {
    static const sim_word words[] = {
        {"go_to_goal",
         {SIM_NEARNESS("1"), RUN},
         .act = go_to_goal,
         .lasts = sim_lasts_the_walk,
         .stays_done = true,
         .ready = has_goal_or_via},
        {"patrol",
         {SIM_NEARNESS("1"), RUN},
         .act = patrol,
         .lasts = sim_lasts_the_walk,
         .ready = has_via},
        {"go_to_waymarker",
         {SIM_MARKER_TAG, SIM_NEARNESS("0.5"), RUN},
         .act = go_to_waymarker,
         .lasts = sim_lasts_the_walk,
         .ready = has_tagged},
    };
    *count = SIM_COUNT(words);
    return words;
}
