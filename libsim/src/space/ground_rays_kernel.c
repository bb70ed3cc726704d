/* Each step is a short loop of its own over many segments. One long loop would wait on its own
 * results, and keep few loads in flight. */
#include "space/ground_rays.h"
#include "space/segment_lanes.h"
#include "space/tile_lanes.h"
#if LANES > 1
#include "space/relief_lanes.h"
#endif

enum {
    STRETCH = 16, /* pieces that are screened together */
    PROBES = 16,  /* points at which a piece is tested exactly */
    FEWEST = 4,   /* segments that are worth taking together */
    CHUNK = 128   /* pieces that take each step together */
};

/* A course's doubts have a bit for each piece of its first stretch, and above those the number of
 * the piece that is likeliest to be buried. They are 0 if no piece is in doubt. */
enum { ALL_PIECES = (1 << STRETCH) - 1 };

#define UNROLLED _Pragma("GCC unroll 4")
#define EACH_LANE _Pragma("GCC unroll 16")

/* Reading indices back from memory is cheaper than the extractions that compilers prefer. */
#define IN_MEMORY(array) __asm__("" : "+m"(array))

/* Segments in cells along u (x) and v (z), and in metres along y. */
typedef struct courses {
    float u[SIM_RAY_GROUP], v[SIM_RAY_GROUP], y[SIM_RAY_GROUP];
    float du[SIM_RAY_GROUP], dv[SIM_RAY_GROUP], dy[SIM_RAY_GROUP];             /* end to end */
    float step_u[SIM_RAY_GROUP], step_v[SIM_RAY_GROUP], step_y[SIM_RAY_GROUP]; /* of a piece */
    uint32_t pieces[SIM_RAY_GROUP];                                            /* 0 off the map */
} courses;

/* A piece crosses at most 4 columns, 4 rows and 6 diagonals, with room for rounding. */
ALWAYS_INLINE floats length_in_pieces(floats du, floats dv) {
    return greater(greater(magnitude(du), magnitude(dv)) * (1.002f / SIM_TILE_CELLS),
                   magnitude(du - dv) * (1.002f / 6));
}

ALWAYS_INLINE ints ones_where(flags truths) {
#if LANES == 1 || LANES == 16
    return to_bits(choose(truths, from_bits((ints){0} - 1), splat(0)));
#else
    return truths;
#endif
}

/* Lists the segments that are not blocked, the shortest first, so that no lane idles long. Returns
 * how many. */
static uint32_t line_up(sim_xz scale, const sim_segment *segments, uint32_t count,
                        const uint8_t *blocked, uint8_t order[SIM_RAY_GROUP + 2 * SIM_MAX_LANES]) {
    _Static_assert(SIM_RAY_GROUP <= 256, "a byte names a segment");
    enum { COPIED = 2 * SIM_MAX_LANES };
    uint32_t listed = 0;
    if (count < 4 * LANES || LANES == 1) {
        for (uint32_t i = 0; i < count; i++) {
            order[listed] = (uint8_t)i;
            listed += !blocked[i];
        }
        return listed;
    }
    uint32_t length[SIM_RAY_GROUP], ends[STRETCH];
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        gather_vec3_pairs(segments + i, items_up_to(count - i), &from, &to);
        floats pieces = length_in_pieces((to.x - from.x) * scale.x, (to.z - from.z) * scale.z);
        store_ints(length + i, to_ints(clamp(pieces, 0, STRETCH - 1)));
    }
    uint8_t queues[STRETCH * SIM_RAY_GROUP];
    for (uint32_t i = 0; i < STRETCH; i++) ends[i] = i * SIM_RAY_GROUP;
    UNROLLED for (size_t i = 0; i < count; i++) {
        uint32_t *end = &ends[length[i]], at = *end;
        *end = at + 1 - blocked[i];
        queues[at] = (uint8_t)i;
    }
    for (uint32_t i = 0; i < STRETCH; i++) {
        uint32_t first = i * SIM_RAY_GROUP;
        for (uint32_t n = 0; first + n < ends[i]; n += COPIED)
            memcpy(order + listed + n, queues + first + n, COPIED);
        listed += ends[i] - first;
    }
    return listed;
}

