/* A keyframe is the history, each list after its count, and then a snapshot. */
#include "replay/reel.h"

#include "progress.h"
#include "report.h"

#include <islesim/inspect.h>
#include <islesim/snapshot.h>
#include <string.h>

enum { MOST_A_SECOND = 4, WIDEST_GAP = 16 }; /* keyframes; and in units of their least gap */

/* For what has worked once already, and so fails only for want of memory. */
static void require(sim_status status, const sim_error *error) {
    if (status != SIM_OK) exit((int)fail_with(error));
}

static void keep_command(const sim_command *given, void *user) {
    reel *self = user;
    timed_command kept = {sim_world_tick(sim_replay_world(self->replay)), *given};
    kept.command.name = glossary_keep(&self->names, given->name);
    *LIST_ADD(self->commands) = kept;
}

static void pack_history(const history *past, byte_list *bytes) {
    bytes_copy(bytes, &past->tick_before, sizeof past->tick_before);
#define PACK(list)                                                                                 \
    bytes_copy(bytes, &past->list.count, sizeof(size_t));                                          \
    bytes_copy(bytes, past->list.items, past->list.count * sizeof *past->list.items);
    HISTORY_LISTS(PACK)
#undef PACK
}

/* Returns the list's items, and moves *at past them. */
static void *unpack_list(const uint8_t **at, void *items, size_t *count, size_t *capacity,
                         size_t size) {
    memcpy(count, *at, sizeof *count);
    items = list_grown(items, capacity, *count, size);
    if (*count) memcpy(items, *at + sizeof *count, *count * size);
    *at += sizeof *count + *count * size;
    return items;
}

/* Returns where it ends. */
static const uint8_t *unpack_history(const uint8_t *at, history *past) {
    memcpy(&past->tick_before, at, sizeof past->tick_before);
    at += sizeof past->tick_before;
#define UNPACK(list)                                                                               \
    past->list.items = unpack_list(&at, past->list.items, &past->list.count, &past->list.capacity, \
                                   sizeof *past->list.items);
    HISTORY_LISTS(UNPACK)
#undef UNPACK
    return at;
}

/* They come closer where ticks are dear, but never take over a fifth of the time. */
static bool is_keyframe_due(const reel *self) {
    const shelf *kept = &self->keyframes;
    if (kept->records.count == 0) return true;
    uint64_t gap = self->past.tick - kept->records.items[kept->records.count - 1].tick;
    bool dear = self->work >= fmax(self->allowed.seconds, 4 * self->keyframe_work);
    return gap >= kept->spacing * (dear ? 1 : WIDEST_GAP);
}

static void note_tick(reel *self) {
    const sim_world *world = sim_replay_world(self->replay);
    history_note_world(&self->past, world);
    const actor_list *now = &self->past.now;
    if (now->count && now->items[now->count - 1].is.id > self->newest)
        self->newest = now->items[now->count - 1].is.id;
    if (!is_keyframe_due(self)) return;

    double began = clock_seconds();
    self->bytes.count = 0;
    pack_history(&self->past, &self->bytes);
    size_t size = sim_world_snapshot_size(world);
    sim_error error;
    require(sim_world_save(world, bytes_add(&self->bytes, size), size, &error), &error);
    shelf_add(&self->keyframes, self->past.tick, self->newest, &self->bytes);
    self->work = 0;
    self->keyframe_work = clock_seconds() - began;
}

sim_status reel_open(reel *self, const sim_trace_def *def, allowance allowed, sim_error *err) {
    *self = (reel){.allowed = allowed, .info.size = sizeof self->info};
    sim_status status = sim_replay_open(def, &self->replay, err);
    if (status != SIM_OK) return status;
    self->level = sim_inspect_replay(self->replay, keep_command, self);
    sim_replay_describe(self->replay, &self->info);
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(self->level, &info);
    history_clear(&self->past, info.tick_rate);
    self->keyframes =
        (shelf){.budget = allowed.bytes, .spacing = (info.tick_rate - 1) / MOST_A_SECOND + 1};
    note_tick(self);
    return SIM_OK;
}

void reel_release(reel *self) {
    sim_replay_close(self->replay);
    shelf_release(&self->keyframes);
    glossary_release(&self->names);
    history_release(&self->past);
    free(self->commands.items);
    free(self->bytes.items);
    *self = (reel){0};
}

sim_status reel_read(reel *self, mark_list *marks, sim_error *err) {
    const sim_world *world = sim_replay_world(self->replay);
    double began = clock_seconds();
    sim_status status = sim_replay_step(self->replay, &self->read, err);
    self->work += clock_seconds() - began;
    sim_replay_describe(self->replay, &self->info);
    if (self->info.agreed_tick > 0) self->length = (uint64_t)self->info.agreed_tick;
    if (status != SIM_OK) {
        self->read = true;
        marks->count = marks_find(marks, self->length + 1);
    } else if (self->read) {
        self->length = sim_world_tick(world);
    } else {
        note_tick(self);
        sim_event event = {.size = sizeof event};
        for (size_t i = 0; sim_world_event(world, i, &event); i++) marks_note(marks, &event);
    }
    return status;
}

sim_world *reel_make_world(const reel *self) {
    sim_world *world;
    sim_error error;
    require(sim_world_fork(sim_replay_world(self->replay), &world, &error), &error);
    return world;
}

uint64_t reel_keyframe_before(const reel *self, uint64_t tick, uint64_t lead) {
    size_t index = shelf_find(&self->keyframes, tick > lead ? tick - lead : 0);
    return self->keyframes.records.items[index].tick;
}

uint64_t reel_keyframe_without(const reel *self, sim_id id) {
    const shelved *records = self->keyframes.records.items;
    size_t index = 0;
    while (index + 1 < self->keyframes.records.count && records[index + 1].newest < id) index++;
    return records[index].tick;
}

void reel_rewind(reel *self, uint64_t tick, sim_world *world, history *past) {
    shelf_unpack(&self->keyframes, shelf_find(&self->keyframes, tick), &self->bytes);
    history unwanted = {0};
    if (!past) past = &unwanted;
    const uint8_t *snapshot = unpack_history(self->bytes.items, past);
    size_t size = self->bytes.count - (size_t)(snapshot - self->bytes.items);
    sim_error error;
    require(sim_world_restore(world, snapshot, size, &error), &error);
    past->tick_rate = self->past.tick_rate;
    past->tick = sim_world_tick(world);
    history_release(&unwanted);
}

void reel_step(const reel *self, sim_world *world) {
    const timed_command *commands = self->commands.items;
    uint64_t tick = sim_world_tick(world);
    size_t first = 0;
    for (size_t beyond = self->commands.count; first < beyond;) {
        size_t middle = (first + beyond) / 2;
        if (commands[middle].tick < tick)
            first = middle + 1;
        else
            beyond = middle;
    }
    sim_error error;
    for (size_t i = first; i < self->commands.count && commands[i].tick == tick; i++)
        require(sim_world_command(world, &commands[i].command, &error), &error);
    require(sim_world_step(world, &error), &error);
}
