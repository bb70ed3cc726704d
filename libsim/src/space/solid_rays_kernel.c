#include "space/segment_lanes.h"
#include "space/solid_rays.h"

enum {
    GROUP = 64,
    FEW_ROWS = 3 /* up to here, searching a segment's whole width costs less than narrowing it */
};
static const float SHORTEST = 1e-3f; /* m on the map; the grid's slack covers a shorter segment */

/* Segments as seen from above, and the cells under them. */
typedef struct tracks {
    float x[GROUP], y[GROUP], z[GROUP];
    float heading_x[GROUP], heading_z[GROUP], length[GROUP];
    float climb[GROUP]; /* metres a metre */
    uint32_t first_column[GROUP], last_column[GROUP], first_row[GROUP], last_row[GROUP];
} tracks;

static inline ints cells_at(const sim_solid_rays *grid, floats offset, uint32_t count) {
    return to_ints(clamp(offset * grid->cells_per_metre, 0, (float)(count - 1)));
}

/* Returns the bits of the segments that come near any solid. */
static uint64_t plot_tracks(const sim_solid_rays *grid, const sim_segment *segments, uint32_t count,
                            tracks *out) {
    uint64_t near = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s from, to;
        near |= (uint64_t)load_segments(segments + i, count - i, &grid->region, &from, &to) << i;
        floats dx = to.x - from.x, dz = to.z - from.z;
        floats length = greater(square_root(dx * dx + dz * dz), splat(SHORTEST));
        flags upright = at_most(length, splat(SHORTEST));
        floats inverse = 1 / length;
        store(out->x + i, from.x);
        store(out->y + i, from.y);
        store(out->z + i, from.z);
        store(out->heading_x + i, choose(upright, splat(0), dx * inverse));
        store(out->heading_z + i, choose(upright, splat(1), dz * inverse));
        store(out->length + i, length);
        store(out->climb + i, (to.y - from.y) * inverse);
        floats west = lesser(from.x, to.x) - grid->origin.x;
        floats east = greater(from.x, to.x) - grid->origin.x;
        floats north = lesser(from.z, to.z) - grid->origin.z;
        floats south = greater(from.z, to.z) - grid->origin.z;
        store_ints(out->first_column + i, cells_at(grid, west, grid->columns));
        store_ints(out->last_column + i, cells_at(grid, east, grid->columns));
        store_ints(out->first_row + i, cells_at(grid, north, grid->rows));
        store_ints(out->last_row + i, cells_at(grid, south, grid->rows));
    }
    return near;
}

typedef struct run {
    uint32_t ray, begin, end;
} run;

/* The entries of one row that lie under a track. */
static inline run entries_under(const sim_solid_rays *grid, const tracks *all, uint32_t ray,
                                uint32_t row) {
    uint32_t first = all->first_column[ray], last = all->last_column[ray];
    if (all->last_row[ray] - all->first_row[ray] >= FEW_ROWS) {
        float scale = grid->cells_per_metre, slant = all->heading_x[ray] / all->heading_z[ray];
        float v = (float)row + 0.5f - (all->z[ray] - grid->origin.z) * scale;
        float u = (all->x[ray] - grid->origin.x) * scale + slant * v;
        float reach = fabsf(slant) * 0.5f + (1 + fabsf(slant)) * grid->slack * scale;
        first = sim_max_u32(first, sim_cell_index(u - reach, grid->columns));
        last = sim_min_u32(last, sim_cell_index(u + reach, grid->columns));
    }
    const uint32_t *start = grid->cell_start + (size_t)row * grid->columns;
    return (run){ray, start[first], start[last + 1]};
}

/* The bits of the entries at the start of a run whose cylinders the track may touch. */
ALWAYS_INLINE uint32_t screen_entries(const sim_solid_rays *grid, const tracks *all, run entries) {
    uint32_t ray = entries.ray, at = entries.begin;
    floats x = load(grid->x + at) - all->x[ray], z = load(grid->z + at) - all->z[ray];
    floats radius = load(grid->radius + at);
    floats ahead = x * all->heading_x[ray] + z * all->heading_z[ray];
    floats aside = x * all->heading_z[ray] - z * all->heading_x[ray];
    floats enter = greater(ahead - radius, splat(0));
    floats leave = lesser(ahead + radius, splat(all->length[ray]));
    floats y0 = all->y[ray] + enter * all->climb[ray], y1 = all->y[ray] + leave * all->climb[ray];
    flags touched = at_most(magnitude(aside), radius) & at_most(enter, leave) &
                    at_most(lesser(y0, y1), load(grid->top + at)) &
                    at_most(load(grid->bottom + at), greater(y0, y1));
    return bits_of(touched) & first_lanes(entries.end - at);
}

