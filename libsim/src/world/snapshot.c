/* A snapshot is a header and then each field of the state, for the live entities alone. A list
 * starts with its length. */
#include "ai/detail/travel.h"
#include "base/behaviour.h"
#include "base/denormals.h"
#include "base/hash.h"
#include "world/world.h"

#include <islesim/snapshot.h>
#include <string.h>

static const char MAGIC[8] = {'i', 's', 'l', 'e', 's', 'n', 'a', 'p'};

typedef struct header {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t fingerprint;
    uint32_t behaviour, entity_count;
} header;

enum { CHECKED_FROM = offsetof(header, fingerprint) };

static size_t prefix_of(const sim_field *field) {
    return field->used ? sizeof *field->used : 0;
}

/* Where each field lies in a snapshot. */
typedef struct contents {
    size_t offsets[SIM_MAX_FIELDS], sizes[SIM_MAX_FIELDS];
} contents;

/* False unless the fields fill the snapshot exactly. */
static bool list_contents(const sim_state *state, const char *buffer, size_t size, uint32_t count,
                          contents *out) {
    size_t offset = sizeof(header);
    for (uint32_t i = 0; i < state->field_count; i++) {
        sim_field field = state->fields[i];
        uint32_t used = 0;
        if (offset + prefix_of(&field) > size) return false;
        memcpy(&used, buffer + offset, prefix_of(&field));
        if (used > field.items) return false;
        if (field.used) field.used = &used;
        out->offsets[i] = offset + prefix_of(&field);
        out->sizes[i] = sim_field_bytes(&field, count);
        offset = out->offsets[i] + out->sizes[i];
    }
    return offset == size;
}

static size_t size_for(const sim_state *state, uint32_t count) {
    size_t size = sizeof(header);
    for (uint32_t i = 0; i < state->field_count; i++)
        size += sim_field_bytes(&state->fields[i], count) + prefix_of(&state->fields[i]);
    return size;
}

size_t sim_world_snapshot_size(const sim_world *world) {
    return size_for(&world->state, world->entities.clock->count);
}

static sim_status check_whole(const sim_world *world, sim_error *err) {
    if (!world->broken) return SIM_OK;
    return sim_fail(err, SIM_ERR_MEMORY, "memory ran out in the middle of an earlier tick");
}

sim_status sim_world_save(const sim_world *world, void *buffer, size_t capacity, sim_error *err) {
    SIM_TRY(check_whole(world, err));
    size_t size = sim_world_snapshot_size(world);
    if (capacity < size)
        return sim_fail(err, SIM_ERR_FULL, "the snapshot needs %zu bytes, and the buffer has %zu",
                        size, capacity);
    header head = {.fingerprint = world->level->fingerprint,
                   .behaviour = SIM_BEHAVIOUR,
                   .entity_count = world->entities.clock->count};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    memcpy(buffer, &head, sizeof head);
    char *at = (char *)buffer + sizeof head;
    for (uint32_t i = 0; i < world->state.field_count; i++) {
        const sim_field *field = &world->state.fields[i];
        size_t bytes = sim_field_bytes(field, head.entity_count);
        if (field->used) memcpy(at, field->used, prefix_of(field));
        at += prefix_of(field);
        sim_field_pack(field, head.entity_count, at);
        at += bytes;
    }
    head.checksum = sim_hash((char *)buffer + CHECKED_FROM, size - CHECKED_FROM, 0);
    memcpy(buffer, &head, sizeof head);
    return SIM_OK;
}

