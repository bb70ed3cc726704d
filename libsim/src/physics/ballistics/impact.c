#include "physics/ballistics/impact.h"

#include "base/exponential.h"

#define STEEPEST_RICOCHET 0.4226f /* the sine of 25 degrees */
#define SLOWEST_RICOCHET 20.0f    /* m/s, so that bouncing ends */
#define RESTITUTION 0.3f
#define FRICTION 0.5f

/* Xc in m, and vt^2. */
typedef struct poncelet {
    double length, speed2;
} poncelet;

static poncelet poncelet_of(const sim_round *round, bool tumbling, sim_substance substance) {
    double area = SIM_PI / 4 * round->diameter * round->diameter;
    if (tumbling) area *= sim_round_broadside(round);
    double inertia = (double)round->nose * substance.density;
    return (poncelet){round->mass / (area * inertia), 2.0 * substance.resistance / inertia};
}

float sim_impact_depth(const sim_round *round, bool tumbling, sim_substance substance,
                       float speed) {
    poncelet law = poncelet_of(round, tumbling, substance);
    return (float)(law.length * sim_log(1 + (double)speed * speed / law.speed2));
}

float sim_impact_exit_speed(const sim_round *round, bool tumbling, sim_substance substance,
                            float speed, float thickness) {
    poncelet law = poncelet_of(round, tumbling, substance);
    double left =
        ((double)speed * speed + law.speed2) * sim_exp(-thickness / law.length) - law.speed2;
    return left > 0 ? sim_min((float)sqrt(left), speed) : 0;
}

/* At a shallow angle a round meets the surface with its side. It glances off if its speed into the
 * surface neither buries it nor takes it through. */
static bool glances(const sim_round *round, sim_substance substance, float speed, float sine,
                    float thickness) {
    if (sine > STEEPEST_RICOCHET || speed < SLOWEST_RICOCHET) return false;
    float dent = sim_impact_depth(round, true, substance, speed * sine);
    return dent < round->diameter && dent <= thickness * sine;
}

static sim_vec3 rebound(sim_vec3 velocity, sim_vec3 normal) {
    float inward = -sim_vec3_dot(velocity, normal);
    sim_vec3 along = sim_vec3_advance(velocity, normal, inward);
    float kept = 1 - FRICTION * (1 + RESTITUTION) * fabsf(inward) / sim_vec3_length(along);
    return sim_vec3_advance(sim_vec3_scale(along, kept), normal, RESTITUTION * inward);
}

/* A sheet thinner than the round is wide gives way before the round does. */
sim_impact sim_impact_resolve(const sim_round *round, sim_flight *flight, sim_substance substance,
                              sim_vec3 normal, float thickness) {
    const sim_vec3 arriving = flight->velocity;
    float speed = sim_vec3_length(arriving);
    sim_impact impact = {.kind = SIM_IMPACT_STOPS};
    flight->velocity = (sim_vec3){0};
    if (speed < 1e-6f) return impact;
    sim_vec3 heading = sim_vec3_scale(arriving, 1 / speed);
    float pressure = substance.resistance + round->nose * substance.density * speed * speed / 2;
    bool breaks = pressure > round->strength;
    float beyond = sim_impact_exit_speed(round, flight->tumbling, substance, speed, thickness);

    if (glances(round, substance, speed, fabsf(sim_vec3_dot(heading, normal)), thickness)) {
        impact.kind = SIM_IMPACT_RICOCHETS;
        flight->velocity = rebound(arriving, normal);
        flight->tumbling = 1;
        flight->drift = 0;
    } else if (beyond > 0 && (!breaks || thickness < round->diameter)) {
        impact.kind = SIM_IMPACT_PIERCES;
        impact.depth = thickness;
        flight->velocity = sim_vec3_scale(heading, beyond);
    } else if (breaks) {
        impact.kind = SIM_IMPACT_SHATTERS;
    } else {
        impact.depth = sim_impact_depth(round, flight->tumbling, substance, speed);
    }
    flight->at = sim_vec3_advance(flight->at, heading, impact.depth);
    impact.impulse = sim_vec3_scale(sim_vec3_sub(arriving, flight->velocity), round->mass);
    impact.energy_left =
        sim_min(sim_vec3_dot(flight->velocity, flight->velocity) / (speed * speed), 1);
    return impact;
}
