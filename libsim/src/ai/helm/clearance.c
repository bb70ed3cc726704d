/* Keeps a steered body off what it would otherwise run into. */
#include "ai/helm/pilot.h"
#include "space/normal.h"

static const float LONGEST_PROBE = 8; /* m on foot */
static const float BACKING_OFF = 2;   /* m/s for each metre that it is too near */
static const float SAME_WAY = 0.9f;   /* a cosine */
static const sim_vec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

/* Limits the speed toward a plane that is `gap` metres off, so that it can stop there. */
static sim_vec3 keep_from(const sim_pilot *pilot, sim_vec3 desired, sim_vec3 normal, float gap) {
    /* Half the thrust, since it may be turning as well. */
    float most = gap > 0 ? sim_braking_speed(gap, pilot->thrust / 2)
                         : sim_max(gap * BACKING_OFF / pilot->rate, -pilot->traits->stride);
    float excess = -sim_vec3_dot(desired, normal) - most;
    return excess > 0 ? sim_vec3_advance(desired, normal, excess) : desired;
}

sim_vec3 sim_pilot_keep_to_leash(const sim_pilot *pilot, sim_vec3 desired) {
    if (pilot->species->leash == 0) return desired;
    sim_xz home = sim_xz_between(pilot->at, pilot->ai->in.entities->places[pilot->slot].home);
    return keep_from(pilot, desired, sim_vec3_level(sim_xz_unit(home, (sim_xz){0, 0})),
                     0.95f * pilot->species->leash - sim_xz_length(home));
}

/* The mover itself walks ahead as far as the body needs to stop, and the body heads for where that
 * ends: along a wall or a shore, and ever slower into a corner. */
sim_vec3 sim_pilot_keep_to_ground(const sim_pilot *pilot, sim_vec3 desired) {
    const sim_entities *entities = pilot->ai->in.entities;
    const sim_footing *footing = &entities->footing[pilot->slot];
    float speed = sim_vec3_length(desired);
    if (speed < 1e-6f || footing->support != SIM_STANDING) return desired;
    float reach = sim_min(sim_braking_distance(speed, pilot->thrust / 2), LONGEST_PROBE);
    if (pilot->routed) { /* it turns or stops there */
        sim_vec3 turn = sim_route_turn(pilot->route, pilot->route->next);
        reach = sim_min(reach, sim_max(sqrtf(sim_xz_distance2(pilot->at, turn)), speed));
    }
    sim_xz probe = sim_xz_scale(sim_xz_of(desired), reach / speed);
    sim_profile body = sim_body_of(entities, pilot->slot);
    sim_stance end = sim_mover_walk(pilot->ai->in.scene, &body,
                                    (sim_stance){pilot->at, footing->gradient}, probe);
    sim_vec3 walked = sim_pilot_offset(pilot, end.at);
    if (sim_vec3_distance(walked, sim_vec3_level(probe)) < 0.05f * reach + SIM_MOVER_SKIN)
        return desired;
    return sim_vec3_scale(walked, speed / reach);
}

typedef struct flight {
    const sim_pilot *pilot;
    sim_vec3 middle;
    float clearance; /* m */
    sim_vec3 desired;
} flight;

/* Feels for a solid along a direction, as far as it needs to stop from `speed` and no farther than
 * `longest`, and keeps clear of the plane of what it finds. */
static void feel(flight *it, sim_vec3 from, sim_vec3 direction, float speed, float longest) {
    const sim_pilot *pilot = it->pilot;
    const sim_ai *ai = pilot->ai;
    float girth = sim_profile_girth(&pilot->traits->profile), half = pilot->species->height / 2;
    float length = sim_min(longest, sim_max(girth, half) + it->clearance +
                                        sim_braking_distance(speed, pilot->thrust / 2));
    sim_segment ray = {from, sim_vec3_advance(from, direction, length)};
    sim_ray_hit hit;
    if (!sim_rays_first_hit(sim_rays_only(ai->in.rays, false, true),
                            sim_scene_filter(ai->in.scene, SIM_AGENCY_WALKING), ray, &hit))
        return;
    sim_vec3 point = sim_vec3_advance(from, direction, hit.fraction * length);
    sim_vec3 normal = sim_normal_at(ai->in.scene, ray, hit, point);
    float body = girth * sim_xz_length(sim_xz_of(normal)) + half * fabsf(normal.y);
    float gap = sim_vec3_dot(sim_vec3_sub(it->middle, point), normal) - body;
    it->desired = keep_from(pilot, it->desired, normal, gap - it->clearance);
}

/* A flyer's route is a straight line, so it spends what a wall across that costs it on climbing. */
static void climb_over(flight *it) {
    const sim_pilot *pilot = it->pilot;
    sim_vec3 wished = it->desired, level = sim_vec3_level(sim_xz_of(wished));
    float speed = sim_vec3_length(level);
    if (speed < 1e-6f) return;
    feel(it, sim_vec3_raise(pilot->at, 2 * SIM_MOVER_SKIN), sim_vec3_scale(level, 1 / speed), speed,
         sqrtf(sim_xz_distance2(pilot->at, pilot->route->to)));
    float lost = sqrtf(sim_xz_distance2(wished, it->desired));
    if (lost <= 0.3f * speed) return;
    it->desired.y = sim_max(it->desired.y, sim_vec3_length(wished) * sim_min(lost / speed, 1));
    if (pilot->velocity.y > 0.1f * it->desired.y) /* a climb is no stall */
        pilot->route->nearest = pilot->route->least = FLT_MAX;
}

