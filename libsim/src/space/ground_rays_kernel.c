#include "space/ground_rays.h"
#include "space/segment_lanes.h"

enum {
    STRETCH = 16, /* pieces that are screened together */
    PROBES = 16,  /* points at which a piece is tested exactly */
    MAX_DOUBTS = 128
};

/* Segments in cells along u (x) and v (z), and in metres along y. */
typedef struct courses {
    float u[SIM_RAY_GROUP], v[SIM_RAY_GROUP], y[SIM_RAY_GROUP];
    float du[SIM_RAY_GROUP], dv[SIM_RAY_GROUP], dy[SIM_RAY_GROUP];             /* end to end */
    float step_u[SIM_RAY_GROUP], step_v[SIM_RAY_GROUP], step_y[SIM_RAY_GROUP]; /* of a piece */
    uint32_t pieces[SIM_RAY_GROUP];
} courses;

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
        ints pieces = to_ints(longest) + 1;
        floats share = 1 / to_floats(pieces);
        store(out->u + i, u);
        store(out->v + i, v);
        store(out->y + i, from.y);
        store(out->du + i, du);
        store(out->dv + i, dv);
        store(out->dy + i, dy);
        store(out->step_u + i, du * share);
        store(out->step_v + i, dv * share);
        store(out->step_y + i, dy * share);
        store_ints(out->pieces + i, pieces);
    }
    return on_map;
}

/* Bits of pieces: those that the planes put under ground, and those that they do not clear. */
typedef struct verdict {
    uint32_t buried, doubtful;
} verdict;

static inline verdict screen_stretch(const sim_ground_rays *ground, const courses *all,
                                     uint32_t ray, uint32_t first) {
    uint32_t count = sim_min_u32(all->pieces[ray] - first, STRETCH);
    float step_u = all->step_u[ray], step_v = all->step_v[ray], step_y = all->step_y[ray];
    floats last = splat((float)all->pieces[ray] - 0.5f);
    uint32_t buried = 0, clear = 0, done = 0;
    do {
        floats middle = lesser(lane_numbers() + ((float)(first + done) + 0.5f), last);
        floats u = all->u[ray] + step_u * middle, v = all->v[ray] + step_v * middle;
        floats y = all->y[ray] + step_y * middle;
        ints column = to_ints(u * (1.0f / SIM_TILE_CELLS));
        ints row = to_ints(v * (1.0f / SIM_TILE_CELLS));
        floats height, rise_u;
        gather_two(ground->tiles, (row * (int32_t)ground->tile_columns + column) * 2, &height,
                   &rise_u);
        floats rise_v = from_bits((ints)((words)to_bits(rise_u) << 16));
        floats error = from_bits(SIM_TILE_ERROR_BITS(to_bits(height)));
        u -= to_floats(column * SIM_TILE_CELLS + SIM_TILE_CELLS / 2);
        v -= to_floats(row * SIM_TILE_CELLS + SIM_TILE_CELLS / 2);
        floats swing = magnitude(step_y - (rise_u * step_u + rise_v * step_v)) * 0.5f;
        floats lowest = (y - height) - (rise_u * u + rise_v * v) - swing;
        buried |= bits_of(below(lowest, -error)) << done;
        clear |= bits_of(below(error, lowest)) << done;
        done += LANES;
    } while (LANES < STRETCH && done < count);
    return (verdict){buried & ((1u << count) - 1), ~clear & ((1u << count) - 1)};
}

/* Where on the segment, from 0 to 1, a piece crosses the edges of triangles. Height above ground
 * is linear in between, so it is least at one of these. Probes are lines on which a u + b v is
 * whole; one that the piece does not reach falls on an end, as the last two always do. */
