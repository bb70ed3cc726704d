/* A species' `steering`: its limits, and the behaviours that are blended into its motion. */
#ifndef SIM_ENTITY_STEERING_H
#define SIM_ENTITY_STEERING_H

#include "base/vector.h"
#include "entity/species.h"

enum { SIM_MAX_FLOCKMATES = 16 };

/* The behaviours that have a target. */
typedef enum sim_drive_kind {
    SIM_DRIVE_SEEK,
    SIM_DRIVE_FLEE,
    SIM_DRIVE_PURSUE,
    SIM_DRIVE_ARRIVE,
    SIM_DRIVE_COUNT
} sim_drive_kind;

/* In each of these a weight of 0 is off, and `during` is the name of the brain's state to which
 * the behaviour is confined, or NULL. */

typedef struct sim_drive {
    float weight;
    const char *during;
    sim_species_set what;
    float range; /* m */
} sim_drive;

typedef struct sim_wandering {
    float weight;
    const char *during;
    float rate; /* radians a second, at most */
} sim_wandering;

typedef struct sim_flocking {
    float weight;
    const char *during;
    sim_species_set with;
    float range, spacing; /* m */
    uint32_t neighbours;
    float separation, alignment, cohesion;
} sim_flocking;

typedef struct sim_steering {
    float acceleration;       /* m/s^2; 0 is no limit */
    float look_ahead;         /* s */
    float clearance, ceiling; /* m, of a flyer */
    sim_drive drives[SIM_DRIVE_COUNT];
    sim_vec3 station; /* m right of, above and ahead of the target, where `arrive` stops */
    sim_wandering wander;
    sim_flocking flock;
} sim_steering;

#endif
