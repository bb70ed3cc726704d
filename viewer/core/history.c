#include "core/history.h"

#include <string.h>

void history_clear(history *self, uint32_t tick_rate) {
    self->tick_rate = tick_rate;
    self->tick = self->tick_before = 0;
    self->before.count = self->now.count = self->events.count = self->knockouts.count = 0;
    self->impacts.count = self->footfalls.count = self->bodies.count = self->joints.count = 0;
    self->ragdolls.each.count = self->fallen.count = self->doors.count = 0;
    self->sounds.count = self->costs.count = 0;
}

void history_release(history *self) {
#define RELEASE(list) free(self->list.items);
    HISTORY_LISTS(RELEASE)
#undef RELEASE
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

static double seconds_at(const history *self, uint64_t tick) {
    return (double)tick / self->tick_rate;
}

static float interval(const history *self) {
    return (float)seconds_at(self, self->tick - self->tick_before);
}

static void retire_bodies(history *self) {
    ragdoll_list spare = self->ragdolls_before;
    self->ragdolls_before = self->ragdolls;
    self->ragdolls = spare;
    self->ragdolls.each.count = self->ragdolls.stances.count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < self->fallen.count; i++)
        if (self->fallen.items[i].does.fell_at + HISTORY_SECONDS > seconds_at(self, self->tick))
            self->fallen.items[kept++] = self->fallen.items[i];
    self->fallen.count = kept;
}

static int ragdolls_by_id(const void *a, const void *b) {
    sim_id first = ((const ragdoll *)a)->id, second = ((const ragdoll *)b)->id;
    return (first > second) - (first < second);
}

static void note_ragdolls(history *self, const sim_world *world) {
    ragdoll_list *all = &self->ragdolls;
    sim_figure_pose pose;
    while (sim_inspect_ragdoll(world, all->each.count, &pose)) {
        *LIST_ADD(all->each) =
            (ragdoll){pose.id,     pose.remains,       pose.species,       pose.dead,
                      pose.centre, all->stances.count, pose.bone_count + 1};
        *LIST_ADD(all->stances) = stance_of(pose.root.origin, pose.root.axes);
        for (uint32_t i = 0; i < pose.bone_count; i++)
            *LIST_ADD(all->stances) = stance_of(pose.bones[i].origin, pose.bones[i].axes);
    }
    if (all->each.count > 1)
        qsort(all->each.items, all->each.count, sizeof(ragdoll), ragdolls_by_id);
}

const ragdoll *ragdoll_find(const ragdoll_list *all, sim_id id) {
    if (all->each.count == 0) return NULL;
    ragdoll wanted = {.id = id};
    return bsearch(&wanted, all->each.items, all->each.count, sizeof wanted, ragdolls_by_id);
}

/* `world` is NULL for a frame of a trace. */
static void note_motions(history *self, const sim_world *world) {
    for (size_t i = 0, old = 0; i < self->now.count; i++) {
        actor *one = &self->now.items[i];
        one->does = motion_at_rest();
        if (one->is.role != SIM_ROLE_CREATURE && one->is.role != SIM_ROLE_PLAYER) continue;
        while (old < self->before.count && self->before.items[old].is.id < one->is.id) old++;
        bool known = old < self->before.count && self->before.items[old].is.id == one->is.id;
        const actor *was = known ? &self->before.items[old] : NULL;
        if (was) one->does = was->does;
        motion_follow(&one->does, was ? &was->is : NULL, &one->is, world,
                      seconds_at(self, self->tick), interval(self));
        if (!world) one->is.carrying = one->does.load;
    }
}

static actor *latest(history *self, sim_id id) {
    const actor *found = actor_find(&self->now, id);
    return (actor *)(found ? found : actor_find(&self->before, id));
}

