#include "space/segment_lanes.h"
#include "space/solid_rays.h"

enum {
    GROUP = 64,
    MAX_SUSPECTS = 128,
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
    uint32_t begin, end;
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
    return (run){start[first], start[last + 1]};
}

/* The bits of the entries at the start of a run whose cylinders the track may touch. */
static inline uint32_t screen_entries(const sim_solid_rays *grid, const tracks *all, uint32_t ray,
                                      run entries) {
    uint32_t at = entries.begin;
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

static uint64_t cast_suspects(const sim_solid_rays *grid, const sim_segment *segments,
                              const suspect *suspects, uint32_t count, uint64_t blocked) {
    for (const suspect *each = suspects; each < suspects + count; each++) {
        for (uint64_t left = each->entries; left && !(blocked >> each->ray & 1);) {
            const sim_solid *solid = &grid->solids[grid->solid[each->first + take_lowest(&left)]];
            float fraction;
            blocked |= (uint64_t)sim_solid_cast(solid, segments[each->ray], &fraction) << each->ray;
        }
    }
    return blocked;
}

uint64_t SIM_KERNEL(sim_solids_blocked)(const sim_solid_rays *grid, const sim_segment *segments,
                                        uint32_t count, uint64_t known) {
    tracks all;
    suspect suspects[MAX_SUSPECTS];
    uint32_t suspect_count = 0;
    uint64_t blocked = known;
    for (uint64_t left = plot_tracks(grid, segments, count, &all) & ~known; left;) {
        uint32_t ray = take_lowest(&left);
        for (uint32_t row = all.first_row[ray]; row <= all.last_row[ray]; row++) {
            run entries = entries_under(grid, &all, ray, row);
            for (; entries.begin < entries.end; entries.begin += LANES) {
                uint32_t touched = screen_entries(grid, &all, ray, entries);
                suspects[suspect_count] = (suspect){ray, entries.begin, touched};
                suspect_count += touched != 0;
                if (suspect_count < MAX_SUSPECTS) continue;
                blocked = cast_suspects(grid, segments, suspects, suspect_count, blocked);
                suspect_count = 0;
            }
        }
    }
    return cast_suspects(grid, segments, suspects, suspect_count, blocked);
}

static void keep_if_earlier(const sim_solid_rays *grid, sim_segment segment, uint32_t solid,
                            sim_ray_hit *hit) {
    float fraction;
    if (!sim_solid_cast(&grid->solids[solid], segment, &fraction)) return;
    if (fraction < hit->fraction || (fraction == hit->fraction && solid < hit->solid))
        *hit = (sim_ray_hit){fraction, solid};
}

void SIM_KERNEL(sim_solids_cast)(const sim_solid_rays *grid, sim_segment segment,
                                 sim_ray_hit *hit) {
    tracks one;
    if (!plot_tracks(grid, &segment, 1, &one)) return;
    for (uint32_t row = one.first_row[0]; row <= one.last_row[0]; row++) {
        run entries = entries_under(grid, &one, 0, row);
        for (; entries.begin < entries.end; entries.begin += LANES)
            for (uint64_t left = screen_entries(grid, &one, 0, entries); left;)
                keep_if_earlier(grid, segment, grid->solid[entries.begin + take_lowest(&left)],
                                hit);
    }
}
