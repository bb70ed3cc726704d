/* Makes stitched patches convex and few. Edges are removed longest first while both their ends stay
 * convex (Hertel and Mehlhorn, 1983). */
#include "base/heap.h"
#include "nav/import/patchwork.h"

enum { MOST_CORNERS = 24 };      /* of a merged patch; a search visits them all */
static const float FLAT = 0.02f; /* m that a merged patch may be off its plane */

static bool is_convex(sim_vec3 before, sim_vec3 at, sim_vec3 after) {
    sim_dxz in = sim_dxz_between(before, at), out = sim_dxz_between(at, after);
    double turn = sim_dxz_cross(in, out);
    return turn > 0 || (turn == 0 && sim_dxz_dot(in, out) > 0);
}

static sim_vec3 corner_before(const sim_patchwork *work, uint32_t hem) {
    return work->hems[work->hems[hem].previous].at;
}

static void link_hems(sim_hem *hems, uint32_t from, uint32_t to) {
    hems[from].next = to;
    hems[to].previous = from;
}

static void claim_ring(sim_patchwork *work, uint32_t first, uint32_t patch) {
    work->patches[patch].hem = first;
    work->patches[patch].count = 0;
    uint32_t hem = first;
    do {
        work->hems[hem].patch = patch;
        work->patches[patch].count++;
        hem = work->hems[hem].next;
    } while (hem != first);
}

/* The corner to cut to from a dent, most squarely; the dent itself if it is none or has none. */
static uint32_t across_from(const sim_patchwork *work, uint32_t dent) {
    sim_vec3 before = corner_before(work, dent), at = work->hems[dent].at;
    sim_vec3 after = sim_hem_end(work, dent);
    if (sim_map_side(before, at, after) >= 0) return dent;
    uint32_t best = dent;
    double squarest = 0;
    for (uint32_t hem = work->hems[dent].next; hem != dent; hem = work->hems[hem].next) {
        sim_vec3 far = work->hems[hem].at;
        if (!is_convex(before, at, far) || !is_convex(far, at, after)) continue;
        double square = sim_map_side(before, after, far) / sim_map_distance(at, far);
        if (square <= squarest) continue;
        squarest = square;
        best = hem;
    }
    return best;
}

static bool split_patch(sim_patchwork *work, uint32_t a, uint32_t b) {
    uint32_t patch = work->hems[a].patch;
    uint32_t a_to_b = sim_hem_insert(work, work->hems[a].previous, work->hems[a].at);
    uint32_t b_to_a = sim_hem_insert(work, work->hems[b].previous, work->hems[b].at);
    if (a_to_b == SIM_HEM_WALL || b_to_a == SIM_HEM_WALL ||
        !SIM_RESERVE(&work->pool, work->patches, work->patch_capacity, work->patch_count + 1u))
        return false;
    link_hems(work->hems, a_to_b, b);
    link_hems(work->hems, b_to_a, a);
    work->hems[a_to_b].twin = b_to_a;
    work->hems[b_to_a].twin = a_to_b;
    work->patches[work->patch_count] = work->patches[patch];
    claim_ring(work, a, patch);
    claim_ring(work, b, work->patch_count++);
    return true;
}

/* Removes a corner that lies on a straight wall, or on a straight border with one neighbour. */
static void dissolve(sim_patchwork *work, uint32_t hem) {
    sim_hem *hems = work->hems;
    if (hems[hem].patch == SIM_NO_POLYGON || work->patches[hems[hem].patch].count <= 3) return;
    uint32_t previous = hems[hem].previous, twin = hems[hem].twin;
    sim_vec3 from = hems[previous].at, at = hems[hem].at, to = sim_hem_end(work, hem);
    if (sim_map_side(from, at, to) != 0 || !is_convex(from, at, to) ||
        fabsf(sim_height_along(from, to, at) - at.y) > SIM_WELD)
        return;
    if (sim_hem_is_joined(&hems[hem])) {
        uint32_t opposite = hems[twin].next;
        if (hems[previous].twin != opposite || work->patches[hems[twin].patch].count <= 3 ||
            fabsf(sim_height_along(hems[twin].at, sim_hem_end(work, opposite), at) -
                  hems[opposite].at.y) > SIM_WELD)
            return;
        sim_hem_remove(work, opposite);
        hems[previous].twin = twin;
        hems[twin].twin = previous;
    } else if (sim_hem_is_joined(&hems[previous])) {
        return;
    }
    sim_hem_remove(work, hem);
}

