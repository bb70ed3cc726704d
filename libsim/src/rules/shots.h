/* Shots in the world: hitscan, and projectiles, which are state while they fly. */
#ifndef SIM_RULES_SHOTS_H
#define SIM_RULES_SHOTS_H

#include "entity/weapon.h"
#include "physics/ballistics/impact.h"
#include "rules/targets.h"

/* A material as a bullet finds it. */
typedef struct sim_material {
    const char *name;
    sim_substance substance; /* all zero if nothing goes through it */
    float thickness;         /* m, of a shape that has none of its own */
} sim_material;

/* What a scenario says of shots. */
typedef struct sim_shot_plan {
    sim_air air;
    const sim_material *materials;
    uint32_t ground;   /* the terrain's material, as a solid's */
    uint32_t capacity; /* projectiles in flight */
} sim_shot_plan;

typedef struct sim_projectile {
    sim_flight flight;
    uint32_t serial; /* from 1, in the order of firing */
    uint32_t weapon;
    sim_id shooter;
    uint32_t species, group; /* the shooter's, which may leave the world first */
    sim_id leaving;          /* the body that it is on its way out of, or 0 */
    uint32_t impacts;
    float flown; /* m */
} sim_projectile;

typedef struct sim_shots {
    const sim_shot_plan *plan;
    struct sim_shot_counts {
        uint32_t flying, launched;
    } * counts;
    sim_projectile *projectiles; /* oldest first */
    sim_targets targets;
} sim_shots;

/* Borrows the plan. A failure shows in the state's pool. */
void sim_shots_init(sim_rules *rules, const sim_shot_plan *plan);

static inline bool sim_shots_have_room(const sim_shots *shots) {
    return shots->counts->flying < shots->plan->capacity;
}

/* Needs room, if the weapon fires a projectile. `direction` has length 1. */
void sim_shots_fire(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 from,
                    sim_vec3 direction);
/* Takes every projectile through one tick. */
void sim_shots_fly(sim_rules *rules);

#endif
