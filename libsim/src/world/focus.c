#include "world/focus.h"

#include "ai/detail/levels.h"
#include "ai/going/avoidance.h"

#include <islesim/inspect.h>

typedef struct sim_focus {
    uint32_t *start, *others;
    size_t room; /* of `others` */
} sim_focus;

void sim_focus_init(sim_world *world) {
    const sim_blueprint *plan = &world->level->blueprint;
    if (!plan->detail.automatic) return;
    sim_focus *focus = SIM_ALLOC(&world->pool, sim_focus, 1);
    sim_bounds *areas = SIM_ALLOC(&world->pool, sim_bounds, plan->trigger_count);
    if (!focus || !areas) return;
    uint32_t area_count = 0;
    for (uint32_t i = 0; i < plan->trigger_count; i++)
        if (plan->triggers[i].has_area) areas[area_count++] = plan->triggers[i].area;
    sim_detail_init(&world->ai, &plan->detail, areas, area_count);
    sim_avoidance_expect_few(&world->ai);
    focus->start = SIM_ALLOC(&world->pool, uint32_t, (size_t)world->state.capacity + 1);
    (void)SIM_RESERVE(&world->pool, focus->others, focus->room, (size_t)world->state.capacity);
    world->focus = focus;
}

sim_status sim_focus_list_by_slot(sim_world *world, sim_neighbours *neighbours, sim_error *err) {
    sim_focus *focus = world->focus;
    sim_slots full = sim_entities_roll(&world->entities, SIM_ROLL_FULL);
    sim_slots awake = sim_entities_roll(&world->entities, SIM_ROLL_AWAKE);
    uint32_t count = world->entities.clock->count;
    if (full.count == count) return SIM_OK;
    uint32_t total = neighbours->start[full.count];
    if (!SIM_RESERVE(&world->pool, focus->others, focus->room, total)) return sim_fail_memory(err);
    for (uint32_t i = 0; i < total; i++) focus->others[i] = full.slots[neighbours->others[i]];
    for (uint32_t i = 0, passed = 0; i < awake.count; i++) {
        uint32_t slot = awake.slots[i];
        focus->start[slot] = neighbours->start[passed];
        passed += passed < full.count && full.slots[passed] == slot;
        focus->start[slot + 1] = neighbours->start[passed];
    }
    focus->start[count] = total;
    *neighbours = (sim_neighbours){focus->start, focus->others};
    return SIM_OK;
}

sim_status sim_inspect_detail(const sim_world *world, sim_id id, sim_detail_level *level,
                              sim_error *err) {
    static const sim_detail_level levels[] = {[SIM_DETAIL_FULL] = SIM_LEVEL_FULL,
                                              [SIM_DETAIL_CONE] = SIM_LEVEL_CONE,
                                              [SIM_DETAIL_RANGE] = SIM_LEVEL_RANGE,
                                              [SIM_DETAIL_FAR] = SIM_LEVEL_FAR};
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", id);
    *level = levels[world->entities.detail[slot]];
    return SIM_OK;
}