/* Whether the corners of two patches are all near the plane that they have between them. */
static bool are_flat(const sim_patchwork *work, uint32_t a, uint32_t b) {
    sim_vec3 normal = sim_vec3_add(sim_patch_normal(work, work->hems[a].patch),
                                   sim_patch_normal(work, work->hems[b].patch));
    for (int side = 0; side < 2; side++) {
        uint32_t first = side ? a : b;
        for (uint32_t hem = work->hems[first].next; hem != first; hem = work->hems[hem].next)
            if (fabsf(sim_vec3_dot(normal, sim_vec3_sub(work->hems[hem].at, work->hems[a].at))) >
                FLAT * normal.y)
                return false;
    }
    return true;
}

static bool is_removable(const sim_patchwork *work, uint32_t hem) {
    const sim_hem *own = &work->hems[hem];
    if (own->patch == SIM_NO_POLYGON || !sim_hem_is_joined(own)) return false;
    const sim_hem *twin = &work->hems[own->twin];
    sim_import_patch a = work->patches[own->patch], b = work->patches[twin->patch];
    return !a.settled && !b.settled && own->patch != twin->patch && a.on_terrain == b.on_terrain &&
           a.count + b.count - 2 <= MOST_CORNERS &&
           is_convex(corner_before(work, hem), own->at, sim_hem_end(work, twin->next)) &&
           is_convex(corner_before(work, own->twin), twin->at, sim_hem_end(work, own->next));
}

static void merge_across(sim_patchwork *work, uint32_t hem) {
    sim_hem *hems = work->hems, own = hems[hem], twin = hems[own.twin];
    link_hems(hems, own.previous, twin.next);
    link_hems(hems, twin.previous, own.next);
    hems[hem].patch = hems[own.twin].patch = SIM_NO_POLYGON;
    work->patches[twin.patch].count = 0;
    claim_ring(work, own.next, own.patch);
    dissolve(work, own.next);
    dissolve(work, twin.next);
}

/* Returns whether it merged any. */
static bool merge_round(sim_patchwork *work, uint64_t *heap) {
    size_t count = 0;
    for (uint32_t hem = 0; hem < work->hem_count; hem++)
        if (hem < work->hems[hem].twin && is_removable(work, hem)) {
            float length2 = sim_xz_distance2(work->hems[hem].at, sim_hem_end(work, hem));
            sim_heap_push(heap, &count, sim_float_key(1 / (1 + length2), hem));
        }
    bool merged = false;
    while (count > 0) {
        uint32_t hem = (uint32_t)sim_heap_pop(heap, &count);
        if (!is_removable(work, hem) || !are_flat(work, hem, work->hems[hem].twin)) continue;
        merge_across(work, hem);
        merged = true;
    }
    return merged;
}

bool sim_patchwork_reshape(sim_patchwork *work) {
    /* Each split leaves smaller patches, and its new hems come up in their turn. */
    for (uint32_t hem = 0; hem < work->hem_count; hem++) {
        if (work->hems[hem].patch == SIM_NO_POLYGON) continue;
        uint32_t across = across_from(work, hem);
        if (across != hem && !split_patch(work, hem, across)) return false;
    }
    uint64_t *heap = SIM_ALLOC(&work->pool, uint64_t, work->hem_count);
    if (!heap) return false;
    while (merge_round(work, heap)) {
    }
    return true;
}
