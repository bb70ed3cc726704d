#include "entity/entities.h"
#include "entity/events.h"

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

static bool same_party(sim_party a, sim_party b) {
    return a.id == b.id && a.species == b.species && a.name == b.name;
}

Test(events, a_brief_tells_of_both_parties_as_they_were_then) {
    enum { COUNT = 6, GROUPS = 70000, RAISED = 4000 };
    static const uint32_t groups[] = {SIM_NONE, 0, 65534, 65535, GROUPS - 1};
    static const char letters[GROUPS];
    static const char *names[GROUPS];
    for (size_t i = 0; i < GROUPS; i++) names[i] = &letters[i];
    const sim_species species[2] = {{.name = "one", .health = 1, .think_rate = 1},
                                    {.name = "other", .health = 1, .think_rate = 1}};
    static sim_catalog catalog;
    sim_catalog_init(&catalog, species, 2, NULL, 30);
    sim_pool pool = {0};
    sim_state state = {.pool = &pool, .capacity = COUNT};
    sim_entities entities;
    cr_assert_eq(sim_entities_init(&entities, &state, &catalog, 1, NULL), SIM_OK);
    for (int i = 0; i < COUNT; i++) sim_entities_add(&entities, 0, (sim_vec3){0, 0, 0});
    sim_events events;
    sim_events_init(&events, &state, names);
    static sim_happening truth[RAISED];
    sim_random random = {4};
    for (uint32_t i = 0, slot = 0; i < RAISED; i++) {
        switch (sim_random_below(&random, 8)) {
        case 0: slot = sim_random_below(&random, COUNT); break;
        case 1: entities.position[slot].z++; break;
        case 2: entities.species[slot] ^= 1; break;
        case 3: entities.group[slot] = groups[sim_random_below(&random, SIM_COUNT(groups))]; break;
        default: break;
        }
        sim_id target = sim_random_below(&random, COUNT + 2); /* also nobody, and one who is gone */
        truth[i] = (sim_happening){.event = sim_random_below(&random, SIM_MAX_EVENTS),
                                   .who = sim_party_at(&events, &entities, slot),
                                   .target = {target, SIM_NONE, NULL},
                                   .position = entities.position[slot]};
        if (target >= 1 && target <= COUNT)
            truth[i].target = sim_party_at(&events, &entities, target - 1);
        sim_events_raise(&events, &entities, truth[i].event, slot, truth[i].target.id);
    }
    cr_assert(events.count == RAISED && events.teller_count < RAISED / 2);
    for (size_t i = 0; i < RAISED; i++) {
        sim_happening told = sim_events_at(&events, i);
        if (told.event != truth[i].event || events.items[i].event != told.event ||
            !same_party(told.who, truth[i].who) || !same_party(told.target, truth[i].target) ||
            told.position.z != truth[i].position.z)
            cr_assert_fail("event %zu", i);
    }
    sim_pool_release(&pool);
}
