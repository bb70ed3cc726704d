#include "space/segment_lanes.h"
#include "space/solid_rays.h"

enum {
    GROUP = SIM_RAY_GROUP,
    SWATH = LANES >= 8 ? 16 : 2 * LANES, /* entries that are screened together */
    FEW_ROWS = 2 * SIM_ROW_DEPTH /* up to here, searching a segment's whole width costs less than
                                    narrowing it */
};
static const float SHORTEST = 1e-3f; /* m on the map; the grid's slack covers a shorter segment */

/* Segments as seen from above, and the cells under them. */
typedef struct tracks {
    float x[GROUP], z[GROUP]; /* the middle */
    float heading_x[GROUP], heading_z[GROUP], half_length[GROUP];
    uint32_t first_column[GROUP], last_column[GROUP], first_row[GROUP], last_row[GROUP];
} tracks;

static inline ints cells_at(floats offset, float cells_per_metre, uint32_t count) {
    return to_ints(clamp(offset * cells_per_metre, 0, (float)(count - 1)));
}

/* A segment that is far from every solid becomes a track that touches nothing. */
static void plot_tracks(const sim_solid_rays *grid, const sim_segment *segments, uint32_t count,
                        tracks *restrict out) {
    sim_xz scale = grid->cells_per_metre;
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        uint32_t near = load_segments(segments + i, items_up_to(count - i), count - i,
                                      &grid->region, &from, &to);
        floats dx = to.x - from.x, dz = to.z - from.z;
        floats length = greater(square_root(dx * dx + dz * dz), splat(SHORTEST));
        flags upright = at_most(length, splat(SHORTEST));
        floats inverse = 1 / length;
        store(out->x + i, (from.x + to.x) * 0.5f);
        store(out->z + i, (from.z + to.z) * 0.5f);
        store(out->heading_x + i, choose(upright, splat(0), dx * inverse));
        store(out->heading_z + i, choose(upright, splat(1), dz * inverse));
        store(out->half_length + i, length * 0.5f);
        for (uint64_t far = near ^ first_lanes(count - i); far;)
            out->half_length[i + take_lowest(&far)] = -INFINITY;
        floats west = lesser(from.x, to.x) - grid->origin.x;
        floats east = greater(from.x, to.x) - grid->origin.x;
        floats north = lesser(from.z, to.z) - grid->origin.z;
        floats south = greater(from.z, to.z) - grid->origin.z;
        store_ints(out->first_column + i, cells_at(west, scale.x, grid->columns));
        store_ints(out->last_column + i, cells_at(east, scale.x, grid->columns));
        store_ints(out->first_row + i, cells_at(north, scale.z, grid->rows));
        store_ints(out->last_row + i, cells_at(south, scale.z, grid->rows));
    }
}

typedef struct run {
    uint32_t ray, begin, end;
} run;

/* The entries of one row that lie under a track. */
ALWAYS_INLINE run entries_under(const sim_solid_rays *grid, const tracks *all, uint32_t ray,
                                uint32_t row) {
    uint32_t first = all->first_column[ray], last = all->last_column[ray];
    if (__builtin_expect(all->last_row[ray] - all->first_row[ray] >= FEW_ROWS, false)) {
        sim_xz scale = grid->cells_per_metre;
        float slant = all->heading_x[ray] / all->heading_z[ray], pitch = 1 / scale.z;
        float depth = SIM_ROW_DEPTH * pitch;
        float z = (float)row * pitch + 0.5f * depth - (all->z[ray] - grid->origin.z);
        float x = all->x[ray] - grid->origin.x + slant * z;
        float reach = fabsf(slant) * 0.5f * depth + (1 + fabsf(slant)) * grid->slack;
        first = sim_max_u32(first, sim_cell_index((x - reach) * scale.x, grid->columns));
        last = sim_min_u32(last, sim_cell_index((x + reach) * scale.x, grid->columns));
        if (first > last) return (run){ray, 0, 0};
    }
    uint32_t cell = row * grid->columns;
    return (run){ray, grid->cell_reached[cell + first], grid->cell_start[cell + last + 1]};
}

