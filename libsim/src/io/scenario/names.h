/* Finds things by name in constant time, for lists that a scenario can make long. */
#ifndef SIM_IO_SCENARIO_NAMES_H
#define SIM_IO_SCENARIO_NAMES_H

#include "base/pool.h"

/* A zeroed one is empty. */
typedef struct sim_names {
    struct sim_named *slots;
    size_t count, capacity;
} sim_names;

/* Borrows `name`, and replaces what had that name. False if memory has run out. */
bool sim_names_add(sim_names *names, sim_pool *pool, const char *name, const void *thing);
/* NULL if nothing has that name. */
void *sim_names_find(const sim_names *names, const char *name);

#endif
