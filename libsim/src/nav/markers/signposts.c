/* One search outward from all the tagged markers at once answers for every place. */
#include "nav/markers/signposts.h"

#include "base/heap.h"

typedef struct spreading {
    const sim_waymarkers *markers;
    uint32_t profile;
    sim_signpost *signposts;
    uint64_t *open;
    size_t open_count;
} spreading;

/* Offers `from` the way over a link that leads to `to`. */
static void offer(spreading *work, uint32_t from, uint32_t to, const sim_link *link) {
    sim_signpost way = {work->signposts[to].nearest, work->signposts[to].distance + link->length};
    if (!(link->profiles >> work->profile & 1) || way.distance >= work->signposts[from].distance)
        return;
    work->signposts[from] = way;
    sim_heap_push(work->open, &work->open_count, sim_float_key(way.distance, from));
}

static void spread_from(spreading *work, uint32_t to) {
    const sim_waymarkers *markers = work->markers;
    for (uint32_t i = markers->link_start[to]; i < markers->link_start[to + 1]; i++)
        if (!sim_waymarkers_jumps(markers, to, markers->links[i].to))
            offer(work, markers->links[i].to, to, &markers->links[i]);
    for (uint32_t i = 0; markers->placed_as[to] && i < markers->placed_count; i++) {
        uint32_t from = markers->placings[i].marker;
        if (sim_waymarkers_jumps(markers, from, to))
            offer(work, from, to, sim_waymarkers_link(markers, from, to));
    }
}

const sim_signpost *sim_signposts_build(sim_pool *pool, const sim_waymarkers *markers,
                                        uint32_t profile, uint32_t tag) {
    spreading work = {markers, profile, .signposts = SIM_ALLOC(pool, sim_signpost, markers->count)};
    work.open =
        SIM_ALLOC(pool, uint64_t, (size_t)markers->count + markers->link_start[markers->count]);
    if (!work.signposts || !work.open) return NULL;
    for (uint32_t i = 0; i < markers->count; i++) {
        bool tagged = markers->tags[i] & tag && markers->components[profile][i] != SIM_NO_MARKER;
        work.signposts[i] = tagged ? (sim_signpost){i, 0} : (sim_signpost){SIM_NO_MARKER, FLT_MAX};
        if (tagged) sim_heap_push(work.open, &work.open_count, sim_float_key(0, i));
    }
    while (work.open_count > 0) {
        uint64_t key = sim_heap_pop(work.open, &work.open_count);
        uint32_t marker = (uint32_t)key;
        if (key == sim_float_key(work.signposts[marker].distance, marker))
            spread_from(&work, marker);
    }
    sim_pool_free(pool, work.open);
    return work.signposts;
}

uint32_t sim_signposts_nearest(const sim_signpost *signposts, const sim_waymarkers *markers,
                               uint32_t profile, sim_vec3 from) {
    uint32_t near[SIM_MAX_NEAR_MARKERS];
    uint64_t ways[SIM_MAX_NEAR_MARKERS];
    size_t count = 0;
    for (uint32_t left = sim_waymarkers_near(markers, from, near, SIM_COUNT(near)); left-- > 0;) {
        uint32_t marker = near[left];
        if (signposts[marker].nearest == SIM_NO_MARKER) continue;
        float distance = sim_vec3_distance(from, markers->at[marker]) + signposts[marker].distance;
        sim_heap_push(ways, &count, sim_float_key(distance, marker));
    }
    while (count > 0) {
        uint32_t marker = (uint32_t)sim_heap_pop(ways, &count);
        if (sim_mover_reaches(markers->scene, &markers->profiles[profile], from,
                              markers->at[marker], 0))
            return signposts[marker].nearest;
    }
    return SIM_NO_MARKER;
}
