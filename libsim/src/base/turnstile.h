/* Lets several threads allocate, each in a pool of its own, through a host's allocator, which is
 * promised one call at a time. */
#ifndef SIM_BASE_TURNSTILE_H
#define SIM_BASE_TURNSTILE_H

#include <islesim/types.h>

/* Start one as `{.allocator = ...}`. It must outlive the pools, and stay where it is. */
typedef struct sim_turnstile {
    sim_allocator allocator;
    int taken;
} sim_turnstile;

sim_allocator sim_turnstile_allocator(sim_turnstile *turnstile);

#endif
