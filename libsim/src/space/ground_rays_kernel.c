/* Each step is a short loop of its own over many segments. One long loop would wait on its own
 * results, and keep few loads in flight. */
#include "space/ground_rays.h"
#include "space/ray_order.h"
#include "space/segment_lanes.h"

enum {
    STRETCH = 16, /* pieces that are screened together */
    PARTS = 4,    /* of a piece, for the fine tiles */
    PROBES = 16,  /* points at which a piece is tested exactly */
    CHUNK = 64    /* pieces that take each step together */
};

#define UNROLLED _Pragma("GCC unroll 4")

/* Reading indices back from memory is cheaper than the extractions that compilers prefer. */
#define IN_MEMORY(array) __asm__("" : "+m"(array))

typedef sim_courses courses;
typedef sim_pieces pieces;

/* A piece crosses at most 4 columns, 4 rows and 6 diagonals, with room for rounding. */
ALWAYS_INLINE floats length_in_pieces(floats du, floats dv) {
    return greater(greater(magnitude(du), magnitude(dv)) * (1.002f / SIM_TILE_CELLS),
                   magnitude(du - dv) * (1.002f / 6));
}

void SIM_KERNEL(sim_ground_rank)(const sim_ground_rays *ground, const sim_segment *segments,
                                 uint32_t count, uint8_t *keys) {
    const float pieces_a_length = 3;
    sim_xz scale = ground->terrain.cells_per_metre, extent = ground->terrain.extent;
    sim_xz districts = {SIM_DISTRICTS / (2 * extent.x), SIM_DISTRICTS / (2 * extent.z)};
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        gather_vec3_pairs(segments + i, items_up_to(LANES), &from, &to);
        floats length = length_in_pieces((to.x - from.x) * scale.x, (to.z - from.z) * scale.z);
        ints column = to_ints(clamp((from.x + to.x) * districts.x, 0, SIM_DISTRICTS - 1));
        ints row = to_ints(clamp((from.z + to.z) * districts.z, 0, SIM_DISTRICTS - 1));
        uint32_t key[LANES];
        store_ints(key, SIM_FIRST_KEY + (row * SIM_DISTRICTS + column) * SIM_LENGTHS +
                            to_ints(clamp(length * (1 / pieces_a_length), 0, SIM_LENGTHS - 1)));
        IN_MEMORY(key);
        for (uint32_t n = 0; n < LANES; n++) keys[i + n] = (uint8_t)key[n];
    }
}

/* Lists the segments that are over the map, and returns how many. */
static uint32_t plot_courses(const sim_ground_rays *ground, const sim_segment *segments,
                             uint32_t count, courses *out, uint32_t *on_map) {
    const sim_terrain *terrain = &ground->terrain;
    sim_xz scale = terrain->cells_per_metre;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        listed = list_lanes(on_map, listed, i,
                            load_segments(segments + i, count - i, &ground->region, &from, &to));
        floats u = from.x * scale.x, v = from.z * scale.z;
        floats du = to.x * scale.x - u, dv = to.z * scale.z - v, dy = to.y - from.y;
        ints piece_count = to_ints(length_in_pieces(du, dv)) + 1;
        floats share = 1 / to_floats(piece_count);
        store(out->u + i, u);
        store(out->v + i, v);
        store(out->y + i, from.y);
        store(out->du + i, du);
        store(out->dv + i, dv);
        store(out->dy + i, dy);
        store(out->step_u + i, du * share);
        store(out->step_v + i, dv * share);
        store(out->step_y + i, dy * share);
        store(out->last_middle + i, to_floats(piece_count) - 0.5f);
        store_ints(out->pieces + i, piece_count);
    }
    return listed;
}

/* In each lane, a line in cells and metres that is cut into equal steps. */
typedef struct walks {
    floats u, v, y, step_u, step_v, step_y;
} walks;

/* The middle of a step in each lane. */
typedef struct middles {
    floats u, v; /* from the middle of the tile */
    floats y;
    uint32_t tile[LANES]; /* in floats from the first */
} middles;

