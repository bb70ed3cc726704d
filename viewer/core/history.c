#include "core/history.h"

#include <string.h>

void history_clear(history *self, uint32_t tick_rate) {
    self->tick_rate = tick_rate;
    self->tick = self->tick_before = 0;
    self->before.count = self->now.count = self->events.count = 0;
}

void history_release(history *self) {
    free(self->before.items);
    free(self->now.items);
    free(self->events.items);
    *self = (history){0};
}

static void forget_old_events(history *self) {
    uint64_t span = (uint64_t)HISTORY_SECONDS * self->tick_rate;
    size_t old = 0;
    while (old < self->events.count && self->events.items[old].tick + span < self->tick) old++;
    if (old == 0) return;
    self->events.count -= old;
    memmove(self->events.items, self->events.items + old, self->events.count * sizeof(sim_event));
}

void history_begin(history *self, uint64_t tick) {
    actor_list spare = self->before;
    self->before = self->now;
    self->now = spare;
    self->now.count = 0;
    self->tick_before = self->before.count ? self->tick : tick;
    self->tick = tick;
    forget_old_events(self);
}

static int by_id(const void *a, const void *b) {
    sim_id first = ((const actor *)a)->is.id, second = ((const actor *)b)->is.id;
    return (first > second) - (first < second);
}

void history_end(history *self) {
    if (self->now.count > 1) qsort(self->now.items, self->now.count, sizeof(actor), by_id);
}

void history_note_event(history *self, const sim_event *event) {
    *LIST_ADD(self->events) = *event;
}

void history_note_world(history *self, const sim_world *world) {
    history_begin(self, sim_world_tick(world));
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++) {
        actor one = {.is.size = sizeof one.is};
        if (sim_world_entity(world, ids[i], &one.is, NULL) == SIM_OK) *LIST_ADD(self->now) = one;
    }
    history_end(self);
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; sim_world_event(world, i, &event); i++) history_note_event(self, &event);
}

const actor *actor_find(const actor_list *actors, sim_id id) {
    if (actors->count == 0) return NULL;
    actor wanted = {.is.id = id};
    return bsearch(&wanted, actors->items, actors->count, sizeof wanted, by_id);
}

void history_blend(const history *self, float share, actor_list *blended) {
    blended->count = 0;
    for (size_t i = 0; i < self->now.count; i++) {
        actor *one = LIST_ADD(*blended);
        *one = self->now.items[i];
        const actor *was = actor_find(&self->before, one->is.id);
        if (!was) continue;
        one->is.position = vec_mix(was->is.position, one->is.position, share);
        one->is.yaw = angle_mixed(was->is.yaw, one->is.yaw, share);
    }
}
