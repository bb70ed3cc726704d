/* One walk over a baked thing both saves and loads it, so the two cannot disagree. The bytes
 * may come from anyone, so a walk also states all that the readers of its thing rely on. */
#ifndef SIM_BASE_LEDGER_H
#define SIM_BASE_LEDGER_H

#include "base/pool.h"

/* To save, start one as `{.pool = ...}`, and `written` grows there. To load, also set `unread` and
 * `size`; arrays are then copied into the pool. */
typedef struct sim_ledger {
    sim_pool *pool;
    uint8_t *written;
    const uint8_t *unread;
    size_t size, capacity; /* bytes written, or left to read */
    bool failed; /* memory or bytes ran out, or a rule broke: later loads give zero and NULL */
} sim_ledger;

/* What is walked must hold no padding, pointer or size_t. */
void sim_ledger_value(sim_ledger *ledger, void *value, size_t bytes);
#define SIM_LEDGER_VALUE(ledger, value) sim_ledger_value(ledger, &(value), sizeof(value))

/* `array` is the address of the pointer. A loaded array has a spare item of zeros at its end. */
void sim_ledger_array(sim_ledger *ledger, void *array, size_t count, size_t item_size);
#define SIM_LEDGER_ARRAY(ledger, array, count)                                                     \
    sim_ledger_array(ledger, &(array), (ledger)->failed ? 0 : (count), sizeof *(array))

/* Where each of `count` runs begins, and where the last ends: from 0, and never falling. Returns
 * that end, or 0 after a failure. */
uint32_t sim_ledger_offsets(sim_ledger *ledger, const uint32_t **offsets, size_t count);
/* Each is below `bound`. */
void sim_ledger_indices(sim_ledger *ledger, const uint32_t **indices, size_t count, uint32_t bound);

/* Fails a load unless the rule holds. It is evaluated only in a load that has not failed yet. */
#define SIM_LEDGER_REQUIRE(ledger, rule)                                                           \
    ((void)((ledger)->unread && !(ledger)->failed && !(rule) && ((ledger)->failed = true)))

#endif