ALWAYS_INLINE ints load_bytes(const uint8_t *from) {
#if LANES == 1
    return *from;
#elif LANES == 8
    return (ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
#else
    typedef uint8_t bytes __attribute__((vector_size(LANES)));
    bytes some;
    memcpy(&some, from, sizeof some);
    return __builtin_convertvector(some, ints);
#endif
}

static const uint8_t ONLY[LANES] = {0}; /* the order of a lone segment */

/* Course n is of segment order[n]. `order` fills whole vectors. */
static void plot_courses(const sim_ground_rays *ground, const sim_segment *segments,
                         const uint8_t *order, uint32_t count, courses *out) {
    const sim_terrain *terrain = &ground->terrain;
    sim_xz scale = terrain->cells_per_metre;
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        uint32_t on_map =
            load_segments(segments, load_bytes(order + i), count - i, &ground->region, &from, &to);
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
        flags real = below(lane_numbers(), splat((float)(count - i)));
        store_ints(out->pieces + i, piece_count & ones_where(real));
        for (uint64_t off = on_map ^ first_lanes(count - i); off;)
            out->pieces[i + take_lowest(&off)] = 0;
    }
}

/* Bits of steps: those that the planes put under ground, and those that they do not clear. */
typedef struct verdict {
    uint32_t buried, doubtful;
} verdict;

/* Screens a stretch of one segment, with a piece in each lane. */
ALWAYS_INLINE verdict screen_along(sim_tiling tiling, const courses *all, uint32_t ray,
                                   uint32_t first) {
    walks walk = {splat(all->u[ray]),      splat(all->v[ray]),      splat(all->y[ray]),
                  splat(all->step_u[ray]), splat(all->step_v[ray]), splat(all->step_y[ray])};
    reaches reach = reaches_of(tiling, &walk);
    floats last = splat((float)(int32_t)all->pieces[ray] - 0.5f);
    uint32_t real = (1u << sim_min_u32(all->pieces[ray] - first, STRETCH)) - 1, buried = 0,
             clear = 0;
    for (uint32_t i = 0; real >> i; i += LANES) {
        floats steps = lesser(lane_numbers() + ((float)(int32_t)(first + i) + 0.5f), last);
        middles at = middles_at(tiling, &walk, steps);
        planes plane = gather_planes(tiling, at.tile);
        floats lowest = lowest_over(plane, place_on_tile(at), walk.y + walk.step_y * steps, reach);
        buried |= bits_of(below(lowest, -plane.error)) << i;
        clear |= bits_of(below(plane.error, lowest)) << i;
    }
    return (verdict){buried, ~clear & real};
}

/* The first stretch of LANES segments, with one in each lane. */
typedef struct rank {
    uint32_t steps;
    treads tread;
    sim_tile tiles[STRETCH * LANES];
} rank;

ALWAYS_INLINE walks walks_from(const courses *all, uint32_t ray) {
    return (walks){load(all->u + ray),      load(all->v + ray),      load(all->y + ray),
                   load(all->step_u + ray), load(all->step_v + ray), load(all->step_y + ray)};
}

/* A lane that has run out of pieces takes the first tile. */
ALWAYS_INLINE void muster(sim_tiling tiling, const courses *all, uint32_t ray, rank *out) {
    walks walk = walks_from(all, ray);
    marches march = start_march(tiling, &walk, &out->tread);
    uint32_t steps = 0, tiles[STRETCH * LANES];
    EACH_LANE for (uint32_t lane = 0; lane < LANES; lane++) steps =
        sim_max_u32(steps, (all->pieces + ray)[lane]);
    out->steps = steps = sim_min_u32(steps, STRETCH);
    ints lacking = -load_ints(all->pieces + ray);
    for (size_t i = 0; i < steps; i++, lacking += 1)
        store_ints(tiles + i * LANES, next_tile(tiling, &march) & lacking >> 31);
    fetch_tiles(tiling, tiles, (size_t)steps * LANES, out->tiles);
}