ALWAYS_INLINE void place_middles(sim_tiling tiling, int32_t cells, const walks *walk, floats steps,
                                 middles *out) {
    floats u = walk->u + walk->step_u * steps, v = walk->v + walk->step_v * steps;
    ints column = to_ints(u) & -cells, row = to_ints(v) & -cells;
    out->y = walk->y + walk->step_y * steps;
    out->u = u - to_floats(column + cells / 2);
    out->v = v - to_floats(row + cells / 2);
    store_ints(out->tile,
               (ints)((words)(row * (int32_t)tiling.columns + column) / ((uint32_t)cells / 2)));
}

/* A step's least height over a tile's plane, and how far the ground can be from that plane. */
typedef struct margins {
    floats lowest, error;
} margins;

ALWAYS_INLINE margins margins_at(sim_tiling tiling, const walks *walk, const middles *at) {
    floats height, rise_u;
    gather_two_at(tiling.tiles, at->tile, &height, &rise_u);
    floats rise_v = from_bits((ints)((words)to_bits(rise_u) << 16));
    floats gain = walk->step_y - (rise_u * walk->step_u + rise_v * walk->step_v);
    return (margins){(at->y - height) - (rise_u * at->u + rise_v * at->v) - magnitude(gain) * 0.5f,
                     from_bits(SIM_TILE_ERROR_BITS(to_bits(height)))};
}

/* Bits of steps: those that the planes put under ground, and those that they do not clear. */
typedef struct verdict {
    uint32_t buried, doubtful;
} verdict;

/* The bits of a stretch that are pieces of the segment. */
ALWAYS_INLINE uint32_t real_pieces(const courses *all, uint32_t ray, uint32_t first) {
    return (1u << sim_min_u32(all->pieces[ray] - first, STRETCH)) - 1;
}

/* Screens a stretch of one segment, with a piece in each lane. */
ALWAYS_INLINE verdict screen_along(sim_tiling coarse, const courses *all, uint32_t ray,
                                   uint32_t first) {
    walks walk = {splat(all->u[ray]),      splat(all->v[ray]),      splat(all->y[ray]),
                  splat(all->step_u[ray]), splat(all->step_v[ray]), splat(all->step_y[ray])};
    uint32_t real = real_pieces(all, ray, first), buried = 0, clear = 0;
    for (uint32_t i = 0; real >> i; i += LANES) {
        floats steps = lane_numbers() + ((float)(int32_t)(first + i) + 0.5f);
        middles at;
        place_middles(coarse, SIM_TILE_CELLS, &walk, lesser(steps, splat(all->last_middle[ray])),
                      &at);
        IN_MEMORY(at.tile);
        margins found = margins_at(coarse, &walk, &at);
        buried |= bits_of(below(found.lowest, -found.error)) << i;
        clear |= bits_of(below(found.error, found.lowest)) << i;
    }
    return (verdict){buried, ~clear & real};
}

/* Screens the first stretch of LANES segments, with one in each lane. The verdicts are those of
 * screen_along, but with the last piece repeated up to the longest segment's. */
ALWAYS_INLINE void screen_abreast(sim_tiling coarse, const courses *all, uint32_t ray,
                                  uint32_t *buried, uint32_t *doubtful) {
    walks walk = {load(all->u + ray),      load(all->v + ray),      load(all->y + ray),
                  load(all->step_u + ray), load(all->step_v + ray), load(all->step_y + ray)};
    floats last = load(all->last_middle + ray), steps = splat(0.5f);
    middles at[STRETCH];
    uint32_t count = 0;
    do {
        place_middles(coarse, SIM_TILE_CELLS, &walk, lesser(steps, last), &at[count++]);
        steps += 1;
    } while (count < STRETCH && bits_of(at_most(steps, last)));
    floats depth = splat(0);
    ints open = {0}, bit = open + 1;
    for (uint32_t i = 0; i < count; i++, bit += bit) {
        margins found = margins_at(coarse, &walk, &at[i]);
        depth = lesser(found.lowest + found.error, depth);
        open |= to_bits(choose(below(found.error, found.lowest), splat(0), from_bits(bit)));
    }
    store_ints(buried, to_bits(depth));
    store_ints(doubtful, open);
}

/* Where on the segment, from 0 to 1, a piece crosses the edges of triangles. Height above ground
 * is linear in between, so it is least at one of these. Probes are lines on which a u + b v is
 * whole; one that the piece does not reach falls on an end, as the last two always do. */
