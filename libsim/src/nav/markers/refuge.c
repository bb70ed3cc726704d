/* Dijkstra's search, cut off at a distance and at a number of markers, wholly on the stack. */
#include "nav/markers/refuge.h"

#include "base/heap.h"

enum { MOST_MARKERS = 256, SEAT_BITS = 9, SEATS = 1 << SEAT_BITS, MOST_OPEN = 2 * MOST_MARKERS };

typedef struct survey {
    const sim_retreat *retreat;
    uint32_t shunned; /* SIM_TAG_ bits */
    /* The markers met, hashed. A seat holds one more than its marker. */
    uint32_t seats[SEATS];
    float way[SEATS]; /* m */
    uint32_t met;
    uint64_t open[MOST_OPEN];
    size_t open_count;
} survey;

static uint32_t seat_of(const survey *work, uint32_t marker) {
    uint32_t seat = marker * 0x9e3779b1u >> (32 - SEAT_BITS);
    while (work->seats[seat] != 0 && work->seats[seat] != marker + 1) seat = (seat + 1) % SEATS;
    return seat;
}

static bool may_pass(const survey *work, uint32_t marker) {
    const sim_retreat *retreat = work->retreat;
    sim_vec3 at = retreat->markers->at[marker];
    return !(retreat->markers->tags[marker] & work->shunned) &&
           sim_xz_distance2(at, retreat->threat) >= retreat->berth * retreat->berth &&
           (retreat->leash == 0 ||
            sim_xz_distance2(at, retreat->home) <= retreat->leash * retreat->leash);
}

/* False if there is no room for it. */
static bool offer(survey *work, uint32_t marker, float way) {
    uint32_t seat = seat_of(work, marker);
    bool is_new = work->seats[seat] == 0;
    if (!is_new && work->way[seat] <= way) return true;
    if (work->open_count == MOST_OPEN || (is_new && work->met == MOST_MARKERS)) return false;
    work->met += is_new;
    work->seats[seat] = marker + 1;
    work->way[seat] = way;
    sim_heap_push(work->open, &work->open_count, sim_float_key(way, marker));
    return true;
}

/* The next marker by the length of the way, or SIM_NO_MARKER. `leads_on` says whether a way goes on
 * from it that the search does not follow. */
static uint32_t next(survey *work, bool *leads_on) {
    const sim_retreat *retreat = work->retreat;
    const sim_waymarkers *markers = retreat->markers;
    while (work->open_count > 0) {
        uint64_t key = sim_heap_pop(work->open, &work->open_count);
        uint32_t marker = (uint32_t)key;
        float way = work->way[seat_of(work, marker)];
        if (key != sim_float_key(way, marker)) continue;
        *leads_on = false;
        for (uint32_t i = markers->link_start[marker]; i < markers->link_start[marker + 1]; i++) {
            const sim_link *link = &markers->links[i];
            if (!(link->profiles >> retreat->profile & 1) || !may_pass(work, link->to)) continue;
            if (way >= retreat->horizon)
                *leads_on |= work->seats[seat_of(work, link->to)] == 0;
            else
                *leads_on |= !offer(work, link->to, way + link->length);
        }
        return marker;
    }
    return SIM_NO_MARKER;
}

bool sim_refuge_is_covered(const sim_retreat *retreat, sim_vec3 at) {
    sim_ray_hit hit;
    return sim_rays_first_hit(retreat->rays, retreat->sight,
                              (sim_segment){retreat->threat, sim_vec3_raise(at, retreat->height)},
                              &hit);
}

uint32_t sim_refuge_hiding_place(const sim_retreat *retreat) {
    survey work = {.retreat = retreat};
    offer(&work, retreat->start, 0);
    bool leads_on;
    for (uint32_t marker; (marker = next(&work, &leads_on)) != SIM_NO_MARKER;)
        if (retreat->markers->tags[marker] & SIM_TAG_HIDING_PLACE &&
            sim_refuge_is_covered(retreat, retreat->markers->at[marker]))
            return marker;
    return SIM_NO_MARKER;
}

uint32_t sim_refuge_way_out(const sim_retreat *retreat) {
    survey work = {.retreat = retreat, .shunned = SIM_TAG_DEAD_END};
    offer(&work, retreat->start, 0);
    uint32_t best = retreat->start;
    float farthest = -1;
    bool leads_on, best_leads_on = false;
    for (uint32_t marker; (marker = next(&work, &leads_on)) != SIM_NO_MARKER;) {
        float distance2 = sim_xz_distance2(retreat->markers->at[marker], retreat->threat);
        if (leads_on == best_leads_on ? distance2 <= farthest : best_leads_on) continue;
        best = marker;
        farthest = distance2;
        best_leads_on = leads_on;
    }
    return best;
}
