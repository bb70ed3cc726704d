#include "physics/mover.h"

static const float SKIN = SIM_MOVER_SKIN;
enum { WALL_PUSHES = 3, FINE_STEPS = 8 };

static bool has_top(const sim_solid *solid) {
    return solid->shape != SIM_SHAPE_SPHERE;
}

static sim_surface top_of(const sim_solid *solid, const sim_footprint *footprint) {
    return (sim_surface){footprint->top, sim_xz_scale(solid->forward, solid->rise)};
}

bool sim_surface_below(const sim_scene *scene, sim_xz at, float ceiling, sim_surface *surface) {
    *surface = (sim_surface){.height = -FLT_MAX};
    if (sim_terrain_covers(&scene->terrain, at)) {
        *surface = sim_terrain_surface(&scene->terrain, at);
        if (surface->height > ceiling) return false;
    }
    sim_solid_list near = sim_scene_solids_near(scene, at);
    for (uint32_t i = 0; i < near.count; i++) {
        const sim_solid *solid = &scene->solids[near.indices[i]];
        sim_footprint footprint = sim_solid_footprint(solid, at, -FLT_MAX, FLT_MAX);
        if (has_top(solid) && footprint.distance <= SKIN && footprint.top <= ceiling &&
            footprint.top > surface->height)
            *surface = top_of(solid, &footprint);
    }
    return surface->height > -FLT_MAX;
}

typedef struct support {
    sim_surface footing; /* under the axis */
    float rest;          /* m, the height of the feet */
} support;

/* What holds up a body that comes to `at` from height `y`, `travel` metres away. */
static support find_support(const sim_scene *scene, const sim_profile *profile, sim_solid_list near,
                            sim_xz at, float y, float travel) {
    support found = {.footing.height = -FLT_MAX};
    if (sim_terrain_covers(&scene->terrain, at))
        found.footing = sim_terrain_surface(&scene->terrain, at);
    found.rest = found.footing.height;
    for (uint32_t i = 0; i < near.count; i++) {
        const sim_solid *solid = &scene->solids[near.indices[i]];
        if (!has_top(solid)) continue;
        if (sim_solid_is_far(solid, at, profile->radius)) continue;
        sim_footprint footprint = sim_solid_footprint(solid, at, y, y + profile->height);
        if (footprint.distance >= profile->radius - SKIN ||
            footprint.top > y + profile->step + fabsf(solid->rise) * travel + SKIN)
            continue;
        found.rest = sim_max(found.rest, footprint.top);
        if (footprint.distance <= SKIN && footprint.top > found.footing.height)
            found.footing = top_of(solid, &footprint);
    }
    return found;
}

static bool can_step_to(const sim_scene *scene, const sim_profile *profile, const support *ground,
                        float y, float travel) {
    float gradient2 = sim_xz_dot(ground->footing.gradient, ground->footing.gradient);
    if (ground->footing.height <= scene->terrain.sea_level ||
        !sim_profile_climbs(profile, gradient2))
        return false;
    return fabsf(ground->rest - y) <= profile->step + travel * profile->gradient + SKIN &&
           ground->rest - ground->footing.height <= profile->step + SKIN;
}

/* The depth of the deepest wall in a body whose feet are at `y`, and the way out of it. */
static float deepest_wall(const sim_scene *scene, const sim_profile *profile, sim_solid_list near,
                          sim_xz at, float y, sim_xz *outward) {
    float deepest = 0, head = y + profile->height;
    for (uint32_t i = 0; i < near.count; i++) {
        const sim_solid *solid = &scene->solids[near.indices[i]];
        if (sim_solid_is_far(solid, at, profile->radius)) continue;
        sim_footprint footprint = sim_solid_footprint(solid, at, y, head);
        float depth = profile->radius - footprint.distance;
        if (depth > deepest && footprint.top > y + SKIN && footprint.bottom < head - SKIN) {
            deepest = depth;
            *outward = footprint.outward;
        }
    }
    return deepest;
}

/* One short move, pushed out of walls at most `pushes` times. False leaves *out alone. */
static bool try_step(const sim_scene *scene, const sim_profile *profile, float y, sim_xz to,
                     float travel, int pushes, sim_stance *out) {
    for (;; pushes--) {
        sim_solid_list near = sim_scene_solids_near(scene, to);
        support ground = find_support(scene, profile, near, to, y, travel);
        bool supported = can_step_to(scene, profile, &ground, y, travel);
        sim_xz outward = {0, 0};
        float depth = deepest_wall(scene, profile, near, to, supported ? ground.rest : y, &outward);
        if (depth <= SKIN) {
            if (supported) *out = (sim_stance){{to.x, ground.rest, to.z}, ground.footing.gradient};
            return supported;
        }
        if (pushes == 0) return false;
        to = sim_xz_advance(to, outward, depth);
    }
}

bool sim_mover_stand(const sim_scene *scene, const sim_profile *profile, sim_vec3 at,
                     sim_stance *stance) {
    return try_step(scene, profile, at.y, sim_xz_of(at), 0, 0, stance);
}