ALWAYS_INLINE floats probe_fractions(const courses *all, uint32_t ray, uint32_t piece,
                                     uint32_t probe) {
    static const float a[PROBES] = {1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0};
    static const float b[PROBES] = {0, 0, 0, 0, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, 0, 0};
    static const float nth[PROBES] = {1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 5, 6, -1, 1};
    const float lift = 8; /* makes a line's number positive, so that truncation rounds down */
    float u = all->u[ray] + all->step_u[ray] * (float)(int32_t)piece;
    float v = all->v[ray] + all->step_v[ray] * (float)(int32_t)piece;
    u -= (float)(int32_t)u;
    v -= (float)(int32_t)v;
    floats start = load(a + probe) * u + load(b + probe) * v + lift;
    floats change = load(a + probe) * all->step_u[ray] + load(b + probe) * all->step_v[ray];
    floats line = to_floats(to_ints(lesser(start, start + change))) + load(nth + probe);
    return (clamp((line - start) / change, 0, 1) + (float)(int32_t)piece) / (float)all->pieces[ray];
}

typedef struct corners {
    floats near_left, near_right, far_left, far_right;
} corners;

#if LANES == 16
enum { WINDOW_COLUMNS = 8, WINDOW_ROWS = SIM_TILE_CELLS + 2 };

ALWAYS_INLINE __m512 two_rows(const float *first, size_t columns) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(first)),
                              _mm256_loadu_ps(first + columns), 1);
}

ALWAYS_INLINE floats pick_samples(const __m512 window[3], ints place) {
    __m512 upper = _mm512_permutex2var_ps(window[0], (__m512i)place, window[1]);
    __mmask16 in_last = _mm512_test_epi32_mask((__m512i)place, _mm512_set1_epi32(2 * LANES));
    return (floats)_mm512_mask_permutexvar_ps(upper, in_last, (__m512i)place, window[2]);
}

/* All the samples under a piece fit in three registers, and picking from those is far cheaper
 * than loading lane by lane. The last two probes are the piece's ends. */
ALWAYS_INLINE corners corners_in_window(const sim_terrain *terrain, ints column, ints row) {
    uint32_t left = sim_min_u32(sim_min_u32((uint32_t)column[14], (uint32_t)column[15]),
                                terrain->columns - WINDOW_COLUMNS);
    uint32_t top =
        sim_min_u32(sim_min_u32((uint32_t)row[14], (uint32_t)row[15]), terrain->rows - WINDOW_ROWS);
    size_t columns = terrain->columns;
    const float *first = terrain->heights + top * columns + left;
    const __m512 window[3] = {two_rows(first, columns), two_rows(first + 2 * columns, columns),
                              two_rows(first + 4 * columns, columns)};
    ints place = (row - (int32_t)top) * WINDOW_COLUMNS + (column - (int32_t)left);
    return (corners){pick_samples(window, place), pick_samples(window, place + 1),
                     pick_samples(window, place + WINDOW_COLUMNS),
                     pick_samples(window, place + (WINDOW_COLUMNS + 1))};
}
#endif

/* A piece's probes. */
typedef struct probes {
    float fraction[PROBES];
    float u[PROBES], v[PROBES]; /* within the cell */
    float y[PROBES];
    uint32_t sample[PROBES]; /* the cell's first */
#if LANES == 16
    ints column, row;
#endif
} probes;

ALWAYS_INLINE void space_probes(const courses *all, uint32_t ray, uint32_t piece, probes *out) {
    UNROLLED for (uint32_t i = 0; i < PROBES; i += LANES)
        store(out->fraction + i, probe_fractions(all, ray, piece, i));
}