/* The bits of the entries at the start of a run whose circles the track may touch. */
ALWAYS_INLINE uint32_t screen_entries(const sim_solid_rays *grid, const tracks *all, run entries) {
    size_t ray = entries.ray;
    uint32_t touched = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < SWATH; i += LANES) {
        /* A short run reads its start again, which spares cache lines. */
        size_t at = entries.begin + (i < entries.end - entries.begin ? i : 0);
        floats x = all->x[ray] - load(grid->x + at), z = all->z[ray] - load(grid->z + at);
        floats ahead = x * all->heading_x[ray] + z * all->heading_z[ray];
        floats aside = x * all->heading_z[ray] - z * all->heading_x[ray];
        floats away = greater(magnitude(aside), magnitude(ahead) - all->half_length[ray]);
        touched |= bits_of(at_most(away, load(grid->radius + at))) << i;
    }
    return touched & ((1u << sim_min_u32(entries.end - entries.begin, SWATH)) - 1);
}

/* Bits of lanes. Those in neither are too close to call, or overflowed. */
typedef struct verdict {
    uint32_t apart, met;
} verdict;

typedef struct axis {
    floats middle, reach; /* of the segment, in the box's frame */
    floats half;          /* of the box */
} axis;

/* Tries the normal of two of the box's faces, and the segment crossed with that normal. */
ALWAYS_INLINE void try_axes(axis own, axis a, axis b, floats slack, flags *apart, flags *met) {
    floats gap = magnitude(own.middle) - (own.half + magnitude(own.reach));
    floats crossed = magnitude(a.middle * b.reach - b.middle * a.reach) -
                     (a.half * magnitude(b.reach) + b.half * magnitude(a.reach));
    floats crossed_slack = slack * ((a.half + magnitude(a.reach)) + (b.half + magnitude(b.reach)));
    *apart |= below(slack, gap) | below(crossed_slack, crossed);
    *met &= below(gap, -slack) & below(crossed, -crossed_slack);
}

_Static_assert(offsetof(sim_solid, forward) == 6 * sizeof(float) &&
                   offsetof(sim_solid, shape) == 9 * sizeof(float),
               "compare_with_boxes reads a solid's first ten words");

/* Compares a segment with a solid's box in each lane, by separating axes. */
ALWAYS_INLINE verdict compare_with_boxes(const sim_solid_rays *grid, const sim_segment *segments,
                                         const uint32_t *rays, const uint32_t *solids) {
    vec3s from, to;
    gather_vec3_pairs(segments, load_ints(rays), &from, &to);
    uint32_t at[LANES];
    store_ints(at,
               (ints)((words)load_ints(solids) * (uint32_t)(sizeof(sim_solid) / sizeof(float))));
    floats early[4], late[4], rise, shape;
    gather_four_at(grid->solids, at, early);
    gather_four_at((const float *)grid->solids + 4, at, late);
    gather_two_at((const float *)grid->solids + 8, at, &rise, &shape);
    flags is_box = at_most(to_floats(to_bits(shape)), splat(SIM_SOLID_BOX));
    floats sine = choose(is_box, late[2], splat(0)), cosine = choose(is_box, late[3], splat(1));
    rise = choose(is_box, rise, splat(0));

    vec3s reach = {(to.x - from.x) * 0.5f, (to.y - from.y) * 0.5f, (to.z - from.z) * 0.5f};
    vec3s middle = {from.x - early[0] + reach.x, from.y - early[1] + reach.y,
                    from.z - early[2] + reach.z};
    axis x = {middle.x * cosine - middle.z * sine, reach.x * cosine - reach.z * sine, early[3]};
    axis z = {middle.x * sine + middle.z * cosine, reach.x * sine + reach.z * cosine, late[1]};
    axis y = {middle.y - rise * z.middle, reach.y - rise * z.reach, late[0]};
    floats length = magnitude(reach.x) + magnitude(reach.y) + magnitude(reach.z);
    floats slack = (grid->slack + 32 * FLT_EPSILON * length) * (1 + magnitude(rise));
    flags apart = below(slack, splat(0)), met = is_box;
    try_axes(x, y, z, slack, &apart, &met);
    try_axes(y, z, x, slack, &apart, &met);
    try_axes(z, x, y, slack, &apart, &met);
    return (verdict){bits_of(apart), bits_of(met)};
}

typedef struct suspect {
    uint32_t ray, first, entries; /* bit n is entry first + n */
} suspect;

/* What one call works on. */
typedef struct search {
    const sim_solid_rays *grid;
    const sim_filter *filter;
    const sim_segment *segments;
    uint8_t *blocked;
    tracks tracks;
    suspect suspects[2 * GROUP];
    uint32_t suspect_count;
} search;

