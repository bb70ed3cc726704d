/* Finds which markers links join, so that a place out of reach is known without a search. */
#include "base/heap.h"
#include "nav/bake.h"

typedef struct flooding {
    uint32_t *queue;
    uint64_t *by_size; /* a heap of regions, the largest first */
    uint32_t *rank;
} flooding;

static uint32_t flood(const sim_waymarkers *markers, uint32_t profile, uint32_t seed,
                      uint32_t *queue, uint32_t *regions) {
    uint32_t size = 1;
    queue[0] = seed;
    for (uint32_t next = 0; next < size; next++) {
        uint32_t from = queue[next];
        for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
            const sim_link *link = &markers->links[i];
            if (!(link->profiles >> profile & 1) || regions[link->to] != SIM_NO_MARKER) continue;
            regions[link->to] = regions[seed];
            queue[size++] = link->to;
        }
    }
    return size;
}

static void number_regions(const sim_waymarkers *markers, uint32_t profile, const flooding *work,
                           uint32_t *regions) {
    memset(regions, 0xff, markers->count * sizeof *regions);
    size_t count = 0;
    for (uint32_t i = 0; i < markers->count; i++) {
        sim_stance stance;
        if (regions[i] != SIM_NO_MARKER ||
            !sim_mover_stand(markers->scene, &markers->profiles[profile], markers->at[i], &stance))
            continue;
        regions[i] = (uint32_t)count;
        uint32_t size = flood(markers, profile, i, work->queue, regions);
        sim_heap_push(work->by_size, &count, (uint64_t)~size << 32 | regions[i]);
    }
    for (uint32_t rank = 0; count > 0; rank++)
        work->rank[(uint32_t)sim_heap_pop(work->by_size, &count)] = rank;
    for (uint32_t i = 0; i < markers->count; i++)
        if (regions[i] != SIM_NO_MARKER) regions[i] = work->rank[regions[i]];
}

sim_status sim_bake_regions(sim_waymarkers *markers, sim_pool *pool, sim_pool *scratch,
                            sim_error *err) {
    flooding work = {.queue = SIM_ALLOC(scratch, uint32_t, markers->count),
                     .by_size = SIM_ALLOC(scratch, uint64_t, markers->count),
                     .rank = SIM_ALLOC(scratch, uint32_t, markers->count)};
    for (uint32_t profile = 0; profile < markers->profile_count; profile++) {
        uint32_t *regions = SIM_ALLOC(pool, uint32_t, markers->count);
        if (!regions || scratch->failed) return sim_fail_memory(err);
        number_regions(markers, profile, &work, regions);
        markers->regions[profile] = regions;
    }
    return SIM_OK;
}
