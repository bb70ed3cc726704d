/* Actions that take a creature somewhere. */
#include "ai/going/visits.h"
#include "ai/words/words.h"

enum { TRIES = 10, FULL_TRIES = 4 };
static const float THEREABOUTS = 1; /* m from a place that was picked at random */

bool sim_mind_place_to_stand(const sim_mind *mind, sim_xz spot, sim_vec3 *place) {
    const sim_profile *profile = &mind->traits->profile;
    float floor = mind->position.y, leash = mind->species->leash;
    if (sim_terrain_covers(&mind->scene->terrain, spot))
        floor = sim_max(floor, sim_terrain_surface(&mind->scene->terrain, spot).height);
    sim_surface surface;
    sim_stance stance;
    if (!sim_surface_below(mind->scene, spot, floor + profile->step, &surface) ||
        !sim_mover_stand(mind->scene, profile, (sim_vec3){spot.x, surface.height, spot.z}, &stance))
        return false;
    *place = stance.at;
    return leash == 0 || sim_xz_distance2(*place, mind->places->home) <= leash * leash;
}

sim_progress sim_mind_set_off(sim_mind *mind, sim_vec3 from, sim_xz heading, float spread,
                              float distance, bool run) {
    for (int i = 0; i < TRIES; i++) {
        float widened = spread + ((float)SIM_PI - spread) * sim_min((float)i / FULL_TRIES, 1);
        if (i >= FULL_TRIES) distance /= 2;
        float aside = sim_random_range(&mind->random, -widened, widened);
        float length = distance * sim_random_range(&mind->random, 0.5f, 1);
        sim_xz direction = sim_xz_turn(heading, sim_xz_from_yaw(aside));
        sim_vec3 place;
        if (sim_mind_place_to_stand(mind, sim_xz_advance(sim_xz_of(from), direction, length),
                                    &place))
            return sim_mind_go(mind, place, sim_min(THEREABOUTS, 0.25f * distance + 0.05f), run);
    }
    return SIM_PROGRESS_FAILED;
}

/* Sets off, and in later calls follows that walk to its end. */
static sim_progress roam(sim_mind *mind, sim_vec3 from, sim_xz heading, float spread,
                         float distance, bool run) {
    if (mind->task->stage > 0) return sim_mind_walk_on(mind);
    mind->task->stage = 1;
    return sim_mind_set_off(mind, from, heading, spread, distance, run);
}

static sim_xz away_from(const sim_mind *mind, sim_vec3 place) {
    return sim_xz_unit(sim_xz_between(place, mind->position), mind->facing);
}

static sim_progress wander(sim_mind *mind, const sim_argument *arguments) {
    float distance = arguments[0].number;
    bool run = arguments[2].index;
    if (arguments[1].index)
        return roam(mind, mind->places->home, mind->facing, (float)SIM_PI, distance, run);
    return roam(mind, mind->position, mind->facing, 1, distance, run); /* onward covers more land */
}

sim_progress sim_mind_get_away(sim_mind *mind, sim_vec3 place, float distance, bool run) {
    if (sim_vec3_distance2(place, mind->position) >= distance * distance) return SIM_PROGRESS_DONE;
    if (mind->route->status == SIM_ROUTE_ARRIVED) mind->task->stage = 0;
    sim_progress leg = roam(mind, mind->position, away_from(mind, place), 0.4f, distance, run);
    if (leg == SIM_PROGRESS_DONE) mind->task->stage = 0;
    return leg == SIM_PROGRESS_FAILED ? SIM_PROGRESS_FAILED : SIM_PROGRESS_RUNNING;
}

static sim_progress flee(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    const sim_memory *threat = sim_mind_nearest(mind, &interest, false);
    return threat ? sim_mind_get_away(mind, threat->at, arguments[1].number, true)
                  : SIM_PROGRESS_DONE;
}

static sim_progress leave_home(sim_mind *mind, const sim_argument *arguments) {
    return sim_mind_get_away(mind, mind->places->home, arguments[0].number, arguments[1].index);
}

/* It is done as soon as it is far enough, which may be before the end of its walk. */
static uint32_t leaving_lasts(sim_mind *mind, const sim_argument *arguments) {
    sim_mind_watch_after(mind, arguments[0].number -
                                   sim_vec3_distance(mind->position, mind->places->home));
    return sim_lasts_the_walk(mind, arguments);
}

bool sim_mind_has_quarry(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    return sim_mind_nearest(mind, &interest, true) != NULL;
}

static sim_progress go_to(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    sim_memory *target = sim_mind_nearest(mind, &interest, true);
    if (!target) return SIM_PROGRESS_FAILED;
    return sim_mind_approach(mind, target, arguments[1].number, arguments[2].index);
}

static sim_progress go_home(sim_mind *mind, const sim_argument *arguments) {
    return sim_mind_visit(mind, mind->places->home, arguments[0].number, arguments[1].index);
}

#define RUN SIM_FLAG("run", "false")

const sim_word *sim_walking_actions(uint32_t *count) {
    static const sim_word words[] = {
        {"wander",
         {SIM_METRES("distance", "20"), SIM_FLAG("around_home", "false"), RUN},
         .act = wander,
         .lasts = sim_lasts_the_walk},
        {"flee",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("distance", "30")},
         .act = flee,
         .lasts = sim_lasts_the_pursuit},
        {"leave_home",
         {SIM_METRES("distance", "30"), RUN},
         .act = leave_home,
         .lasts = leaving_lasts},
        {"go_to",
         {SIM_WHAT(SIM_REQUIRED), SIM_NEARNESS("2"), RUN},
         .act = go_to,
         .lasts = sim_lasts_the_pursuit,
         .ready = sim_mind_has_quarry},
        {"go_home",
         {SIM_NEARNESS("1"), RUN},
         .act = go_home,
         .lasts = sim_lasts_the_walk,
         .stays_done = true},
    };
    *count = SIM_COUNT(words);
    return words;
}
