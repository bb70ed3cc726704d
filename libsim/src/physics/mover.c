#include "physics/mover.h"

#include "base/prefetch.h"
#include "space/grades.h"

static const float SKIN = SIM_MOVER_SKIN;
static const float STRETCH = 6; /* m at least */
enum { FINE_STEPS = 8, MOST_STRETCHES = 2048 };

bool sim_surface_below(const sim_scene *scene, sim_xz at, float ceiling, sim_surface *surface) {
    static const sim_profile needle = {.radius = 4 * SIM_MOVER_SKIN, .gradient = 100};
    sim_column column = sim_column_at(scene, &needle, at);
    *surface = sim_column_floor(&column, (sim_reach){-FLT_MAX, ceiling - SKIN, 0, true}).under;
    return surface->height > -FLT_MAX && surface->height <= ceiling;
}

/* m that the base may be above the ground at its axis, as on stairs or with its rim on a ramp. */
static float overhang_of(const sim_profile *profile) {
    return profile->step + sim_profile_girth(profile) * profile->gradient + SKIN;
}

bool sim_floor_bears(const sim_scene *scene, const sim_profile *profile, const sim_floor *floor) {
    if (floor->under.height <= scene->terrain.sea_level) return false;
    float above = floor->rest.height - floor->under.height;
    if (sim_profile_walks_on(profile, floor->rest.gradient)) return above <= overhang_of(profile);
    return sim_profile_walks_on(profile, floor->under.gradient) && above <= profile->step + SKIN;
}

static bool step_among_solids(const sim_scene *scene, const sim_profile *profile, sim_xz to,
                              float travel, int pushes, sim_stance *stance) {
    float y = stance->at.y;
    sim_reach reach = {y - 2 * overhang_of(profile) - travel * profile->gradient,
                       y + sim_min(profile->step, profile->height - 3 * SKIN), travel, false};
    for (;; pushes--) {
        sim_column column = sim_column_at(scene, profile, to);
        sim_floor floor = sim_column_floor(&column, reach);
        bool borne = sim_floor_bears(scene, profile, &floor) &&
                     sim_mover_within_a_step(profile, stance, floor.rest, travel);
        sim_xz outward;
        float depth = sim_column_wall(&column, borne ? floor.rest.height : y, &outward);
        if (borne && floor.rest.height > y && depth > travel + 2 * SKIN) {
            borne = false; /* a step with no headroom over it is a wall */
            depth = sim_column_wall(&column, y, &outward);
        }
        if (depth <= SKIN) {
            if (!borne) return false;
            bool level = sim_profile_walks_on(profile, floor.rest.gradient);
            *stance = (sim_stance){{to.x, floor.rest.height, to.z},
                                   level ? floor.rest.gradient : floor.under.gradient};
            return true;
        }
        if (pushes == 0) return false;
        to = sim_xz_advance(to, outward, depth);
    }
}

static inline bool is_clear_of_solids(const sim_scene *scene, sim_xz at, float girth) {
    sim_solid_list near = sim_scene_solids_near(scene, at);
    for (uint32_t i = 0; i < near.count; i++)
        if (!sim_solid_is_far(&scene->solids[near.indices[i]], at, girth)) return false;
    return true;
}

/* One short move, pushed out of walls at most `pushes` times. False leaves *stance alone. */
static inline bool try_step(const sim_scene *scene, const sim_profile *profile, sim_xz to,
                            float travel, int pushes, sim_stance *stance) {
    if (!is_clear_of_solids(scene, to, sim_profile_girth(profile)))
        return step_among_solids(scene, profile, to, travel, pushes, stance);
    sim_surface ground = sim_floor_of_terrain(&scene->terrain, to).under;
    if (!sim_mover_takes_ground(scene, profile, stance, ground, travel)) return false;
    *stance = (sim_stance){{to.x, ground.height, to.z}, ground.gradient};
    return true;
}

