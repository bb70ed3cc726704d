#include "world/focus.h"

typedef struct sim_focus {
    uint32_t *start, *others;
    size_t room; /* of `others` */
} sim_focus;

sim_status sim_focus_list_by_slot(sim_world *world, sim_neighbours *neighbours, sim_error *err) {
    sim_focus *focus = world->focus;
    sim_slots full = sim_entities_roll(&world->entities, SIM_ROLL_FULL);
    sim_slots awake = sim_entities_roll(&world->entities, SIM_ROLL_AWAKE);
    uint32_t count = world->entities.clock->count;
    if (full.count == count) return SIM_OK;
    uint32_t total = neighbours->start[full.count];
    if (total > focus->room) {
        size_t room = 2 * (size_t)total;
        uint32_t *others = SIM_ALLOC(&world->pool, uint32_t, room);
        if (!others) return sim_fail_memory(err);
        focus->others = others;
        focus->room = room;
    }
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
