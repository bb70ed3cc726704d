/* What a game would put together from the peers: DetourCrowd walks the creatures, and Embree casts
 * their rays. It has no brains, so a copy of our world runs each round ahead of it, untimed, and
 * notes the goals and the very rays of every tick. */
#ifndef BENCH_STACK_H
#define BENCH_STACK_H

#include "odometer.h"

typedef struct peer_stack peer_stack;

/* Takes over `scout`, a copy of our world on one thread. *out is NULL if the level does not suit
 * the peers. Destroy it in any case. */
exit_status stack_create(sim_pool *pool, sim_world *scout, uint32_t steps, peer_stack **out);
void stack_destroy(peer_stack *self);

/* Only the middle one is the peers' work. */
void stack_before_tick(peer_stack *self);
bool stack_tick(peer_stack *self);
void stack_after_tick(peer_stack *self);

/* The copy has our world's hash, the agents cover as much ground, and the same rays are blocked. */
bool stack_agrees(const peer_stack *self, const sim_world *ours, const odometer *our_meter);
void stack_describe(const peer_stack *self, uint64_t ops_a_tick, result *row);

#endif
