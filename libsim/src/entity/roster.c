#include "entity/roster.h"

#include <string.h>

void sim_chains_init(sim_chains *chains, sim_pool *pool, uint32_t buckets, uint32_t capacity) {
    chains->first = SIM_ALLOC(pool, uint32_t, buckets);
    chains->links = SIM_ALLOC(pool, struct sim_chain_link, capacity);
    chains->bucket_count = buckets;
}

void sim_chains_take(sim_chains *chains, uint32_t slot) {
    struct sim_chain_link link = chains->links[slot];
    if (!link.bucket) return;
    if (link.previous)
        chains->links[link.previous - 1].next = link.next;
    else
        chains->first[link.bucket - 1] = link.next;
    if (link.next) chains->links[link.next - 1].previous = link.previous;
    chains->links[slot] = (struct sim_chain_link){0};
}

void sim_chains_put(sim_chains *chains, uint32_t slot, uint32_t bucket) {
    sim_chains_take(chains, slot);
    uint32_t next = chains->first[bucket];
    chains->links[slot] = (struct sim_chain_link){bucket + 1, 0, next};
    if (next) chains->links[next - 1].previous = slot + 1;
    chains->first[bucket] = slot + 1;
}

static void refill_chains(sim_chains *chains, uint32_t slot, uint32_t last) {
    sim_chains_take(chains, slot);
    uint32_t bucket = chains->links[last].bucket;
    sim_chains_take(chains, last);
    if (bucket) sim_chains_put(chains, slot, bucket - 1);
}

static void clear_chains(sim_chains *chains, uint32_t capacity) {
    memset(chains->first, 0, chains->bucket_count * sizeof *chains->first);
    memset(chains->links, 0, capacity * sizeof *chains->links);
}

void sim_roster_init(sim_roster *roster, sim_pool *pool, uint32_t capacity) {
    *roster = (sim_roster){.everyone = SIM_ALLOC(pool, uint32_t, capacity)};
    roster->stirred.slots = SIM_ALLOC(pool, uint32_t, capacity);
    roster->stirred.listed = SIM_ALLOC(pool, bool, capacity);
    for (uint32_t slot = 0; roster->everyone && slot < capacity; slot++)
        roster->everyone[slot] = slot;
}

void sim_roster_allow_levels(sim_roster *roster, sim_pool *pool, uint32_t capacity) {
    for (uint32_t roll = 0; roll < SIM_ROLL_COUNT; roll++) {
        roster->bits[roll] = SIM_ALLOC(pool, uint64_t, capacity / 64 + 1);
        roster->lists[roll] = SIM_ALLOC(pool, uint32_t, capacity);
    }
}

void sim_roster_rank(sim_roster *roster, uint32_t slot, sim_roll rank) {
    for (uint32_t roll = 0; roster->bits[0] && roll < SIM_ROLL_COUNT; roll++) {
        if (sim_roster_has(roster, (sim_roll)roll, slot) == (roll >= (uint32_t)rank)) continue;
        roster->bits[roll][slot / 64] ^= (uint64_t)1 << slot % 64;
        roster->stale[roll] = true;
        sim_roster_stir(roster, slot);
    }
}

void sim_roster_remove(sim_roster *roster, uint32_t slot, uint32_t last) {
    if (!roster->bits[0]) return;
    uint32_t rank = 0;
    while (rank < SIM_ROLL_COUNT && !sim_roster_has(roster, (sim_roll)rank, last)) rank++;
    sim_roster_rank(roster, slot, (sim_roll)rank);
    sim_roster_rank(roster, last, SIM_ROLL_COUNT);
    refill_chains(&roster->by_place, slot, last);
    refill_chains(&roster->by_time, slot, last);
}

void sim_roster_clear(sim_roster *roster, uint32_t capacity) {
    for (uint32_t roll = 0; roll < SIM_ROLL_COUNT; roll++) {
        memset(roster->bits[roll], 0, (capacity / 64 + 1) * sizeof(uint64_t));
        roster->stale[roll] = true;
    }
    clear_chains(&roster->by_place, capacity);
    clear_chains(&roster->by_time, capacity);
}

sim_slots sim_roster_list(sim_roster *roster, sim_roll roll, uint32_t entity_count) {
    if (!roster->bits[roll]) return (sim_slots){roster->everyone, entity_count};
    if (roster->stale[roll]) {
        uint32_t count = 0;
        for (uint32_t word = 0; word * 64 < entity_count; word++)
            for (uint64_t bits = roster->bits[roll][word]; bits != 0; bits &= bits - 1)
                roster->lists[roll][count++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
        roster->counts[roll] = count;
        roster->stale[roll] = false;
    }
    return (sim_slots){roster->lists[roll], roster->counts[roll]};
}