ALWAYS_INLINE void place_probes(const sim_terrain *terrain, const courses *all, uint32_t ray,
                                probes *out) {
    UNROLLED for (uint32_t i = 0; i < PROBES; i += LANES) {
        floats fraction = load(out->fraction + i);
        floats u = all->u[ray] + all->du[ray] * fraction, v = all->v[ray] + all->dv[ray] * fraction;
        ints column = to_ints(clamp(u, 0, (float)(terrain->columns - 2)));
        ints row = to_ints(clamp(v, 0, (float)(terrain->rows - 2)));
        store(out->u + i, u - to_floats(column));
        store(out->v + i, v - to_floats(row));
        store(out->y + i, all->y[ray] + all->dy[ray] * fraction);
        store_ints(out->sample + i, row * (int32_t)terrain->columns + column);
#if LANES == 16
        out->column = column;
        out->row = row;
#endif
    }
}

/* The heights at the corners of the cells under a vector of probes. */
ALWAYS_INLINE corners corners_of(const sim_terrain *terrain, const probes *at, uint32_t first) {
#if LANES == 16
    if (terrain->columns >= WINDOW_COLUMNS && terrain->rows >= WINDOW_ROWS)
        return corners_in_window(terrain, at->column, at->row);
#endif
    corners cell;
    gather_two_at(terrain->heights, at->sample + first, &cell.near_left, &cell.near_right);
    gather_two_at(terrain->heights + terrain->columns, at->sample + first, &cell.far_left,
                  &cell.far_right);
    return cell;
}

ALWAYS_INLINE floats clearance_at(const sim_terrain *terrain, const probes *at, uint32_t first) {
    corners cell = corners_of(terrain, at, first);
    floats u = load(at->u + first), v = load(at->v + first);
    flags lower = below(u, v);
    floats along_u =
        choose(lower, cell.far_right - cell.far_left, cell.near_right - cell.near_left);
    floats along_v =
        choose(lower, cell.far_left - cell.near_left, cell.far_right - cell.near_right);
    return load(at->y + first) - (cell.near_left + (along_u * u + along_v * v));
}

ALWAYS_INLINE bool any_is_buried(const sim_terrain *terrain, const probes *at) {
    flags under = below(clearance_at(terrain, at, 0), splat(0));
    UNROLLED for (uint32_t i = LANES; i < PROBES; i += LANES) under |=
        below(clearance_at(terrain, at, i), splat(0));
    return bits_of(under) != 0;
}

typedef struct piece_list {
    uint32_t ray[CHUNK + STRETCH + LANES], piece[CHUNK + STRETCH + LANES];
    uint32_t count;
} piece_list;

/* Empties the list. */
static void test_exactly(sim_terrain terrain, const courses *all, piece_list *list,
                         uint8_t *restrict blocked) {
    enum { TOGETHER = 16 };
    probes at[TOGETHER];
    for (uint32_t done = 0; done < list->count; done += TOGETHER) {
        const uint32_t *ray = list->ray + done, *piece = list->piece + done;
        uint32_t count = sim_min_u32(list->count - done, TOGETHER);
        for (uint32_t i = 0; i < count; i++) space_probes(all, ray[i], piece[i], &at[i]);
        for (uint32_t i = 0; i < count; i++) {
            place_probes(&terrain, all, ray[i], &at[i]);
            UNROLLED for (uint32_t n = 4; n < 8; n++)
                __builtin_prefetch(terrain.heights + at[i].sample[n]);
        }
        for (uint32_t i = 0; i < count; i++) blocked[ray[i]] |= any_is_buried(&terrain, &at[i]);
    }
    list->count = 0;
}

ALWAYS_INLINE floats gather_one(const float *from, const uint32_t *at) {
    floats wanted, next;
    gather_two_at(from, at, &wanted, &next);
    return wanted;
}

/* The quarters of a piece in each lane. */
typedef struct quarters {
    walks walk;
    floats rounding; /* m, the most by which the exact test may see another height */
    middles at[PARTS];
} quarters;

ALWAYS_INLINE void place_quarters(sim_tiling fine, const courses *all, const uint32_t *rays,
                                  floats piece, quarters *out) {
    floats step_u = gather_one(all->step_u, rays), step_v = gather_one(all->step_v, rays);
    floats step_y = gather_one(all->step_y, rays), y = gather_one(all->y, rays);
    walks walk = {gather_one(all->u, rays) + step_u * piece - 0.5f,
                  gather_one(all->v, rays) + step_v * piece - 0.5f,
                  y + step_y * piece,
                  step_u / PARTS,
                  step_v / PARTS,
                  step_y / PARTS};
    out->walk = walk;
    out->rounding = (magnitude(y) + magnitude(step_y) * (piece + 1)) * (8 * FLT_EPSILON);
    UNROLLED for (int i = 0; i < PARTS; i++)
        place_middles(fine, SIM_FINE_CELLS, &walk, splat((float)i + 0.5f), &out->at[i]);
}

