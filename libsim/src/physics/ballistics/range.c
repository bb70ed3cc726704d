#include "physics/ballistics/range.h"

#include "physics/ballistics/aim.h"

/* The flight at `x`, within the stride of `seconds` that took `start` past it to `after`. */
static sim_flight crossing(const sim_range_shot *shot, sim_flight start, sim_flight after,
                           float seconds, float x) {
    sim_flight before = start;
    float early = 0, late = seconds;
    for (int halving = 0; halving < 10; halving++) {
        sim_flight middle = start;
        float time = sim_flight_stride(&shot->round, &shot->air, &middle, (early + late) / 2);
        *(middle.at.x < x ? &before : &after) = middle;
        *(middle.at.x < x ? &early : &late) = time;
    }
    return sim_flight_between(&before, &after, (x - before.at.x) / (after.at.x - before.at.x));
}

uint32_t sim_range_fire(const sim_range_shot *shot, sim_screen *screens, uint32_t count) {
    sim_vec3 direction = {0};
    sim_sincos(shot->elevation, &direction.y, &direction.x);
    sim_flight now = sim_flight_launch(&shot->round, &shot->air,
                                       (sim_vec3){0, -shot->sight_height, 0}, direction);
    sim_flight farthest = now;
    uint32_t reached = 0;
    while (reached < count && screens[reached].range <= 0) screens[reached++].flight = now;
    /* The flight's own age is a float, which the shortest strides would not move. */
    for (double age = 0; reached < count && age < SIM_LONGEST_FLIGHT;) {
        sim_flight next = now;
        float seconds = sim_flight_step(&shot->round, &shot->air, &next, SIM_LONGEST_FLIGHT);
        for (; reached < count && screens[reached].range <= next.at.x; reached++)
            screens[reached].flight = crossing(shot, now, next, seconds, screens[reached].range);
        age += seconds;
        now = next;
        if (now.at.x > farthest.at.x) farthest = now;
    }
    if (reached < count) screens[reached].flight = farthest;
    return reached;
}

/* Far below the sight line if it does not get there. */
static float height_at(sim_range_shot shot, float elevation, float range) {
    sim_screen screen = {.range = range};
    shot.elevation = elevation;
    return sim_range_fire(&shot, &screen, 1) ? screen.flight.at.y : -1e9f;
}

bool sim_range_zero(sim_range_shot *shot, float range) {
    sim_range_shot calm = *shot;
    calm.air.wind = calm.air.earth_spin = (sim_vec3){0};
    /* Without its drift, for which the solver would turn the barrel aside. */
    if (sim_round_stability(&calm.round, calm.air.density) >= 1) calm.round.twist = 0;
    sim_firing_solution aim;
    if (!sim_aim_solve(&calm.round, &calm.air, (sim_vec3){0, -shot->sight_height, 0},
                       (sim_vec3){range, 0, 0}, (sim_vec3){0}, &aim))
        return false;

    /* The solver takes long strides, so one secant step with the table's own steps finishes. */
    const float nudge = 1e-4f, aimed = sim_atan2(aim.direction.y, aim.direction.x);
    float miss = height_at(calm, aimed, range), rise = height_at(calm, aimed + nudge, range) - miss;
    float mended = fabsf(miss) < 100 * rise ? aimed - nudge * miss / rise : aimed;
    shot->elevation = fabsf(height_at(calm, mended, range)) < fabsf(miss) ? mended : aimed;
    return true;
}