static bool has_solids_near(const flight *it, float speed) {
    const sim_pilot *pilot = it->pilot;
    float reach = sim_profile_girth(&pilot->traits->profile) + pilot->species->height +
                  it->clearance + sim_braking_distance(speed, pilot->thrust / 2);
    sim_vec3 corner = {reach, reach, reach};
    sim_bounds round = {sim_vec3_sub(it->middle, corner), sim_vec3_add(it->middle, corner)};
    uint32_t cursor = 0, solid;
    return pilot->ai->in.scene->solid_count > 0 &&
           sim_bvh_next_in(&pilot->ai->in.scene->tree, &cursor, &round, &solid);
}

static void keep_from_solids(flight *it) {
    const sim_pilot *pilot = it->pilot;
    float speed = sim_vec3_length(it->desired), coasting = sim_vec3_length(pilot->velocity);
    if (!has_solids_near(it, sim_max(speed, coasting))) return;
    sim_vec3 ahead = sim_vec3_level(pilot->ai->in.entities->facing[pilot->slot]);
    if (pilot->routed) climb_over(it);
    sim_vec3 way = sim_vec3_unit(it->desired, ahead);
    feel(it, it->middle, way, speed, FLT_MAX);
    if (sim_vec3_dot(way, pilot->velocity) < SAME_WAY * coasting)
        feel(it, it->middle, sim_vec3_scale(pilot->velocity, 1 / coasting), coasting, FLT_MAX);
    sim_vec3 right = sim_vec3_level(sim_xz_right(sim_xz_of(ahead)));
    const sim_vec3 round[] = {right, sim_vec3_scale(right, -1), UP, DOWN};
    for (size_t i = 0; i < SIM_COUNT(round); i++)
        feel(it, it->middle, round[i], sim_max(sim_vec3_dot(it->desired, round[i]), 0), FLT_MAX);
}

static float ground_at(const sim_terrain *terrain, sim_xz at) {
    return sim_max(sim_floor_of_terrain(terrain, at).under.height, terrain->sea_level);
}

static void keep_over_map(flight *it) {
    const sim_pilot *pilot = it->pilot;
    const sim_terrain *terrain = &pilot->ai->in.scene->terrain;
    if (!terrain->heights) return;
    sim_vec3 at = pilot->at;
    it->desired = keep_from(pilot, it->desired, (sim_vec3){1, 0, 0}, at.x - it->clearance);
    it->desired = keep_from(pilot, it->desired, (sim_vec3){0, 0, 1}, at.z - it->clearance);
    it->desired = keep_from(pilot, it->desired, (sim_vec3){-1, 0, 0},
                            terrain->extent.x - at.x - it->clearance);
    it->desired = keep_from(pilot, it->desired, (sim_vec3){0, 0, -1},
                            terrain->extent.z - at.z - it->clearance);

    /* It climbs in time to clear the ground that it will be over when it could have stopped. */
    float ticks = sim_max(sim_vec3_length(pilot->velocity) / pilot->thrust, pilot->rate / 2);
    sim_xz later = sim_xz_advance(sim_xz_of(at), sim_xz_of(pilot->velocity), ticks);
    float ground = ground_at(terrain, sim_xz_of(at));
    float lacking = ground_at(terrain, later) + it->clearance - at.y;
    it->desired = keep_from(pilot, it->desired, UP, at.y - ground - it->clearance);
    if (lacking > 0) it->desired.y = sim_max(it->desired.y, 2 * lacking / ticks);
}

/* A route may take it higher, but its behaviours do not. */
static void keep_under_ceiling(flight *it) {
    const sim_pilot *pilot = it->pilot;
    const sim_scene *scene = pilot->ai->in.scene;
    float ground = ground_at(&scene->terrain, sim_xz_of(pilot->at));
    sim_surface surface;
    if (sim_surface_below(scene, sim_xz_of(pilot->at), pilot->at.y + SIM_MOVER_SKIN, &surface))
        ground = sim_max(ground, surface.height);
    if (ground == -FLT_MAX) ground = pilot->ai->in.entities->places[pilot->slot].home.y;
    it->desired =
        keep_from(pilot, it->desired, DOWN, ground + pilot->steering->ceiling - pilot->at.y);
}

sim_vec3 sim_pilot_keep_aloft(const sim_pilot *pilot, sim_vec3 desired) {
    const sim_route *route = pilot->route;
    flight it = {pilot, sim_vec3_raise(pilot->at, pilot->species->height / 2),
                 pilot->steering->clearance, desired};
    float speed = sim_vec3_length(desired);
    if (pilot->routed) { /* its goal may be on the ground or against a wall */
        float left = sim_vec3_distance(pilot->at, route->to) - route->within;
        it.clearance = sim_clamp(left / 4, 0, it.clearance);
        if (left < 2 * sim_profile_girth(&pilot->traits->profile)) return desired;
    } else if (speed > 0) {
        keep_under_ceiling(&it);
    }
    keep_from_solids(&it);
    keep_over_map(&it);
    return sim_vec3_truncate(it.desired, sim_max(speed, pilot->traits->stride));
}