/* Bit n of the verdict is lane n. */
ALWAYS_INLINE verdict screen_quarters(sim_tiling fine, const quarters *parts) {
    flags buried = below(splat(0), splat(0)), clear = at_most(splat(0), splat(0));
    UNROLLED for (int i = 0; i < PARTS; i++) {
        margins found = margins_at(fine, &parts->walk, &parts->at[i]);
        floats error = found.error + parts->rounding;
        buried |= below(found.lowest, -error);
        clear &= below(error, found.lowest);
    }
    return (verdict){bits_of(buried), bits_of(clear) ^ first_lanes(LANES)};
}

/* Takes up to CHUNK pieces off the end of `list`, and adds those left in doubt to `close`. */
static void screen_finely(sim_tiling fine, const courses *all, piece_list *list, piece_list *close,
                          uint8_t *restrict blocked) {
    uint32_t count = sim_min_u32(list->count, CHUNK);
    if (count == 0) return;
    list->count -= count;
    uint32_t *rays = list->ray + list->count, *numbers = list->piece + list->count;
    memset(rays + count, 0, LANES * sizeof *rays);
    memset(numbers + count, 0, LANES * sizeof *numbers);
    quarters parts[CHUNK / LANES];
    for (uint32_t i = 0; i < count; i += LANES)
        place_quarters(fine, all, rays + i, to_floats(load_ints(numbers + i)), &parts[i / LANES]);
    uint64_t buried = 0, doubtful = 0, real = UINT64_MAX >> (64 - count);
    for (uint32_t i = 0; i < count; i += LANES) {
        verdict found = screen_quarters(fine, &parts[i / LANES]);
        buried |= (uint64_t)found.buried << i;
        doubtful |= (uint64_t)found.doubtful << i;
    }
    for (uint64_t left = buried & real; left;) blocked[rays[take_lowest(&left)]] = 1;
    uint32_t kept = close->count;
    for (uint64_t left = doubtful & ~buried & real; left;) {
        uint32_t i = take_lowest(&left);
        close->ray[kept] = rays[i];
        close->piece[kept] = numbers[i];
        kept += !blocked[rays[i]];
    }
    close->count = kept;
}

/* Lists the pieces of a doubt. Most have few, and writing four regardless spares a wild branch. */
ALWAYS_INLINE uint32_t list_pieces(piece_list *list, uint32_t count, pieces doubt) {
    do {
        UNROLLED for (int n = 0; n < 4; n++) {
            list->ray[count] = doubt.ray;
            list->piece[count] = doubt.first + (uint32_t)__builtin_ctz(doubt.bits | 1u << STRETCH);
            count += doubt.bits != 0;
            doubt.bits &= doubt.bits - 1;
        }
    } while (doubt.bits);
    return count;
}

void SIM_KERNEL(sim_ground_settle)(const sim_ground_rays *ground, sim_ground_batch *batch,
                                   uint8_t *blocked) {
    const courses *all = &batch->courses;
    pieces *next = batch->doubts, *end = next;
    for (uint32_t i = 0, count = batch->doubt_count; i < count; i++) {
        *end = next[i];
        end += !blocked[end->ray];
    }
    batch->doubt_count = 0;
    piece_list listed, close;
    listed.count = close.count = 0;
    while (next < end || listed.count > 0) {
        uint32_t count = listed.count;
        for (; next < end && count < CHUNK; next++) {
            next->bits &= real_pieces(all, next->ray, next->first);
            count = list_pieces(&listed, count, *next);
        }
        listed.count = count;
        screen_finely(ground->fine, all, &listed, &close, blocked);
        if (close.count >= STRETCH) test_exactly(ground->terrain, all, &close, blocked);
    }
    test_exactly(ground->terrain, all, &close, blocked);
}

