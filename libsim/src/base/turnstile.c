#include "base/turnstile.h"

static void enter(sim_turnstile *turnstile) {
    while (__atomic_exchange_n(&turnstile->taken, 1, __ATOMIC_ACQUIRE)) {
    }
}

static void leave(sim_turnstile *turnstile) {
    __atomic_store_n(&turnstile->taken, 0, __ATOMIC_RELEASE);
}

static void *allocate(size_t bytes, void *user) {
    sim_turnstile *turnstile = user;
    enter(turnstile);
    void *memory = turnstile->allocator.allocate(bytes, turnstile->allocator.user);
    leave(turnstile);
    return memory;
}

static void release(void *memory, void *user) {
    sim_turnstile *turnstile = user;
    enter(turnstile);
    if (turnstile->allocator.release)
        turnstile->allocator.release(memory, turnstile->allocator.user);
    leave(turnstile);
}

sim_allocator sim_turnstile_allocator(sim_turnstile *turnstile) {
    if (!turnstile->allocator.allocate) return turnstile->allocator;
    return (sim_allocator){allocate, release, turnstile};
}