/* Notes the doubts, and returns the bits of the segments that are buried, which have none. */
ALWAYS_INLINE uint32_t screen_abreast(sim_tiling tiling, const courses *all, uint32_t ray,
                                      const rank *found, uint32_t *doubts) {
    walks walk = walks_from(all, ray);
    reaches reach = reaches_of(tiling, &walk);
    floats steps = splat(0.5f), pieces = to_floats(load_ints(all->pieces + ray)),
           depth = splat(0x1p127f);
    ints place = found->tread.place, open = {0}, number = {0}, bit = open + 1;
    for (size_t i = 0; i < found->steps; i++) {
        planes plane = load_planes(found->tiles + i * LANES);
        floats lowest = lowest_over(plane, place, walk.y + walk.step_y * steps, reach);
        ints doubtful = ~ones_where(below(plane.error, lowest)) & ones_where(below(steps, pieces));
        /* The step's number rides in the low bits. All ones is a NaN, which is passed over. */
        ints marked = (to_bits(lowest + plane.error) & -STRETCH) | number | ~doubtful;
        depth = lesser(from_bits(marked), depth);
        number += 1;
        open |= doubtful & bit;
        bit += bit;
        steps += 1;
        place = pair_sum(place, found->tread.stride);
    }
    flags buried = below(depth, splat(0));
    store_ints(doubts, (open | (to_bits(depth) & (STRETCH - 1)) << STRETCH) &
                           ones_where(below(splat(0), to_floats(open))) & ~ones_where(buried));
    return bits_of(buried);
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

/* A piece's number times SIM_RAY_GROUP, plus its segment's. */
typedef struct piece_list {
    uint32_t codes[2 * CHUNK + STRETCH + LANES];
    uint32_t count;
} piece_list;

/* Empties the list. */
static void test_exactly(sim_terrain terrain, const courses *all, piece_list *list,
                         uint8_t *restrict blocked) {
    enum { TOGETHER = 16 };
    probes at[TOGETHER];
    for (uint32_t done = 0; done < list->count; done += TOGETHER) {
        const uint32_t *codes = list->codes + done;
        uint32_t count = sim_min_u32(list->count - done, TOGETHER);
        for (uint32_t i = 0; i < count; i++)
            space_probes(all, codes[i] % SIM_RAY_GROUP, codes[i] / SIM_RAY_GROUP, &at[i]);
        for (uint32_t i = 0; i < count; i++) {
            place_probes(&terrain, all, codes[i] % SIM_RAY_GROUP, &at[i]);
            UNROLLED for (uint32_t n = 4; n < 8; n++)
                __builtin_prefetch(terrain.heights + at[i].sample[n]);
            UNROLLED for (uint32_t n = PROBES - 2; n < PROBES; n++) {
                __builtin_prefetch(terrain.heights + at[i].sample[n]);
                __builtin_prefetch(terrain.heights + terrain.columns + at[i].sample[n]);
            }
        }
        for (uint32_t i = 0; i < count; i++)
            blocked[codes[i] % SIM_RAY_GROUP] |= any_is_buried(&terrain, &at[i]);
    }
    list->count = 0;
}

#if LANES > 1
ALWAYS_INLINE floats gather_one(const float *from, const uint32_t *at) {
    floats wanted, next;
    gather_two_at(from, at, &wanted, &next);
    return wanted;
}

/* A piece in doubt in each lane. */
typedef struct doubt_lanes {
    walks walk;
    floats piece;
    ints place; /* of its middle */
} doubt_lanes;

/* Notches within which the relief cannot tell what the exact test would say of a piece, or
 * infinity if a byte may not span its heights. */
ALWAYS_INLINE floats slack_of(const sim_ground_rays *ground, const doubt_lanes *some,
                              planes plane) {
    const sim_tiling tiling = ground->tiling;
    const walks *walk = &some->walk;
    floats piece = some->piece;
    float notches = ground->relief.notches_per_metre;
    float drift = 8 * FLT_EPSILON * (float)(ground->terrain.columns + ground->terrain.rows + 16);
    /* In metres, the most that the ground rises over a cell, and the clearance over the piece. */
    reaches reach = reaches_of(tiling, walk);
    floats gain = dip_of(plane, reach) * (2 * reach.unit);
    floats rise = greater(magnitude(to_floats(low_of(plane.rises))),
                          magnitude(to_floats(high_of(plane.rises))));
    floats edge = rise * tiling.rise_unit + 2 * plane.error;
    floats swing = gain + 4 * SIM_TILE_CELLS * plane.error;
    floats rounding =
        (magnitude(walk->y) + magnitude(walk->step_y) * (piece + 1)) * (8 * FLT_EPSILON);
    floats slack = RELIEF_NOTCH_ERROR + (edge * (2 * (drift + RELIEF_CELL_ERROR)) +
                                         swing * RELIEF_SHARE_ERROR + rounding) *
                                            notches;
    floats lowest = lowest_over(plane, some->place, walk->y + walk->step_y * (piece + 0.5f), reach);
    floats clearance = greater(lowest + gain, -lowest) + plane.error;
    floats span = greater(edge, magnitude(walk->step_y) * (1.0f / RELIEF_MOST_CLIMB));
    const floats widest = splat((INT8_MAX - 2 * RELIEF_MOST_SLACK) / notches);
    flags fits =
        below(span, widest) & below(clearance, widest) & below(slack, splat(RELIEF_MOST_SLACK));
    return choose(fits, slack, splat(INFINITY));
}

ALWAYS_INLINE void gather_listed(const courses *all, const uint32_t *codes, doubt_lanes *out) {
    uint32_t rays[LANES];
    store_ints(rays, load_ints(codes) & (SIM_RAY_GROUP - 1));
    IN_MEMORY(rays);
    floats piece = to_floats((ints)((words)load_ints(codes) / SIM_RAY_GROUP));
    walks walk = {gather_one(all->u, rays),      gather_one(all->v, rays),
                  gather_one(all->y, rays),      gather_one(all->step_u, rays),
                  gather_one(all->step_v, rays), gather_one(all->step_y, rays)};
    out->walk = walk;
    out->piece = piece;
}

/* Prepares them for the relief, and names their tiles. */
ALWAYS_INLINE void fix_doubted(const sim_ground_rays *ground, doubt_lanes *some, fixed_pieces *out,
                               uint32_t *tiles) {
    walks walk = some->walk;
    vec3s step = {walk.step_u, walk.step_y, walk.step_v};
    vec3s start = {walk.u + step.x * some->piece, walk.y + step.y * some->piece,
                   walk.v + step.z * some->piece};
    fix_pieces(ground, start, step, out);
    middles at = middles_at(ground->tiling, &walk, some->piece + 0.5f);
    some->place = place_on_tile(at);
    store_ints(tiles, at.tile);
}

/* Adds the pieces that it leaves in doubt to `close`. */
static void probe_roughly(const sim_ground_rays *ground, const courses *all, piece_list *list,
                          piece_list *close, uint8_t *restrict blocked) {
    enum { MOST = CHUNK + STRETCH, AHEAD = 3 /* vectors whose windows are on their way */ };
    const sim_relief relief = ground->relief;
    const uint32_t *codes = list->codes, count = list->count;
    fixed_pieces fixed[MOST / LANES];
    float slack[MOST], clearance[MOST];
    /* Spare lanes repeat a piece, which is safe to read. */
    store_ints(list->codes + count, (ints){0} + (int32_t)codes[0]);
    doubt_lanes pieces[MOST / LANES];
    uint32_t wanted[MOST];
    sim_tile tiles[MOST];
    for (uint32_t i = 0; i < count; i += LANES) gather_listed(all, codes + i, &pieces[i / LANES]);
    for (uint32_t i = 0; i < count; i += LANES)
        fix_doubted(ground, &pieces[i / LANES], &fixed[i / LANES], wanted + i);
    fetch_tiles(ground->tiling, wanted, count, tiles);
    for (uint32_t i = 0; i < count; i += LANES) {
        if (i < AHEAD * LANES) send_for_windows(relief, &fixed[i / LANES]);
        store(slack + i, slack_of(ground, &pieces[i / LANES], load_planes(tiles + i)));
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        if (i + AHEAD * LANES < count) send_for_windows(relief, &fixed[i / LANES + AHEAD]);
        store(clearance + i, probe_relief(relief, &fixed[i / LANES]));
    }
    uint32_t buried[MOST + LIST_SPARE], doubtful[MOST + LIST_SPARE], buried_count = 0, doubts = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        floats least = load(clearance + i), within = load(slack + i);
        uint32_t real = first_lanes(count - i);
        buried_count = list_lanes(buried, buried_count, i, bits_of(below(least, -within)) & real);
        doubts = list_lanes(doubtful, doubts, i, bits_of(at_most(magnitude(least), within)) & real);
    }
    for (uint32_t i = 0; i < buried_count; i++) blocked[codes[buried[i]] % SIM_RAY_GROUP] = 1;
    uint32_t kept = close->count;
    for (uint32_t i = 0; i < doubts; i++) {
        uint32_t code = close->codes[kept] = codes[doubtful[i]];
        kept += !blocked[code % SIM_RAY_GROUP];
    }
    close->count = kept;
}
#endif

