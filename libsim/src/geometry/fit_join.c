/* Joins the two groups of pieces whose union wastes least, again and again. */
#include "geometry/fit_pieces.h"

#include <string.h>

enum { EXTREMES = 26, ALL_PAIRS_FROM = 24 /* groups; with more, only neighbours are weighed */ };
static const float apart = 1e12f; /* more than any waste */
/* Waste for each cell of volume, so that groups do not overlap for nothing inside a solid. */
static const float bulk = 0.03f;

typedef struct group {
    sim_vec3 extremes[EXTREMES]; /* their hull stands in for the group's */
    sim_bounds bounds;
    float waste;
} group;

typedef struct joining {
    sim_fit_work *work;
    group *groups;
    float *costs; /* of joining a and b, at a * count + b for a < b */
    uint32_t left;
} joining;

static group box_group(const sim_fit_work *work, sim_bounds bounds) {
    sim_vec3 size = sim_vec3_sub(bounds.high, bounds.low);
    return (group){.bounds = bounds,
                   .waste = sim_fit_field_waste(&work->field, bounds, NULL, 0) +
                            bulk * size.x * size.y * size.z};
}

static group group_of(const sim_fit_work *work, const sim_vec3 *points, size_t count) {
    group made = {.bounds = sim_fit_bounds(points, count)};
    if (!work->hulls) return box_group(work, made.bounds);
    sim_vec3 size = sim_vec3_sub(made.bounds.high, made.bounds.low), distinct[EXTREMES];
    uint32_t distinct_count = 0;
    for (int i = 0; i < EXTREMES; i++) {
        int code = i + (i >= EXTREMES / 2), x = code % 3 - 1, y = code / 3 % 3 - 1,
            z = code / 9 - 1;
        sim_vec3 direction = {(float)x / (size.x + 1), (float)y / (size.y + 1),
                              (float)z / (size.z + 1)};
        sim_vec3 point = made.extremes[i] = sim_fit_farthest(points, count, direction);
        uint32_t seen = 0;
        while (seen < distinct_count && sim_vec3_distance2(distinct[seen], point) > 0.01f) seen++;
        if (seen == distinct_count) distinct[distinct_count++] = point;
    }
    sim_pool scratch = {.allocator = work->pool->allocator};
    sim_polytope hull = {0};
    if (sim_polytope_hull(&hull, &scratch, distinct, distinct_count, NULL) != SIM_OK)
        work->pool->failed = true;
    else
        made.waste = sim_fit_field_waste(&work->field, made.bounds, hull.planes, hull.plane_count) +
                     bulk * sim_polytope_volume(&hull);
    sim_pool_release(&scratch);
    return made;
}

static group union_of(const sim_fit_work *work, const group *a, const group *b) {
    if (!work->hulls) return box_group(work, sim_bounds_join(a->bounds, b->bounds));
    sim_vec3 points[2 * EXTREMES];
    memcpy(points, a->extremes, sizeof a->extremes);
    memcpy(points + EXTREMES, b->extremes, sizeof b->extremes);
    return group_of(work, points, SIM_COUNT(points));
}

static float gap_between(const sim_bounds *a, const sim_bounds *b) {
    sim_vec3 up = sim_vec3_sub(b->low, a->high), down = sim_vec3_sub(a->low, b->high);
    return sim_max(sim_max(sim_max(up.x, down.x), sim_max(up.y, down.y)), sim_max(up.z, down.z));
}

static float girth(const sim_bounds *bounds) {
    return sim_vec3_distance(bounds->low, bounds->high);
}

static bool leads(const sim_fit_work *work, uint32_t piece) {
    return work->pieces[piece].group == piece;
}

static void weigh(const joining *all, uint32_t first, uint32_t second) {
    const group *a = &all->groups[first], *b = &all->groups[second];
    float *cost = &all->costs[first * all->work->count + second];
    float gap = gap_between(&a->bounds, &b->bounds);
    if (gap > 0.5f && all->left > ALL_PAIRS_FROM) {
        *cost = apart * (1 + gap);
        return;
    }
    group both = union_of(all->work, a, b);
    /* Of joins that waste nothing, the one that grows least comes first. */
    float growth = girth(&both.bounds) - sim_max(girth(&a->bounds), girth(&b->bounds));
    *cost = both.waste - a->waste - b->waste + 0.001f * growth;
}

static void weigh_all(const joining *all, bool again) {
    const sim_fit_work *work = all->work;
    for (uint32_t a = 0; a < work->count; a++)
        for (uint32_t b = a + 1; leads(work, a) && b < work->count; b++)
            if (leads(work, b) && (!again || all->costs[a * work->count + b] >= apart))
                weigh(all, a, b);
}

static uint32_t cheapest(const joining *all) {
    const sim_fit_work *work = all->work;
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t a = 0; a < work->count; a++)
        for (uint32_t b = a + 1; leads(work, a) && b < work->count; b++) {
            uint32_t pair = a * work->count + b;
            if (!leads(work, b) || all->costs[pair] >= least) continue;
            least = all->costs[pair];
            best = pair;
        }
    return best;
}

static void join(joining *all, uint32_t kept, uint32_t gone) {
    sim_fit_work *work = all->work;
    all->groups[kept] = union_of(work, &all->groups[kept], &all->groups[gone]);
    all->left--;
    for (uint32_t i = 0; i < work->count; i++)
        if (work->pieces[i].group == gone) work->pieces[i].group = kept;
    for (uint32_t i = 0; i < work->count; i++)
        if (i != kept && leads(work, i)) weigh(all, sim_min_u32(i, kept), sim_max_u32(i, kept));
    if (all->left == ALL_PAIRS_FROM) weigh_all(all, true);
}

uint32_t sim_fit_join(sim_fit_work *work, uint32_t most) {
    uint32_t count = work->count;
    joining all = {work, SIM_ALLOC(work->pool, group, count),
                   SIM_ALLOC(work->pool, float, (size_t)count *count), count};
    if (work->pool->failed || count == 0) return 0;
    for (uint32_t i = 0; i < count; i++) {
        work->pieces[i].group = i;
        all.groups[i] = group_of(work, work->pieces[i].corners, work->pieces[i].corner_count);
    }
    weigh_all(&all, false);
    while (all.left > 1 && !work->pool->failed) {
        uint32_t pair = cheapest(&all);
        if (all.left <= most && all.costs[pair] > work->worthwhile) break;
        join(&all, pair / count, pair % count);
    }
    return all.left;
}
