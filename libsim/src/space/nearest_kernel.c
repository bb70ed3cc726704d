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
    SURPLUS = 32, /* candidates beyond the limit, at which it pays to narrow the reach */
    RANKED_TOGETHER = 3 * LANES,
    ROOM = SIM_MAX_NEAREST + SURPLUS + LANES + RANKED_TOGETHER,
    FEW_ROWS = 4
};

typedef struct candidates {
    uint32_t keys[ROOM];
    int32_t distances2[ROOM]; /* as bits, which order as the floats do */
} candidates;

static void sort_by_insertion(const candidates *found, uint32_t count, candidates *sorted) {
    for (uint32_t i = 0; i < count; i++) {
        int32_t distance2 = found->distances2[i];
        uint32_t key = found->keys[i], place = i;
        for (; place > 0 &&
               (sorted->distances2[place - 1] > distance2 ||
                (sorted->distances2[place - 1] == distance2 && sorted->keys[place - 1] > key));
             place--) {
            sorted->distances2[place] = sorted->distances2[place - 1];
            sorted->keys[place] = sorted->keys[place - 1];
        }
        sorted->distances2[place] = distance2;
        sorted->keys[place] = key;
    }
}

/* A candidate's place is the number that are nearer, which takes no branch to find. */
static inline void sort(candidates *found, uint32_t count, candidates *sorted) {
    uint32_t places[ROOM], sum = 0;
    ints beyond = (ints){0} + INT32_MAX; /* so that no lane reads what was never written */
    store_ints(found->distances2 + count, beyond);
    store_ints(found->distances2 + count + LANES, beyond);
    store_ints(found->distances2 + count + LANES + LANES, beyond);
    for (uint32_t i = 0; i < count; i += RANKED_TOGETHER) {
        const int32_t *own = found->distances2 + i;
        ints a = load_ints(own), b = load_ints(own + LANES), c = load_ints(own + LANES + LANES);
        ints before_a = {0}, before_b = {0}, before_c = {0};
        for (uint32_t j = 0; j < count; j++) {
            ints other = (ints){0} + found->distances2[j];
            before_a -= minus_one_if_below(other, a);
            before_b -= minus_one_if_below(other, b);
            before_c -= minus_one_if_below(other, c);
        }
        store_ints(places + i, before_a);
        store_ints(places + i + LANES, before_b);
        store_ints(places + i + LANES + LANES, before_c);
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted->keys[places[i]] = found->keys[i];
        sorted->distances2[places[i]] = found->distances2[i];
        sum += places[i];
    }
    if (2 * sum != count * (count - 1)) /* two at one distance have shared a place */
        sort_by_insertion(found, count, sorted);
}

/* Keeps the nearest `limit`, and returns the square of the farthest one's distance. */
static float thin_out(candidates *found, uint32_t count, uint32_t limit) {
    candidates sorted;
    sort(found, count, &sorted);
    memcpy(found->keys, sorted.keys, limit * sizeof *found->keys);
    memcpy(found->distances2, sorted.distances2, limit * sizeof *found->distances2);
    float distance2;
    memcpy(&distance2, &sorted.distances2[limit - 1], sizeof distance2);
    return distance2;
}

/* The cells that a view can reach. */
typedef struct window {
    uint32_t north, south, west, east;
} window;

/* How far the cone extends along a map axis, as a share of its range, with room for rounding.
 * `toward` is the part of the cone's axis in that direction. */
static inline float extent(float toward, float cos_half) {
    toward = sim_min(toward, cos_half);
    float sines = sqrtf(sim_max((1 - toward * toward) * (1 - cos_half * cos_half), 0));
    return sim_max(toward * cos_half + sines + 0.01f, 0.01f);
}

static inline window window_of(const sim_point_grid *grid, const sim_view *view, float reach2) {
    float reach = sqrtf(reach2) + view->spread + 1e-6f, cos_half = view->cos_half;
    float north = 1.01f, south = 1.01f, west = 1.01f, east = 1.01f;
    if (cos_half > -1) {
        north = extent(-view->facing.z, cos_half);
        south = extent(view->facing.z, cos_half);
        west = extent(-view->facing.x, cos_half);
        east = extent(view->facing.x, cos_half);
    }
    return (window){sim_point_grid_row(grid, view->eye.z - reach * north - view->girth),
                    sim_point_grid_row(grid, view->eye.z + reach * south + view->girth),
                    sim_point_grid_column(grid, view->eye.x - reach * west - view->girth),
                    sim_point_grid_column(grid, view->eye.x + reach * east + view->girth)};
}

