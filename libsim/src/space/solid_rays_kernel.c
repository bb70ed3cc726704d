#include "space/segment_lanes.h"
#include "space/solid_rays.h"

enum {
    GROUP = SIM_RAY_GROUP,
    FEW_ROWS = 3 /* up to here, searching a segment's whole width costs less than narrowing it */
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

/* Lists the segments that come near any solid, and returns how many. */
static uint32_t plot_tracks(const sim_solid_rays *grid, const sim_segment *segments, uint32_t count,
                            tracks *restrict out, uint32_t *restrict near) {
    sim_xz scale = grid->cells_per_metre;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        listed = list_lanes(near, listed, i,
                            load_segments(segments + i, count - i, &grid->region, &from, &to));
        floats dx = to.x - from.x, dz = to.z - from.z;
        floats length = greater(square_root(dx * dx + dz * dz), splat(SHORTEST));
        flags upright = at_most(length, splat(SHORTEST));
        floats inverse = 1 / length;
        store(out->x + i, (from.x + to.x) * 0.5f);
        store(out->z + i, (from.z + to.z) * 0.5f);
        store(out->heading_x + i, choose(upright, splat(0), dx * inverse));
        store(out->heading_z + i, choose(upright, splat(1), dz * inverse));
        store(out->half_length + i, length * 0.5f);
        floats west = lesser(from.x, to.x) - grid->origin.x;
        floats east = greater(from.x, to.x) - grid->origin.x;
        floats north = lesser(from.z, to.z) - grid->origin.z;
        floats south = greater(from.z, to.z) - grid->origin.z;
        store_ints(out->first_column + i, cells_at(west, scale.x, grid->columns));
        store_ints(out->last_column + i, cells_at(east, scale.x, grid->columns));
        store_ints(out->first_row + i, cells_at(north, scale.z, grid->rows));
        store_ints(out->last_row + i, cells_at(south, scale.z, grid->rows));
    }
    return listed;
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
        float slant = all->heading_x[ray] / all->heading_z[ray], depth = 1 / scale.z;
        float z = ((float)row + 0.5f) * depth - (all->z[ray] - grid->origin.z);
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
    size_t ray = entries.ray, at = entries.begin;
    floats x = load(grid->x + at) - all->x[ray], z = load(grid->z + at) - all->z[ray];
    floats ahead = x * all->heading_x[ray] + z * all->heading_z[ray];
    floats aside = x * all->heading_z[ray] - z * all->heading_x[ray];
    floats away = greater(magnitude(aside), magnitude(ahead) - all->half_length[ray]);
    return bits_of(at_most(away, load(grid->radius + at))) &
           first_lanes(entries.end - entries.begin);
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
    flags is_box = at_most(to_floats(to_bits(shape)), splat(SIM_SHAPE_BOX));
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
    uint64_t apart = 0, met = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        verdict found = compare_with_boxes(grid, self->segments, rays + i, solids + i);
        apart |= (uint64_t)found.apart << i;
        met |= (uint64_t)found.met << i;
    }
    for (uint64_t left = ~apart & UINT64_MAX >> (64 - count); left;) {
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

/* Screens one vector of every run in each pass, since no predictor could learn their lengths. */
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
            *kept = (run){each.ray, each.begin + LANES, each.end};
            kept += each.begin + LANES < each.end;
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
        uint32_t ray = open[i], row = all->first_row[ray] + pass;
        runs[i] = entries_under(&grid, all, ray, row);
        open[kept] = ray;
        kept += row < all->last_row[ray];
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

/* Each pass takes the next row of every segment that is still open. */
void SIM_KERNEL(sim_solids_blocked)(const sim_solid_rays *grid, const sim_filter *filter,
                                    const sim_segment *segments, uint32_t count, uint8_t *blocked) {
    search self;
    self.grid = grid;
    self.filter = filter;
    self.segments = segments;
    self.blocked = blocked;
    self.suspect_count = 0;
    uint32_t open[GROUP];
    count = keep_unblocked(open, plot_tracks(grid, segments, count, &self.tracks, open), blocked);
    for (uint32_t pass = 0; count > 0; pass++) {
        run runs[GROUP];
        uint32_t longer = list_runs(*grid, &self.tracks, pass, open, count, runs);
        search_runs(&self, runs, count);
        /* Suspects wait for company, unless their answers could spare much of the next pass. */
        if (self.suspect_count >= longer) settle_suspects(&self);
        count = keep_unblocked(open, longer, blocked);
    }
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
    uint32_t near[LANES];
    if (!plot_tracks(grid, &segment, 1, &one, near)) return;
    for (uint32_t row = one.first_row[0]; row <= one.last_row[0]; row++) {
        run entries = entries_under(grid, &one, 0, row);
        for (; entries.begin < entries.end; entries.begin += LANES)
            for (uint64_t left = screen_entries(grid, &one, entries); left;)
                keep_if_earlier(grid, filter, segment,
                                grid->solid[entries.begin + take_lowest(&left)], hit);
    }
}
