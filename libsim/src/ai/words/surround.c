/* Surrounding, with no leader. Each ranks itself from left to right among the allies that it senses
 * and takes the side of that rank, so all who sense each other pick different sides. */
#include "ai/words/words.h"

enum { BEARINGS = 1024 }; /* `task->stage` is one more than the bearing of its side */

static const float STEP = 0.8f;         /* radians round the ring that it heads at a time */
static const float ON_ITS_SIDE = 0.95f; /* a cosine */
static const float SLACK = 1;           /* m */
static const float ENGAGED =
    0.5f; /* the share of the radius inside which it is too late to circle */

static sim_xz bearing_of(const sim_mind *mind, const sim_memory *prey, sim_vec3 at) {
    return sim_xz_unit(sim_xz_between(prey->at, at), sim_xz_scale(mind->facing, -1));
}

/* The yaw from the prey to its side. */
static float choose_side(const sim_mind *mind, const sim_memory *prey) {
    uint32_t allies = mind->herd->neighbour_count, rank = 0;
    sim_xz own = bearing_of(mind, prey, mind->position), middle = own;
    for (uint32_t i = 0; i < allies; i++)
        middle = sim_xz_advance(middle, bearing_of(mind, prey, mind->neighbours[i].at), 1);
    middle = sim_xz_unit(middle, own);
    sim_xz undo = {-middle.x, middle.z};
    float aside = sim_xz_yaw(sim_xz_turn(own, undo));
    for (uint32_t i = 0; i < allies; i++) {
        const sim_neighbour *ally = &mind->neighbours[i];
        float other = sim_xz_yaw(sim_xz_turn(bearing_of(mind, prey, ally->at), undo));
        rank += other < aside || (other == aside && ally->id < mind->id);
    }
    float share = ((float)rank - (float)allies / 2) / (float)(allies + 1);
    return sim_xz_yaw(middle) + 2 * (float)SIM_PI * share;
}

static sim_progress surround(sim_mind *mind, const sim_argument *arguments) {
    const float radians_each = 2 * (float)SIM_PI / BEARINGS;
    sim_interest interest = sim_interest_in(arguments[0].set);
    const sim_memory *prey = sim_mind_nearest(mind, &interest, true);
    if (!prey) return SIM_PROGRESS_FAILED;
    if (mind->task->stage == 0)
        mind->task->stage =
            1 + (uint32_t)(choose_side(mind, prey) / radians_each + 2 * BEARINGS) % BEARINGS;
    sim_xz side = sim_xz_from_yaw((float)(mind->task->stage - 1) * radians_each);
    sim_xz own = bearing_of(mind, prey, mind->position);
    float radius = arguments[1].number, away = sqrtf(sim_xz_distance2(prey->at, mind->position));
    if (away <= ENGAGED * radius ||
        (away <= radius + 2 * SLACK && sim_xz_dot(own, side) >= ON_ITS_SIDE))
        return SIM_PROGRESS_DONE;
    /* It keeps to a leg until that is nearly walked, or the prey has left the ring's middle. */
    const sim_route *route = mind->route;
    if (route->status == SIM_ROUTE_BLOCKED) return SIM_PROGRESS_FAILED;
    if (sim_mind_walk_on(mind) == SIM_PROGRESS_RUNNING &&
        sim_xz_distance2(route->to, mind->position) > 4 * SLACK * SLACK &&
        fabsf(sqrtf(sim_xz_distance2(route->to, prey->at)) - radius) <= 2 * SLACK)
        return SIM_PROGRESS_RUNNING;
    sim_xz ahead = sim_xz_turn_toward(own, side, sim_xz_from_yaw(STEP));
    sim_vec3 place;
    if (!sim_mind_place_to_stand(mind, sim_xz_advance(sim_xz_of(prey->at), ahead, radius), &place))
        return SIM_PROGRESS_FAILED;
    return sim_mind_go(mind, place, SLACK, arguments[2].index);
}

const sim_word *sim_surround_words(uint32_t *count) {
    static const sim_word words[] = {
        {"surround",
         {SIM_WHAT(SIM_REQUIRED), SIM_METRES("radius", "6"), SIM_FLAG("run", "true")},
         .act = surround,
         .lasts = sim_lasts_a_thought,
         .ready = sim_mind_has_quarry},
    };
    *count = SIM_COUNT(words);
    return words;
}
