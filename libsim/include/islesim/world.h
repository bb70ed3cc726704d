/* A world is a level plus the state that ticks change. Commands go in and events come out. The
 * same level, seed and commands give the same hash at every tick on every machine.
 *
 * Use a world from one thread at a time. Strings that it returns belong to its level. */
#ifndef ISLESIM_WORLD_H
#define ISLESIM_WORLD_H

#include <islesim/level.h>

typedef struct sim_world sim_world;

enum { SIM_MAX_TICKS = 2000000000 }; /* two years at 30 Hz, for a run that the host will end */

typedef struct sim_world_def {
    size_t size;
    const sim_level *level; /* must outlive the world */
    uint64_t seed, ticks;   /* the run ends with "timeout" after `ticks` steps */
    const char *simd;       /* "auto", "scalar", "sse2", "avx2", "avx512" or "neon" */
    sim_threads threads;
    sim_allocator allocator;
} sim_world_def;

/* Takes the seed and the ticks from the level's scenario. */
SIM_API void sim_world_def_init(sim_world_def *def, size_t size, const sim_level *level);
/* On failure *out is NULL. */
SIM_API sim_status sim_world_create(const sim_world_def *def, sim_world **out, sim_error *err);
SIM_API void sim_world_destroy(sim_world *world);

/* Runs one tick. SIM_ERR_INVALID once the run has an outcome. */
SIM_API sim_status sim_world_step(sim_world *world, sim_error *err);
/* The number of steps so far. */
SIM_API uint64_t sim_world_tick(const sim_world *world);
/* How the run ended: an outcome of the scenario's `end`, or "timeout". NULL while it goes on. */
SIM_API const char *sim_world_outcome(const sim_world *world);
/* Of the whole state. Compare only those of one sim_behaviour. */
SIM_API uint64_t sim_world_hash(const sim_world *world);
/* SIM_ERR_CHECK, naming the entity, if a value is not finite, or a body is under ground, in the
 * sea, over 5 cm inside a prop or (both at full detail) another body, or faster than its species
 * allows. Where a host-driven body is, is not checked. */
SIM_API sim_status sim_world_verify(sim_world *world, sim_error *err);

typedef enum sim_role {
    SIM_ROLE_CREATURE,
    SIM_ROLE_PLAYER,
    SIM_ROLE_FOOD,
    SIM_ROLE_THING /* such as a corpse or a fire: it can be sensed, and blocks nobody */
} sim_role;

typedef struct sim_entity {
    size_t size;
    sim_id id;
    sim_role role;
    const char *species;
    const char *name;  /* from the scenario, or NULL */
    const char *state; /* the brain's, such as "forage/search"; NULL without a brain */
    sim_vec3 position;
    sim_vec3 velocity; /* m/s over the last tick */
    float yaw;         /* radians, -pi to pi */
    float health;      /* points, up to its species' `health` */
    float hunger;      /* 0 is full and 1 starved */
    sim_id carrying;   /* the food that it holds, or 0 */
    bool grounded;     /* something holds it up, so that it could jump */
    bool burning;
} sim_entity;

/* The ids in the world, in no set order. Valid until the next step or command. */
SIM_API const sim_id *sim_world_ids(const sim_world *world, size_t *count);
/* The lowest id of those in the world that have this `name` in the scenario; 0 if none has. It goes
 * through them all, so keep the answer. */
SIM_API sim_id sim_world_find(const sim_world *world, const char *name);
SIM_API sim_status sim_world_entity(const sim_world *world, sim_id id, sim_entity *entity,
                                    sim_error *err);

/* Something that an entity has sensed and still remembers. */
typedef struct sim_percept {
    size_t size;
    sim_id id;           /* 0 for a sound that nobody made */
    const char *species; /* NULL for such a sound */
    sim_vec3 position;   /* where it was last sensed */
    uint64_t tick;       /* when */
    bool in_sight;       /* at the last look */
    const char *sense; /* that gave the position: "sight", "hearing", "smell", "herd" or "touch" */
    float doubt;       /* m by which the position may be wrong by now */
    float strength;    /* 1 when fresh, falling to 0 as it is forgotten */
    bool burning;      /* when it was last seen */
} sim_percept;

/* A variable of an entity's brain. */
typedef struct sim_variable {
    size_t size;
    const char *name;
    float value;
} sim_variable;

/* These three fill up to `capacity` items and set *count to how many there are. With no capacity
 * the array may be NULL. */

SIM_API sim_status sim_world_percepts(const sim_world *world, sim_id id, sim_percept *percepts,
                                      size_t capacity, size_t *count, sim_error *err);
/* The turns ahead on the route that an entity follows, and its end; none while it stands. A long
 * route is planned in stages, and this is the present stage. */
SIM_API sim_status sim_world_path(const sim_world *world, sim_id id, sim_vec3 *points,
                                  size_t capacity, size_t *count, sim_error *err);
SIM_API sim_status sim_world_variables(const sim_world *world, sim_id id, sim_variable *variables,
                                       size_t capacity, size_t *count, sim_error *err);

/* One that a door or a trigger raises has an `id` of 0 and no species. */
typedef struct sim_event {
    size_t size;
    uint64_t tick;         /* the number of steps before the one that raised it */
    const char *event;     /* such as "saw" */
    sim_id id, target;     /* who raised it and whom it concerns; target may be 0 */
    const char *species;   /* of `id` */
    const char *name;      /* of `id`, or NULL */
    sim_vec3 position;     /* of `id` */
    const char *limb;      /* the part of `target` that a "hit" struck, or NULL */
    const char *waymarker; /* the one that was "reached", or NULL */
    const char *text;      /* of a "caption", a "cutscene" or a "remarked", or NULL */
} sim_event;

/* The calls that take an index count from 0 and return false past the end. */

/* The events of the last step, in order. */
SIM_API bool sim_world_event(const sim_world *world, size_t index, sim_event *event);

typedef struct sim_event_total {
    size_t size;
    const char *event;
    uint64_t count; /* since the run began */
} sim_event_total;

/* Lists every event that the level can raise. */
SIM_API bool sim_world_event_total(const sim_world *world, size_t index, sim_event_total *total);

typedef struct sim_census {
    size_t size;
    const char *species;
    sim_role role;
    uint32_t alive;
    uint32_t ever; /* how many have been of this species since the run began */
} sim_census;

/* Lists every species that the level defines. */
SIM_API bool sim_world_census(const sim_world *world, size_t index, sim_census *census);

typedef struct sim_expectation {
    size_t size;
    const char *text; /* in words, such as "saw by scout before tick 120" */
    bool met;         /* as things stand now */
    uint64_t count;   /* of matching events */
    int64_t tick;     /* of the first one, or -1 */
} sim_expectation;

/* Lists the scenario's `expect`. */
SIM_API bool sim_world_expectation(const sim_world *world, size_t index,
                                   sim_expectation *expectation);

#endif
