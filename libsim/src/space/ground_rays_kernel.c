#include "space/ground_rays.h"
#include "space/segment_lanes.h"

enum {
    STRETCH = 16, /* pieces that are screened together */
    PROBES = 16   /* points at which a piece is tested exactly */
};

typedef sim_courses courses;
typedef sim_pieces pieces;

/* Returns the bits of the segments that are over the map. */
static uint64_t plot_courses(const sim_ground_rays *ground, const sim_segment *segments,
                             uint32_t count, courses *out) {
    const sim_terrain *terrain = &ground->terrain;
    sim_xz scale = terrain->cells_per_metre;
    uint64_t on_map = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        on_map |= (uint64_t)load_segments(segments + i, count - i, &ground->region, &from, &to)
                  << i;
        floats u = from.x * scale.x, v = from.z * scale.z;
        floats du = to.x * scale.x - u, dv = to.z * scale.z - v, dy = to.y - from.y;
        /* A piece crosses at most 4 columns, 4 rows and 6 diagonals, with room for rounding. */
        floats longest = greater(greater(magnitude(du), magnitude(dv)) * (1.002f / SIM_TILE_CELLS),
                                 magnitude(du - dv) * (1.002f / 6));
        ints piece_count = to_ints(longest) + 1;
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
        store_ints(out->pieces + i, piece_count);
    }
    return on_map;
}

/* Bits of pieces: those that the planes put under ground, and those that they do not clear. */
typedef struct verdict {
    uint32_t buried, doubtful;
} verdict;

ALWAYS_INLINE uint32_t stretch_length(const courses *all, uint32_t ray, uint32_t first) {
    return sim_min_u32(all->pieces[ray] - first, STRETCH);
}

/* Of the pieces from `first` on, with the last one repeated in any lanes beyond it. */
ALWAYS_INLINE vec3s middles_of(const courses *all, uint32_t ray, uint32_t first) {
    floats middle =
        lesser(lane_numbers() + (float)first, splat((float)(all->pieces[ray] - 1))) + 0.5f;
    return (vec3s){all->u[ray] + all->step_u[ray] * middle, all->y[ray] + all->step_y[ray] * middle,
                   all->v[ray] + all->step_v[ray] * middle};
}

ALWAYS_INLINE ints tiles_at(floats cells) {
    return to_ints(cells * (1.0f / SIM_TILE_CELLS));
}

/* Writes the index of the tile under each piece of a stretch, and returns how many. */
ALWAYS_INLINE uint32_t list_tiles(const sim_ground_rays *ground, const courses *all, uint32_t ray,
                                  uint32_t first, uint32_t *indices) {
    uint32_t count = stretch_length(all, ray, first), done = 0;
    do {
        vec3s at = middles_of(all, ray, first + done);
        store_ints(indices + done, tiles_at(at.z) * (int32_t)ground->tile_columns + tiles_at(at.x));
        done += LANES;
    } while (done < count && LANES < STRETCH);
    return count;
}

/* A loop that does nothing else keeps many cache misses in flight. */
ALWAYS_INLINE void fetch_tiles(const sim_ground_rays *ground, const uint32_t *indices,
                               uint32_t count, sim_tile *tiles) {
    const sim_tile *from = ground->tiles;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) tiles[i] = from[indices[i]];
    memset(tiles + count, 0, LANES * sizeof *tiles);
}

