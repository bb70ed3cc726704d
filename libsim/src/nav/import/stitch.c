/* Finds which patches are neighbours: welds corners, pairs whole edges, and then splits the edges
 * that are left wherever a corner lies on them, and pairs the parts. */
#include "base/heap.h"
#include "geometry/bvh.h"
#include "nav/import/patchwork.h"

typedef struct stitching {
    sim_patchwork *work;
    float gap, step;  /* m */
    sim_bvh tree;     /* over the corners at either end of an open edge */
    uint32_t *hem_of; /* for each of its items, rising */
    uint32_t count;
    uint64_t *along; /* a heap of the corners on one edge */
    size_t along_capacity;
} stitching;

static bool is_open(const sim_hem *hem) {
    return hem->patch != SIM_NO_POLYGON && hem->twin == SIM_HEM_OPEN;
}

static bool ends_an_open_edge(const sim_patchwork *work, uint32_t index) {
    const sim_hem *hem = &work->hems[index];
    return hem->patch != SIM_NO_POLYGON && (is_open(hem) || is_open(&work->hems[hem->previous]));
}

static bool list_corners(stitching *job) {
    sim_patchwork *work = job->work;
    sim_pool_free(&work->pool, job->hem_of);
    sim_pool_free(&work->pool, job->tree.nodes);
    job->tree = (sim_bvh){0};
    job->count = 0;
    job->hem_of = SIM_ALLOC(&work->pool, uint32_t, work->hem_count);
    if (!job->hem_of) return false;
    for (uint32_t i = 0; i < work->hem_count; i++)
        if (ends_an_open_edge(work, i)) job->hem_of[job->count++] = i;
    sim_bounds *places = SIM_ALLOC(&work->pool, sim_bounds, job->count);
    if (!places) return false;
    for (uint32_t i = 0; i < job->count; i++)
        places[i] = (sim_bounds){work->hems[job->hem_of[i]].at, work->hems[job->hem_of[i]].at};
    bool built = job->count == 0 || sim_bvh_build(&job->tree, &work->pool, places, job->count);
    sim_pool_free(&work->pool, places);
    return built;
}

/* With room for corners that have been welded since they were listed. */
static sim_bounds around(const stitching *job, sim_vec3 from, sim_vec3 to) {
    return sim_bounds_grow(sim_bounds_with((sim_bounds){from, from}, to),
                           (sim_vec3){3 * SIM_WELD, job->step, 3 * SIM_WELD});
}

static bool next_corner(const stitching *job, uint32_t *cursor, const sim_bounds *box,
                        uint32_t *hem) {
    for (uint32_t item; sim_bvh_next_in(&job->tree, cursor, box, &item);) {
        *hem = job->hem_of[item];
        if (job->work->hems[*hem].patch != SIM_NO_POLYGON) return true;
    }
    return false;
}

/* Each corner moves, on the map alone, to the earliest one near it. */
static void weld(stitching *job) {
    sim_hem *hems = job->work->hems;
    for (uint32_t i = 0; i < job->count; i++) {
        uint32_t own = job->hem_of[i], earliest = own;
        if (job->work->patches[hems[own].patch].settled) continue;
        sim_bounds box = around(job, hems[own].at, hems[own].at);
        for (uint32_t cursor = 0, other; next_corner(job, &cursor, &box, &other);)
            if (other < earliest && sim_map_distance(hems[own].at, hems[other].at) <= job->gap)
                earliest = other;
        hems[own].at.x = hems[earliest].at.x;
        hems[own].at.z = hems[earliest].at.z;
    }
}

static void drop_patch(sim_patchwork *work, uint32_t patch) {
    while (work->patches[patch].count > 0) {
        uint32_t hem = work->patches[patch].hem;
        if (sim_hem_is_joined(&work->hems[hem]))
            work->hems[work->hems[hem].twin].twin = SIM_HEM_OPEN;
        sim_hem_remove(work, hem);
    }
}

/* Removes edges of no length, spikes of no width, and then the patch if nothing is left of it. */
static void tidy(sim_patchwork *work, uint32_t index) {
    sim_import_patch *patch = &work->patches[index];
    if (patch->count == 0) return;
    for (uint32_t hem = patch->hem, sound = 0; patch->count >= 3 && sound < patch->count;) {
        uint32_t next = work->hems[hem].next;
        bool spike = is_open(&work->hems[hem]) && is_open(&work->hems[next]) &&
                     sim_map_same(work->hems[hem].at, sim_hem_end(work, next));
        sound++;
        if (spike || sim_map_same(work->hems[hem].at, work->hems[next].at)) {
            sim_hem_remove(work, hem);
            sound = 0;
        }
        if (spike) {
            hem = work->hems[next].next;
            sim_hem_remove(work, next);
        } else {
            hem = next;
        }
    }
    if (patch->count < 3 || sim_patch_normal(work, index).y <= 0) drop_patch(work, index);
}