static inline uint32_t lanes_of_kinds(uint64_t kinds, ints kind) {
    ints upper = -(kind >> 5), half = (upper & (int32_t)(kinds >> 32)) | (~upper & (int32_t)kinds);
    return bits_of(below(splat(0), to_floats(half >> (kind & 31) & 1)));
}

/* A view in every lane. */
typedef struct sieve {
    vec3s eye;
    floats facing_x, facing_z, cos_half, leeway, reach2;
    ints own_key, first_distance2, first_key;
    uint64_t kinds;
} sieve;

static inline sieve sieve_of(const sim_view *view, float reach2) {
    /* Rounding could put a point straight behind just outside a cone of -1. */
    float cos_half = view->cos_half > -1 ? view->cos_half : -2;
    return (sieve){{splat(view->eye.x), splat(view->eye.y), splat(view->eye.z)},
                   splat(view->facing.x),
                   splat(view->facing.z),
                   splat(cos_half),
                   splat(view->girth + view->spread * fabsf(cos_half)),
                   splat(reach2),
                   (ints){0} + (int32_t)view->own_key,
                   (ints){0} + (int32_t)(view->first_rank >> 32),
                   (ints){0} + (int32_t)view->first_rank,
                   view->kinds};
}

/* Adds to the `count` candidates those in view among the points from `*next` to `end`, and stops
 * early at more than `most`. Only a `picky` view leaves out a kind, or has gone past a point. */
ALWAYS_INLINE uint32_t sift(const sim_point_grid *grid, const sieve *view, bool picky,
                            uint32_t *next, uint32_t end, candidates *found, uint32_t count,
                            uint32_t most) {
    const float *xs = grid->x, *ys = grid->y, *zs = grid->z;
    const uint32_t *keys = grid->key, *kinds = grid->kind;
    uint32_t at = *next;
    for (; at < end && count <= most; at += LANES) {
        floats x = load(xs + at) - view->eye.x, y = load(ys + at) - view->eye.y;
        floats z = load(zs + at) - view->eye.z;
        floats distance2 = x * x + y * y + z * z, ahead = x * view->facing_x + z * view->facing_z;
        ints key = load_ints(keys + at);
        uint32_t lanes =
            first_lanes(end - at) &
            bits_of(at_most(distance2, view->reach2) & differ(key, view->own_key) &
                    at_most(square_root(distance2) * view->cos_half, ahead + view->leeway));
        if (picky) {
            ints ahead_of_first = to_bits(distance2) + minus_one_if_below(key, view->first_key);
            lanes &= lanes_of_kinds(view->kinds, load_ints(kinds + at)) &
                     ~bits_of(differ(minus_one_if_below(ahead_of_first, view->first_distance2),
                                     (ints){0}));
        }
        store_chosen(found->distances2 + count, to_bits(distance2), lanes);
        count += store_chosen(found->keys + count, key, lanes);
    }
    *next = at;
    return count;
}

ALWAYS_INLINE uint32_t search(const sim_point_grid *grid, const sim_view *view, bool picky,
                              uint32_t limit, candidates *found) {
    float reach2 = (view->range + view->spread) * (view->range + view->spread);
    sieve lanes = sieve_of(view, reach2);
    window cells = {0};
    if (grid->columns * grid->rows > 1) cells = window_of(grid, view, reach2);
    /* Among many rows it works south and then north from the eye, so that the reach soon shrinks.
     */
    uint32_t first_row =
        cells.south - cells.north < FEW_ROWS ? cells.north : sim_point_grid_row(grid, view->eye.z);
    for (uint32_t row = first_row, count = 0, most = limit + SURPLUS;;) {
        const uint32_t *start = grid->cell_start + (size_t)row * grid->columns;
        uint32_t next = start[cells.west], end = start[cells.east + 1];
        while ((count = sift(grid, &lanes, picky, &next, end, found, count, most)) > most) {
            reach2 = thin_out(found, count, limit);
            count = limit;
            lanes.reach2 = splat(reach2);
            cells = window_of(grid, view, reach2);
        }
        if (row >= first_row && row < cells.south) {
            row++;
            continue;
        }
        row = sim_min_u32(row, first_row);
        if (row-- <= cells.north) return count;
    }
}

uint32_t SIM_KERNEL(sim_nearest)(const sim_point_grid *grid, const sim_view *view, uint32_t limit,
                                 uint32_t *keys) {
    if (limit == 0) return 0;
    candidates found, sorted;
    uint32_t count = view->first_rank || grid->kinds & ~view->kinds
                         ? search(grid, view, true, limit, &found)
                         : search(grid, view, false, limit, &found);
    if (count == 0) return 0;
    sort(&found, count, &sorted);
    for (uint32_t i = 0; i < limit; i++) keys[i] = sorted.keys[sim_min_u32(i, count - 1)];
    return sim_min_u32(count, limit);
}
