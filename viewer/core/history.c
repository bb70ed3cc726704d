#include "core/history.h"

#include <string.h>

void history_clear(history *self, uint32_t tick_rate) {
    self->tick_rate = tick_rate;
    self->tick = self->tick_before = 0;
    self->before.count = self->now.count = self->events.count = 0;
    self->impacts.count = self->footfalls.count = self->bodies.count = self->joints.count = 0;
}

void history_release(history *self) {
    free(self->before.items);
    free(self->now.items);
    free(self->events.items);
    free(self->impacts.items);
    free(self->footfalls.items);
    free(self->bodies_before.items);
    free(self->bodies.items);
    free(self->joints_before.items);
    free(self->joints.items);
    *self = (history){0};
}

static void forget_old_events(history *self) {
    uint64_t span = (uint64_t)HISTORY_SECONDS * self->tick_rate;
    size_t old = 0;
    while (old < self->events.count && self->events.items[old].tick + span < self->tick) old++;
    if (old == 0) return;
    self->events.count -= old;
    memmove(self->events.items, self->events.items + old, self->events.count * sizeof(sim_event));
    self->impacts.count -= old;
    memmove(self->impacts.items, self->impacts.items + old,
            self->impacts.count * sizeof(sim_impact_info));
}

static void retire_machinery(history *self) {
    body_list bodies = self->bodies_before;
    self->bodies_before = self->bodies;
    self->bodies = bodies;
    joint_list joints = self->joints_before;
    self->joints_before = self->joints;
    self->joints = joints;
    self->bodies.count = self->joints.count = 0;
}

static void note_machinery(history *self, const sim_world *world) {
    sim_body_info body;
    while (sim_inspect_body(world, self->bodies.count, &body)) *LIST_ADD(self->bodies) = body;
    sim_joint_info joint;
    while (sim_inspect_joint(world, self->joints.count, &joint)) *LIST_ADD(self->joints) = joint;
}

static void note_footfalls(history *self) {
    const float running = 3.2f, falling = 2; /* m/s */
    size_t kept = 0;
    for (size_t i = 0; i < self->footfalls.count; i++)
        if (self->footfalls.items[i].tick + self->tick_rate >= self->tick)
            self->footfalls.items[kept++] = self->footfalls.items[i];
    self->footfalls.count = kept;
    uint32_t pace = self->tick_rate / 6 + 1; /* ticks */
    for (size_t i = 0, old = 0; i < self->now.count; i++) {
        const sim_entity *is = &self->now.items[i].is;
        while (old < self->before.count && self->before.items[old].is.id < is->id) old++;
        if (old == self->before.count) break;
        const sim_entity *was = &self->before.items[old].is;
        if (was->id != is->id || !is->grounded) continue;
        if (!was->grounded && was->velocity.y < -falling)
            *LIST_ADD(self->footfalls) =
                (footfall){self->tick, is->id, is->position, -was->velocity.y};
        else if ((self->tick + is->id) % pace == 0 && vec_length(is->velocity) > running)
            *LIST_ADD(self->footfalls) = (footfall){self->tick, is->id, is->position, 0};
    }
}

void history_begin(history *self, uint64_t tick) {
    actor_list spare = self->before;
    self->before = self->now;
    self->now = spare;
    self->now.count = 0;
    self->tick_before = self->before.count ? self->tick : tick;
    self->tick = tick;
    forget_old_events(self);
    retire_machinery(self);
}

static int by_id(const void *a, const void *b) {
    sim_id first = ((const actor *)a)->is.id, second = ((const actor *)b)->is.id;
    return (first > second) - (first < second);
}

void history_end(history *self) {
    if (self->now.count > 1) qsort(self->now.items, self->now.count, sizeof(actor), by_id);
    note_footfalls(self);
}

void history_note_event(history *self, const sim_event *event) {
    *LIST_ADD(self->events) = *event;
    *LIST_ADD(self->impacts) = (sim_impact_info){.point = event->position};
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
    for (size_t i = 0; sim_world_event(world, i, &event); i++) {
        history_note_event(self, &event);
        sim_inspect_impact(world, i, &self->impacts.items[self->impacts.count - 1]);
    }
    note_machinery(self, world);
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