/* Pieces on their way to the relief, and from there to the exact test. */
typedef struct inquiry {
    const sim_ground_rays *ground;
    const courses *all;
    uint8_t *blocked;
    piece_list listed, close;
} inquiry;

/* Empties the first list. The relief is worth a vector's work only for several pieces. */
static void pass_on(inquiry *self) {
#if LANES > 1
    if (self->listed.count > 2) {
        probe_roughly(self->ground, self->all, &self->listed, &self->close, self->blocked);
        self->listed.count = 0;
        if (self->close.count >= CHUNK)
            test_exactly(self->ground->terrain, self->all, &self->close, self->blocked);
        return;
    }
#endif
    test_exactly(self->ground->terrain, self->all, &self->listed, self->blocked);
}

/* Courses come in order of length, so the branch on it is foreseen. */
ALWAYS_INLINE void add_doubts(inquiry *self, uint32_t ray, uint32_t first, uint32_t bits) {
    enum { HALF = STRETCH / 2 };
    uint32_t *codes = self->listed.codes, code = first * SIM_RAY_GROUP + ray;
    uint32_t count = list_bits(codes, self->listed.count, code, SIM_RAY_GROUP, bits, HALF);
    if (self->all->pieces[ray] > HALF)
        count =
            list_bits(codes, count, code + HALF * SIM_RAY_GROUP, SIM_RAY_GROUP, bits >> HALF, HALF);
    self->listed.count = count;
    if (count >= CHUNK) pass_on(self);
}