ALWAYS_INLINE void send_for(sim_upcoming upcoming, uint32_t first) {
    for (uint32_t i = first; i < sim_min_u32(first + LANES, upcoming.count); i++) {
        const sim_segment *segment = &upcoming.segments[upcoming.indices[i]];
        __builtin_prefetch(&segment->from.x);
        __builtin_prefetch(&segment->to.z);
    }
}

/* The first pass takes the first stretch of every segment, and each later one the next stretch of
 * those that are still open. */
void SIM_KERNEL(sim_ground_screen)(const sim_ground_rays *ground, const sim_segment *segments,
                                   uint32_t count, sim_upcoming upcoming, sim_ground_batch *batch,
                                   uint8_t *blocked) {
    const courses *all = &batch->courses;
    const sim_tiling coarse = ground->coarse;
    uint32_t open[SIM_RAY_GROUP], buried[SIM_RAY_GROUP], doubtful[SIM_RAY_GROUP];
    uint32_t open_count = plot_courses(ground, segments, count, &batch->courses, open);
    memset(blocked, 0, count);
    batch->doubt_count = 0;
    for (uint32_t first = 0; open_count > 0; first += STRETCH) {
        if (batch->doubt_count > SIM_RAY_GROUP)
            SIM_KERNEL(sim_ground_settle)(ground, batch, blocked);
        uint32_t done = 0; /* a vector that would be mostly empty is not worth its steps */
        for (; first == 0 && done + LANES / 2 < count; done += LANES) {
            send_for(upcoming, done);
            screen_abreast(coarse, all, done, buried + done, doubtful + done);
        }
        for (uint32_t i = open_count; i > 0 && open[i - 1] >= done; i--) {
            verdict found = screen_along(coarse, all, open[i - 1], first);
            buried[open[i - 1]] = found.buried;
            doubtful[open[i - 1]] = found.doubtful;
        }
        size_t kept = 0, doubts = batch->doubt_count;
        for (uint32_t i = 0; i < open_count; i++) {
            uint32_t ray = open[i];
            bool is_open = (buried[ray] | blocked[ray]) == 0;
            blocked[ray] = !is_open;
            batch->doubts[doubts] = (pieces){ray, first, doubtful[ray]};
            doubts += is_open & (doubtful[ray] != 0);
            if (all->pieces[ray] > first + STRETCH && is_open) open[kept++] = ray;
        }
        batch->doubt_count = (uint32_t)doubts;
        open_count = (uint32_t)kept;
    }
}

/* Interpolates between the first probe under ground and the one before it. */
static bool find_entry(const sim_terrain *terrain, const courses *one, uint32_t piece,
                       double *entry) {
    probes placed;
    space_probes(one, 0, piece, &placed);
    place_probes(terrain, one, 0, &placed);
    const float *at = placed.fraction;
    float clearance[PROBES];
    for (uint32_t i = 0; i < PROBES; i += LANES)
        store(clearance + i, clearance_at(terrain, &placed, i));
    int under = -1, over = -1;
    for (int i = 0; i < PROBES; i++)
        if (clearance[i] < 0 && (under < 0 || at[i] < at[under])) under = i;
    if (under < 0) return false;
    for (int i = 0; i < PROBES; i++)
        if (at[i] < at[under] && (over < 0 || at[i] > at[over])) over = i;
    *entry = at[under];
    if (over >= 0)
        *entry = at[over] + ((double)at[under] - at[over]) * clearance[over] /
                                ((double)clearance[over] - clearance[under]);
    return true;
}

bool SIM_KERNEL(sim_ground_cast)(const sim_ground_rays *ground, sim_segment segment,
                                 float *fraction) {
    sim_span span;
    if (!sim_segment_clip(&segment, &ground->region, &span)) return false;
    courses one;
    uint32_t on_map[LANES];
    plot_courses(ground, &segment, 1, &one, on_map);
    for (uint32_t first = 0; first < one.pieces[0]; first += STRETCH) {
        for (uint64_t left = screen_along(ground->coarse, &one, 0, first).doubtful; left;) {
            double entry;
            if (!find_entry(&ground->terrain, &one, first + take_lowest(&left), &entry)) continue;
            *fraction = (float)(span.enter + (span.leave - span.enter) * entry);
            return true;
        }
    }
    return false;
}
