#include "ai/going/avoidance.h"
#include "ai/going/detours.h"
#include "ai/helm/pilot.h"

static const float UNLIMITED = 1e4f; /* m of thrust: more than any two moves differ by */
static const float CREEP = 0.02f;    /* m/s, too slow to be worth turning for */

void sim_helms_init(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    for (uint32_t i = 0; i < entities->catalog->species_count && !ai->helms; i++)
        if (entities->catalog->species[i].steering)
            ai->helms = SIM_ANNEX(entities->state, sim_helm, 1, "helm", "velocity:f3 wander:f2");
}

static sim_pilot pilot_of(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    float rate = (float)entities->catalog->tick_rate, limit = species->steering->acceleration;
    return (sim_pilot){.ai = ai,
                       .slot = slot,
                       .species = species,
                       .steering = species->steering,
                       .traits = sim_traits_of(entities, slot),
                       .helm = &ai->helms[ai->rows[slot]],
                       .route = sim_ai_route(ai, slot),
                       .at = entities->position[slot],
                       .velocity = ai->helms[ai->rows[slot]].velocity,
                       .rate = rate,
                       .thrust = limit > 0 ? sim_max(limit / (rate * rate), 1e-12f) : UNLIMITED,
                       .routed = sim_ai_route(ai, slot)->status == SIM_ROUTE_WALKING};
}

/* Takes up the move that it really made, if something has changed the one that it wanted. */
static void feel_hindrance(sim_pilot *pilot) {
    sim_vec3 from = pilot->ai->in.entities->last_position[pilot->slot];
    sim_vec3 moved = sim_vec3_scale(sim_pilot_offset(pilot, from), -1);
    float rounding = 2e-5f + 2.4e-7f * (fabsf(from.x) + fabsf(from.y) + fabsf(from.z));
    if (sim_vec3_distance2(moved, pilot->velocity) > rounding * rounding)
        pilot->velocity = sim_vec3_truncate(moved, pilot->traits->run_stride);
}

/* The route counts as a behaviour of weight 1. It also sets the speed, and as it brakes the others
 * lose their say, so that nothing keeps the body from its goal or carries it past. */
static sim_vec3 along_route(const sim_pilot *pilot, const sim_blend *blend) {
    const sim_ai *ai = pilot->ai;
    sim_xz level = ai->wanted[pilot->slot];
    sim_vec3 wish = {level.x, ai->wanted_rise[pilot->slot], level.z};
    float pace = sim_vec3_length(wish);
    if (pace < 1e-9f) return wish;
    float speed = sim_pilot_path_speed(pilot, pace);
    wish = sim_vec3_scale(wish, speed / pace);
    if (blend->pace == 0) return wish;
    float share = speed / (pilot->route->run ? pilot->traits->run_stride : pilot->traits->stride);
    sim_vec3 sum = sim_vec3_truncate(sim_vec3_advance(wish, blend->velocity, share * share), speed);
    if (!sim_detour_applies(ai, pilot->slot)) return sum;
    sim_xz clear = sim_xz_unit(level, ai->in.entities->facing[pilot->slot]);
    sim_xz bent = sim_xz_unit(sim_xz_of(sum), clear);
    sim_xz safe = sim_detour_jostle(ai, pilot->slot, clear, bent);
    return safe.x == bent.x && safe.z == bent.z ? sum : wish;
}

/* Speed is measured along the slope. */
static sim_vec3 off_route(const sim_pilot *pilot, const sim_blend *blend) {
    sim_xz gradient = pilot->ai->in.entities->footing[pilot->slot].gradient;
    float rise = sim_xz_dot(gradient, sim_xz_unit(sim_xz_of(blend->velocity), (sim_xz){0, 0}));
    return sim_vec3_truncate(blend->velocity, blend->pace / sqrtf(1 + rise * rise));
}

/* Its wandering glances off whatever has bent its course, as light does off a mirror. */
static void glance_off(sim_helm *helm, sim_vec3 desired, sim_vec3 allowed) {
    sim_xz lost = sim_xz_between(allowed, desired);
    if (sim_xz_dot(lost, lost) <= 0.01f * sim_vec3_dot(desired, desired)) return;
    sim_xz inward = sim_xz_unit(lost, (sim_xz){0, 0});
    float into = sim_xz_dot(helm->wander, inward);
    if (into > 0) helm->wander = sim_xz_advance(helm->wander, inward, -2 * into);
}

