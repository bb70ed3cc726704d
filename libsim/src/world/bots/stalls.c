/* Notices that a bot is pushing and getting nowhere, and gets it free. */
#include "world/bots/legs.h"

enum { MOST_STALLS = 3, WAYS_TRIED = 8 };
static const float HEADWAY = 0.6f;  /* m */
static const float PATIENCE = 1.2f; /* s, for one that walks at 1 m/s or more */
static const float SHAKE = 0.4f;    /* s, and as much again for each stall in the same place */
static const float SAME_PLACE = 6;  /* m */

static sim_xz freest_way(sim_seat *seat) {
    sim_xz best = seat->self.facing;
    float farthest = -1;
    for (int i = 0; i < WAYS_TRIED; i++) {
        sim_xz way = sim_seat_any_way(seat);
        sim_stance from = {seat->self.feet, seat->footing->gradient};
        float gain =
            sim_seat_distance(seat, sim_mover_walk(seat->scene, &seat->body, from, way).at);
        /* The mover knows nothing of bodies, and one may be what is in the way. */
        if (sim_xz_dot(way, seat->orders.move) > 0.3f) gain /= 2;
        if (gain <= farthest) continue;
        farthest = gain;
        best = way;
    }
    return best;
}

static void start_shaking(sim_seat *seat, sim_legs *legs) {
    if (sim_seat_distance(seat, legs->stalled_at) > SAME_PLACE) legs->stalls = 0;
    legs->stalled_at = seat->self.feet;
    legs->stalls++;
    legs->shake = freest_way(seat);
    legs->shakes_until =
        sim_seat_after(seat, SHAKE * (float)sim_min_u32(legs->stalls, MOST_STALLS));
    legs->pushed = legs->planned = legs->flown = 0;
}

bool sim_stall_looms(const sim_seat *seat) {
    float pace = sim_min(seat->species->speed, 1);
    return (float)seat->bot->legs.pushed * seat->seconds * pace > PATIENCE / 2;
}

bool sim_stall_shakes(sim_seat *seat) {
    sim_legs *legs = &seat->bot->legs;
    if (sim_seat_distance(seat, legs->anchor) > HEADWAY) {
        legs->anchor = seat->self.feet;
        legs->pushed = 0;
    }
    float speed = sim_gait_stride(seat->traits, seat->orders.gait) / seat->seconds;
    if (seat->tick >= legs->shakes_until && legs->planned + !sim_footing_grounded(seat->footing) +
                                                    (seat->footing->support == SIM_PERCHED) >
                                                0)
        legs->pushed += sim_xz_length(seat->orders.move) > 0;
    if ((float)legs->pushed * seat->seconds * sim_min(speed, 1) > PATIENCE)
        start_shaking(seat, legs);
    if (seat->tick >= legs->shakes_until) return false;
    legs->planned = legs->flown = 0;
    seat->orders.move = legs->shake;
    seat->orders.gait = SIM_GAIT_WALK;
    seat->orders.jump = legs->stalls > 1 || seat->footing->support == SIM_PERCHED;
    return true;
}

bool sim_stall_gives_up(sim_seat *seat) {
    sim_legs *legs = &seat->bot->legs;
    if (legs->stalls < MOST_STALLS || seat->tick < legs->shakes_until) return false;
    legs->stalls = 0;
    return true;
}
