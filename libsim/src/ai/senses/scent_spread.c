/* Scent on the waymarkers: a flood from the source along the open links, laid over what is left of
 * the earlier ones. */
#include "ai/senses/scent.h"
#include "base/heap.h"
#include "base/sorted.h"

#include <string.h>

static const float SAME_FLOOR = 1.5f; /* m up or down, besides what the ground does */

typedef struct flood {
    const sim_scented_air *air;
    float reach; /* m */
    float *levels;
    uint32_t *touched; /* the markers whose level is above 0 */
    uint32_t touched_count;
    uint64_t *heap;
    size_t heap_count;
} flood;

static float level_at(const flood *work, float distance) {
    return 1 - distance / work->reach;
}

static void lift(flood *work, uint32_t marker, float level) {
    if (work->levels[marker] == 0) work->touched[work->touched_count++] = marker;
    work->levels[marker] = level;
}

/* Returns whether the marker took it. The ray comes last, as it costs the most. */
static bool offer(flood *work, sim_vec3 from, uint32_t marker, float distance) {
    float level = level_at(work, distance);
    if (level <= work->levels[marker] ||
        !sim_air_joins_floors(work->air, from, work->air->markers->at[marker]))
        return false;
    lift(work, marker, level);
    sim_heap_push(work->heap, &work->heap_count, sim_float_key(distance, marker));
    return true;
}

bool sim_air_shares_floor(const sim_scented_air *air, sim_vec3 at, uint32_t marker) {
    const sim_terrain *terrain = &air->markers->scene->terrain;
    sim_xz here = sim_xz_of(at), there = sim_xz_of(air->markers->at[marker]);
    float rise = air->markers->at[marker].y - at.y;
    if (fabsf(rise) <= SAME_FLOOR) return true;
    if (!sim_terrain_covers(terrain, here) || !sim_terrain_covers(terrain, there)) return false;
    rise -= sim_terrain_surface(terrain, there).height - sim_terrain_surface(terrain, here).height;
    return fabsf(rise) <= SAME_FLOOR;
}

static bool offer_seed(flood *work, sim_vec3 origin, uint32_t marker, float within) {
    float distance = sim_vec3_distance(origin, work->air->markers->at[marker]);
    return distance <= within && sim_air_shares_floor(work->air, origin, marker) &&
           offer(work, origin, marker, distance);
}

/* The markers within one spacing; or, where they are few, the nearest that is not shut off. */
static void seed(flood *work, sim_vec3 origin) {
    const sim_waymarkers *markers = work->air->markers;
    sim_marker_range ranges[3];
    uint32_t rows = sim_waymarkers_around(markers, sim_xz_of(origin), ranges);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t i = ranges[row].begin; i < ranges[row].end; i++)
            offer_seed(work, origin, i, markers->spacing);
    if (work->heap_count > 0) return;
    uint32_t near[SIM_MAX_NEAR_MARKERS];
    uint32_t count = sim_waymarkers_near(markers, origin, near, SIM_MAX_NEAR_MARKERS);
    for (uint32_t i = 0; i < count; i++)
        if (offer_seed(work, origin, near[i], work->reach)) return;
}

/* Dijkstra's search, as far as the nearest `most`. */
static void pour(flood *work, uint32_t most) {
    const sim_waymarkers *markers = work->air->markers;
    while (work->heap_count > 0 && most > 0) {
        uint64_t key = sim_heap_pop(work->heap, &work->heap_count);
        uint32_t marker = (uint32_t)key, bits = (uint32_t)(key >> 32);
        float distance;
        memcpy(&distance, &bits, sizeof distance);
        if (level_at(work, distance) < work->levels[marker]) continue; /* since bettered */
        most--;
        for (uint32_t i = markers->link_start[marker]; i < markers->link_start[marker + 1]; i++)
            offer(work, markers->at[marker], markers->links[i].to,
                  distance + markers->links[i].length);
    }
}

/* Writes the strongest `most` in rising order of marker, and clears the levels. */
static uint32_t collect(flood *work, sim_marker_scent *kept, uint32_t most) {
    size_t count = 0;
    for (uint32_t i = 0; i < work->touched_count; i++) {
        uint32_t marker = work->touched[i];
        sim_heap_push(work->heap, &count, sim_float_key(work->levels[marker], marker));
    }
    while (count > most) work->levels[(uint32_t)sim_heap_pop(work->heap, &count)] = 0;
    size_t sorting = 0;
    while (sorting < count) sim_heap_push(work->heap, &sorting, (uint32_t)work->heap[sorting]);
    for (size_t i = 0; i < count; i++) {
        uint32_t marker = (uint32_t)sim_heap_pop(work->heap, &sorting);
        kept[i] = (sim_marker_scent){marker, work->levels[marker]};
        work->levels[marker] = 0;
    }
    memset(kept + count, 0, (most - count) * sizeof *kept);
    return (uint32_t)count;
}

void sim_spoor_spread(const sim_scents *scents, const sim_scented_air *air,
                      const sim_scent_kind *kind, sim_spoor *spoor, bool present) {
    if (!present && spoor->marker_count == 0) return;
    flood work = {air, kind->scent->reach, scents->levels, scents->touched, .heap = scents->heap};
    if (present) {
        seed(&work, spoor->origin);
        pour(&work, kind->markers_each);
    }
    spoor->settled = present;
    sim_marker_scent *kept = sim_spoor_markers(kind, spoor);
    for (uint32_t i = 0; i < spoor->marker_count; i++) {
        float left = kept[i].level - kind->fade;
        if (left <= work.levels[kept[i].marker]) continue;
        lift(&work, kept[i].marker, left);
        spoor->settled = 0;
    }
    spoor->marker_count = collect(&work, kept, kind->markers_each);
}

float sim_spoor_level(const sim_scent_kind *kind, const sim_spoor *spoor, uint32_t marker) {
    const sim_marker_scent *kept = sim_spoor_markers(kind, spoor);
    uint32_t at =
        SIM_SORTED_FIRST_FROM(sim_marker_scent, marker, kept, spoor->marker_count, marker);
    return at < spoor->marker_count && kept[at].marker == marker ? kept[at].level : 0;
}
