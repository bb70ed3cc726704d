/* A player's leap keeps her speed to the end, so a bot picks the speed that puts her down where it
 * wants. It has a practised player's feel for that: it rehearses each with the mover. */
#include "physics/leap.h"
#include "world/bots/legs.h"

static const float LONGEST_JUMP = 10; /* s */
static const float LANDED = 0.3f;     /* m */

/* An ordinary jump, which she can steer. */
static sim_vec3 rehearse_hop(const sim_seat *seat, sim_vec3 landing, float stride) {
    sim_vec3 at = seat->self.feet;
    sim_footing footing = *seat->footing;
    for (uint32_t tick = 0; tick < sim_ticks_of(seat->catalog, LONGEST_JUMP); tick++) {
        sim_xz rest = sim_xz_between(at, landing);
        sim_intent intent = {
            .by = sim_xz_scale(rest, sim_min(stride / sim_max(sim_xz_length(rest), 1e-6f), 1)),
            .jump = tick == 0,
            .stride = seat->traits->run_stride,
            .seconds = seat->seconds,
            .up = FLT_MAX,
            .down = FLT_MAX};
        sim_gait_advance(seat->scene, &seat->body, &intent, &at, &footing);
        if (sim_footing_grounded(&footing)) break;
    }
    return at;
}

static bool comes_down_by(const sim_seat *seat, sim_vec3 landing, float stride, float steered) {
    sim_xz direction = sim_seat_toward(seat, landing);
    float rise = sim_xz_dot(seat->footing->gradient, direction);
    sim_footing footing = *seat->footing;
    bool leaps = sim_leap_ahead(seat->scene, &seat->body, seat->seconds, seat->self.feet,
                                sim_xz_scale(direction, stride / sqrtf(1 + rise * rise)), &footing);
    sim_vec3 end = leaps ? footing.flight.landing : rehearse_hop(seat, landing, steered);
    return sim_mover_reaches(seat->scene, &seat->body, end, landing, LANDED);
}

/* m a tick at which a free flight comes down just there. */
static float exact_stride(const sim_seat *seat, sim_vec3 landing) {
    float jump = seat->body.jump, fall = sim_max(jump + seat->self.feet.y - landing.y, 0);
    float flight = sqrtf(2 * jump / SIM_GRAVITY) + sqrtf(2 * fall / SIM_GRAVITY);
    return sqrtf(sim_xz_distance2(seat->self.feet, landing)) / flight * seat->seconds;
}

bool sim_jump_for(sim_seat *seat, sim_vec3 landing) {
    /* A landing is on the brink, so the first tries go some way past it. */
    static const float shares[] = {1.2f, 1.1f, 1.4f, 1, 1.8f, 2.5f, 0.9f};
    if (seat->body.jump == 0 || seat->footing->support != SIM_STANDING) return false;
    const sim_traits *traits = seat->traits;
    float exact = exact_stride(seat, landing);
    for (size_t i = 0; i < SIM_COUNT(shares); i++) {
        float stride = sim_min(shares[i] * exact, traits->run_stride);
        sim_gait gait = stride > traits->stride ? SIM_GAIT_RUN : SIM_GAIT_WALK;
        float full = sim_gait_stride(traits, gait);
        if (!comes_down_by(seat, landing, stride, full)) continue;
        seat->orders.move = sim_xz_scale(sim_seat_toward(seat, landing), stride / full);
        seat->orders.gait = gait;
        seat->orders.jump = true;
        return true;
    }
    return false;
}