typedef struct suspect {
    uint32_t ray, first, entries; /* bit n is entry first + n */
} suspect;

static inline const sim_solid *next_solid(const sim_solid_rays *grid, suspect open) {
    return &grid->solids[grid->solid[open.first + (uint32_t)__builtin_ctz(open.entries)]];
}

/* Casts at one solid of every suspect in each pass, so that no branch waits for an answer. */
static uint64_t cast_suspects(const sim_solid_rays *grid, const sim_filter *filter,
                              const sim_segment *segments, suspect *suspects, uint32_t count,
                              uint64_t blocked) {
    while (count > 0) {
        for (uint32_t i = 0; i < count; i++) __builtin_prefetch(next_solid(grid, suspects[i]));
        for (const suspect *each = suspects; each < suspects + count; each++) {
            float fraction;
            const sim_solid *solid = next_solid(grid, *each);
            bool hit = sim_solid_stops(solid, filter) &&
                       sim_solid_cast(solid, segments[each->ray], &fraction);
            blocked |= (uint64_t)hit << each->ray;
        }
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            suspect rest = suspects[i];
            rest.entries &= rest.entries - 1;
            suspects[kept] = rest;
            kept += (rest.entries != 0) & !(blocked >> rest.ray & 1);
        }
        count = kept;
    }
    return blocked;
}

/* Screens one vector of every run in each pass, since no predictor could learn their lengths. */
static uint64_t search_runs(const sim_solid_rays *grid, const sim_filter *filter,
                            const sim_segment *segments, const tracks *all, run *runs,
                            uint32_t count, uint64_t blocked) {
    suspect suspects[GROUP];
    while (count > 0) {
        uint32_t kept = 0, suspect_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            run each = runs[i];
            uint32_t touched = screen_entries(grid, all, each);
            suspects[suspect_count] = (suspect){each.ray, each.begin, touched};
            suspect_count += (touched != 0) & !(blocked >> each.ray & 1);
            each.begin += LANES;
            runs[kept] = each;
            kept += each.begin < each.end;
        }
        blocked = cast_suspects(grid, filter, segments, suspects, suspect_count, blocked);
        count = kept;
    }
    return blocked;
}

/* Each pass takes the next row of every segment that is still open. */
uint64_t SIM_KERNEL(sim_solids_blocked)(const sim_solid_rays *grid, const sim_filter *filter,
                                        const sim_segment *segments, uint32_t count,
                                        uint64_t known) {
    tracks all;
    uint64_t blocked = known, open = plot_tracks(grid, segments, count, &all) & ~known;
    for (uint32_t pass = 0; open; pass++) {
        run runs[GROUP];
        uint32_t run_count = 0;
        uint64_t longer = 0;
        while (open) {
            uint32_t ray = take_lowest(&open), row = all.first_row[ray] + pass;
            runs[run_count] = entries_under(grid, &all, ray, row);
            run_count += runs[run_count].begin < runs[run_count].end;
            longer |= (uint64_t)(row < all.last_row[ray]) << ray;
        }
        blocked = search_runs(grid, filter, segments, &all, runs, run_count, blocked);
        open = longer & ~blocked;
    }
    return blocked;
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
    if (!plot_tracks(grid, &segment, 1, &one)) return;
    for (uint32_t row = one.first_row[0]; row <= one.last_row[0]; row++) {
        run entries = entries_under(grid, &one, 0, row);
        for (; entries.begin < entries.end; entries.begin += LANES)
            for (uint64_t left = screen_entries(grid, &one, entries); left;)
                keep_if_earlier(grid, filter, segment,
                                grid->solid[entries.begin + take_lowest(&left)], hit);
    }
}