static inline floats probe_fractions(const courses *all, uint32_t ray, uint32_t piece,
                                     uint32_t probe) {
    static const float a[PROBES] = {1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0};
    static const float b[PROBES] = {0, 0, 0, 0, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, 0, 0};
    static const float nth[PROBES] = {1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 5, 6, -1, 1};
    const float lift = 8; /* makes a line's number positive, so that truncation rounds down */
    float u = all->u[ray] + all->step_u[ray] * (float)piece;
    float v = all->v[ray] + all->step_v[ray] * (float)piece;
    u -= (float)(int32_t)u;
    v -= (float)(int32_t)v;
    floats start = load(a + probe) * u + load(b + probe) * v + lift;
    floats change = load(a + probe) * all->step_u[ray] + load(b + probe) * all->step_v[ray];
    floats line = to_floats(to_ints(lesser(start, start + change))) + load(nth + probe);
    return (clamp((line - start) / change, 0, 1) + (float)piece) / (float)all->pieces[ray];
}

static inline floats clearance_at(const sim_terrain *terrain, const courses *all, uint32_t ray,
                                  floats fraction) {
    floats u = all->u[ray] + all->du[ray] * fraction, v = all->v[ray] + all->dv[ray] * fraction;
    ints column = to_ints(clamp(u, 0, (float)(terrain->columns - 2)));
    ints row = to_ints(clamp(v, 0, (float)(terrain->rows - 2)));
    u -= to_floats(column);
    v -= to_floats(row);
    ints index = row * (int32_t)terrain->columns + column;
    floats near_left, near_right, far_left, far_right;
    gather_two(terrain->heights, index, &near_left, &near_right);
    gather_two(terrain->heights + terrain->columns, index, &far_left, &far_right);
    flags lower = below(u, v);
    floats along_u = choose(lower, far_right - far_left, near_right - near_left);
    floats along_v = choose(lower, far_left - near_left, far_right - near_right);
    return (all->y[ray] + all->dy[ray] * fraction) - (near_left + (along_u * u + along_v * v));
}

static inline bool piece_is_buried(const sim_terrain *terrain, const courses *all, uint32_t ray,
                                   uint32_t piece) {
    uint32_t under = 0;
    for (uint32_t probe = 0; probe < PROBES; probe += LANES) {
        floats fraction = probe_fractions(all, ray, piece, probe);
        under |= bits_of(below(clearance_at(terrain, all, ray, fraction), splat(0)));
    }
    return under != 0;
}

typedef struct doubt {
    uint32_t ray, first, pieces; /* bit n is piece first + n */
} doubt;

static uint64_t settle(const sim_terrain *terrain, const courses *all, const doubt *doubts,
                       uint32_t count) {
    uint64_t blocked = 0;
    for (const doubt *each = doubts; each < doubts + count; each++) {
        bool buried = false;
        for (uint64_t left = each->pieces; left;)
            buried |= piece_is_buried(terrain, all, each->ray, each->first + take_lowest(&left));
        blocked |= (uint64_t)buried << each->ray;
    }
    return blocked;
}

uint64_t SIM_KERNEL(sim_ground_blocked)(const sim_ground_rays *ground, const sim_segment *segments,
                                        uint32_t count) {
    courses all;
    doubt doubts[MAX_DOUBTS];
    uint32_t doubt_count = 0;
    uint64_t blocked = 0;
    /* No branch waits for a tile, so the loads of several segments are in flight together. */
    for (uint64_t left = plot_courses(ground, segments, count, &all); left;) {
        uint32_t ray = take_lowest(&left), first = 0;
        do {
            verdict found = screen_stretch(ground, &all, ray, first);
            blocked |= (uint64_t)(found.buried != 0) << ray;
            doubts[doubt_count] = (doubt){ray, first, found.doubtful};
            doubt_count += (found.doubtful != 0) & (found.buried == 0);
            if (doubt_count == MAX_DOUBTS) {
                blocked |= settle(&ground->terrain, &all, doubts, doubt_count);
                doubt_count = 0;
            }
            first += STRETCH;
        } while (first < all.pieces[ray] && !(blocked >> ray & 1));
    }
    return blocked | settle(&ground->terrain, &all, doubts, doubt_count);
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
        verdict found = screen_stretch(ground, &one, 0, first);
        for (uint64_t left = found.doubtful; left;) {
            double entry;
            if (!find_entry(&ground->terrain, &one, first + take_lowest(&left), &entry)) continue;
            *fraction = (float)(span.enter + (span.leave - span.enter) * entry);
            return true;
        }
    }
    return false;
}
