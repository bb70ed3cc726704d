#include "physics/ballistics/flight.h"

#include "base/exponential.h"
#include "geometry/dvec.h"
#include "physics/ballistics/drag.h"

#define MOST_LOSS 0.05      /* the share of its airspeed that a round may lose in one step */
#define LONGEST_STEP 0.04f  /* s, in which gravity bends a path 2 mm from its chord */
#define LONGEST_STRIDE 0.5f /* s */

/* Litz's rule: the drift is 1.25 (stability + 1.2) t^1.83 inches. */
#define DRIFT_SCALE (1.25f * 0.0254f)
#define DRIFT_POWER 1.83

sim_flight sim_flight_launch(const sim_round *round, const sim_air *air, sim_vec3 from,
                             sim_vec3 direction) {
    sim_flight flight = {.at = from, .velocity = sim_vec3_scale(direction, round->muzzle_velocity)};
    if (round->twist == 0 || air->density == 0) return flight;
    float stability = sim_round_stability(round, air->density);
    flight.tumbling = stability < 1;
    if (!flight.tumbling && round->drag_model != SIM_DRAG_NONE)
        flight.drift = (round->twist > 0 ? DRIFT_SCALE : -DRIFT_SCALE) * (stability + 1.2f);
    return flight;
}

/* *braking is the share of its airspeed that the round loses in a second. The Eötvös effect is the
 * upright part of the Coriolis term. */
static sim_dvec acceleration(const sim_drag *drag, const sim_air *air, sim_dvec v,
                             double *braking) {
    sim_dvec through_air = sim_dvec_advance(v, sim_dvec_of(air->wind), -1),
             spin = sim_dvec_of(air->earth_spin);
    double airspeed = sim_dvec_length(through_air);
    *braking = sim_drag_per_metre(drag, airspeed) * airspeed;
    sim_dvec pull = {2 * (v.y * spin.z - v.z * spin.y),
                     2 * (v.z * spin.x - v.x * spin.z) - air->gravity,
                     2 * (v.x * spin.y - v.y * spin.x)};
    return sim_dvec_advance(pull, through_air, -*braking);
}

/* The rule gives a distance and no force, so it moves the round and leaves its velocity. The drift
 * comes of the nose lagging as gravity bends the path, and so fades as the path steepens. */
static sim_dvec spin_drift(const sim_flight *flight, sim_dvec moved, double seconds) {
    double distance = sim_dvec_length(moved);
    if (distance == 0) return moved;
    double growth = sim_pow(flight->age + seconds, DRIFT_POWER) - sim_pow(flight->age, DRIFT_POWER);
    return sim_dvec_advance(moved, (sim_dvec){-moved.z, 0, moved.x},
                            flight->drift * growth / distance);
}

/* Classical Runge-Kutta, worked out in doubles and rounded once. No force depends on the place, so
 * only the velocity has stages. */
float sim_flight_stride(const sim_round *round, const sim_air *air, sim_flight *flight,
                        float seconds) {
    sim_drag drag = sim_drag_of(round, air, flight->tumbling);
    double braking;
    sim_dvec v = sim_dvec_of(flight->velocity), a1 = acceleration(&drag, air, v, &braking);
    seconds = sim_min(seconds, LONGEST_STRIDE);
    /* A round that hangs in the air is not braked yet, but will be once it falls. */
    double falling = sqrt(drag.scale * air->gravity / 4);
    if (braking < falling) braking = falling;
    if (braking * seconds > MOST_LOSS) seconds = (float)(MOST_LOSS / braking);

    double h = seconds;
    sim_dvec a2 = acceleration(&drag, air, sim_dvec_advance(v, a1, h / 2), &braking);
    sim_dvec a3 = acceleration(&drag, air, sim_dvec_advance(v, a2, h / 2), &braking);
    sim_dvec a4 = acceleration(&drag, air, sim_dvec_advance(v, a3, h), &braking);
    sim_dvec middle = sim_dvec_advance(a2, a3, 1), early = sim_dvec_advance(a1, middle, 1);
    sim_dvec moved = sim_dvec_advance((sim_dvec){0}, sim_dvec_advance(v, early, h / 6), h);
    if (flight->drift != 0) moved = spin_drift(flight, moved, h);
    flight->at = sim_dvec_round(sim_dvec_advance(sim_dvec_of(flight->at), moved, 1));
    flight->velocity = sim_dvec_round(
        sim_dvec_advance(v, sim_dvec_advance(sim_dvec_advance(early, middle, 1), a4, 1), h / 6));
    flight->age += seconds;
    return seconds;
}

float sim_flight_step(const sim_round *round, const sim_air *air, sim_flight *flight,
                      float seconds) {
    return sim_flight_stride(round, air, flight, sim_min(seconds, LONGEST_STEP));
}

sim_flight sim_flight_between(const sim_flight *before, const sim_flight *after, float share) {
    sim_flight flight = *before;
    flight.at = sim_vec3_mix(before->at, after->at, share);
    flight.velocity = sim_vec3_mix(before->velocity, after->velocity, share);
    flight.age += (after->age - before->age) * share;
    return flight;
}
