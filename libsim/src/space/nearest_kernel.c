#include "base/lanes.h"
#include "space/nearest.h"

void SIM_KERNEL(sim_locate)(const sim_point_grid *grid, const sim_point *points, uint32_t count) {
    enum { WORDS = sizeof *points / sizeof(float) };
    float scale = grid->cells_per_metre;
    for (uint32_t i = 0; i < count; i += LANES) {
        ints index = items_up_to(count - i) * WORDS;
        floats x, z, unused;
        gather_two(&points[i].at.x, index, &x, &unused);
        gather_two(&points[i].at.y, index, &unused, &z);
        ints column = to_ints(clamp((x - grid->origin.x) * scale, 0, (float)(grid->columns - 1)));
        ints row = to_ints(clamp((z - grid->origin.z) * scale, 0, (float)(grid->rows - 1)));
        store_ints(grid->cell_of + i, row * (int32_t)grid->columns + column);
    }
}

enum {
    RUN = 64,         /* points that are screened together */
    MOST_WAITING = 40 /* candidates, beyond which it pays to narrow the reach before going on */
};

typedef struct search {
    const sim_point_grid *grid;
    const sim_view *view;
    uint32_t limit, found;
    float reach2; /* the range squared, until `limit` nearer points are found */
    /* Sorted. A rank is the bits of a squared distance, which order as it does, above a key. */
    uint64_t ranks[SIM_MAX_NEAREST + 1];
    /* Candidates that have yet to be ranked. */
    uint32_t waiting, keys[MOST_WAITING + RUN];
    float distances2[MOST_WAITING + RUN + LANES];
} search;

static inline void admit(search *best, float distance2, uint32_t key) {
    uint64_t rank = sim_float_key(distance2, key);
    uint32_t place = best->found;
    for (; place > 0 && best->ranks[place - 1] > rank; place--)
        best->ranks[place] = best->ranks[place - 1];
    best->ranks[place] = rank;
    best->found += best->found < best->limit;
}

/* A candidate's place is the number that are nearer, which takes no branch to find. False if two at
 * one distance share a place that matters. */
static inline bool rank_by_counting(search *best) {
    uint32_t count = best->waiting, places[MOST_WAITING + RUN + LANES];
    store(best->distances2 + count, splat(0));
    for (uint32_t i = 0; i < count; i += LANES) {
        floats own = load(best->distances2 + i);
        ints nearer = {0};
        /* The bits of distances order as they do, and the sign of a difference is 0 or -1. */
        for (uint32_t j = 0; j < count; j++)
            nearer -= (to_bits(splat(best->distances2[j])) - to_bits(own)) >> 31;
        store_ints(places + i, nearer);
    }
    uint64_t taken = 0, shared = 0, wanted = ((uint64_t)1 << best->limit) - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = sim_min_u32(places[i], best->limit);
        best->ranks[place] = sim_float_key(best->distances2[i], best->keys[i]);
        shared |= taken & (uint64_t)1 << place;
        taken |= (uint64_t)1 << place;
    }
    if (shared & wanted) return false;
    best->found = sim_min_u32(count, best->limit);
    return true;
}

static void rank_waiting(search *best) {
    if (best->found > 0 || !rank_by_counting(best))
        for (uint32_t i = 0; i < best->waiting; i++)
            admit(best, best->distances2[i], best->keys[i]);
    best->waiting = 0;
    if (best->found < best->limit) return;
    uint32_t bits = (uint32_t)(best->ranks[best->limit - 1] >> 32);
    memcpy(&best->reach2, &bits, sizeof bits);
}

static inline uint32_t of_kinds(uint64_t kinds, ints kind) {
    ints upper = -(kind >> 5), half = (upper & (int32_t)(kinds >> 32)) | (~upper & (int32_t)kinds);
    return bits_of(below(splat(0), to_floats(half >> (kind & 31) & 1)));
}

