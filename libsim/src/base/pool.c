#include "base/pool.h"

#include "base/os.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* Sits just before the aligned memory that it describes. */
typedef struct sim_block {
    struct sim_block *previous, *next;
    void *allocation;
    size_t bytes, mapped; /* `mapped` is 0 unless it comes straight from the system */
} sim_block;

static void *allocate_zeroed(const sim_allocator *allocator, size_t bytes) {
    if (!allocator->allocate) return calloc(1, bytes); /* leaves unused pages untouched */
    void *memory = allocator->allocate(bytes, allocator->user);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static void release(const sim_allocator *allocator, const sim_block *block) {
    if (block->mapped)
        sim_os_unmap(block->allocation, block->mapped);
    else if (!allocator->allocate)
        free(block->allocation);
    else if (allocator->release)
        allocator->release(block->allocation, allocator->user);
}

static char *allocate_plain(const sim_pool *pool, sim_block *block) {
    const size_t overhead = sizeof(sim_block) + CACHE_LINE - 1;
    char *start = block->allocation = allocate_zeroed(&pool->allocator, block->bytes + overhead);
    return start ? start + overhead - ((uintptr_t)start + overhead) % CACHE_LINE : NULL;
}

/* Large arrays are read at random, and with small pages most reads would miss the TLB too. The very
 * largest are left alone, as they may be used so sparsely that huge pages would waste gigabytes. */
static char *allocate_huge(const sim_pool *pool, sim_block *block) {
    enum { LARGEST = 256 << 20, STAGGERS = 31, STAGGER = 17 * CACHE_LINE };
    if (pool->allocator.allocate || block->bytes < SIM_HUGE_PAGE || block->bytes > LARGEST)
        return NULL;
    /* Arrays that all began on a page's edge would fight for the same sets of a cache. Beginning
     * before it also keeps one that is never used from taking a huge page for its block. */
    size_t early = pool->bytes % STAGGERS * STAGGER, lead = early + sizeof(sim_block);
    size_t mapped = lead + block->bytes + 3 * (size_t)SIM_HUGE_PAGE / 2;
    char *first_huge;
    if (!(block->allocation = sim_os_map_huge(mapped, lead, &first_huge))) return NULL;
    block->mapped = mapped;
    return first_huge - early;
}

void *sim_pool_alloc(sim_pool *pool, size_t count, size_t size) {
    bool fits = size == 0 || count <= (SIZE_MAX / 2) / size;
    sim_block made = {.next = pool->blocks, .bytes = count * size};
    char *memory = fits ? allocate_huge(pool, &made) : NULL;
    if (fits && !memory) memory = allocate_plain(pool, &made);
    if (!memory) {
        pool->failed = true;
        return NULL;
    }
    sim_block *block = (sim_block *)memory - 1;
    *block = made;
    if (block->next) block->next->previous = block;
    pool->blocks = block;
    pool->bytes += block->bytes;
    return memory;
}

static bool grow(sim_pool *pool, void *array, size_t *capacity, size_t grown, size_t size) {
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

bool sim_pool_reserve(sim_pool *pool, void *array, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) return true;
    size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    return grow(pool, array, capacity, grown < 16 ? 16 : grown, size);
}

bool sim_pool_reserve_bytes(sim_pool *pool, void *bytes, size_t *capacity, size_t needed,
                            size_t expected_most) {
    if (needed <= *capacity) return true;
    size_t grown = *capacity > expected_most / 8 ? expected_most : *capacity * 2;
    return grow(pool, bytes, capacity, grown < needed ? needed : grown, 1);
}

void sim_pool_spent(const sim_pool *pool, void *memory, size_t used) {
    enum { WORTH_RETURNING = 16 << 20 };
    if (used >= WORTH_RETURNING && !pool->allocator.allocate)
        sim_os_drop_pages(memory, ((sim_block *)memory - 1)->bytes);
}

void sim_pool_expect_sparse(void *memory) {
    enum { VAST = 64 << 20 };
    const sim_block *block = memory ? (sim_block *)memory - 1 : NULL;
    if (block && block->mapped >= VAST) sim_os_keep_pages_small(block->allocation, block->mapped);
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
    release(&pool->allocator, block);
}

void sim_pool_release(sim_pool *pool) {
    sim_allocator allocator = pool->allocator;
    sim_block *block = pool->blocks;
    *pool = (sim_pool){.allocator = allocator};
    while (block) {
        sim_block *next = block->next;
        release(&allocator, block);
        block = next;
    }
}
