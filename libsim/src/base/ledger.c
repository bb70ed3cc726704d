#include "base/ledger.h"

#include <string.h>

void sim_ledger_value(sim_ledger *ledger, void *value, size_t bytes) {
    if (bytes == 0) return;
    if (ledger->unread) {
        ledger->failed |= bytes > ledger->size;
        if (ledger->failed) {
            memset(value, 0, bytes);
            return;
        }
        memcpy(value, ledger->unread, bytes);
        ledger->unread += bytes;
        ledger->size -= bytes;
        return;
    }
    ledger->failed |=
        !SIM_RESERVE(ledger->pool, ledger->written, ledger->capacity, ledger->size + bytes);
    if (ledger->failed) return;
    memcpy(ledger->written + ledger->size, value, bytes);
    ledger->size += bytes;
}

void sim_ledger_array(sim_ledger *ledger, void *array, size_t count, size_t item_size) {
    void *items = NULL;
    if (ledger->unread) {
        if (!ledger->failed && count <= ledger->size / item_size)
            items = sim_pool_alloc(ledger->pool, count + 1, item_size);
        ledger->failed = !items;
        memcpy(array, &items, sizeof items);
    } else {
        memcpy(&items, array, sizeof items);
    }
    if (!ledger->failed) sim_ledger_value(ledger, items, count * item_size);
}

static bool rise_from_zero(const uint32_t *offsets, size_t count) {
    bool rising = offsets[0] == 0;
    for (size_t i = 0; i < count; i++) rising &= offsets[i] <= offsets[i + 1];
    return rising;
}

uint32_t sim_ledger_offsets(sim_ledger *ledger, const uint32_t **offsets, size_t count) {
    SIM_LEDGER_ARRAY(ledger, *offsets, count + 1);
    SIM_LEDGER_REQUIRE(ledger, rise_from_zero(*offsets, count));
    return ledger->failed ? 0 : (*offsets)[count];
}

static bool are_below(const uint32_t *indices, size_t count, uint32_t bound) {
    bool below = true;
    for (size_t i = 0; i < count; i++) below &= indices[i] < bound;
    return below;
}

void sim_ledger_indices(sim_ledger *ledger, const uint32_t **indices, size_t count,
                        uint32_t bound) {
    SIM_LEDGER_ARRAY(ledger, *indices, count);
    SIM_LEDGER_REQUIRE(ledger, are_below(*indices, count, bound));
}
