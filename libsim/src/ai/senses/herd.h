/* The herd sense: what a creature senses of its allies, and what it gives out to them. */
#ifndef SIM_AI_SENSES_HERD_H
#define SIM_AI_SENSES_HERD_H

#include "ai/memory.h"
#include "space/point_grid.h"

/* Where someone was, and when. */
typedef struct sim_news {
    sim_id about;
    uint32_t species;
    sim_vec3 at;
    float doubt;        /* m */
    uint32_t sensed_at; /* by the first to tell it: the tick plus one; 0 if there is no news */
    uint32_t hops;      /* tellings before this one */
} sim_news;

typedef struct sim_message {
    sim_news news;
    float anger;
    uint32_t lessons;
} sim_message;

typedef enum sim_cry_kind { SIM_CRY_CALL, SIM_CRY_SCREAM, SIM_CRY_KINDS } sim_cry_kind;

/* Its latest call or scream. */
typedef struct sim_cry {
    uint32_t kind;
    float range; /* m */
    sim_news news;
} sim_cry;

/* An ally as it was last sensed. */
typedef struct sim_neighbour {
    sim_id id;
    sim_vec3 at;
    uint32_t doing; /* bit n: name n of the level's sim_doings is on the path of its state */
} sim_neighbour;

typedef struct sim_herd {
    /* Others read these two, so neither changes while anyone senses. */
    sim_message told;
    sim_cry cry;

    sim_message pending; /* to be told from the tick `tells_at` */
    uint32_t tells_at;   /* 0 while it has nothing new */

    /* The newest news that it has had. This outlasts forgetting, so that none can come back. */
    sim_id newest_about;
    uint32_t newest_at, newest_hops;

    uint32_t heard_at[SIM_CRY_KINDS]; /* the tick plus one; 0 never */
    sim_vec3 crier_at;                /* where the last of those came from */
    uint32_t neighbour_count;
} sim_herd;

typedef struct sim_herds {
    /* These two are scanned in every tick, and so lie apart from the rest. */
    uint32_t *turn;     /* the tick at which each next senses */
    uint32_t *cried_at; /* the tick plus one; 0 never */
    sim_herd *herd_rows;
    sim_neighbour *neighbour_rows; /* `room` for each, nearest first */
    uint32_t room;

    /* Derived from the species. */
    sim_species_set herders;
    uint32_t period[SIM_MAX_SPECIES], longest_period; /* ticks */
    /* Of each node of a species' brain, as a neighbour's `doing`. NULL if there are none to tell.
     */
    uint32_t *doings[SIM_MAX_SPECIES];

    /* Scratch. */
    sim_point_grid *criers;
    float loudest; /* m, the longest range among the criers; 0 if there are none */
} sim_herds;

/* It keeps count of hops for the newest news alone, so it repeats no other hearsay. */
static inline bool sim_herd_can_tell(const sim_herd *herd, const sim_memory *memory) {
    return memory->source != SIM_SENSE_HERD || memory->id == herd->newest_about;
}

static inline sim_news sim_herd_news_of(const sim_herd *herd, const sim_memory *memory) {
    bool hearsay = memory->source == SIM_SENSE_HERD;
    return (sim_news){memory->id,    memory->species,   memory->at,
                      memory->doubt, memory->sensed_at, hearsay ? herd->newest_hops : 0};
}

struct sim_ai;

void sim_herds_init(struct sim_ai *ai);
void sim_herds_awaken(struct sim_ai *ai, uint32_t slot);

/* Acts on what an ally tells, if it judges the news worth it. An urgent one, as a scream is, skips
 * the tests of distance and courage. */
void sim_herd_hear_news(const struct sim_ai *ai, uint32_t slot, sim_id teller, const sim_news *news,
                        bool urgent);
/* Takes on an ally's lessons, and a share of its anger. */
void sim_herd_catch_mood(const struct sim_ai *ai, uint32_t slot, sim_id teller,
                         const sim_message *message);
/* Prepares what it will tell once its delay is over. */
void sim_herd_compose(const struct sim_ai *ai, uint32_t slot);

#endif
