/* The game: what comes of deeds, and what time does to the living. One thread runs it, in the
 * order of ids, which is how conflicts resolve. */
#ifndef SIM_RULES_RULES_H
#define SIM_RULES_RULES_H

#include "ai/ai.h"
#include "physics/camera.h"

/* A place where food grows again after it is eaten. */
typedef struct sim_site {
    sim_vec3 at;
    uint32_t species, group;
    uint32_t regrows_at;
} sim_site;

/* One that staggers, tumbles or lies sprawled; see shove.h. */
typedef struct sim_shoved {
    sim_id id;
    sim_vec3 origin; /* where it last stood of its own will */
} sim_shoved;

typedef struct sim_rules {
    sim_ai *ai;
    sim_entities *entities;
    const sim_deeds *deeds;
    sim_sounds *sounds;
    sim_events *events;

    sim_site *sites;
    uint32_t site_count;
    uint64_t *regrowths; /* derived: a heap of the bare sites, by tick and index */
    size_t regrowth_count;

    const sim_camera_rig *rig;
    sim_camera_follow *cameras; /* for each entity, if the rig is given; only players use theirs */

    struct sim_shots *shots;         /* rules/shots.h */
    struct sim_machinery *machinery; /* rules/machinery/; NULL if the level has no rigid bodies */

    sim_shoved *shoved;
    uint32_t *shoved_count;

    /* Scratch. */
    uint64_t *doers;
    uint64_t *busy; /* a bit for each slot */
} sim_rules;

sim_status sim_rules_init(sim_rules *rules, sim_ai *ai, sim_sounds *sounds, sim_events *events,
                          uint32_t site_count, sim_error *err);

/* Call after the state has been replaced. */
void sim_rules_resume(sim_rules *rules);

/* The slot of a new entity with a blank mind, or SIM_NONE if the world is full. */
uint32_t sim_rules_spawn(sim_rules *rules, uint32_t species, sim_vec3 at);
/* Whether a body of this species at `at` would touch no other but the one in slot `except`. */
bool sim_rules_has_room(const sim_rules *rules, uint32_t species, sim_vec3 at, uint32_t except);
/* Lets go of what it holds, and marks it for removal. */
void sim_rules_dismiss(sim_rules *rules, uint32_t slot);
void sim_rules_drop(sim_rules *rules, uint32_t slot);
/* `by` may be 0. */
void sim_rules_kill(sim_rules *rules, uint32_t slot, sim_id by);
/* Uses its weapon, if ready, on a body that it remembers; with a `target` of 0, where it looks. */
void sim_rules_attack(sim_rules *rules, uint32_t slot, sim_id target);
/* The same with the weapon at a place in its arms, which may be SIM_NONE. */
void sim_rules_attack_with(sim_rules *rules, uint32_t slot, uint32_t place, sim_id target);
/* Ends a reload whose time is up. */
void sim_rules_tend_arms(sim_rules *rules, uint32_t slot);

/* What the crosshair of a player with a camera is on. */
sim_vec3 sim_rules_aim_point(const sim_rules *rules, uint32_t slot);

/* The rules phase, in order. */
void sim_rules_do_deeds(sim_rules *rules);
void sim_rules_pass_time(sim_rules *rules);
/* If one is due. For a species that has `step_ticks`. */
void sim_rules_make_footstep(sim_rules *rules, uint32_t slot);

static inline void sim_rules_raise(sim_rules *rules, uint32_t event, uint32_t slot, sim_id target) {
    sim_events_raise(rules->events, rules->entities, event, slot, target);
}

#endif