static sim_status check_snapshot(const sim_world *world, const char *buffer, size_t size,
                                 header *head, contents *fields, sim_error *err) {
    if (!buffer || size < sizeof *head || memcmp(buffer, MAGIC, sizeof MAGIC) != 0)
        return sim_fail(err, SIM_ERR_INVALID, "the buffer is not a snapshot");
    memcpy(head, buffer, sizeof *head);
    if (head->checksum != sim_hash(buffer + CHECKED_FROM, size - CHECKED_FROM, 0))
        return sim_fail(err, SIM_ERR_INVALID,
                        "the snapshot is damaged, or its size is not the one saved");
    if (head->behaviour != SIM_BEHAVIOUR)
        return sim_fail(err, SIM_ERR_INVALID,
                        "the snapshot is of behaviour %u, and this is behaviour %d",
                        head->behaviour, SIM_BEHAVIOUR);
    if (head->fingerprint != world->level->fingerprint)
        return sim_fail(err, SIM_ERR_INVALID, "the snapshot is of another scenario or settings");
    if (head->entity_count > world->state.capacity ||
        !list_contents(&world->state, buffer, size, head->entity_count, fields))
        return sim_fail(err, SIM_ERR_INVALID, "the snapshot is of another build of the library");
    return SIM_OK;
}

static uint32_t index_of(const sim_state *state, const void *data) {
    uint32_t index = 0;
    while (state->fields[index].data != data) index++;
    return index;
}

/* `sources` is laid out as the world's own fields are. The species, which are among the rest, say
 * who has a row in the annex. */
static void adopt_state(sim_world *world, const sim_field *sources, const size_t *sizes,
                        uint32_t count) {
    sim_state *state = &world->state;
    const uint32_t field_count = state->field_count;
    sim_state_vacate(state, world->entities.clock->count, count);
    for (uint32_t i = 0; i < field_count; i++)
        if (!state->fields[i].rows) memcpy(state->fields[i].data, sources[i].data, sizes[i]);
    sim_entities_reindex(&world->entities);
    for (uint32_t i = 0; i < field_count; i++) {
        const sim_field *field = &state->fields[i];
        for (uint32_t slot = 0; field->rows && slot < world->entities.clock->count; slot++)
            if (field->rows[slot] != 0)
                memcpy(sim_field_at(field, slot), sim_field_at(&sources[i], slot),
                       sim_field_bytes(field, 1));
    }
}

static void resume(sim_world *world) {
    const sim_clock *clock = world->entities.clock;
    if (world->focus) sim_travel_resume(&world->ai);
    memset(world->deeds.count, 0, world->state.capacity); /* a broken tick may have left some */
    *world->deeds.taken = 0;
    sim_rules_resume(&world->rules);
    world->def.seed = (uint64_t)clock->seed_high << 32 | clock->seed_low;
    sim_events_clear(&world->events);
    world->touched = true;
    world->broken = world->pool.failed = false;
}

sim_status sim_world_restore(sim_world *world, const void *buffer, size_t size, sim_error *err) {
    SIM_KEEP_DENORMALS;
    if (world->observer.stepped)
        return sim_fail(err, SIM_ERR_INVALID, "a world that is being recorded cannot be restored");
    header head;
    contents fields = {0};
    SIM_TRY(check_snapshot(world, buffer, size, &head, &fields, err));
    size_t obstacles = fields.offsets[index_of(&world->state, world->obstacles.slots)];
    SIM_TRY(sim_obstacles_adopt(world, (const char *)buffer + obstacles, err));
    sim_field sources[SIM_MAX_FIELDS] = {0};
    for (uint32_t i = 0; i < world->state.field_count; i++) {
        sources[i] = world->state.fields[i];
        sources[i].rows = NULL;
        sources[i].data = (char *)(uintptr_t)buffer + fields.offsets[i];
    }
    adopt_state(world, sources, fields.sizes, head.entity_count);
    resume(world);
    return SIM_OK;
}

sim_status sim_world_fork(const sim_world *world, sim_world **out, sim_error *err) {
    *out = NULL;
    SIM_TRY(check_whole(world, err));
    SIM_TRY(sim_world_create_empty(&world->def, out, err));
    sim_status status = sim_obstacles_adopt(*out, world->obstacles.slots, err);
    if (status != SIM_OK) {
        sim_world_destroy(*out);
        *out = NULL;
        return status;
    }
    size_t sizes[SIM_MAX_FIELDS] = {0};
    for (uint32_t i = 0; i < world->state.field_count; i++)
        sizes[i] = sim_field_bytes(&world->state.fields[i], world->entities.clock->count);
    adopt_state(*out, world->state.fields, sizes, world->entities.clock->count);
    resume(*out);
    return SIM_OK;
}
