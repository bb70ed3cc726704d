/* Weapons, shots and the progress of triggers, for a head-up display and effects.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_GAME_H
#define ISLESIM_INSPECT_GAME_H

#include <islesim/world.h>

/* One of the weapons that an entity bears. */
typedef struct sim_weapon_info {
    const char *name;
    bool melee, in_hand;
    float range;               /* m */
    uint32_t magazine, loaded; /* rounds; both are 0 if it has no magazine */
    uint32_t carried;          /* the other rounds; UINT32_MAX if they never run out */
    /* The rest is 0 unless it is in hand. */
    float reload_left;             /* s */
    float recoil_right, recoil_up; /* radians by which a shot would now be off */
} sim_weapon_info;

SIM_API bool sim_inspect_weapon(const sim_world *world, sim_id id, size_t index,
                                sim_weapon_info *info);

/* How many of its events one of the scenario's `triggers`, or of its `end`, has counted. */
SIM_API bool sim_inspect_trigger_count(const sim_world *world, size_t index, uint64_t *count,
                                       bool *fired);
SIM_API bool sim_inspect_ending_count(const sim_world *world, size_t index, uint64_t *count);

typedef struct sim_projectile_info {
    uint32_t serial; /* the same throughout its flight */
    sim_id shooter;
    const char *weapon;
    sim_vec3 position, velocity;
    float diameter; /* m */
    bool tumbling;
} sim_projectile_info;

/* Those in flight, oldest first. */
SIM_API bool sim_inspect_projectile(const sim_world *world, size_t index,
                                    sim_projectile_info *info);

typedef struct sim_impact_info {
    sim_vec3 point;       /* where a shot started, or where a shot or a blow landed */
    sim_vec3 direction;   /* of the shot for "fired", 0 for "hit", or else out of the surface */
    float damage;         /* of a "hit" */
    const char *material; /* that a shot met, or NULL */
} sim_impact_info;

/* `event` is an index as for sim_world_event. False if that event has no such point. */
SIM_API bool sim_inspect_impact(const sim_world *world, size_t event, sim_impact_info *info);

#endif