static bool slide(const sim_scene *scene, const sim_profile *profile, sim_stance *stance, sim_xz by,
                  float length) {
    /* An edge of walkable ground has no one normal, so ever sharper turns are tried, each as
     * short as the slide along an edge at that angle: 0, 25, 50 and 75 degrees. */
    static const sim_xz turns[] = {{0, 1},           {0.383f, 0.821f},  {-0.383f, 0.821f},
                                   {0.492f, 0.413f}, {-0.492f, 0.413f}, {0.25f, 0.067f},
                                   {-0.25f, 0.067f}};
    for (size_t i = 0; i < SIM_COUNT(turns); i++) {
        sim_xz to = sim_xz_advance(sim_xz_of(stance->at), sim_xz_turn(by, turns[i]), 1);
        sim_stance moved;
        if (!try_step(scene, profile, stance->at.y, to, length, WALL_PUSHES, &moved)) continue;
        if (sim_xz_distance2(stance->at, moved.at) > (length + SKIN) * (length + SKIN)) continue;
        *stance = moved;
        return true;
    }
    return false;
}

/* Steps of half a radius cannot carry the axis past a wall's face, however thin the wall. */
static uint32_t steps_for(const sim_profile *profile, float length) {
    return (uint32_t)(length / (0.5f * profile->radius)) + 1;
}

sim_stance sim_mover_walk(const sim_scene *scene, const sim_profile *profile, sim_stance from,
                          sim_xz by) {
    float length = sim_xz_length(by);
    uint32_t steps = steps_for(profile, length);
    float share = 1 / (float)steps;
    while (steps-- > 0 && slide(scene, profile, &from, sim_xz_scale(by, share), length * share)) {
    }
    return from;
}

static bool steps_along(const sim_scene *scene, const sim_profile *profile, sim_stance *stance,
                        sim_xz by, uint32_t steps) {
    sim_xz start = sim_xz_of(stance->at);
    float share = 1 / (float)steps, travel = sim_xz_length(by) * share;
    for (uint32_t i = 1; i <= steps; i++)
        if (!try_step(scene, profile, stance->at.y, sim_xz_advance(start, by, (float)i * share),
                      travel, 0, stance))
            return false;
    return true;
}

static bool on_one_plane(const sim_stance *a, const sim_stance *b) {
    float rise = sim_xz_dot(a->gradient, sim_xz_between(a->at, b->at));
    return a->gradient.x == b->gradient.x && a->gradient.z == b->gradient.z &&
           fabsf(a->at.y + rise - b->at.y) <= SKIN;
}

static bool walks_straight(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                           sim_xz by, float *end_y) {
    float length = sim_xz_length(by);
    uint32_t steps = steps_for(profile, length);
    float share = 1 / (float)steps;
    sim_stance stance = {.at = from};
    for (uint32_t i = 1; i <= steps; i++) {
        sim_xz to = sim_xz_advance(sim_xz_of(from), by, (float)i * share);
        sim_stance before = stance;
        if (!try_step(scene, profile, before.at.y, to, length * share, 0, &stance)) return false;
        /* Where the ground changes, a long step could clear what stops a slow walker. */
        if (!on_one_plane(&before, &stance) &&
            !steps_along(scene, profile, &before, sim_xz_between(before.at, stance.at), FINE_STEPS))
            return false;
    }
    *end_y = stance.at.y;
    return true;
}

bool sim_mover_reaches(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                       sim_vec3 to, float within) {
    sim_xz by = sim_xz_between(from, to);
    float length = sim_xz_length(by), end_y = from.y;
    if (length > within) {
        by = sim_xz_scale(by, (length - within) / length);
        sim_xz end = sim_xz_advance(sim_xz_of(from), by, 1);
        sim_passage passage = sim_mover_survey(scene, profile, from, end);
        if (passage.clearance < profile->radius) {
            if (!passage.needs_steps || !walks_straight(scene, profile, from, by, &end_y))
                return false;
        } else if (passage.dry && sim_profile_climbs(profile, passage.gradient2)) {
            end_y = sim_terrain_surface(&scene->terrain, end).height;
        } else {
            return false;
        }
    }
    return sim_profile_shares_floor(profile, end_y - to.y, within);
}

float sim_mover_landing(const sim_scene *scene, const sim_profile *profile, sim_vec3 at) {
    sim_xz axis = sim_xz_of(at);
    float rest =
        find_support(scene, profile, sim_scene_solids_near(scene, axis), axis, at.y, 0).rest;
    return rest > -FLT_MAX ? sim_min(rest, at.y) : at.y;
}

float sim_mover_depth(const sim_scene *scene, const sim_profile *profile, sim_vec3 at) {
    sim_solid_list near = sim_scene_solids_near(scene, sim_xz_of(at));
    float deepest = 0, head = at.y + profile->height;
    for (uint32_t i = 0; i < near.count; i++) {
        sim_footprint footprint =
            sim_solid_footprint(&scene->solids[near.indices[i]], sim_xz_of(at), at.y, head);
        float vertical = sim_min(footprint.top - at.y, head - footprint.bottom);
        deepest = sim_max(deepest, sim_min(profile->radius - footprint.distance, vertical));
    }
    return deepest;
}
