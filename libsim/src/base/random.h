/* Random streams (SplitMix64: Steele, Lea and Flood, OOPSLA 2014). A stream is named by a seed and
 * two numbers, such as an entity and a tick, so no draw depends on another entity's draws. Make
 * one draw a statement: C leaves the order of arguments and initialisers open. */
#ifndef SIM_BASE_RANDOM_H
#define SIM_BASE_RANDOM_H

#include <stdint.h>

typedef struct sim_random {
    uint64_t state;
} sim_random;

static inline uint64_t sim_random_next(sim_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

static inline sim_random sim_random_stream(uint64_t seed, uint32_t who, uint32_t when) {
    sim_random random = {seed};
    random.state = sim_random_next(&random) ^ ((uint64_t)who << 32 | when);
    random.state = sim_random_next(&random);
    return random;
}

/* 0 <= result < 1 */
static inline float sim_random_unit(sim_random *random) {
    return (float)(sim_random_next(random) >> 40) * 0x1p-24f;
}

static inline float sim_random_range(sim_random *random, float low, float high) {
    return low + (high - low) * sim_random_unit(random);
}

static inline uint32_t sim_random_below(sim_random *random, uint32_t limit) {
    return (uint32_t)(((sim_random_next(random) >> 32) * limit) >> 32);
}

#endif
