/* Heading a moving thing off, by a route. */
#include "ai/helm/quarry.h"
#include "ai/words/words.h"

static const float ON_THE_SPOT = 0.25f; /* m */

static sim_progress pursue(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    sim_memory *target = sim_mind_nearest(mind, &interest, true);
    if (!target) return SIM_PROGRESS_FAILED;
    const sim_traits *traits = mind->traits;
    float within = arguments[1].number;
    bool run = arguments[2].index;
    sim_quarry quarry = sim_quarry_of(&mind->recall, target);
    quarry.at.y += sim_quarry_level(&mind->recall, target);
    if (!mind->leaping && sim_route_is_there(&traits->profile, mind->position, quarry.at, within)) {
        sim_mind_stand(mind);
        return SIM_PROGRESS_DONE;
    }
    if (traits->stride == 0) return SIM_PROGRESS_FAILED;
    sim_vec3 meeting = sim_quarry_meeting(&mind->recall, quarry, mind->position,
                                          run ? traits->run_stride : traits->stride);
    /* A guess that lies beyond a wall or a shore is a bad one, and worth no search. */
    bool plausible = traits->profile.flies ||
                     (sim_mind_place_to_stand(mind, sim_xz_of(meeting), &meeting) &&
                      sim_mover_reaches(mind->scene, &traits->profile, target->at, meeting, 0));
    bool moving = target->heading.x != 0 || target->heading.z != 0;
    if (mind->route->status == SIM_ROUTE_BLOCKED) mind->task->stage = 1; /* it leads no more */
    if (!traits->profile.flies && (!moving || !plausible || mind->task->stage == 1))
        return sim_mind_approach(mind, target, within, run);
    sim_progress walk = sim_mind_go(mind, meeting, sim_min(within, ON_THE_SPOT), run);
    mind->route->touch = target->id;
    return walk == SIM_PROGRESS_FAILED && traits->profile.flies ? SIM_PROGRESS_FAILED
                                                                : SIM_PROGRESS_RUNNING;
}

const sim_word *sim_pursuit_actions(uint32_t *count) {
    static const sim_word words[] = {
        {"pursue",
         {SIM_WHAT(SIM_REQUIRED), SIM_NEARNESS("2"), SIM_FLAG("run", "true")},
         .act = pursue,
         .ready = sim_mind_has_quarry},
    };
    *count = SIM_COUNT(words);
    return words;
}