static void screen_the_rest(inquiry *self, uint32_t ray) {
    for (uint32_t first = STRETCH; first < self->all->pieces[ray] && !self->blocked[ray];
         first += STRETCH) {
        verdict found = screen_along(self->ground->tiling, self->all, ray, first);
        if (found.buried)
            self->blocked[ray] = 1;
        else
            add_doubts(self, ray, first, found.doubtful);
    }
}

/* Settles the likeliest piece of each course first, which spares the others if it is buried. Keeps
 * in `rays` those with doubts left, and returns how many. */
static uint32_t try_likeliest(inquiry *self, uint32_t *rays, uint32_t count, uint32_t *doubts) {
    for (uint32_t done = 0; done < count;) {
        uint32_t size = sim_min_u32(count - done, CHUNK - self->listed.count);
        uint32_t *codes = self->listed.codes + self->listed.count;
        for (size_t i = 0; i < size; i++) {
            uint32_t ray = rays[done + i], piece = doubts[ray] >> STRETCH;
            codes[i] = piece * SIM_RAY_GROUP + ray;
            doubts[ray] &= ALL_PIECES ^ 1u << piece;
        }
        self->listed.count += size;
        done += size;
        pass_on(self);
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t ray = rays[kept] = rays[i];
        kept += (doubts[ray] != 0) & !self->blocked[ray];
    }
    return kept;
}

/* Marks the rest of the courses that pass below the surface. */
static void settle(const sim_ground_rays *ground, const courses *all, uint32_t count,
                   uint32_t *doubts, uint8_t *blocked) {
    inquiry self;
    self.ground = ground;
    self.all = all;
    self.blocked = blocked;
    self.listed.count = self.close.count = 0;
    uint32_t doubted[SIM_RAY_GROUP + LIST_SPARE], listed = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        listed = list_lanes(doubted, listed, i,
                            bits_of(below(splat(0), to_floats(load_ints(doubts + i)))));
        flags longer = below(splat(STRETCH), to_floats(load_ints(all->pieces + i)));
        for (uint64_t left = bits_of(longer); left;) screen_the_rest(&self, i + take_lowest(&left));
    }
    if (listed >= 2 * LANES) listed = try_likeliest(&self, doubted, listed, doubts);
    for (uint32_t i = 0; i < listed; i++)
        add_doubts(&self, doubted[i], 0, doubts[doubted[i]] & ALL_PIECES);
    if (self.listed.count) pass_on(&self);
    if (self.close.count) test_exactly(ground->terrain, all, &self.close, blocked);
}