/* Tests the next solid of up to 64 suspects. */
static void test_suspects(const search *self, const suspect *suspects, uint32_t count) {
    const sim_solid_rays *grid = self->grid;
    uint32_t rays[64 + LANES], solids[64 + LANES];
    for (uint32_t i = 0; i < count; i++) {
        rays[i] = suspects[i].ray;
        solids[i] = grid->solid[suspects[i].first + (uint32_t)__builtin_ctz(suspects[i].entries)];
        __builtin_prefetch(&grid->solids[solids[i]].forward);
    }
    memset(rays + count, 0, LANES * sizeof *rays);
    memset(solids + count, 0, LANES * sizeof *solids);
    uint64_t near = 0, met = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        verdict found = compare_with_boxes(grid, self->segments, rays + i, solids + i);
        near |= (uint64_t)(~found.apart & first_lanes(count - i)) << i;
        met |= (uint64_t)found.met << i;
    }
    for (uint64_t left = near; left;) {
        uint32_t i = take_lowest(&left);
        const sim_solid *solid = &grid->solids[solids[i]];
        float fraction;
        if (sim_solid_stops(solid, self->filter) &&
            (met >> i & 1 || (!self->blocked[rays[i]] &&
                              sim_solid_cast(solid, self->segments[rays[i]], &fraction))))
            self->blocked[rays[i]] = 1;
    }
}

/* Tests one solid of every suspect in each pass, so that no branch waits for an answer. */
static void settle_suspects(search *self) {
    suspect *suspects = self->suspects;
    for (uint32_t count = self->suspect_count; count > 0;) {
        for (uint32_t i = 0; i < count; i += 64)
            test_suspects(self, suspects + i, sim_min_u32(count - i, 64));
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            suspect rest = suspects[i];
            rest.entries &= rest.entries - 1;
            suspects[kept] = rest;
            kept += (rest.entries != 0) & !self->blocked[rest.ray];
        }
        count = kept;
    }
    self->suspect_count = 0;
}

/* Screens one swath of every run in each pass, since no predictor could learn their lengths. */
static void search_runs(search *self, run *runs, size_t count) {
    const sim_solid_rays grid = *self->grid;
    while (count > 0) {
        if (self->suspect_count > GROUP) settle_suspects(self);
        run *kept = runs;
        suspect *suspects = self->suspects + self->suspect_count;
        for (const run *next = runs; next < runs + count; next++) {
            run each = *next;
            uint32_t touched = screen_entries(&grid, &self->tracks, each);
            *suspects = (suspect){each.ray, each.begin, touched};
            suspects += touched != 0;
            *kept = (run){each.ray, each.begin + SWATH, each.end};
            kept += each.begin + SWATH < each.end;
        }
        self->suspect_count = (uint32_t)(suspects - self->suspects);
        count = (size_t)(kept - runs);
    }
}

/* Lists the run of a row for each segment, and keeps in `open` those that have further rows. */
static uint32_t list_runs(sim_solid_rays grid, const tracks *all, uint32_t pass, uint32_t *open,
                          uint32_t count, run *restrict runs) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ray = open[i], row = all->first_row[ray] + pass * SIM_ROW_DEPTH;
        runs[i] = entries_under(&grid, all, ray, row);
        open[kept] = ray;
        kept += row + SIM_ROW_DEPTH <= all->last_row[ray];
    }
    return kept;
}

static uint32_t keep_unblocked(uint32_t *open, uint32_t count, const uint8_t *blocked) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ray = open[i];
        open[kept] = ray;
        kept += !blocked[ray];
    }
    return kept;
}

/* Finds the run of each segment's first row. Lists in `deep` those that have further rows, and
 * returns how many. */
static uint32_t find_first_runs(sim_solid_rays grid, const tracks *all, uint32_t count,
                                uint32_t *restrict begin, uint32_t *restrict end,
                                uint32_t *restrict deep) {
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        ints row = load_ints(all->first_row + i), cell = row * (int32_t)grid.columns;
        store_ints(begin + i, cell + load_ints(all->first_column + i));
        store_ints(end + i, cell + load_ints(all->last_column + i));
        flags deeper = at_most(splat(SIM_ROW_DEPTH), to_floats(load_ints(all->last_row + i) - row));
        listed = list_lanes(deep, listed, i, bits_of(deeper) & first_lanes(count - i));
    }
    for (size_t i = 0; i < count; i++) {
        begin[i] = grid.cell_reached[begin[i]];
        end[i] = grid.cell_start[(size_t)end[i] + 1];
    }
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t ray = deep[i];
        if (all->last_row[ray] - all->first_row[ray] < FEW_ROWS) continue;
        run narrow = entries_under(&grid, all, ray, all->first_row[ray]);
        begin[ray] = narrow.begin;
        end[ray] = narrow.end;
    }
    return listed;
}

