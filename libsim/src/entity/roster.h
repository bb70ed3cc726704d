/* Who needs work in a tick, so that no loop has to pass over those who do not. All is derived. */
#ifndef SIM_ENTITY_ROSTER_H
#define SIM_ENTITY_ROSTER_H

#include "base/pool.h"

/* Each holds all of the one before it. */
typedef enum sim_roll {
    SIM_ROLL_FULL,  /* at full detail */
    SIM_ROLL_NEAR,  /* not far */
    SIM_ROLL_AWAKE, /* steered and moved in this tick: also the far ones that neither hop nor rest
                     */
    SIM_ROLL_COUNT  /* as a rank: asleep, and on no roll */
} sim_roll;

/* In ascending order. */
typedef struct sim_slots {
    const uint32_t *slots;
    uint32_t count;
} sim_slots;

/* Slots in buckets, each in one at most and in no set order. Numbers are one more than they stand
 * for, so that zeroed memory is empty. */
typedef struct sim_chains {
    uint32_t *first;
    struct sim_chain_link {
        uint32_t bucket, previous, next;
    } * links;
    uint32_t bucket_count;
} sim_chains;

/* A failure shows in the pool. */
void sim_chains_init(sim_chains *chains, sim_pool *pool, uint32_t buckets, uint32_t capacity);
void sim_chains_put(sim_chains *chains, uint32_t slot, uint32_t bucket);
/* The slot need not be in a bucket. */
void sim_chains_take(sim_chains *chains, uint32_t slot);

/* Both give UINT32_MAX at the end. */
static inline uint32_t sim_chains_first(const sim_chains *chains, uint32_t bucket) {
    return chains->first[bucket] - 1;
}
static inline uint32_t sim_chains_next(const sim_chains *chains, uint32_t slot) {
    return chains->links[slot].next - 1;
}

/* The slots whose entities have changed in ways that ai/agenda/agenda.h has yet to follow. */
typedef struct sim_stirrings {
    uint32_t *slots, count;
    bool *listed;
    bool everyone;
} sim_stirrings;

typedef struct sim_roster {
    uint32_t *everyone;             /* 0, 1, 2 and so on */
    uint64_t *bits[SIM_ROLL_COUNT]; /* NULL, as is all below, while everyone is at full detail */
    uint32_t *lists[SIM_ROLL_COUNT], counts[SIM_ROLL_COUNT];
    bool stale[SIM_ROLL_COUNT];
    sim_chains by_place, by_time; /* those asleep */
    sim_stirrings stirred;
} sim_roster;

static inline void sim_roster_stir(sim_roster *roster, uint32_t slot) {
    if (roster->stirred.listed[slot]) return;
    roster->stirred.listed[slot] = true;
    roster->stirred.slots[roster->stirred.count++] = slot;
}

/* Failures show in the pool. */
void sim_roster_init(sim_roster *roster, sim_pool *pool, uint32_t capacity);
void sim_roster_allow_levels(sim_roster *roster, sim_pool *pool, uint32_t capacity);

/* Puts a slot on the roll `rank` and those after it, and takes it off those before. */
void sim_roster_rank(sim_roster *roster, uint32_t slot, sim_roll rank);
/* The entity in `last` takes the place of the one in `slot`, which may be itself. */
void sim_roster_remove(sim_roster *roster, uint32_t slot, uint32_t last);
void sim_roster_clear(sim_roster *roster, uint32_t capacity);
sim_slots sim_roster_list(sim_roster *roster, sim_roll roll, uint32_t entity_count);

static inline bool sim_roster_has_levels(const sim_roster *roster) {
    return roster->bits[0] != NULL;
}

static inline bool sim_roster_has(const sim_roster *roster, sim_roll roll, uint32_t slot) {
    return !roster->bits[roll] || (roster->bits[roll][slot / 64] >> slot % 64 & 1);
}

#endif