/* Marks on those concerned when they struck, were struck or fell. */
static void note_deed(history *self, const sim_event *event) {
    deed what = deed_named(event->event);
    if (what == DEED_NONE) return;
    double at = seconds_at(self, event->tick);
    actor *doer = latest(self, event->id), *victim = latest(self, event->target);
    if (victim && (what == DEED_HIT || what == DEED_KICKED)) victim->does.hurt_at = at;
    if (!doer) return;
    motion_note_deed(&doer->does, what, at, event->target);
    if (what != DEED_DIED) return;
    actor *body = LIST_ADD(self->fallen);
    *body = *doer;
    body->is.position = event->position;
    body->is.state = NULL;
    body->is.name = event->name;
    body->is.species = event->species;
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
    retire_bodies(self);
}

static int by_id(const void *a, const void *b) {
    sim_id first = ((const actor *)a)->is.id, second = ((const actor *)b)->is.id;
    return (first > second) - (first < second);
}

static void finish(history *self, const sim_world *world) {
    if (self->now.count > 1) qsort(self->now.items, self->now.count, sizeof(actor), by_id);
    note_footfalls(self);
    note_motions(self, world);
}

void history_end(history *self) {
    finish(self, NULL);
}

void history_note_door(history *self, const sim_event *event) {
    if (event->id != 0 || !event->name) return;
    bool open = strcmp(event->event, "opened") == 0;
    if (!open && strcmp(event->event, "closed") != 0) return;
    size_t i = 0;
    while (i < self->doors.count && strcmp(self->doors.items[i].name, event->name) != 0) i++;
    door_state *door = i < self->doors.count ? &self->doors.items[i] : LIST_ADD(self->doors);
    *door = (door_state){event->name, open};
}

void history_note_event(history *self, const sim_event *event) {
    history_note_door(self, event);
    *LIST_ADD(self->events) = *event;
    *LIST_ADD(self->impacts) = (sim_impact_info){.point = event->position};
    const actor *was = strcmp(event->event, "died") ? NULL : actor_find(&self->before, event->id);
    if (was && was->is.role == SIM_ROLE_PLAYER)
        *LIST_ADD(self->knockouts) = (knockout){event->tick + 1, event->id, event->target};
    note_deed(self, event);
}

static void note_sound(const sim_sound_info *sound, void *user) {
    history *self = user;
    *LIST_ADD(self->sounds) = (past_sound){self->tick, *sound};
}

static void note_sounds(history *self, const sim_world *world) {
    size_t kept = 0;
    for (size_t i = 0; i < self->sounds.count; i++) {
        past_sound sound = self->sounds.items[i];
        if (!sound.is.steady && sound.tick + self->tick_rate > self->tick + 1)
            self->sounds.items[kept++] = sound;
    }
    self->sounds.count = kept;
    sim_inspect_sounds(world, note_sound, self);
}

/* A world that has only just been made or restored has no step of its own to tell of. */
static void note_cost(history *self, const sim_world *world) {
    if (self->tick == self->tick_before) return;
    if (self->costs.count == (size_t)HISTORY_SECONDS * self->tick_rate)
        memmove(self->costs.items, self->costs.items + 1, --self->costs.count * sizeof(tick_cost));
    sim_timing timing = {.size = sizeof timing};
    sim_inspect_timing(world, &timing);
    tick_cost cost = {0};
    for (size_t i = 0; i < timing.phase_count && i < MOST_PHASES; i++)
        cost.seconds[i] = (float)sim_inspect_phase_seconds(world)[i];
    *LIST_ADD(self->costs) = cost;
}

void history_note_world(history *self, const sim_world *world) {
    history_begin(self, sim_world_tick(world));
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++) {
        actor one = {.is.size = sizeof one.is};
        if (sim_world_entity(world, ids[i], &one.is, NULL) == SIM_OK) *LIST_ADD(self->now) = one;
    }
    finish(self, world);
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; sim_world_event(world, i, &event); i++) {
        history_note_event(self, &event);
        sim_inspect_impact(world, i, &self->impacts.items[self->impacts.count - 1]);
    }
    note_machinery(self, world);
    note_ragdolls(self, world);
    note_sounds(self, world);
    note_cost(self, world);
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
        motion_blend(&one->does, &was->does, share, interval(self));
    }
}
