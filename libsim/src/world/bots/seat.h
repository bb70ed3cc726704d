/* All that a bot can reach: its player's own body, memory and camera, and the map. Other entities
 * are not in here, so it cannot know what she has not sensed. It acts through `orders` alone. */
#ifndef SIM_WORLD_BOTS_SEAT_H
#define SIM_WORLD_BOTS_SEAT_H

#include "ai/memory.h"
#include "entity/arms.h"
#include "nav/guide/route.h"
#include "space/rays.h"
#include "world/blueprint.h"
#include "world/bots/bot.h"
#include "world/bots/plan.h"

/* What it will press in this tick. */
typedef struct sim_orders {
    sim_xz move; /* on the map, as a share of the gait's speed */
    sim_gait gait;
    sim_xz facing;
    float pitch; /* radians */
    bool jump, fire, kick, slash, reload;
    const char *wield; /* or NULL */
} sim_orders;

/* Where the map is as it stands now, with its doors and obstacles. */
typedef struct sim_guide {
    sim_finding (*find)(void *user, const sim_journey *journey, const sim_way **way);
    void *user;
} sim_guide;

typedef struct sim_seat {
    sim_bot *bot;
    sim_bot_contact *contacts;
    uint32_t *map; /* when it last saw each cell, plus one; or 0 */
    const sim_bot_plan *plan;

    const sim_blueprint *level;
    const sim_catalog *catalog;
    const sim_scene *scene;
    const sim_rays *rays;
    const sim_waymarkers *markers;
    sim_guide guide;

    const sim_species *species;
    const sim_traits *traits;
    sim_profile body;
    sim_camera_subject self;
    const sim_footing *footing;
    const sim_life *life;
    const sim_places *places;
    const sim_controls *controls;
    const sim_camera_follow *camera; /* NULL if she has none */
    sim_recall recall;
    sim_arm arms[SIM_MAX_ARMS];
    uint32_t arm_count, held;
    bool reloading;
    sim_recoil recoil;

    uint32_t tick;
    float seconds; /* of a tick */
    sim_random random;

    sim_orders orders;
    sim_xz gaze;   /* where it would look if it had nothing to aim at; zero for ahead */
    bool is_stuck; /* it has just found that it is */
} sim_seat;

static inline uint32_t sim_seat_after(const sim_seat *seat, float seconds) {
    return seat->tick + sim_ticks_of(seat->catalog, seconds);
}

static inline float sim_seat_since(const sim_seat *seat, uint32_t tick) {
    return (float)(seat->tick - tick) * seat->seconds;
}

/* Whether this is one of the ticks, `seconds` apart, at which it does a chore. */
static inline bool sim_seat_every(const sim_seat *seat, float seconds) {
    return (seat->tick + seat->bot->id) % sim_max_u32(sim_ticks_of(seat->catalog, seconds), 1) == 0;
}

static inline float sim_seat_by_skill(const sim_seat *seat, float worst, float best) {
    return worst + (best - worst) * seat->plan->skill;
}

/* From 0 to 1. */
static inline float sim_seat_health(const sim_seat *seat) {
    return seat->life->health / seat->species->health;
}

static inline const sim_weapon *sim_seat_weapon(const sim_seat *seat, uint32_t place) {
    return &seat->catalog->weapons[seat->arms[place].weapon];
}

static inline float sim_seat_distance(const sim_seat *seat, sim_vec3 to) {
    return sim_vec3_distance(seat->self.feet, to);
}

static inline sim_xz sim_seat_toward(const sim_seat *seat, sim_vec3 to) {
    return sim_xz_unit(sim_xz_between(seat->self.feet, to), seat->self.facing);
}

static inline sim_vec3 sim_seat_eye(const sim_seat *seat) {
    return sim_vec3_raise(seat->self.feet, seat->species->sight.eye_height);
}

static inline bool sim_seat_is_clear(const sim_seat *seat, uint32_t agency, sim_vec3 from,
                                     sim_vec3 to) {
    sim_ray_hit hit;
    return !sim_rays_first_hit(seat->rays, sim_scene_filter(seat->scene, agency),
                               (sim_segment){from, to}, &hit);
}

static inline sim_xz sim_seat_any_way(sim_seat *seat) {
    return sim_xz_from_yaw(sim_random_range(&seat->random, -(float)SIM_PI, (float)SIM_PI));
}

/* One tick's thought, which leaves its outcome in `orders`. */
void sim_bot_think(sim_seat *seat);

#endif
