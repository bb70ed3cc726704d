/* Tries the links of placed markers: those that the plan lists, those in reach, and the jumps. */
#include "base/heap.h"
#include "nav/markers/bake.h"
#include "physics/leap.h"

/* Without generated markers, each tries its nearest few and a few more in every direction, which
 * joins clusters that lie far apart. */
enum { NEAREST_TRIED = 32, SECTORS = 16, TRIED_A_SECTOR = 4 };

typedef struct pair_heap {
    sim_pool *pool;
    uint64_t *keys;
    size_t count, capacity;
} pair_heap;

static uint64_t pair_key(uint32_t a, uint32_t b) {
    return (uint64_t)sim_min_u32(a, b) << 32 | sim_max_u32(a, b);
}

static void add_pair(pair_heap *pairs, uint32_t a, uint32_t b) {
    if (SIM_RESERVE(pairs->pool, pairs->keys, pairs->capacity, pairs->count + 1))
        sim_heap_push(pairs->keys, &pairs->count, pair_key(a, b));
}

static void add_listed(const sim_waymarkers *markers, const sim_marker_pair *listed, uint32_t count,
                       pair_heap *pairs) {
    for (uint32_t i = 0; i < count; i++)
        add_pair(pairs, markers->placings[listed[i].from].marker,
                 markers->placings[listed[i].to].marker);
}

static bool joins_any(const sim_waymarkers *markers, uint32_t marker) {
    const sim_placed_marker *placed = sim_waymarkers_placed(markers, marker);
    return !placed || !placed->by_hand;
}

static void add_neighbours(const sim_waymarkers *markers, uint32_t from, pair_heap *pairs) {
    uint32_t near[SIM_MAX_NEAR_MARKERS];
    uint32_t count = sim_waymarkers_near(markers, markers->at[from], near, SIM_COUNT(near));
    for (uint32_t i = 0; i < count; i++)
        if (near[i] != from && joins_any(markers, near[i])) add_pair(pairs, from, near[i]);
}

static uint32_t sector_of(sim_xz way) {
    float x = fabsf(way.x), z = fabsf(way.z);
    bool near_axis = sim_min(x, z) < 0.414f * sim_max(x, z); /* 22.5 degrees */
    return (way.x < 0 ? 8u : 0) | (way.z < 0 ? 4u : 0) | (x < z ? 2u : 0) | near_axis;
}

/* `by_distance` has room for every marker. */
static void add_far_and_near(const sim_waymarkers *markers, uint32_t from, uint64_t *by_distance,
                             pair_heap *pairs) {
    size_t count = 0;
    for (uint32_t to = 0; to < markers->count; to++)
        if (to != from && joins_any(markers, to))
            sim_heap_push(
                by_distance, &count,
                sim_float_key(sim_vec3_distance2(markers->at[from], markers->at[to]), to));
    uint32_t seen[SECTORS] = {0}, wanted = SECTORS * TRIED_A_SECTOR;
    for (uint32_t rank = 0; count > 0 && wanted > 0; rank++) {
        uint32_t to = (uint32_t)sim_heap_pop(by_distance, &count);
        bool fills =
            seen[sector_of(sim_xz_between(markers->at[from], markers->at[to]))]++ < TRIED_A_SECTOR;
        wanted -= fills;
        if (fills || rank < NEAREST_TRIED) add_pair(pairs, from, to);
    }
}

/* Empties both heaps into trials of the pairs that are wanted and not forbidden, each once. */
static void list_trials(sim_baking *bake, pair_heap *wanted, pair_heap *forbidden) {
    for (uint64_t last = 0; wanted->count > 0;) {
        uint64_t key = sim_heap_pop(wanted->keys, &wanted->count);
        while (forbidden->count > 0 && forbidden->keys[0] < key)
            sim_heap_pop(forbidden->keys, &forbidden->count);
        if (key == last || (forbidden->count > 0 && forbidden->keys[0] == key)) continue;
        bake->trials[bake->trial_count++] = (sim_trial){0, (uint32_t)(key >> 32), (uint32_t)key};
        last = key;
    }
}

typedef struct proving {
    const sim_baking *bake;
    sim_trial *trials;
} proving;

static void prove_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const proving *work = context;
    for (sim_trial *trial = work->trials + begin; trial < work->trials + end; trial++) {
        sim_attempt attempt = sim_bake_survey(work->bake, *trial);
        trial->profiles = sim_bake_prove(work->bake, &attempt);
    }
}

sim_status sim_bake_placed_trials(sim_baking *bake) {
    const sim_waymarkers *markers = bake->markers;
    const sim_marker_plan *plan = markers->plan;
    pair_heap wanted = {.pool = bake->scratch}, forbidden = wanted;
    uint64_t *by_distance = SIM_ALLOC(bake->scratch, uint64_t, plan->placed_count);
    if (!by_distance) return sim_fail_memory(bake->err);
    add_listed(markers, plan->links, plan->link_count, &wanted);
    add_listed(markers, plan->unlinks, plan->unlink_count, &forbidden);
    for (uint32_t i = 0; i < plan->placed_count; i++) {
        if (plan->placed[i].by_hand) continue;
        if (plan->generate)
            add_neighbours(markers, markers->placings[i].marker, &wanted);
        else
            add_far_and_near(markers, markers->placings[i].marker, by_distance, &wanted);
    }
    size_t first = bake->trial_count;
    if (bake->scratch->failed ||
        !SIM_RESERVE(bake->scratch, bake->trials, bake->trial_capacity, first + wanted.count))
        return sim_fail_memory(bake->err);
    list_trials(bake, &wanted, &forbidden);
    if (bake->trial_count == first) return SIM_OK;
    proving work = {bake, bake->trials + first};
    sim_parallel_for(bake->threads, (uint32_t)(bake->trial_count - first), 64, prove_range, &work);
    return SIM_OK;
}

static uint64_t profiles_that_leap(const sim_waymarkers *markers, uint32_t from, uint32_t to) {
    uint64_t leapers = 0;
    for (uint32_t i = 0; i < markers->profile_count; i++) {
        const sim_profile *body = &markers->profiles[i];
        sim_stance start;
        if (sim_mover_stand(markers->scene, body, markers->at[from], &start) &&
            sim_leap_lands(markers->scene, body, markers->plan->tick_seconds, start.at,
                           markers->at[to]))
            leapers |= (uint64_t)1 << i;
    }
    return leapers;
}

/* A way that somebody walks stays a walk. */
static void prefer_walk(sim_baking *bake, uint32_t from, uint32_t to) {
    if (sim_waymarkers_jumps(bake->markers, from, to))
        bake->placings[bake->markers->placed_as[from] - 1].leap_link = 0;
}

sim_status sim_bake_jumps(sim_baking *bake) {
    const sim_waymarkers *markers = bake->markers;
    for (uint32_t i = 0; i < markers->placed_count; i++) {
        uint32_t landing = markers->plan->placed[i].jump_to;
        if (landing == SIM_NO_MARKER) continue;
        sim_placing *placing = &bake->placings[i];
        placing->leapers =
            profiles_that_leap(markers, placing->marker, bake->placings[landing].marker);
        placing->leap_link = placing->leapers != 0;
    }
    for (size_t i = 0; i < bake->trial_count; i++) {
        sim_trial trial = bake->trials[i];
        if (!trial.profiles) continue;
        prefer_walk(bake, trial.from, trial.to);
        prefer_walk(bake, trial.to, trial.from);
    }
    return SIM_OK;
}
