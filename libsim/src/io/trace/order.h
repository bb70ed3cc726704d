/* The order of a brain's states has meaning, and JSON tools may sort an object's keys. A header
 * therefore lists that order apart from the scenario, as [{"path": [...], "keys": [...]}]. */
#ifndef SIM_IO_TRACE_ORDER_H
#define SIM_IO_TRACE_ORDER_H

#include "io/json/json.h"

sim_status sim_order_make(sim_json_arena *arena, const cJSON *scenario, cJSON **order,
                          sim_error *err);
/* Ignores what it cannot find: the digests name that. `order` may be NULL. */
void sim_order_restore(cJSON *scenario, const cJSON *order);

#endif
