/* A brain as data: a hierarchical state machine over a vocabulary of conditions and actions. */
#ifndef SIM_AI_BRAIN_H
#define SIM_AI_BRAIN_H

#include "entity/species.h"

enum { SIM_MAX_PARAMETERS = 8, SIM_MAX_BRAIN_DEPTH = 8, SIM_MAX_VARIABLES = 16 };
enum { SIM_MAX_STATES = 4096, SIM_MAX_INSTANT_ACTIONS = 8 /* in one `enter` or `exit` */ };

typedef enum sim_parameter_type {
    SIM_PARAMETER_NUMBER,     /* .number, from `low` to `high` */
    SIM_PARAMETER_FLAG,       /* .index, 0 or 1 */
    SIM_PARAMETER_SELECTOR,   /* .set: a species, a role or a tag, or a list of those */
    SIM_PARAMETER_SPECIES,    /* .index; never food */
    SIM_PARAMETER_MARKER_TAG, /* .index of its bit */
    SIM_PARAMETER_EVENT,      /* .index into the level's event names; a new name is added to them */
    SIM_PARAMETER_DOING,      /* .index into the level's sim_doings */
    SIM_PARAMETER_VARIABLE    /* .index into the brain's variables */
} sim_parameter_type;

typedef struct sim_parameter {
    const char *name; /* NULL ends a list that is not full */
    sim_parameter_type type;
    /* The default as JSON. NULL makes it required. "null" makes it optional: then null gives a
     * number of -1 or an index of SIM_NONE. */
    const char *fallback;
    float low, high;
    const char *unit; /* such as "m"; may be NULL */
} sim_parameter;

typedef union sim_argument {
    float number;
    uint32_t index;
    sim_species_set set;
} sim_argument;

typedef enum sim_progress { SIM_RUNNING, SIM_DONE, SIM_FAILED } sim_progress;

/* One creature's view of itself, which is all that a word can reach. */
typedef struct sim_mind sim_mind;

/* A condition has `test`, an action `act` and a measure `measure`. Arguments come in the order of
 * `parameters`. */
typedef struct sim_word {
    const char *name;
    sim_parameter parameters[SIM_MAX_PARAMETERS];
    bool (*test)(sim_mind *mind, const sim_argument *arguments);
    sim_progress (*act)(sim_mind *mind, const sim_argument *arguments);
    /* Cleans up after an action that is stopped while it runs; may be NULL. */
    void (*halt)(sim_mind *mind, const sim_argument *arguments);
    float (*measure)(sim_mind *mind, const sim_argument *arguments); /* 0 to 1 */
    bool instant; /* an action that takes no time, and so may stand in `enter` and `exit` */
} sim_word;

/* NULL past the end. */
const sim_word *sim_condition_at(uint32_t index);
const sim_word *sim_action_at(uint32_t index);
const sim_word *sim_measure_at(uint32_t index);

typedef struct sim_call {
    const sim_word *word;
    bool negated; /* conditions alone */
    sim_argument arguments[SIM_MAX_PARAMETERS];
} sim_call;

typedef struct sim_calls {
    const sim_call *items;
    uint32_t count;
} sim_calls;

typedef struct sim_transition {
    sim_calls when; /* all must hold */
    uint32_t target;
} sim_transition;

typedef struct sim_brain_state {
    const char *path; /* such as "forage/search"; empty for the root */
    uint32_t parent;  /* SIM_NONE for the root */
    uint32_t initial; /* the child to enter; SIM_NONE for a leaf */
    uint32_t depth;   /* 0 for the root; below SIM_MAX_BRAIN_DEPTH */
    bool uninterruptible;
    sim_calls enter, exit;
    sim_call activity; /* a leaf's; without a word it stands still */
    const sim_transition *transitions;
    uint32_t transition_count;
} sim_brain_state;

typedef struct sim_brain {
    const char *name;
    const sim_brain_state *states; /* the root first */
    uint32_t state_count;
    const char *variable_names[SIM_MAX_VARIABLES];
    float variable_starts[SIM_MAX_VARIABLES];
    uint32_t variable_count;
} sim_brain;

#endif