bool sim_mover_stand(const sim_scene *scene, const sim_profile *profile, sim_vec3 at,
                     sim_stance *stance) {
    sim_stance found = {.at = at};
    if (!try_step(scene, profile, sim_xz_of(at), 0, 0, &found)) {
        /* `at` may be on a slope or on stairs, where the rim of the base is higher. */
        sim_column column = sim_column_at(scene, profile, sim_xz_of(at));
        if (column.near.count == 0) return false;
        float rim = sim_min(overhang_of(profile), profile->height - 3 * SKIN);
        sim_floor floor = sim_column_floor(&column, (sim_reach){at.y - rim, at.y + rim, 0, false});
        found.at.y = floor.rest.height;
        if (fabsf(floor.under.height - at.y) > 0.01f ||
            (sim_gradient_is_level(floor.rest.gradient) && found.at.y > at.y + profile->step) ||
            !try_step(scene, profile, sim_xz_of(at), 0, 0, &found))
            return false;
    }
    *stance = found;
    return true;
}

bool sim_mover_slide(const sim_scene *scene, const sim_profile *profile, sim_stance *stance,
                     sim_xz by, float length) {
    for (uint32_t i = 0; i < SIM_MOVER_SWERVES; i++) {
        sim_xz to = sim_xz_advance(sim_xz_of(stance->at), sim_mover_swerve(by, i), 1);
        sim_stance moved = *stance;
        if (!try_step(scene, profile, to, length, SIM_MOVER_PUSHES, &moved) ||
            !sim_mover_gains(sim_xz_between(stance->at, moved.at), by, length))
            continue;
        *stance = moved;
        return true;
    }
    return false;
}

sim_stance sim_mover_walk(const sim_scene *scene, const sim_profile *profile, sim_stance from,
                          sim_xz by) {
    float length = sim_xz_length(by);
    uint32_t steps = sim_mover_steps(profile, length);
    float share = 1 / (float)steps;
    while (steps-- > 0 &&
           sim_mover_slide(scene, profile, &from, sim_xz_scale(by, share), length * share)) {
    }
    return from;
}

static bool steps_along(const sim_scene *scene, const sim_profile *profile, sim_stance *stance,
                        sim_xz by, uint32_t steps) {
    sim_xz start = sim_xz_of(stance->at);
    float share = 1 / (float)steps, travel = sim_xz_length(by) * share;
    for (uint32_t i = 1; i <= steps; i++)
        if (!try_step(scene, profile, sim_xz_advance(start, by, (float)i * share), travel, 0,
                      stance))
            return false;
    return true;
}

static bool on_one_plane(const sim_stance *a, const sim_stance *b) {
    float rise = sim_xz_dot(a->gradient, sim_xz_between(a->at, b->at));
    return a->gradient.x == b->gradient.x && a->gradient.z == b->gradient.z &&
           fabsf(a->at.y + rise - b->at.y) <= SKIN;
}

/* On solids the base bridges what lies between two steps, so a small change hides nothing. */
static bool gently_on_solids(const sim_scene *scene, const sim_profile *profile,
                             const sim_stance *a, const sim_stance *b) {
    return fabsf(a->at.y - b->at.y) <= profile->step / 2 && scene->terrain.heights == NULL;
}

/* Where the ground changes, a long step could clear what stops a slow walker. */
static bool steps_finely(const sim_scene *scene, const sim_profile *profile, sim_stance from,
                         const sim_stance *to) {
    return on_one_plane(&from, to) || gently_on_solids(scene, profile, &from, to) ||
           steps_along(scene, profile, &from, sim_xz_between(from.at, to->at), FINE_STEPS);
}

/* Long steps come first, as they are enough to refuse most walks that come near a solid. */
static bool walks_straight(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                           sim_xz by, float *end_y) {
    enum { AT_A_TIME = 64 };
    float length = sim_xz_length(by);
    uint32_t steps = sim_mover_steps(profile, length);
    float share = 1 / (float)steps;
    sim_stance stances[AT_A_TIME + 1];
    stances[0] = (sim_stance){.at = from};
    for (uint32_t taken = 0, count; taken < steps; taken += count) {
        count = sim_min_u32(steps - taken, AT_A_TIME);
        for (uint32_t i = 1; i <= count; i++) {
            sim_xz to = sim_xz_advance(sim_xz_of(from), by, (float)(taken + i) * share);
            stances[i] = stances[i - 1];
            if (!try_step(scene, profile, to, length * share, 0, &stances[i])) return false;
        }
        for (uint32_t i = count; i > 0; i--)
            if (!steps_finely(scene, profile, stances[i - 1], &stances[i])) return false;
        stances[0] = stances[count];
    }
    *end_y = stances[0].at.y;
    return true;
}

