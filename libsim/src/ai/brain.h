/* A brain as data: a tree of nodes of several kinds of structure, over one vocabulary of
 * conditions, actions and measures. */
#ifndef SIM_AI_BRAIN_H
#define SIM_AI_BRAIN_H

#include "entity/species.h"

#include <islesim/words.h>

enum {
    SIM_MAX_VARIABLES = 16,
    SIM_MAX_INSTANT_ACTIONS = 8, /* in one `enter` or `exit` */
    SIM_MAX_BRAIN_DEPTH = 8,     /* of the states of one machine */
    SIM_MAX_NODE_DEPTH = 48,
    SIM_MAX_NODES = 8192,
    SIM_MAX_CHILDREN = 32, /* of any node but a state */
    SIM_MAX_FRAME_WORDS = 4096,
    SIM_MAX_WEIGHT = 1000
};

typedef enum sim_parameter_type {
    SIM_PARAMETER_NUMBER,     /* .number, from `low` to `high` */
    SIM_PARAMETER_FLAG,       /* .index, 0 or 1 */
    SIM_PARAMETER_SELECTOR,   /* .set: a species, a role or a tag, or a list of those */
    SIM_PARAMETER_SPECIES,    /* .index; never food */
    SIM_PARAMETER_MARKER_TAG, /* .index of its bit */
    SIM_PARAMETER_EVENT,      /* .index into the level's event names; a new name is added to them */
    SIM_PARAMETER_DOING,      /* .index into the level's sim_doings */
    SIM_PARAMETER_VARIABLE,   /* .index into the brain's variables */
    SIM_PARAMETER_CONDITION,  /* .call */
    SIM_PARAMETER_MEASURE     /* .call */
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
    const struct sim_call *call;
} sim_argument;

/* A condition has `test`, an action `act` and a measure `measure`. Arguments come in the order of
 * `parameters`. */
typedef struct sim_word {
    const char *name;
    sim_parameter parameters[SIM_MAX_PARAMETERS];
    bool (*test)(sim_mind *mind, const sim_argument *arguments);
    sim_progress (*act)(sim_mind *mind, const sim_argument *arguments);
    /* False if the action would fail at once. It changes nothing, and lets a selector or a list of
     * goals pass over the action without halting what runs. NULL stands for true. */
    bool (*ready)(sim_mind *mind, const sim_argument *arguments);
    /* Cleans up after an action that is stopped while it runs; may be NULL. */
    void (*halt)(sim_mind *mind, const sim_argument *arguments);
    float (*measure)(sim_mind *mind, const sim_argument *arguments); /* 0 to 1 */
    /* For a creature that dozes: the first tick at which a condition or a measure could answer
     * otherwise, or a running action do more than wait, if no event came. Early is safe. NULL has
     * it asked at every thought. An action's also promises that `ready` goes by memory and events
     * alone.
     */
    uint32_t (*lasts)(sim_mind *mind, const sim_argument *arguments);
    bool stays_done; /* an action that, once done as soon as it starts, would be so again */
    bool instant;    /* an action that takes no time, and so may stand in `enter` and `exit` */
} sim_word;

/* NULL past the end. */
const sim_word *sim_condition_at(uint32_t index);
const sim_word *sim_action_at(uint32_t index);
const sim_word *sim_measure_at(uint32_t index);

typedef struct sim_call {
    const sim_word *word;   /* NULL for a measure that is a number, which is then its weight */
    bool negated;           /* conditions alone */
    float weight, range[2]; /* measures alone: the word's values that count as 0 and as `weight` */
    const struct sim_call *next; /* in the brain's `calls` */
    sim_argument arguments[SIM_MAX_PARAMETERS];
} sim_call;

typedef struct sim_calls {
    const sim_call *items;
    uint32_t count;
} sim_calls;

typedef enum sim_move {
    SIM_MOVE_TO,
    SIM_MOVE_PUSH,
    SIM_MOVE_POP,
    SIM_MOVE_SUCCEED, /* these two end the machine */
    SIM_MOVE_FAIL
} sim_move;

/* A rule of a state or of a list of goals. */
typedef struct sim_transition {
    sim_calls when; /* all must hold */
    sim_move move;
    uint32_t target; /* the node of a `to` or a `push` */
} sim_transition;

