/* A pool owns allocations and frees them together, so a failed load has one thing to undo. */
#ifndef SIM_BASE_POOL_H
#define SIM_BASE_POOL_H

#include <islesim/types.h>

#define SIM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Start one as `{.allocator = ...}`. It may be moved by assignment. Not for several threads. */
typedef struct sim_pool {
    sim_allocator allocator;
    struct sim_block *blocks;
    size_t bytes; /* live */
    bool failed;  /* set by any failed allocation, so that a run of them needs one check */
} sim_pool;

/* Zeroed and aligned to a cache line. NULL on failure alone, never for a count of 0. */
void *sim_pool_alloc(sim_pool *pool, size_t count, size_t size);
#define SIM_ALLOC(pool, type, count) ((type *)sim_pool_alloc(pool, count, sizeof(type)))

/* Makes room for `needed` items in the growing array at *array, whose pointer may be NULL. Keeps
 * its items, and on failure leaves it as it was. */
bool sim_pool_reserve(sim_pool *pool, void *array, size_t *capacity, size_t needed, size_t size);
#define SIM_RESERVE(pool, array, capacity, needed)                                                 \
    ((needed) <= (capacity) ||                                                                     \
     sim_pool_reserve(pool, &(array), &(capacity), needed, sizeof *(array)))
/* The same for bytes that come from a file. The last step goes straight to `expected_most`, so that
 * the old and the new together never take much more than that. */
bool sim_pool_reserve_bytes(sim_pool *pool, void *bytes, size_t *capacity, size_t needed,
                            size_t expected_most);

/* Says that nothing in an allocation is needed any more, after `used` bytes of it were. If those
 * are many, the system gets their pages back. The allocation stays, and holds anything. */
void sim_pool_spent(const sim_pool *pool, void *memory, size_t used);
/* Says that few items of an allocation will ever be written, and those far apart. If it is vast, it
 * then does without huge pages, which would make all of it resident. NULL is allowed. */
void sim_pool_expect_sparse(void *memory);

char *sim_pool_string(sim_pool *pool, const char *text);
/* Frees one allocation early. NULL is allowed. */
void sim_pool_free(sim_pool *pool, void *memory);
/* Frees them all. The pool itself may live in one of them. */
void sim_pool_release(sim_pool *pool);

#endif