/* Steps are taken only where the terrain alone cannot decide. */
static bool walks_stretch(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                          sim_xz by, float *end_y) {
    sim_xz end = sim_xz_advance(sim_xz_of(from), by, 1);
    sim_passage passage = sim_mover_survey_for(scene, profile, from, end);
    if (passage.clearance < profile->radius)
        return passage.needs_steps && walks_straight(scene, profile, from, by, end_y);
    *end_y = sim_terrain_surface(&scene->terrain, end).height;
    return passage.dry && sim_profile_climbs(profile, passage.gradient2);
}

/* Asks for the heights at the end of a stretch, and for the lists of solids along it. */
SIM_PREFETCHER prefetch_stretch(const sim_scene *scene, sim_xz from, sim_xz by) {
    sim_xz end = sim_xz_advance(from, by, 1);
    sim_terrain_prefetch(&scene->terrain, sim_xz_advance(from, by, 0.5f));
    sim_terrain_prefetch(&scene->terrain, end);
    __builtin_prefetch(sim_scene_cell_at(scene, sim_xz_advance(from, by, 0.5f)));
    __builtin_prefetch(sim_scene_cell_at(scene, end));
}

bool sim_mover_reaches(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                       sim_vec3 to, float within) {
    sim_xz by = sim_xz_between(from, to);
    float length = sim_xz_length(by), end_y = from.y;
    if (length > within) {
        by = sim_xz_scale(by, (length - within) / length);
        /* A long walk is judged in stretches, so that one solid does not cost steps all the way. */
        bool divides = scene->solid_count > 0 && scene->terrain.columns > 0;
        uint32_t count =
            divides ? sim_max_u32(sim_cell_index((length - within) / STRETCH, MOST_STRETCHES), 1)
                    : 1;
        sim_xz stretch = sim_xz_scale(by, 1 / (float)count);
        for (uint32_t i = 0; i < count; i++) {
            sim_xz at = sim_xz_advance(sim_xz_of(from), stretch, (float)i);
            if (divides && i == 0) prefetch_stretch(scene, at, stretch);
            if (i + 1 < count) prefetch_stretch(scene, sim_xz_advance(at, stretch, 1), stretch);
            if (!walks_stretch(scene, profile, (sim_vec3){at.x, end_y, at.z}, stretch, &end_y))
                return false;
        }
    }
    return sim_profile_shares_floor(profile, end_y - to.y, within);
}

float sim_mover_landing(const sim_scene *scene, const sim_profile *profile, sim_vec3 at) {
    sim_column column = sim_column_at(scene, profile, sim_xz_of(at));
    float rest = sim_column_floor(&column, sim_reach_down(profile, at.y)).rest.height;
    return rest > -FLT_MAX ? sim_min(rest, at.y) : at.y;
}

static float depth_in(const sim_convex *body, const sim_convex *piece) {
    sim_touch touch;
    return sim_convex_contact(body, piece, 0, &touch) ? sim_max(touch.depth, 0) : 0;
}

float sim_mover_depth_in(const sim_solid *solid, const sim_profile *profile, sim_vec3 at) {
    if (sim_solid_is_far(solid, sim_xz_of(at), sim_profile_girth(profile))) return 0;
    sim_convex body = sim_body_convex(profile, at);
    if (solid->shape != SIM_SOLID_MESH) {
        sim_convex piece = sim_solid_convex(solid);
        return depth_in(&body, &piece);
    }
    sim_bounds bounds = sim_convex_bounds(&body);
    float deepest = 0;
    for (uint32_t cursor = 0, i; sim_bvh_next_in(&solid->mesh->tree, &cursor, &bounds, &i);) {
        sim_convex piece = sim_mesh_triangle(solid->mesh, i);
        deepest = sim_max(deepest, depth_in(&body, &piece));
    }
    return deepest;
}

float sim_mover_depth(const sim_scene *scene, const sim_profile *profile, sim_vec3 at) {
    sim_solid_list near = sim_scene_solids_near(scene, sim_xz_of(at));
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_WALKING);
    float deepest = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        const sim_solid *solid = &scene->solids[near.indices[i]];
        if (sim_solid_stops(solid, &filter))
            deepest = sim_max(deepest, sim_mover_depth_in(solid, profile, at));
    }
    return deepest;
}
