/* One walk over a baked thing both saves and loads it, so the two cannot disagree. */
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
    bool failed;           /* memory or the bytes ran out: from then on, loads give zero and NULL */
} sim_ledger;

/* What is walked must hold no padding, pointer or size_t. */
void sim_ledger_value(sim_ledger *ledger, void *value, size_t bytes);
#define SIM_LEDGER_VALUE(ledger, value) sim_ledger_value(ledger, &(value), sizeof(value))

/* `array` is the address of the pointer. Its length goes with it, and loading ignores `count`. */
void sim_ledger_array(sim_ledger *ledger, void *array, size_t count, size_t item_size);
#define SIM_LEDGER_ARRAY(ledger, array, count)                                                     \
    sim_ledger_array(ledger, &(array), (ledger)->unread ? 0 : (count), sizeof *(array))

#endif
