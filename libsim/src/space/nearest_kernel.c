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

typedef struct search {
    const sim_point_grid *grid;
    const sim_view *view;
    uint32_t limit, found;
    float reach2; /* the range squared, until `limit` nearer points are found */
    /* Sorted. A rank is the bits of a squared distance, which order as it does, above a key. */
    uint64_t ranks[SIM_MAX_NEAREST + 1];
} search;

static inline void admit(search *best, float distance2, uint32_t key) {
    uint64_t rank = sim_float_key(distance2, key);
    if (rank < best->view->first_rank) return;
    uint32_t place = best->found;
    for (; place > 0 && best->ranks[place - 1] > rank; place--)
        best->ranks[place] = best->ranks[place - 1];
    best->ranks[place] = rank;
    best->found += best->found < best->limit;
    if (best->found < best->limit) return;
    uint32_t bits = (uint32_t)(best->ranks[best->limit - 1] >> 32);
    memcpy(&best->reach2, &bits, sizeof bits);
}

static inline uint32_t of_kinds(uint64_t kinds, ints kind) {
    ints upper = -(kind >> 5), half = (upper & (int32_t)(kinds >> 32)) | (~upper & (int32_t)kinds);
    return bits_of(below(splat(0), to_floats(half >> (kind & 31) & 1)));
}

static inline void search_run(search *best, uint32_t begin, uint32_t end) {
    const sim_point_grid *grid = best->grid;
    const sim_view *view = best->view;
    /* Rounding could put a point straight behind just outside a cone of -1. */
    float cos_half = view->cos_half > -1 ? view->cos_half : -2;
    float leeway = view->girth + view->spread * fabsf(cos_half);
    for (uint32_t at = begin; at < end; at += LANES) {
        floats x = load(grid->x + at) - view->eye.x, y = load(grid->y + at) - view->eye.y;
        floats z = load(grid->z + at) - view->eye.z;
        floats distance2 = x * x + y * y + z * z;
        uint64_t seen = bits_of(at_most(distance2, splat(best->reach2))) & first_lanes(end - at);
        if (!seen) continue;
        floats ahead = x * view->facing.x + z * view->facing.z;
        seen &= bits_of(at_most(square_root(distance2) * cos_half, ahead + leeway)) &
                of_kinds(view->kinds, load_ints(grid->kind + at));
        float each[LANES];
        store(each, distance2);
        while (seen) {
            uint32_t lane = take_lowest(&seen), key = grid->key[at + lane];
            if (key != view->own_key) admit(best, each[lane], key);
        }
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
    best.found = 0;
    best.reach2 = (view->range + view->spread) * (view->range + view->spread);
    if (grid->columns * grid->rows == 1)
        search_run(&best, 0, grid->cell_start[1]);
    else
        search_rows(&best);
    for (uint32_t i = 0; i < best.found; i++) keys[i] = (uint32_t)best.ranks[i];
    return best.found;
}