static bool is_same_outline(const sim_patchwork *work, uint32_t a, uint32_t b, float gap) {
    uint32_t count = work->patches[work->hems[a].patch].count;
    if (count != work->patches[work->hems[b].patch].count) return false;
    for (; count > 0; count--, a = work->hems[a].next, b = work->hems[b].next)
        if (sim_vec3_distance2(work->hems[a].at, work->hems[b].at) > gap * gap) return false;
    return true;
}

/* Such as the back of a face that was drawn from both sides. */
static void drop_if_repeated(stitching *job, uint32_t patch) {
    sim_patchwork *work = job->work;
    if (work->patches[patch].settled || work->patches[patch].count == 0) return;
    uint32_t own = work->patches[patch].hem;
    sim_bounds box = around(job, work->hems[own].at, work->hems[own].at);
    for (uint32_t cursor = 0, other; next_corner(job, &cursor, &box, &other);)
        if (work->hems[other].patch < patch && is_same_outline(work, own, other, job->gap)) {
            drop_patch(work, patch);
            return;
        }
}

/* Where more than two patches meet at an edge, the nearest in height wins, then the earliest. */
static void pair_edges(stitching *job, float most_apart) {
    sim_patchwork *work = job->work;
    for (uint32_t i = 0; i < job->count; i++) {
        uint32_t own = job->hem_of[i];
        if (!is_open(&work->hems[own])) continue;
        sim_vec3 from = work->hems[own].at, to = sim_hem_end(work, own);
        sim_bounds box = around(job, to, to);
        uint64_t best = UINT64_MAX;
        for (uint32_t cursor = 0, other; next_corner(job, &cursor, &box, &other);) {
            const sim_hem *hem = &work->hems[other];
            sim_vec3 end = sim_hem_end(work, other);
            if (!is_open(hem) || hem->patch == work->hems[own].patch ||
                !sim_map_same(hem->at, to) || !sim_map_same(end, from))
                continue;
            float apart = sim_max(fabsf(hem->at.y - to.y), fabsf(end.y - from.y));
            if (apart <= most_apart && sim_float_key(apart, other) < best)
                best = sim_float_key(apart, other);
        }
        if (best == UINT64_MAX) continue;
        work->hems[own].twin = (uint32_t)best;
        work->hems[(uint32_t)best].twin = own;
    }
}

static bool split_edge(stitching *job, uint32_t own) {
    sim_patchwork *work = job->work;
    sim_vec3 from = work->hems[own].at, to = sim_hem_end(work, own);
    sim_dxz along = sim_dxz_between(from, to);
    sim_bounds box = around(job, from, to);
    size_t count = 0;
    for (uint32_t cursor = 0, other; next_corner(job, &cursor, &box, &other);) {
        sim_vec3 at = work->hems[other].at;
        double gone = sim_dxz_dot(along, sim_dxz_between(from, at));
        if (work->hems[other].patch == work->hems[own].patch || gone <= 0 ||
            sim_dxz_dot(along, sim_dxz_between(to, at)) >= 0 ||
            sim_map_gap(from, to, at) > job->gap ||
            fabsf(sim_height_along(from, to, at) - at.y) > job->step)
            continue;
        if (!SIM_RESERVE(&work->pool, job->along, job->along_capacity, count + 1)) return false;
        sim_heap_push(job->along, &count, sim_float_key((float)gone, other));
    }
    while (count > 0 && own != SIM_HEM_WALL) {
        sim_vec3 at = work->hems[(uint32_t)sim_heap_pop(job->along, &count)].at;
        at.y = sim_height_along(from, to, at);
        if (!sim_map_same(at, work->hems[own].at)) own = sim_hem_insert(work, own, at);
    }
    return own != SIM_HEM_WALL;
}

bool sim_patchwork_stitch(sim_patchwork *work, float gap, float step) {
    stitching job = {.work = work, .gap = gap, .step = step + SIM_WELD};
    if (!list_corners(&job)) return false;
    weld(&job);
    for (uint32_t i = 0; i < work->patch_count; i++) {
        tidy(work, i);
        drop_if_repeated(&job, i);
    }
    pair_edges(&job, SIM_WELD);

    if (!list_corners(&job)) return false;
    for (uint32_t i = 0; i < job.count; i++)
        if (is_open(&work->hems[job.hem_of[i]]) && !split_edge(&job, job.hem_of[i])) return false;
    for (uint32_t i = 0; i < work->patch_count; i++) tidy(work, i);

    if (!list_corners(&job)) return false;
    pair_edges(&job, SIM_WELD);
    pair_edges(&job, job.step);
    return true;
}