ALWAYS_INLINE verdict screen_stretch(const courses *all, uint32_t ray, uint32_t first,
                                     const sim_tile *tiles) {
    uint32_t count = stretch_length(all, ray, first), buried = 0, clear = 0, done = 0;
    do {
        vec3s at = middles_of(all, ray, first + done);
        floats height, rise_u;
        load_two(&tiles[done].height_and_error, &height, &rise_u);
        floats rise_v = from_bits((ints)((words)to_bits(rise_u) << 16));
        floats error = from_bits(SIM_TILE_ERROR_BITS(to_bits(height)));
        floats u = at.x - to_floats(tiles_at(at.x) * SIM_TILE_CELLS + SIM_TILE_CELLS / 2);
        floats v = at.z - to_floats(tiles_at(at.z) * SIM_TILE_CELLS + SIM_TILE_CELLS / 2);
        floats gain = all->step_y[ray] - (rise_u * all->step_u[ray] + rise_v * all->step_v[ray]);
        floats lowest = (at.y - height) - (rise_u * u + rise_v * v) - magnitude(gain) * 0.5f;
        buried |= bits_of(below(lowest, -error)) << done;
        clear |= bits_of(below(error, lowest)) << done;
        done += LANES;
    } while (done < count && LANES < STRETCH);
    return (verdict){buried & ((1u << count) - 1), ~clear & ((1u << count) - 1)};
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

/* The heights at the corners of the cells under a piece's probes. */
ALWAYS_INLINE corners corners_of(const sim_terrain *terrain, ints column, ints row) {
#if LANES == 16
    if (terrain->columns >= WINDOW_COLUMNS && terrain->rows >= WINDOW_ROWS)
        return corners_in_window(terrain, column, row);
#endif
    ints index = row * (int32_t)terrain->columns + column;
    corners cell;
    gather_two(terrain->heights, index, &cell.near_left, &cell.near_right);
    gather_two(terrain->heights + terrain->columns, index, &cell.far_left, &cell.far_right);
    return cell;
}

ALWAYS_INLINE floats clearance_at(const sim_terrain *terrain, const courses *all, uint32_t ray,
                                  floats fraction) {
    floats u = all->u[ray] + all->du[ray] * fraction, v = all->v[ray] + all->dv[ray] * fraction;
    ints column = to_ints(clamp(u, 0, (float)(terrain->columns - 2)));
    ints row = to_ints(clamp(v, 0, (float)(terrain->rows - 2)));
    u -= to_floats(column);
    v -= to_floats(row);
    corners cell = corners_of(terrain, column, row);
    floats near_left = cell.near_left, near_right = cell.near_right;
    floats far_left = cell.far_left, far_right = cell.far_right;
    flags lower = below(u, v);
    floats along_u = choose(lower, far_right - far_left, near_right - near_left);
    floats along_v = choose(lower, far_left - near_left, far_right - near_right);
    return (all->y[ray] + all->dy[ray] * fraction) - (near_left + (along_u * u + along_v * v));
}

ALWAYS_INLINE bool piece_is_buried(const sim_terrain *terrain, const courses *all, uint32_t ray,
                                   uint32_t piece) {
    uint32_t under = 0;
    for (uint32_t probe = 0; probe < PROBES; probe += LANES) {
        floats fraction = probe_fractions(all, ray, piece, probe);
        under |= bits_of(below(clearance_at(terrain, all, ray, fraction), splat(0)));
    }
    return under != 0;
}

ALWAYS_INLINE uint32_t next_piece(pieces open) {
    return open.first + (uint32_t)__builtin_ctz(open.bits);
}

/* Asks for the rows of samples under a piece, which are seldom in cache. */
ALWAYS_INLINE void prefetch_piece(const sim_terrain *terrain, const courses *all, uint32_t ray,
                                  uint32_t piece) {
    float u = all->u[ray] + all->step_u[ray] * ((float)(int32_t)piece + 0.5f);
    float v = all->v[ray] + all->step_v[ray] * ((float)(int32_t)piece + 0.5f);
    uint32_t rows = sim_min_u32(SIM_TILE_CELLS + 2, terrain->rows);
    uint32_t row = sim_cell_index(v - fabsf(all->step_v[ray]) / 2, terrain->rows - rows + 1);
    const float *sample =
        terrain->heights + (size_t)row * terrain->columns + sim_cell_index(u, terrain->columns);
    for (uint32_t i = 0; i < rows; i++) __builtin_prefetch(sample + (size_t)i * terrain->columns);
}

/* Tests one piece of every doubt in each pass, so that no branch waits for a height. */
uint64_t SIM_KERNEL(sim_ground_settle)(const sim_ground_rays *ground, sim_ground_batch *batch,
                                       uint64_t blocked) {
    const sim_terrain *terrain = &ground->terrain;
    pieces *doubts = batch->doubts;
    while (batch->doubt_count > 0) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < batch->doubt_count; i++) {
            pieces each = doubts[i];
            doubts[count] = each;
            count += (each.bits != 0) & !(blocked >> each.ray & 1);
        }
        for (const pieces *each = doubts; each < doubts + count; each++)
            prefetch_piece(terrain, &batch->courses, each->ray, next_piece(*each));
        for (pieces *each = doubts; each < doubts + count; each++) {
            bool buried = piece_is_buried(terrain, &batch->courses, each->ray, next_piece(*each));
            blocked |= (uint64_t)buried << each->ray;
            each->bits &= each->bits - 1;
        }
        batch->doubt_count = count;
    }
    return blocked;
}

