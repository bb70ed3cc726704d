/* What one creature knows of others: a few entries, each as it last saw or heard it. */
#ifndef SIM_AI_MEMORY_H
#define SIM_AI_MEMORY_H

#include "entity/entities.h"

typedef enum sim_sense {
    SIM_SENSE_SIGHT,
    SIM_SENSE_HEARING,
    SIM_SENSE_SMELL,
    SIM_SENSE_HERD,  /* a neighbour, or what one has told */
    SIM_SENSE_TOUCH, /* who has hurt it */
    SIM_SENSE_COUNT
} sim_sense;

const char *sim_sense_name(sim_sense sense);

typedef struct sim_memory {
    sim_id id;
    uint32_t species; /* SIM_NONE for a sound that nobody made, which could be anyone's */
    sim_vec3 at;
    uint32_t source;        /* the sim_sense that gave `at` */
    float doubt;            /* m by which `at` may have erred then */
    sim_xz facing;          /* its own when it was seen there; zero if another sense gave `at` */
    sim_xz heading;         /* m/s at which it was moving; likewise */
    uint32_t sensed_at;     /* the tick plus one; 0 in an empty entry */
    uint32_t heard_at;      /* likewise */
    uint32_t in_sight;      /* at the last look */
    uint32_t shunned_until; /* it found no way there */
    uint32_t burning;       /* when it was last seen */
} sim_memory;

#define SIM_MEMORY_LAYOUT                                                                          \
    "id:u species:u at:f3 source:u doubt:f facing:f2 heading:f2 "                                  \
    "sensed_at:u heard_at:u in_sight:u shunned_until:u burning:u"

/* One creature's entries. */
typedef struct sim_recall {
    sim_memory *entries;
    const sim_catalog *catalog;
    const sim_species *species;
    uint32_t now;  /* the tick plus one */
    uint32_t span; /* ticks until it forgets */
} sim_recall;

static inline bool sim_recall_holds(const sim_recall *recall, const sim_memory *memory) {
    return (memory->sensed_at != 0) &
           ((memory->in_sight != 0) | (recall->now - memory->sensed_at <= recall->span));
}

static inline bool sim_recall_is_one_of(const sim_recall *recall, uint32_t species,
                                        sim_species_set set) {
    return species == SIM_NONE ? (set & recall->catalog->bodies) != 0
                               : sim_species_in(set, species);
}

/* Ticks since an entry that it holds was sensed; 0 while that is in sight. */
static inline uint32_t sim_recall_age(const sim_recall *recall, const sim_memory *memory) {
    return memory->in_sight ? 0 : recall->now - memory->sensed_at;
}

/* Of an entry that it holds: 1 when fresh, and falling evenly to reach 0 as it is forgotten. */
static inline float sim_recall_strength(const sim_recall *recall, const sim_memory *memory) {
    return 1 - (float)sim_recall_age(recall, memory) / (float)(recall->span + 1);
}

/* m by which `at` may be wrong by now: the sense's error, and as far as its kind walks since. */
static inline float sim_recall_doubt(const sim_recall *recall, const sim_memory *memory) {
    float stride =
        memory->species == SIM_NONE ? 0 : recall->catalog->traits[memory->species].stride;
    return memory->doubt + stride * (float)sim_recall_age(recall, memory);
}

/* 0 for what the creature notices first. */
uint32_t sim_recall_rank(const sim_recall *recall, uint32_t species);

/* NULL if it does not remember that id. */
sim_memory *sim_recall_find(const sim_recall *recall, sim_id id);

/* The entry for an id, fresh (with a `sensed_at` of 0) if it is new. It takes the place of what
 * matters least and then of the oldest. NULL if all that is remembered matters more. */
sim_memory *sim_recall_admit(const sim_recall *recall, sim_id id, uint32_t species);

/* A thing that has moved may have come within reach, so it is shunned for a second at most. */
static inline void sim_recall_locate(const sim_recall *recall, sim_memory *memory, sim_sense source,
                                     sim_vec3 at, float doubt) {
    if (sim_vec3_distance2(memory->at, at) > 0)
        memory->shunned_until =
            sim_min_u32(memory->shunned_until, recall->now + recall->catalog->tick_rate);
    memory->at = at;
    memory->source = source;
    memory->doubt = doubt;
    memory->facing = memory->heading = (sim_xz){0};
}

static inline void sim_memory_forget(sim_memory *memory) {
    *memory = (sim_memory){0};
}

#endif