static sim_vec3 desired_velocity(const sim_pilot *pilot, const sim_blend *blend) {
    if (!pilot->routed && blend->pace == 0) return (sim_vec3){0, 0, 0}; /* it rests where it is */
    sim_vec3 desired = pilot->routed ? along_route(pilot, blend) : off_route(pilot, blend);
    sim_vec3 allowed = pilot->routed ? desired : sim_pilot_keep_to_leash(pilot, desired);
    if (pilot->species->flies)
        allowed = sim_pilot_keep_aloft(pilot, allowed);
    else if (blend->pace > 0) /* a route alone has been proved */
        allowed = sim_pilot_keep_to_ground(pilot, allowed);
    glance_off(pilot->helm, desired, allowed);
    return allowed;
}

/* Turns it toward where it wants to go. Returns the share of that speed that it may use: none
 * while the way lies behind it. */
static float turn(const sim_pilot *pilot, const sim_blend *blend, sim_vec3 desired, sim_xz faced) {
    sim_xz *facing = &pilot->ai->in.entities->facing[pilot->slot], most = pilot->traits->turn;
    if (most.x == 0 && most.z == 1) return 1;
    sim_xz face = pilot->route->face;
    if (!pilot->routed && (face.x != 0 || face.z != 0)) return 1; /* its brain has turned it */
    if (!pilot->routed && (blend->pose.x != 0 || blend->pose.z != 0)) {
        *facing = sim_xz_turn_toward(faced, blend->pose, most);
        return 1;
    }
    float speed = sim_xz_length(sim_xz_of(desired));
    if (speed * pilot->rate < CREEP) return 1;
    sim_xz way = sim_xz_scale(sim_xz_of(desired), 1 / speed);
    *facing = sim_xz_turn_toward(faced, way, most);
    return sim_clamp(2 * sim_xz_dot(*facing, way), 0, 1);
}

/* The mover lets one that is willing to drop go over an edge, but only its route may ask that. */
static sim_vec3 stop_at_edge(const sim_pilot *pilot, sim_vec3 move) {
    const sim_entities *entities = pilot->ai->in.entities;
    const sim_footing *footing = &entities->footing[pilot->slot];
    if (pilot->species->flies || pilot->species->drop == 0 || footing->support != SIM_STANDING)
        return move;
    sim_profile body = sim_body_of(entities, pilot->slot);
    sim_stance end = sim_mover_walk(pilot->ai->in.scene, &body,
                                    (sim_stance){pilot->at, footing->gradient}, sim_xz_of(move));
    sim_vec3 walked = sim_pilot_offset(pilot, end.at);
    return sim_vec3_distance(walked, move) > SIM_MOVER_SKIN ? walked : move;
}

void sim_helm_steer(const sim_ai *ai, uint32_t slot, sim_xz faced) {
    const sim_entities *entities = ai->in.entities;
    sim_avoidance_note_wish(ai, slot, (sim_xz){0, 0});
    if (sim_traits_of(entities, slot)->stride == 0 || entities->controls[slot].hosted ||
        entities->footing[slot].support == SIM_LEAPING)
        return;
    sim_pilot pilot = pilot_of(ai, slot);
    feel_hindrance(&pilot);
    sim_blend blend = sim_pilot_blend(&pilot);
    sim_vec3 desired = desired_velocity(&pilot, &blend);
    if (pilot.routed) sim_avoidance_note_wish(ai, slot, sim_xz_of(desired));
    float share = turn(&pilot, &blend, desired, faced);
    desired = (sim_vec3){desired.x * share, desired.y, desired.z * share};

    sim_vec3 frame = pilot.routed ? (sim_vec3){0, 0, 0} : blend.frame;
    sim_vec3 relative = sim_accelerate(sim_vec3_sub(pilot.velocity, frame),
                                       sim_vec3_sub(desired, frame), pilot.thrust);
    sim_vec3 move = sim_vec3_truncate(sim_vec3_add(relative, frame), pilot.traits->run_stride);
    move = stop_at_edge(&pilot, move);
    pilot.helm->velocity = move;
    ai->wanted[slot] = sim_xz_of(move);
    ai->wanted_rise[slot] = move.y;
}
