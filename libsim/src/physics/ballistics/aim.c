/* Shots fired at once in every direction form a front, roughly a sphere, that swells and sinks. The
 * low arc is the first time at which the front touches the target. Newton's method finds that time
 * from below while it turns the shot to the front's nearest point. No direction is special, so a
 * target overhead is like any other. One that the front falls away from is out of range. */
#include "physics/ballistics/aim.h"

#define NUDGE 2e-3f   /* radians between trial shots */
#define ALIGNED 0.03f /* radians of turn still to make, within which the gap is trusted */

typedef struct problem {
    const sim_round *round;
    const sim_air *air;
    sim_vec3 target, target_velocity; /* from the muzzle */
} problem;

/* The front round one shot. */
typedef struct patch {
    sim_vec3 direction, turns[2]; /* at right angles to each other */
    sim_vec3 moves[2];            /* m by which a radian of each turn moves the shot */
    sim_vec3 outward;
    float area;             /* m^2 for a square radian: the square of the front's radius */
    sim_vec3 miss, closing; /* from the shot to the target, and the shot's velocity less its */
} patch;

static sim_flight fly(const problem *p, sim_vec3 direction, float seconds) {
    sim_flight flight = sim_flight_launch(p->round, p->air, (sim_vec3){0}, direction);
    for (double left = seconds; left > 1e-7 * seconds;)
        left -= sim_flight_stride(p->round, p->air, &flight, (float)left);
    return flight;
}

static patch survey(const problem *p, sim_vec3 direction, float seconds) {
    patch front = {.direction = direction};
    sim_vec3 other = fabsf(direction.y) < 0.7f ? (sim_vec3){0, 1, 0} : (sim_vec3){1, 0, 0};
    front.turns[0] = sim_vec3_unit(sim_vec3_cross(direction, other), other);
    front.turns[1] = sim_vec3_cross(direction, front.turns[0]);
    sim_flight shot = fly(p, direction, seconds);
    for (int i = 0; i < 2; i++) {
        sim_vec3 nudged =
            sim_vec3_unit(sim_vec3_advance(direction, front.turns[i], NUDGE), direction);
        front.moves[i] =
            sim_vec3_scale(sim_vec3_sub(fly(p, nudged, seconds).at, shot.at), 1 / NUDGE);
    }
    sim_vec3 normal = sim_vec3_cross(front.moves[0], front.moves[1]);
    front.area = sim_vec3_length(normal);
    front.outward = sim_vec3_unit(normal, direction);
    front.miss = sim_vec3_sub(sim_vec3_advance(p->target, p->target_velocity, seconds), shot.at);
    front.closing = sim_vec3_sub(shot.velocity, p->target_velocity);
    return front;
}

/* The direction of the shot that comes nearest the target `later` seconds on. It is exact if the
 * front is a sphere, however far off the target is. */
static sim_vec3 turned(const patch *front, float later) {
    if (!(front->area > 0)) return front->direction;
    sim_vec3 miss = sim_vec3_advance(front->miss, front->closing, -later);
    float first = sim_vec3_dot(sim_vec3_cross(miss, front->moves[1]), front->outward);
    float second = sim_vec3_dot(sim_vec3_cross(front->moves[0], miss), front->outward);
    float ahead = front->area + sim_vec3_dot(miss, front->outward) * sqrtf(front->area);
    sim_vec3 sum = sim_vec3_scale(front->direction, sim_max(ahead / front->area, 0.5f));
    sum = sim_vec3_advance(sum, front->turns[0], first / front->area);
    sum = sim_vec3_advance(sum, front->turns[1], second / front->area);
    return sim_vec3_unit(sum, front->direction);
}

/* No shot gets there sooner than this, with everything in its favour. */
static float soonest(const problem *p, float distance) {
    float speed = p->round->muzzle_velocity + sim_vec3_length(p->target_velocity);
    if (p->round->drag_model != SIM_DRAG_NONE) speed += sim_vec3_length(p->air->wind);
    return 2 * distance / (speed + sqrtf(speed * speed + 2 * p->air->gravity * distance));
}

bool sim_aim_solve(const sim_round *round, const sim_air *air, sim_vec3 from, sim_vec3 target,
                   sim_vec3 target_velocity, sim_firing_solution *solution) {
    const problem p = {round, air, sim_vec3_sub(target, from), target_velocity};
    float distance = sim_vec3_length(p.target), tolerance = 1e-4f + 1e-4f * distance;
    *solution = (sim_firing_solution){.direction = sim_vec3_unit(p.target, (sim_vec3){0, 0, 1})};
    if (distance < 1e-3f) return true;
    float seconds = soonest(&p, distance), early = 0, late = SIM_LONGEST_FLIGHT;
    if (!(seconds < late)) return false;
    sim_vec3 lead = sim_vec3_advance(p.target, target_velocity, seconds);
    sim_vec3 direction = sim_vec3_unit(sim_vec3_raise(lead, air->gravity * seconds * seconds / 2),
                                       solution->direction);

    while (solution->rounds < SIM_MAX_AIM_ROUNDS) {
        solution->rounds++;
        patch front = survey(&p, direction, seconds);
        float gap = sim_vec3_dot(front.miss, front.outward);
        float gain = sim_vec3_dot(front.closing, front.outward);
        if (sim_vec3_length(front.miss) <= tolerance) {
            float later = fabsf(gap) < 0.01f * seconds * gain ? gap / gain : 0;
            solution->direction = turned(&front, later);
            solution->seconds = seconds + later;
            return true;
        }
        direction = turned(&front, 0);
        float turn = sim_vec3_distance(direction, front.direction);
        if (turn > ALIGNED) continue;

        /* The turn yet to be made will change the gap and the gain by about this much. */
        bool sure_of_gap = fabsf(gap) > turn * sim_vec3_length(front.miss);
        bool sure_of_gain = fabsf(gain) > turn * sim_vec3_length(front.closing);
        if (sure_of_gap && gap < 0) {
            late = seconds;
        } else if (sure_of_gap && sure_of_gain) {
            *(gain > 0 ? &early : &late) = seconds;
            if (late - early < 0.01f * late && gap > fabsf(gain) * (late - early) + tolerance)
                break;
        }
        if (!sure_of_gain) continue;
        float next = gain > 0 ? sim_min(seconds + gap / gain, 2 * seconds) : late;
        if (!(next > early && next < late)) next = (early + sim_min(late, 2 * seconds)) / 2;
        direction = turned(&front, next - seconds);
        seconds = next;
    }
    return false;
}
