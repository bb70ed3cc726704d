/* Finds which markers walking joins, so that a place out of reach is known without a search. */
#include "base/heap.h"
#include "nav/markers/bake.h"

typedef struct flooding {
    const uint64_t *standers;
    uint32_t *queue;
    uint64_t *by_size; /* a heap of components, the largest first */
    uint32_t *rank;
} flooding;

static uint32_t flood(const sim_waymarkers *markers, uint32_t profile, uint32_t seed,
                      uint32_t *queue, uint32_t *components) {
    uint32_t size = 1;
    queue[0] = seed;
    for (uint32_t next = 0; next < size; next++) {
        uint32_t from = queue[next];
        for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
            const sim_link *link = &markers->links[i];
            if (!(link->profiles >> profile & 1) || components[link->to] != SIM_NO_MARKER ||
                sim_waymarkers_jumps(markers, from, link->to))
                continue;
            components[link->to] = components[seed];
            queue[size++] = link->to;
        }
    }
    return size;
}

static void number_components(const sim_waymarkers *markers, uint32_t profile, const flooding *work,
                              uint32_t *components) {
    memset(components, 0xff, markers->count * sizeof *components);
    size_t count = 0;
    for (uint32_t i = 0; i < markers->count; i++) {
        if (components[i] != SIM_NO_MARKER || !(work->standers[i] >> profile & 1)) continue;
        components[i] = (uint32_t)count;
        uint32_t size = flood(markers, profile, i, work->queue, components);
        sim_heap_push(work->by_size, &count, (uint64_t)~size << 32 | components[i]);
    }
    for (uint32_t rank = 0; count > 0; rank++)
        work->rank[(uint32_t)sim_heap_pop(work->by_size, &count)] = rank;
    for (uint32_t i = 0; i < markers->count; i++)
        if (components[i] != SIM_NO_MARKER) components[i] = work->rank[components[i]];
}

sim_status sim_bake_components(sim_baking *bake) {
    sim_waymarkers *markers = bake->markers;
    sim_pool *scratch = bake->scratch;
    flooding work = {.standers = bake->standers,
                     .queue = SIM_ALLOC(scratch, uint32_t, markers->count),
                     .by_size = SIM_ALLOC(scratch, uint64_t, markers->count),
                     .rank = SIM_ALLOC(scratch, uint32_t, markers->count)};
    for (uint32_t profile = 0; profile < markers->profile_count; profile++) {
        uint32_t *components = SIM_ALLOC(bake->pool, uint32_t, markers->count);
        if (!components || scratch->failed) return sim_fail_memory(bake->err);
        number_components(markers, profile, &work, components);
        markers->components[profile] = components;
    }
    return SIM_OK;
}
