#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* Sits just before the aligned memory that it describes. */
typedef struct sim_block {
    struct sim_block *previous, *next;
    void *allocation;
    size_t bytes;
} sim_block;

static void *allocate_zeroed(const sim_allocator *allocator, size_t bytes) {
    if (!allocator->allocate) return calloc(1, bytes); /* leaves unused pages untouched */
    void *memory = allocator->allocate(bytes, allocator->user);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static void release(const sim_allocator *allocator, void *memory) {
    if (!allocator->allocate)
        free(memory);
    else if (allocator->release)
        allocator->release(memory, allocator->user);
}

void *sim_pool_alloc(sim_pool *pool, size_t count, size_t size) {
    const size_t overhead = sizeof(sim_block) + CACHE_LINE - 1;
    bool fits = size == 0 || count <= (SIZE_MAX / 2) / size;
    char *allocation = fits ? allocate_zeroed(&pool->allocator, count * size + overhead) : NULL;
    if (!allocation) {
        pool->failed = true;
        return NULL;
    }
    char *memory = allocation + overhead - ((uintptr_t)allocation + overhead) % CACHE_LINE;
    sim_block *block = (sim_block *)memory - 1;
    *block = (sim_block){.next = pool->blocks, .allocation = allocation, .bytes = count * size};
    if (block->next) block->next->previous = block;
    pool->blocks = block;
    pool->bytes += block->bytes;
    return memory;
}

bool sim_pool_reserve(sim_pool *pool, void *array, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) return true;
    size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    if (grown < 16) grown = 16;
    void *larger = sim_pool_alloc(pool, grown, size);
    if (!larger) return false;
    void *old;
    memcpy(&old, array, sizeof old);
    if (old) memcpy(larger, old, *capacity * size);
    sim_pool_free(pool, old);
    memcpy(array, &larger, sizeof larger);
    *capacity = grown;
    return true;
}

char *sim_pool_string(sim_pool *pool, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = sim_pool_alloc(pool, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void sim_pool_free(sim_pool *pool, void *memory) {
    if (!memory) return;
    sim_block *block = (sim_block *)memory - 1;
    if (block->next) block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        pool->blocks = block->next;
    pool->bytes -= block->bytes;
    release(&pool->allocator, block->allocation);
}

void sim_pool_release(sim_pool *pool) {
    sim_allocator allocator = pool->allocator;
    sim_block *block = pool->blocks;
    *pool = (sim_pool){.allocator = allocator};
    while (block) {
        sim_block *next = block->next;
        release(&allocator, block->allocation);
        block = next;
    }
}
