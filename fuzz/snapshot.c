/* An input is a programme for a world of the yard: step, command, save, damage, restore. A snapshot
 * is trusted once its checksum and its framing hold, so the state within is never forged. What is
 * shown is that all other damage is refused, and that a whole one brings back the same future. */
#include "base/hash.h"
#include "exercise.h"
#include "world/world.h"

#include <islesim/snapshot.h>
#include <stdlib.h>
#include <string.h>

enum { CHECKSUM_AT = 8, CHECKED_FROM = 16, HEADER_BYTES = 32, MOST_ORDERS = 24, SPARE = 256 };

typedef struct saved {
    uint8_t *bytes;
    size_t size;
    size_t lengths[SIM_MAX_FIELDS], list_count; /* where each list's length is */
    uint64_t hash, next_hash;                   /* as saved, and a tick later */
} saved;

static void step(sim_world *world) {
    sim_error err;
    if (!sim_world_outcome(world)) fuzz_expect(sim_world_step(world, &err), &err);
}

static void save(sim_world *world, saved *out) {
    free(out->bytes);
    *out = (saved){.size = sim_world_snapshot_size(world), .hash = sim_world_hash(world)};
    out->bytes = malloc(out->size);
    sim_error err;
    fuzz_expect(sim_world_save(world, out->bytes, out->size, &err), &err);
    size_t at = HEADER_BYTES;
    for (uint32_t i = 0; i < world->state.field_count; i++) {
        const sim_field *field = &world->state.fields[i];
        if (field->used) out->lengths[out->list_count++] = at;
        at += (field->used ? 4 : 0) + sim_field_bytes(field, world->entities.clock->count);
    }
    step(world);
    out->next_hash = sim_world_hash(world);
}

static void restore(sim_world *world, const saved *from) {
    sim_error err;
    fuzz_expect(sim_world_restore(world, from->bytes, from->size, &err), &err);
    if (sim_world_hash(world) != from->hash) fuzz_fail("a restore gives another state");
    step(world);
    if (sim_world_hash(world) != from->next_hash) fuzz_fail("a restore gives another future");
}

/* One change to any byte; or to the size, the header or a length, with the checksum made good. */
static void restore_damaged(sim_world *world, const saved *from, sim_bytes *input) {
    uint8_t kind = fuzz_take_byte(input) % 4, flips = fuzz_take_byte(input);
    uint32_t place = fuzz_take_word(input);
    size_t size = kind == 1 ? place % (from->size + SPARE) : from->size;
    if (kind == 1 ? size == from->size : flips == 0) return;
    uint8_t *bytes = calloc(size + !size, 1);
    if (!bytes) return;
    memcpy(bytes, from->bytes, size < from->size ? size : from->size);
    if (kind == 0) bytes[place % size] ^= flips;
    if (kind == 2 || (kind == 3 && !from->list_count))
        bytes[CHECKED_FROM + place % (HEADER_BYTES - CHECKED_FROM)] ^= flips;
    else if (kind == 3)
        bytes[from->lengths[place / 4 % from->list_count] + place % 4] ^= flips;
    if (kind > 0 && size >= CHECKED_FROM) {
        uint64_t checksum = sim_hash(bytes + CHECKED_FROM, size - CHECKED_FROM, 0);
        memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    }
    uint64_t before = sim_world_hash(world);
    if (sim_world_restore(world, bytes, size, NULL) == SIM_OK) fuzz_fail("damage is accepted");
    if (sim_world_hash(world) != before) fuzz_fail("a refused snapshot changes the world");
    free(bytes);
}

static void replace_with_fork(sim_world **world) {
    sim_world *fork;
    if (sim_world_fork(*world, &fork, NULL) != SIM_OK) return;
    step(*world);
    step(fork);
    if (sim_world_hash(fork) != sim_world_hash(*world)) fuzz_fail("a fork has another future");
    sim_world_destroy(*world);
    *world = fork;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const sim_level *yard;
    if (!yard) yard = fuzz_yard(NULL, 0);
    sim_bytes input = {data, size};
    sim_world_def def = fuzz_world_def(yard, fuzz_begin());
    sim_world *world;
    sim_error err;
    fuzz_expect(sim_world_create(&def, &world, &err), &err);
    saved slots[2] = {0};
    for (int i = 0; i < MOST_ORDERS && input.size > 0; i++) {
        uint8_t order = fuzz_take_byte(&input), kind = order / 2 % 8;
        saved *slot = &slots[order % 2];
        fuzz_begin(); /* a tick must not run out */
        if (kind < 3) {
            sim_command command = fuzz_take_command(&input);
            sim_world_command(world, &command, NULL);
        } else if (kind == 3) {
            for (int ticks = order / 64; ticks >= 0; ticks--) step(world);
        } else if (kind == 4 || !slot->bytes) {
            save(world, slot);
        } else if (kind == 5) {
            restore(world, slot);
        } else if (kind == 6 || order < 128) {
            restore_damaged(world, slot, &input);
        } else {
            replace_with_fork(&world);
        }
    }
    fuzz_use_world(world);
    free(slots[0].bytes);
    free(slots[1].bytes);
    sim_world_destroy(world);
    return 0;
}