/* Screens the first swath of each segment, which is all that most have. Lists what is left of the
 * runs, and returns how many. */
static uint32_t search_first_runs(search *self, uint32_t count, const uint32_t *begin,
                                  const uint32_t *end, run *restrict rest) {
    const sim_solid_rays grid = *self->grid;
    uint32_t touched[GROUP + LANES], touching[GROUP + LIST_SPARE], longer[GROUP + LIST_SPARE];
    uint32_t suspects = 0, runs = 0;
    store_ints(touched + count, (ints){0});
    for (uint32_t ray = 0; ray < count; ray++) {
        touched[ray] = screen_entries(&grid, &self->tracks, (run){ray, begin[ray], end[ray]});
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        flags more = below(splat(SWATH), to_floats(load_ints(end + i) - load_ints(begin + i)));
        suspects = list_lanes(touching, suspects, i,
                              bits_of(below(splat(0), to_floats(load_ints(touched + i)))));
        runs = list_lanes(longer, runs, i, bits_of(more) & first_lanes(count - i));
    }
    for (uint32_t i = 0; i < suspects; i++) {
        uint32_t ray = touching[i];
        self->suspects[i] = (suspect){ray, begin[ray], touched[ray]};
        __builtin_prefetch(grid.solid + begin[ray] + __builtin_ctz(touched[ray]));
    }
    self->suspect_count = suspects;
    for (uint32_t i = 0; i < runs; i++)
        rest[i] = (run){longer[i], begin[longer[i]] + SWATH, end[longer[i]]};
    return runs;
}

/* Each pass takes the next row of every segment that is still open. */
void SIM_KERNEL(sim_solids_blocked)(const sim_solid_rays *grid, const sim_filter *filter,
                                    const sim_segment *segments, uint32_t count, uint8_t *blocked) {
    search self;
    self.grid = grid;
    self.filter = filter;
    self.segments = segments;
    self.blocked = blocked;
    plot_tracks(grid, segments, count, &self.tracks);
    uint32_t begin[GROUP], end[GROUP], open[GROUP + LIST_SPARE];
    run runs[GROUP];
    uint32_t deep = count, pass = 0;
    if (count > LANES / 2) {
        deep = find_first_runs(*grid, &self.tracks, count, begin, end, open);
        search_runs(&self, runs, search_first_runs(&self, count, begin, end, runs));
        pass = 1;
    } else { /* too few to repay a first pass of their own */
        store_ints(open, to_ints(lane_numbers()));
        self.suspect_count = 0;
    }
    for (; deep > 0; pass++) {
        /* Suspects wait for company, unless their answers could spare much of the next pass. */
        if (self.suspect_count >= deep) settle_suspects(&self);
        count = keep_unblocked(open, deep, blocked);
        deep = list_runs(*grid, &self.tracks, pass, open, count, runs);
        search_runs(&self, runs, count);
    }
    settle_suspects(&self);
}

static void keep_if_earlier(const sim_solid_rays *grid, const sim_filter *filter,
                            sim_segment segment, uint32_t solid, sim_ray_hit *hit) {
    float fraction;
    if (!sim_solid_stops(&grid->solids[solid], filter) ||
        !sim_solid_cast(&grid->solids[solid], segment, &fraction))
        return;
    if (fraction < hit->fraction || (fraction == hit->fraction && solid < hit->solid))
        *hit = (sim_ray_hit){fraction, solid};
}

void SIM_KERNEL(sim_solids_cast)(const sim_solid_rays *grid, const sim_filter *filter,
                                 sim_segment segment, sim_ray_hit *hit) {
    tracks one;
    plot_tracks(grid, &segment, 1, &one);
    for (uint32_t row = one.first_row[0]; row <= one.last_row[0]; row += SIM_ROW_DEPTH) {
        run entries = entries_under(grid, &one, 0, row);
        for (; entries.begin < entries.end; entries.begin += SWATH)
            for (uint64_t left = screen_entries(grid, &one, entries); left;)
                keep_if_earlier(grid, filter, segment,
                                grid->solid[entries.begin + take_lowest(&left)], hit);
    }
}
