/* Notes on one creature, kept so that it can be explained. They are no part of the state, and
 * keeping them changes nothing. Every text outlives the world's last tick. */
#ifndef SIM_AI_WITNESS_H
#define SIM_AI_WITNESS_H

#include "ai/brain.h"
#include "ai/memory.h"

enum {
    SIM_MAX_READINGS = 6,
    SIM_MAX_TESTIMONIES = 32,
    SIM_MAX_GROUNDS = 32,
    SIM_MAX_DECISIONS = 8
};

/* Values by name, such as "distance". Those beyond the room are dropped. */
typedef struct sim_readings {
    uint32_t count;
    const char *names[SIM_MAX_READINGS];
    float values[SIM_MAX_READINGS];
} sim_readings;

void sim_readings_add(sim_readings *readings, const char *name, float value);

/* What came of one sense's try at one thing. */
typedef struct sim_testimony {
    sim_id target;    /* 0 for what is no entity */
    uint32_t species; /* or SIM_NONE */
    sim_vec3 at;      /* where it really was */
    bool sensed;
    /* Such as "out_of_range", "outside_cone", "blocked" or "masked"; for one that was sensed, how,
     * such as "head" or "trail"; or NULL. */
    const char *reason;
    bool blocked;
    uint32_t blocker; /* if so, the owner of a solid, or SIM_HIT_TERRAIN */
    /* Of a masked sound, the loudest other: a species, a waymarker, "sound" or "ambient". */
    const char *masker;
    sim_id masker_id; /* 0 for what is no entity */
    sim_readings readings;
} sim_testimony;

/* The last time that a sense was used. */
typedef struct sim_sensing {
    bool used;
    uint32_t tick;
    uint32_t count, left_out;
    sim_testimony testimonies[SIM_MAX_TESTIMONIES];
} sim_sensing;

/* A condition or a measure that bore on a decision, or an action that was not ready. */
typedef struct sim_ground {
    const sim_call *call;
    const char *about; /* the goal or the fuzzy state that it scores; or NULL */
    float result;      /* a measure's; or 1 if a condition held, with its "not" applied, else 0 */
    sim_readings readings;
} sim_ground;

/* A change in what a brain is doing. The texts are the labels of nodes. */
typedef struct sim_decision {
    uint32_t tick;
    /* Of a machine: "start", "transition", "push", "pop", and "success" or "failure" at its end.
     * Of a tree: "branch". Of goals: "goal" or "rule". Of fuzzy states: "blend". */
    const char *kind;
    const char *owner; /* whose rule or choice it was */
    const char *from;  /* or NULL */
    const char *to;
    uint32_t ground_count;
    sim_ground grounds[SIM_MAX_GROUNDS];
} sim_decision;

typedef struct sim_witness {
    sim_id id;
    sim_species_set foremost; /* those to keep before others */
    sim_vec3 at;              /* set when a sense is used */
    sim_sensing senses[SIM_SENSE_COUNT];
    sim_readings noted;   /* by the condition or the measure that is being asked */
    sim_decision pending; /* gathers the grounds of a thought */
    uint64_t decision_count;
    sim_decision decisions[SIM_MAX_DECISIONS]; /* the latest, in a ring */
} sim_witness;

/* Forgets the sense's earlier use. */
void sim_witness_begin(sim_witness *witness, sim_sense sense, uint32_t tick, sim_vec3 at);
/* With no room left, what was sensed is kept before what was not, then the foremost species, and
 * then the nearest. */
void sim_witness_testify(sim_witness *witness, sim_sense sense, const sim_testimony *testimony);
void sim_witness_decide(sim_witness *witness, const sim_decision *decision);

#endif
