/* Spawners: creatures that may appear, in waves, as a player draws near or a trigger fires. */
#ifndef SIM_RULES_SPAWNERS_H
#define SIM_RULES_SPAWNERS_H

#include "entity/entities.h"
#include "space/place.h"

typedef struct sim_spawner {
    uint32_t group; /* the scenario's entry that says who appears */
    uint32_t count;
    sim_place place;
    bool has_area;
    bool awaits_trigger; /* with neither this nor an area, it starts with the run */
    sim_bounds area;
    float probability;
    float distance; /* m from the place; below 0, no player need be near */
    uint32_t waves;
    float delay, every; /* s to the first wave, and from each to the next */
} sim_spawner;

typedef struct sim_spawner_progress {
    uint32_t started;
    uint32_t rolled, next_at; /* waves so far, and the tick of the next */
    uint32_t owed;            /* creatures that have yet to appear */
} sim_spawner_progress;

/* The caller fills in the first group, which must stay where it is. */
typedef struct sim_spawners {
    const sim_spawner *spawners;
    uint32_t count;
    sim_entities *entities;
    const sim_terrain *terrain;
    /* Puts one member of a group in the world. False if there is no room for it now. */
    bool (*release)(void *user, uint32_t group, sim_id player);
    void *user;

    sim_spawner_progress *progress;
    uint32_t *players; /* scratch */
} sim_spawners;

/* A failure shows in the state's pool. */
void sim_spawners_init(sim_spawners *all);
/* Sets a spawner's waves going, unless it has started before. */
void sim_spawners_start(sim_spawners *all, uint32_t index);
/* Starts those whose area a player is in, rolls for waves, and releases what is owed where one is
 * near. */
void sim_spawners_run(sim_spawners *all);

#endif
