/* A steady tick allocates nothing. The first tick is not steady, nor is one that has to chart the
 * ways anew because a door or an obstacle has moved. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "ai/going/sharing.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void *counted(size_t bytes, void *count) {
    ++*(int *)count;
    return malloc(bytes);
}

static void released(void *memory, void *count) {
    (void)count;
    free(memory);
}

/* Changes when a chart is cut or carved for other blockers than before. */
static uint64_t blockers_charted(const sim_world *world) {
    uint64_t all = 0;
    for (uint32_t profile = 0; profile < SIM_MAX_PROFILES; profile++) {
        for (uint32_t kind = 0; kind < SIM_LAYER_KINDS; kind++) {
            const sim_layer *layer = world->navigator.layers[profile][kind];
            all = 31 * all + (layer ? layer->stamp : 0);
        }
    }
    return all;
}

static sim_world *counting_world(const sim_level *level, int *count) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 1;
    def.allocator = (sim_allocator){counted, released, count};
    sim_world *world;
    cr_assert_eq(sim_world_create(&def, &world, NULL), SIM_OK);
    cr_assert_gt(*count, 0);
    return world;
}

static void assert_steady(const char *name, const sim_level *level, int ticks) {
    int count = 0;
    sim_world *world = counting_world(level, &count);
    for (int tick = 0; tick < ticks && !sim_world_outcome(world); tick++) {
        uint64_t charted = blockers_charted(world);
        count = 0;
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        cr_expect(count == 0 || tick == 0 || charted != blockers_charted(world),
                  "%s allocates %d times in tick %d", name, count, tick);
    }
    sim_world_destroy(world);
}

Test(allocations, none_in_a_steady_tick_of_any_shipped_scenario) {
    for (const char *const *name = shipped_scenarios(); *name; name++) {
        assert_steady(*name, shipped_level(*name, NULL), 500);
        release_worlds();
    }
}

Test(allocations, none_in_the_first_search_that_a_crowd_shares) {
    int count = 0;
    sim_world *world = counting_world(
        level_of("'terrain': {'size': 128}, 'props': [{'at': [55, 64], 'size': [110, 3, 1]}],"
                 "'creatures': [{'species': 'walker', 'count': 100, 'area': [2, 2, 126, 60]}],"
                 "'species': {'walker': {'navigation': 'weighted'}}"),
        &count);
    cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    cr_assert_eq(world->ai.sharing->crowd_count, 0);
    for (uint32_t slot = 0; slot < 100; slot++)
        *sim_ai_route(&world->ai, slot) =
            (sim_route){.status = SIM_ROUTE_WAITING, .to = {20, 0, 120}, .within = 1};
    count = 0;
    cr_assert_eq(sim_ai_find_routes(&world->ai, NULL), SIM_OK);
    cr_assert_eq(world->ai.sharing->crowd_count, 1);
    cr_assert_eq(count, 0);
    sim_world_destroy(world);
}