/* Memory that is fetched a little at a time, so that asking for it never stalls. */
typedef struct delivery {
    const char *start;
    size_t sent, bytes;
} delivery;

ALWAYS_INLINE void send_for_more(delivery *next) {
    enum { LINE = 64, LINES = (LANES * 5 + 7) / 8 }; /* enough, though some segments are blocked */
    for (int n = 0; n < LINES && next->sent < next->bytes; n++, next->sent += LINE)
        __builtin_prefetch(next->start + next->sent);
}

/* Screens the first stretch of each course, while the tiles of the next rank arrive. A course that
 * is buried has no doubts. */
static void screen(sim_tiling tiling, const courses *all, uint32_t count, delivery next,
                   uint32_t *doubts, uint8_t *buried) {
    /* A vector that would be mostly empty is not worth its steps. */
    uint32_t ranks = (count + (LANES - 1) / 2) / LANES;
    rank found[2];
    for (uint32_t i = 0; i <= ranks; i++) {
        send_for_more(&next);
        if (i < ranks) muster(tiling, all, i * LANES, &found[i % 2]);
        if (i == 0) continue;
        uint32_t ray = (i - 1) * LANES;
        spread_bits(buried + ray,
                    screen_abreast(tiling, all, ray, &found[(i - 1) % 2], doubts + ray));
    }
    if (ranks * LANES < count) store_ints(doubts + ranks * LANES, (ints){0});
    for (uint32_t ray = ranks * LANES; ray < count; ray++) {
        verdict some = screen_along(tiling, all, ray, 0);
        buried[ray] = some.buried != 0;
        doubts[ray] = some.buried || !some.doubtful
                          ? 0
                          : some.doubtful | (uint32_t)__builtin_ctz(some.doubtful) << STRETCH;
    }
}

/* A lone segment has nothing to wait for, so it takes the exact test at once. */
static bool is_buried(const sim_ground_rays *ground, const sim_segment *segment) {
    courses one;
    plot_courses(ground, segment, ONLY, 1, &one);
    uint8_t buried = 0;
    for (uint32_t first = 0; first < one.pieces[0] && !buried; first += STRETCH) {
        verdict found = screen_along(ground->tiling, &one, 0, first);
        if (found.buried) return true;
        if (!found.doubtful) continue;
        piece_list list;
        list.count =
            list_bits(list.codes, 0, first * SIM_RAY_GROUP, SIM_RAY_GROUP, found.doubtful, STRETCH);
        test_exactly(ground->terrain, &one, &list, &buried);
    }
    return buried;
}

void SIM_KERNEL(sim_ground_blocked)(const sim_ground_rays *ground, const sim_segment *segments,
                                    uint32_t count, uint32_t upcoming, uint8_t *blocked) {
    if (count < FEWEST) {
        for (uint32_t i = 0; i < count; i++)
            blocked[i] = blocked[i] || is_buried(ground, segments + i);
        return;
    }
    uint8_t order[SIM_RAY_GROUP + 2 * SIM_MAX_LANES], buried[SIM_RAY_GROUP];
    uint32_t doubts[SIM_RAY_GROUP];
    uint32_t open = line_up(ground->terrain.cells_per_metre, segments, count, blocked, order);
    if (open == 0) return;
    memset(order + open, order[open - 1], LANES);
    courses all;
    plot_courses(ground, segments, order, open, &all);
    delivery next = {(const char *)(segments + count), 0,
                     sim_min_u32(upcoming, SIM_RAY_GROUP) * sizeof *segments};
    screen(ground->tiling, &all, open, next, doubts, buried);
    settle(ground, &all, open, doubts, buried);
    UNROLLED for (size_t i = 0; i < open; i++) blocked[order[i]] = buried[i];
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
    plot_courses(ground, &segment, ONLY, 1, &one);
    for (uint32_t first = 0; first < one.pieces[0]; first += STRETCH) {
        for (uint64_t left = screen_along(ground->tiling, &one, 0, first).doubtful; left;) {
            double entry;
            if (!find_entry(&ground->terrain, &one, first + take_lowest(&left), &entry)) continue;
            *fraction = (float)(span.enter + (span.leave - span.enter) * entry);
            return true;
        }
    }
    return false;
}
