#include "entity/entities.h"

#include <criterion/criterion.h>

Test(entities, ids_find_their_slots_through_any_adding_and_removing) {
    enum { CAPACITY = 50 };
    const sim_species species = {.name = "thing", .health = 1, .think_rate = 1};
    static sim_catalog catalog;
    sim_catalog_init(&catalog, &species, 1, NULL, 30);
    sim_pool pool = {0};
    sim_state state = {.pool = &pool, .capacity = CAPACITY};
    sim_entities entities;
    cr_assert_eq(sim_entities_init(&entities, &state, &catalog, 1, NULL), SIM_OK);
    sim_random random = {3};
    for (int round = 0; round < 3000; round++) {
        uint32_t count = entities.clock->count;
        if (count > 0 && sim_random_below(&random, 100) < 45) {
            sim_entities_remove(&entities, sim_random_below(&random, count));
        } else {
            float mark = (float)(entities.clock->last_id + 1);
            uint32_t slot = sim_entities_add(&entities, 0, (sim_vec3){mark, 0, 0});
            cr_assert_eq(slot, count == CAPACITY ? SIM_NONE : count);
        }
        uint32_t found = 0;
        for (sim_id id = 0; id <= entities.clock->last_id + 1; id++) {
            uint32_t slot = sim_entities_find(&entities, id);
            found += slot != SIM_NONE && entities.id[slot] == id &&
                     entities.position[slot].x == (float)id;
            if (slot != SIM_NONE && slot >= entities.clock->count) cr_assert_fail("a stale slot");
        }
        cr_assert(found == entities.clock->count && found == entities.census[0].alive);
    }
    sim_pool_release(&pool);
}
