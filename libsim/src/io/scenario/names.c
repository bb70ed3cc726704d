#include "io/scenario/names.h"

#include "base/hash.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

typedef struct sim_named {
    const char *name; /* NULL in a free slot */
    const void *thing;
} sim_named;

/* The one with that name, or else the free one where it belongs. */
static sim_named *slot_of(const sim_names *names, const char *name) {
    for (uint64_t at = sim_hash(name, strlen(name), 0);; at++) {
        sim_named *slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->name || !strcmp(slot->name, name)) return slot;
    }
}

static bool grow(sim_names *names, sim_pool *pool) {
    size_t capacity = names->capacity ? 2 * names->capacity : FIRST_CAPACITY;
    sim_names larger = {SIM_ALLOC(pool, sim_named, capacity), names->count, capacity};
    if (!larger.slots) return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name) *slot_of(&larger, names->slots[i].name) = names->slots[i];
    sim_pool_free(pool, names->slots);
    *names = larger;
    return true;
}

bool sim_names_add(sim_names *names, sim_pool *pool, const char *name, const void *thing) {
    if (2 * names->count >= names->capacity && !grow(names, pool)) return false;
    sim_named *slot = slot_of(names, name);
    names->count += slot->name == NULL;
    *slot = (sim_named){name, thing};
    return true;
}

void *sim_names_find(const sim_names *names, const char *name) {
    return names->count ? (void *)slot_of(names, name)->thing : NULL;
}
