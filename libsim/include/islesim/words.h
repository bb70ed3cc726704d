/* A host's own conditions and actions, which brains use by name like the built-in ones. Give them
 * to sim_level_def, and to sim_trace_def to simulate a trace of them again.
 *
 * Callbacks run on worker threads, for many creatures at once. To keep runs repeatable, a callback
 * - depends only on its mind, its sim_word_call, and `user` data that never changes;
 * - writes only to its `state` and through its mind, and keeps no pointer to either;
 * - stores no pointers, padding or unset bytes in `state`, which is hashed and saved as it is;
 * - draws only from sim_mind_random, reads no clock, and makes no call on a world;
 * - for the same bits on other machines, is compiled with -ffp-contract=off and without
 *   -ffast-math, and uses nothing from <math.h> but sqrt, fabs and floor. */
#ifndef ISLESIM_WORDS_H
#define ISLESIM_WORDS_H

#include <islesim/world.h>

enum { SIM_MAX_PARAMETERS = 8, SIM_MAX_HOST_WORDS = 256, SIM_MAX_WORD_STATE_BYTES = 1024 };

/* One creature's view of itself, which is all that a word can reach. */
typedef struct sim_mind sim_mind;

typedef enum sim_progress {
    SIM_PROGRESS_RUNNING,
    SIM_PROGRESS_DONE,
    SIM_PROGRESS_FAILED
} sim_progress;

typedef struct sim_word_call {
    size_t size;
    const float *arguments; /* in the order of the word's parameters, and within their ranges */
    /* The creature's `state_bytes` for this word, aligned to 8, and shared by all its uses of it.
     * Zeroed when the creature is born or becomes another species. NULL if there are none. */
    void *state;
    void *user;
    uint32_t tick_rate; /* Hz */
    bool starting;      /* an action's first call since it was entered or last ended */
} sim_word_call;

/* In these two defs, a name has 1 to 63 letters, digits and underscores. */

typedef struct sim_parameter_def {
    size_t size;
    const char *name;
    float fallback; /* the default, unless it is required */
    float low, high;
    const char *unit; /* for messages, such as "m"; may be NULL */
    bool required;
} sim_parameter_def;

struct sim_word_def {
    size_t size;
    const char *name; /* not that of a built-in word */
    uint32_t version; /* raise it whenever the word's behaviour or its state changes */
    const sim_parameter_def *parameters;
    size_t parameter_count;
    const char *const *events; /* those that an action may emit, which `expect` can then name */
    size_t event_count;
    size_t state_bytes; /* for each creature */
    void *user;         /* must outlive the level */

    /* Set `test` for a condition, which one thought may ask any number of times. */
    bool (*test)(const sim_mind *mind, const sim_word_call *call);
    /* Or set `act` for an action, which is called at each thought until it ends or is halted. */
    sim_progress (*act)(sim_mind *mind, const sim_word_call *call);
    /* Called when the brain abandons the running action, but not when a "push" suspends it or the
     * creature leaves the world or its species. May be NULL. */
    void (*halt)(sim_mind *mind, const sim_word_call *call);
    bool instant; /* the action ends at its first call, and so may stand in "enter" and "exit" */
};

/* The number of steps so far. */
SIM_API uint64_t sim_mind_tick(const sim_mind *mind);
SIM_API void sim_mind_body(const sim_mind *mind, sim_entity *body);
/* What it has sensed and still remembers, counted from 0. False past the end. */
SIM_API bool sim_mind_percept(const sim_mind *mind, size_t index, sim_percept *percept);
/* False if its brain has no such variable. */
SIM_API bool sim_mind_variable(const sim_mind *mind, const char *name, float *value);
/* From 0 up to 1. A condition draws the same numbers each time that one thought asks it. */
SIM_API float sim_mind_random(const sim_mind *mind);
/* Tells `why` of a value that a condition went by, six at most. `name` must outlive the world. */
SIM_API void sim_mind_report(const sim_mind *mind, const char *name, float value);

/* The rest are for actions. A walk or a turn stops when its action does. */

/* False if there is no such variable, or `value` is not within +-1e29. */
SIM_API bool sim_mind_set_variable(sim_mind *mind, const char *name, float value);
/* Starts or goes on going to `within` (at least 0.05) metres of a place; call it at each thought.
 * A walker goes to the surface below the place, or to the terrain if the place is under that.
 * SIM_PROGRESS_FAILED if there is no way there, or the place is beyond its leash or not finite. */
SIM_API sim_progress sim_mind_go_to(sim_mind *mind, sim_vec3 place, float within, bool run);
/* Turns toward a place while it stands. */
SIM_API void sim_mind_turn_to(sim_mind *mind, sim_vec3 place);
SIM_API void sim_mind_stop(sim_mind *mind);
/* Raises an event later in this tick. False if the word does not declare it, `target` is neither 0
 * nor one of its percepts, or the thought has no room for more deeds. */
SIM_API bool sim_mind_emit(sim_mind *mind, const char *event, sim_id target);

#endif