/* Each pass takes the next stretch of every segment that is still open. */
uint64_t SIM_KERNEL(sim_ground_screen)(const sim_ground_rays *ground, const sim_segment *segments,
                                       uint32_t count, sim_ground_batch *batch) {
    const courses *all = &batch->courses;
    uint32_t indices[SIM_RAY_GROUP * STRETCH];
    sim_tile tiles[SIM_RAY_GROUP * STRETCH + LANES];
    uint64_t open = plot_courses(ground, segments, count, &batch->courses), blocked = 0;
    batch->doubt_count = 0;
    for (uint32_t first = 0; open; first += STRETCH) {
        if (batch->doubt_count > SIM_RAY_GROUP)
            blocked = SIM_KERNEL(sim_ground_settle)(ground, batch, blocked);
        uint32_t listed = 0, doubts = batch->doubt_count;
        for (uint64_t left = open; left;)
            listed += list_tiles(ground, all, take_lowest(&left), first, indices + listed);
        fetch_tiles(ground, indices, listed, tiles);
        const sim_tile *next = tiles;
        uint64_t longer = 0;
        while (open) {
            uint32_t ray = take_lowest(&open);
            verdict found = screen_stretch(all, ray, first, next);
            next += stretch_length(all, ray, first);
            blocked |= (uint64_t)(found.buried != 0) << ray;
            longer |= (uint64_t)(all->pieces[ray] > first + STRETCH) << ray;
            batch->doubts[doubts] = (pieces){ray, first, found.doubtful};
            doubts += (found.doubtful != 0) & (found.buried == 0);
        }
        batch->doubt_count = doubts;
        open = longer & ~blocked;
    }
    return blocked;
}

/* Interpolates between the first probe under ground and the one before it. */
static bool find_entry(const sim_terrain *terrain, const courses *one, uint32_t piece,
                       double *entry) {
    float at[PROBES], clearance[PROBES];
    for (uint32_t probe = 0; probe < PROBES; probe += LANES) {
        floats fraction = probe_fractions(one, 0, piece, probe);
        store(at + probe, fraction);
        store(clearance + probe, clearance_at(terrain, one, 0, fraction));
    }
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
    plot_courses(ground, &segment, 1, &one);
    for (uint32_t first = 0; first < one.pieces[0]; first += STRETCH) {
        uint32_t indices[STRETCH];
        sim_tile tiles[STRETCH + LANES];
        fetch_tiles(ground, indices, list_tiles(ground, &one, 0, first, indices), tiles);
        verdict found = screen_stretch(&one, 0, first, tiles);
        for (uint64_t left = found.doubtful; left;) {
            double entry;
            if (!find_entry(&ground->terrain, &one, first + take_lowest(&left), &entry)) continue;
            *fraction = (float)(span.enter + (span.leave - span.enter) * entry);
            return true;
        }
    }
    return false;
}
