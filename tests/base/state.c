#include "base/state.h"
#include "base/heap.h"
#include "base/random.h"

#include <criterion/criterion.h>

typedef struct pair {
    float x;
    uint32_t list[3];
} pair;

Test(state, a_layout_must_cover_its_item) {
    sim_pool pool = {0};
    sim_state state = {.pool = &pool, .capacity = 4};
    cr_assert_not_null(SIM_COLUMN(&state, pair, "whole", "x:f list:u3"));
    cr_assert_not(pool.failed);
    cr_assert_null(SIM_COLUMN(&state, pair, "short", "x:f list:u2"));
    cr_assert(pool.failed);
    sim_pool_release(&pool);
}

Test(state, the_hash_covers_live_rows_and_globals_but_no_tally) {
    sim_pool pool = {0};
    sim_state state = {.pool = &pool, .capacity = 4};
    sim_state_open_annex(&state);
    pair *column = SIM_COLUMN(&state, pair, "column", "x:f list:u3");
    uint32_t *global = SIM_GLOBAL(&state, uint32_t, 2, "global", ":u");
    uint32_t *tally = SIM_TALLY(&state, uint32_t, 1, "tally", ":u");
    uint64_t start = sim_state_hash(&state, 2);
    sim_state_clear_slot(&state, 2);
    column[2].x = 1;
    *tally = 1;
    cr_assert_eq(sim_state_hash(&state, 2), start);
    sim_state_move_slot(&state, 1, 2);
    cr_assert_neq(sim_state_hash(&state, 2), start);
    sim_state_clear_slot(&state, 1);
    cr_assert_eq(sim_state_hash(&state, 2), start);
    global[1] = 1;
    cr_assert_neq(sim_state_hash(&state, 2), start);
    sim_pool_release(&pool);
}

Test(state, the_annex_hashes_by_slot_whatever_its_rows_and_reuses_them) {
    enum { ROOM = 200 };
    sim_pool pool = {0};
    sim_state tidy = {.pool = &pool, .capacity = ROOM}, sparse = tidy;
    sim_state_open_annex(&tidy);
    sim_state_open_annex(&sparse);
    pair column[ROOM], *in_order = SIM_ANNEX(&tidy, pair, 1, "pair", "x:f list:u3");
    pair *annex = SIM_ANNEX(&sparse, pair, 1, "pair", "x:f list:u3");
    sim_random random = {3};
    for (uint32_t step = 1, count = 0; step < 3000; step++) {
        if (count < ROOM && (count == 0 || sim_random_below(&random, 5) < 3)) {
            bool needs_row = sim_random_below(&random, 3) > 0;
            column[count] = (pair){.list[1] = needs_row ? step : 0};
            sim_state_house(&sparse, count, needs_row);
            if (needs_row) annex[sparse.annex.rows[count]].list[1] += step;
            count++;
        } else {
            uint32_t slot = sim_random_below(&random, count--);
            column[slot] = column[count];
            sim_state_house(&sparse, slot, false);
            if (slot != count) sim_state_move_slot(&sparse, slot, count);
        }
        sim_state_vacate(&tidy, ROOM, count);
        for (uint32_t slot = 0; slot < count; slot++) {
            sim_state_house(&tidy, slot, column[slot].list[1] != 0);
            in_order[tidy.annex.rows[slot]] = column[slot];
        }
        cr_assert(sim_state_hash(&sparse, count) == sim_state_hash(&tidy, count));
    }
    cr_assert_lt(sparse.annex.last_row, ROOM);
    sim_pool_release(&pool);
}

Test(state, the_hash_covers_every_row_of_a_large_annex_and_the_blank_one) {
    enum { ROOM = 4500 };
    sim_pool pool = {0};
    sim_state state = {.pool = &pool, .capacity = ROOM};
    sim_state_open_annex(&state);
    uint32_t *annex = SIM_ANNEX(&state, uint32_t, 1, "word", ":u");
    for (uint32_t slot = 0; slot < 1500; slot++) sim_state_house(&state, slot, true);
    for (uint32_t slot = ROOM; slot-- > 1500;) sim_state_house(&state, slot, slot % 7 > 0);
    uint64_t start = sim_state_hash(&state, ROOM);
    for (uint32_t row = 0; row <= state.annex.last_row; row++) {
        annex[row] = 1;
        if (sim_state_hash(&state, ROOM) == start) cr_assert_fail("row %u", row);
        annex[row] = 0;
    }
    sim_pool_release(&pool);
}

Test(state, slots_and_rows_are_blank_however_they_were_last_filled) {
    sim_pool pool = {0};
    sim_state state = {.pool = &pool, .capacity = 4};
    sim_state_open_annex(&state);
    pair *column = SIM_COLUMN(&state, pair, "column", "x:f list:u3");
    pair *annex = SIM_ANNEX(&state, pair, 1, "annex", "x:f list:u3");
    sim_state_vacate(&state, 0, 3); /* as a restore does */
    for (uint32_t slot = 0; slot < 3; slot++) {
        sim_state_house(&state, slot, true);
        column[slot].list[2] = annex[state.annex.rows[slot]].list[2] = 1u << 31;
    }
    sim_state_vacate(&state, 3, 0);
    for (uint32_t slot = 0; slot < 4; slot++) {
        sim_state_clear_slot(&state, slot);
        sim_state_house(&state, slot, true);
        cr_assert(column[slot].list[2] == 0 && annex[state.annex.rows[slot]].list[2] == 0);
    }
    sim_pool_release(&pool);
}

Test(heap, gives_back_every_key_in_order) {
    sim_random random = {5};
    uint64_t heap[500], sum = 0;
    size_t count = 0;
    while (count < 500) {
        uint64_t key = sim_random_below(&random, 300);
        sum += key;
        sim_heap_push(heap, &count, key);
    }
    for (uint64_t last = 0; count > 0;) {
        uint64_t key = sim_heap_pop(heap, &count);
        cr_assert_geq(key, last);
        sum -= key;
        last = key;
    }
    cr_assert_eq(sum, 0);
}
