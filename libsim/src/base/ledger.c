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
    const uint64_t absent = UINT64_MAX;
    void *items = NULL;
    if (!ledger->unread) memcpy(&items, array, sizeof items);
    uint64_t length = items ? count : absent;
    SIM_LEDGER_VALUE(ledger, length);
    if (ledger->unread) {
        if (length != absent && !ledger->failed) {
            if (length <= ledger->size / item_size)
                items = sim_pool_alloc(ledger->pool, length, item_size);
            ledger->failed = !items;
        }
        memcpy(array, &items, sizeof items);
    }
    if (items) sim_ledger_value(ledger, items, length * item_size);
}
