/* Triggers, and the doors that they open and shut. They also start spawners and cue the narrator.
 */
#ifndef SIM_RULES_TRIGGERS_H
#define SIM_RULES_TRIGGERS_H

#include "entity/events.h"
#include "space/scene.h"

typedef struct sim_door {
    const char *name;
    uint32_t prop;
    bool starts_open;
    /* The level fills these in. */
    sim_bounds bounds;
    uint32_t first_solid, solid_count;
} sim_door;

/* Doors, spawners or rigid bodies. */
typedef struct sim_index_list {
    const uint32_t *indexes;
    uint32_t count;
} sim_index_list;

/* It counts matching events if `event` is not SIM_NONE, and otherwise the entities in its area. */
typedef struct sim_trigger {
    const char *name; /* or NULL */
    uint32_t event;
    sim_who who, target;
    bool has_area;
    sim_bounds area;
    uint32_t at_least, at_most;
    bool repeats;
    sim_index_list open, close, start, release;
    sim_caption caption; /* with no text if it has none */
    const struct sim_still *stills;
    uint32_t still_count;
} sim_trigger;

typedef struct sim_trigger_progress {
    uint32_t events; /* since it last fired */
    uint32_t held;   /* its condition, in the last tick */
    uint32_t fired;
} sim_trigger_progress;

/* The caller fills in the first group, which must stay where it is. */
typedef struct sim_triggers {
    const sim_trigger *triggers;
    const sim_door *doors;
    uint32_t trigger_count, door_count;
    const sim_entities *entities;
    const struct sim_ai *ai;
    sim_events *events;
    struct sim_spawners *spawners;
    struct sim_narrator *narrator;
    struct sim_machinery *machinery;
    sim_scene *scene; /* the world's own */
    /* Told of each body beside a door that has opened, which may have been standing on it. */
    void (*unsettle)(void *user, uint32_t slot);
    /* Told before a door moves. */
    void (*warn)(void *user, const sim_bounds *door);
    void *user;

    sim_trigger_progress *progress;
    uint32_t *door_open, *door_wanted_open;
} sim_triggers;

/* A failure shows in the state's pool. */
void sim_triggers_init(sim_triggers *triggers);
/* Fires on this tick's events and on where everyone now is, and then moves the doors. */
void sim_triggers_run(sim_triggers *triggers);

#endif
