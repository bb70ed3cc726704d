#include "base/pool.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void *counted_allocate(size_t bytes, void *live) {
    ++*(int *)live;
    return malloc(bytes);
}

static void counted_release(void *memory, void *live) {
    --*(int *)live;
    free(memory);
}

Test(pool, a_growing_array_keeps_its_items_and_all_memory_goes_back) {
    int live = 0;
    sim_pool pool = {.allocator = {counted_allocate, counted_release, &live}};
    size_t *items = NULL, capacity = 0;
    for (size_t i = 0; i < 1000; i++) {
        cr_assert(SIM_RESERVE(&pool, items, capacity, i + 1));
        cr_assert_eq(items[i], 0);
        items[i] = i;
    }
    for (size_t i = 0; i < 1000; i++) cr_assert_eq(items[i], i);
    cr_assert_eq((uintptr_t)items % 64, 0);
    cr_assert_eq(live, 1);
    sim_pool_release(&pool);
    cr_assert_eq(live, 0);
}

Test(pool, a_size_that_overflows_fails_and_is_remembered) {
    sim_pool pool = {0};
    cr_assert_null(sim_pool_alloc(&pool, SIZE_MAX / 2, 16));
    cr_assert(pool.failed);
}

Test(pool, large_blocks_are_zeroed_aligned_and_apart_like_any_other) {
    enum { BLOCKS = 6, MIB = 1 << 20 };
    sim_pool pool = {0};
    uint8_t *blocks[BLOCKS];
    size_t sizes[BLOCKS];
    for (size_t i = 0; i < BLOCKS; i++) {
        sizes[i] = 2 * (size_t)MIB - 1 + i * i * 100003;
        blocks[i] = sim_pool_alloc(&pool, sizes[i], 1);
        cr_assert(blocks[i] && (uintptr_t)blocks[i] % 64 == 0);
        cr_assert(blocks[i][0] == 0 && blocks[i][MIB] == 0 && blocks[i][sizes[i] - 1] == 0);
        blocks[i][0] = blocks[i][sizes[i] - 1] = (uint8_t)(i + 1);
    }
    for (size_t i = 0; i < BLOCKS; i++)
        cr_assert(blocks[i][0] == i + 1 && blocks[i][sizes[i] - 1] == i + 1);
    size_t before = pool.bytes;
    sim_pool_free(&pool, blocks[2]);
    cr_assert_eq(pool.bytes, before - sizes[2]);
    sim_pool_release(&pool);
}

Test(pool, a_spent_block_can_be_used_again_and_freed) {
    enum { MIB = 1 << 20 };
    const size_t sizes[] = {20 * (size_t)MIB + 5, 300 * (size_t)MIB}; /* on huge pages, and not */
    sim_pool pool = {0};
    for (size_t i = 0; i < SIM_COUNT(sizes); i++) {
        uint8_t *block = sim_pool_alloc(&pool, sizes[i], 1);
        sim_pool_expect_sparse(block);
        block[MIB] = 1;
        sim_pool_spent(&pool, block, 2 * (size_t)MIB);
        cr_assert_eq(block[MIB], 1, "a little use is not worth a call to the system");
        sim_pool_spent(&pool, block, sizes[i]);
#ifdef __linux__
        cr_assert_eq(block[MIB], 0);
#endif
        block[0] = block[MIB] = block[sizes[i] - 1] = 2;
        sim_pool_free(&pool, block);
        cr_assert_eq(pool.bytes, 0);
    }
}
