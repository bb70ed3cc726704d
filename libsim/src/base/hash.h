#ifndef SIM_BASE_HASH_H
#define SIM_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH3 of the bytes. Chain calls by passing one's result as the next one's seed. */
uint64_t sim_hash(const void *bytes, size_t size, uint64_t seed);

/* Rows of a table that follow one another. */
typedef struct sim_run {
    uint32_t first, count;
} sim_run;

/* The same as sim_hash with a seed of 0, of some rows of a table laid end to end. */
uint64_t sim_hash_runs(const void *table, size_t row_bytes, const sim_run *runs, uint32_t count);

#endif