typedef enum sim_node_kind {
    SIM_NODE_STATE, /* its children are its states, or else its `do` or nothing */
    SIM_NODE_ACTION,
    SIM_NODE_CONDITION,
    SIM_NODE_SEQUENCE, /* from here to the cooldown: those of behaviour trees */
    SIM_NODE_SELECTOR,
    SIM_NODE_PARALLEL,
    SIM_NODE_INVERT,
    SIM_NODE_SUCCEEDER,
    SIM_NODE_REPEAT,
    SIM_NODE_UNTIL_FAIL,
    SIM_NODE_COOLDOWN,
    SIM_NODE_FUZZY, /* the children of these two are options */
    SIM_NODE_GOALS,
    SIM_NODE_OPTION /* a fuzzy state or a goal; its child is its `do` */
} sim_node_kind;

/* A node is followed by its descendants. Node 0 is the brain's outermost state and nobody's child,
 * so 0 also stands for no child. */
typedef struct sim_node {
    sim_node_kind kind;
    uint32_t parent; /* SIM_NONE for node 0 */
    uint32_t end;    /* the index after its last descendant */
    uint32_t child_count;
    uint32_t place;  /* among its siblings */
    uint32_t scope;  /* the nearest state or option round it */
    uint32_t option; /* the nearest option, be it itself; 0 if none */

    uint32_t machine; /* a state's outermost state in the same machine; else itself */
    uint32_t depth;   /* of a state in its machine; below SIM_MAX_BRAIN_DEPTH */
    uint32_t initial; /* the child state to enter; 0 if it has none */
    uint32_t stack;   /* how many pushes a machine has room for; 0 if it makes none */
    bool uninterruptible;
    bool random, reactive; /* of a sequence or a selector */

    /* From sim_brain_lay_out. */
    bool is_test;                 /* it only asks conditions */
    bool concurrent;              /* it lies below a parallel or a fuzzy node */
    bool may_refuse_interruption; /* it is or holds an uninterruptible state */
    uint32_t frame, words;        /* where its frame lies (ai/brains/frames.h), and its length */
    uint32_t words_below;         /* of its descendants' frames, which follow its own */
    uint32_t draw;    /* tells its conditions' random draws from those of other active nodes */
    uint32_t lasting; /* the word that a cooldown or an option keeps while not active */

    uint32_t transition_count;
    const sim_transition *transitions; /* of a state or of goals */
    const sim_call *call;              /* of an action or a condition */
    sim_calls enter, exit;
    sim_calls measures; /* of an option, to be multiplied */
    uint32_t count;     /* a parallel's `succeed`; a repeat's `times`, or 0 for ever */
    float amount;       /* a cooldown's seconds; the stickiness of goals */

    const char *name;    /* or NULL */
    const char *path;    /* the names down to it, such as "forage/search"; may be empty */
    const char *label;   /* as `path`, with any nameless end spelt out: "hunt/selector/attack[1]" */
    const char *subtree; /* the brain of which this state is a copy; or NULL */
} sim_node;

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here. */
#define SIM_EACH_CHILD(child, nodes, index)                                                        \
    for (uint32_t child = (index) + 1; (child) < (nodes)[index].end; (child) = (nodes)[child].end)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether `inner` is `outer` or lies below it. */
static inline bool sim_node_holds(const sim_node *nodes, uint32_t outer, uint32_t inner) {
    return inner >= outer && inner < nodes[outer].end;
}

static inline uint32_t sim_node_bit(const sim_node *node) {
    return (uint32_t)1 << node->place;
}

/* Whether a state goes straight to its `do`, as the subtree of a plain behaviour tree does. */
static inline bool sim_node_is_wrapper(const sim_node *nodes, uint32_t state) {
    const sim_node *it = &nodes[state];
    return it->machine == state && it->initial == 0 && it->child_count == 1 &&
           it->enter.count == 0 && it->transition_count == 0;
}

/* Such as "selector" or "subtree". */
const char *sim_node_kind_name(const sim_node *node);

typedef struct sim_brain {
    const char *name;
    const sim_node *nodes; /* with a copy of each subtree */
    uint32_t node_count;
    uint32_t frame_words;  /* of state for each creature */
    const sim_call *calls; /* every use of a word, linked by `next` */
    const char *variable_names[SIM_MAX_VARIABLES];
    float variable_starts[SIM_MAX_VARIABLES];
    uint32_t variable_count;
    bool has_host_words;
} sim_brain;

/* Gives the brain's `nodes` their frames. False if those take more than SIM_MAX_FRAME_WORDS. */
bool sim_brain_lay_out(sim_brain *brain, sim_node *nodes);

#endif