/* The bits of the points in view among up to RUN of them, with the squares of their distances. */
static inline uint64_t screen(const search *best, uint32_t first, uint32_t count,
                              float *distances2) {
    const sim_point_grid *grid = best->grid;
    const sim_view view = *best->view;
    /* Rounding could put a point straight behind just outside a cone of -1. */
    float cos_half = view.cos_half > -1 ? view.cos_half : -2;
    float leeway = view.girth + view.spread * fabsf(cos_half), reach2 = best->reach2;
    const float *xs = grid->x + first, *ys = grid->y + first, *zs = grid->z + first;
    const uint32_t *kinds = grid->kind + first;
    uint64_t seen = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        floats x = load(xs + i) - view.eye.x, y = load(ys + i) - view.eye.y;
        floats z = load(zs + i) - view.eye.z;
        floats distance2 = x * x + y * y + z * z, ahead = x * view.facing.x + z * view.facing.z;
        flags inside = at_most(distance2, splat(reach2)) &
                       at_most(square_root(distance2) * cos_half, ahead + leeway);
        seen |= (uint64_t)(bits_of(inside) & of_kinds(view.kinds, load_ints(kinds + i))) << i;
        store(distances2 + i, distance2);
    }
    return count < RUN ? seen & (((uint64_t)1 << count) - 1) : seen;
}

static inline void search_run(search *best, uint32_t begin, uint32_t end) {
    uint32_t own_key = best->view->own_key;
    uint64_t first_rank = best->view->first_rank;
    for (uint32_t at = begin; at < end; at += RUN) {
        float distances2[RUN];
        const uint32_t *keys = best->grid->key + at;
        uint32_t waiting = best->waiting;
        for (uint64_t seen = screen(best, at, sim_min_u32(end - at, RUN), distances2); seen;) {
            uint32_t i = take_lowest(&seen), key = keys[i];
            best->distances2[waiting] = distances2[i];
            best->keys[waiting] = key;
            waiting += (key != own_key) & (sim_float_key(distances2[i], key) >= first_rank);
        }
        best->waiting = waiting;
        if (waiting > MOST_WAITING || (waiting > 0 && best->found > 0)) rank_waiting(best);
    }
}

/* How far the cone extends along a map axis, as a share of its range, with room for rounding.
 * `toward` is the part of the cone's axis in that direction. */
static inline float extent(float toward, float cos_half) {
    if (toward >= cos_half) return 1.01f;
    float sines = sqrtf(sim_max((1 - toward * toward) * (1 - cos_half * cos_half), 0));
    return sim_max(toward * cos_half + sines, 0) + 0.01f;
}

/* Works outward from the eye's row, so that in a crowd the reach soon shrinks. */
static void search_rows(search *best) {
    const sim_point_grid *grid = best->grid;
    const sim_view *view = best->view;
    float west = extent(-view->facing.x, view->cos_half);
    float east = extent(view->facing.x, view->cos_half);
    float north = extent(-view->facing.z, view->cos_half);
    float south = extent(view->facing.z, view->cos_half);
    float girth = view->girth;
    uint32_t own = sim_point_grid_row(grid, view->eye.z);
    for (uint32_t away = 0;; away++) {
        float reach = sqrtf(best->reach2) + view->spread + 1e-6f;
        bool to_north = sim_point_grid_row(grid, view->eye.z - reach * north - girth) + away <= own;
        bool to_south = sim_point_grid_row(grid, view->eye.z + reach * south + girth) >= own + away;
        if (!to_north && !to_south) return;
        uint32_t first = sim_point_grid_column(grid, view->eye.x - reach * west - girth);
        uint32_t end = sim_point_grid_column(grid, view->eye.x + reach * east + girth) + 1;
        if (to_north) {
            const uint32_t *start = grid->cell_start + (size_t)(own - away) * grid->columns;
            search_run(best, start[first], start[end]);
        }
        if (to_south && away > 0) {
            const uint32_t *start = grid->cell_start + (size_t)(own + away) * grid->columns;
            search_run(best, start[first], start[end]);
        }
    }
}

uint32_t SIM_KERNEL(sim_nearest)(const sim_point_grid *grid, const sim_view *view, uint32_t limit,
                                 uint32_t *keys) {
    if (limit == 0) return 0;
    search best; /* the ranks are written before they are read */
    best.grid = grid;
    best.view = view;
    best.limit = limit;
    best.found = best.waiting = 0;
    best.reach2 = (view->range + view->spread) * (view->range + view->spread);
    if (grid->columns * grid->rows == 1)
        search_run(&best, 0, grid->cell_start[1]);
    else
        search_rows(&best);
    if (best.waiting > 0) rank_waiting(&best);
    for (uint32_t i = 0; i < best.found; i++) keys[i] = (uint32_t)best.ranks[i];
    return best.found;
}
