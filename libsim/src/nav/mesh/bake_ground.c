/* Bare terrain stops only a body's axis, at the sea and at steep triangles. So it needs no samples:
 * each cell within the margin of one of those is struck out. */
#include "nav/mesh/bake_tile.h"

static const float SPRAY = 0.001f; /* m over the sea that count as wet, for rounding */

/* The terrain's cells that meet a square. */
static sim_cell_box quads_near(const sim_terrain *terrain, sim_xz at, float reach) {
    sim_xz scale = terrain->cells_per_metre;
    return (sim_cell_box){sim_cell_index((at.x - reach) * scale.x, terrain->columns - 1),
                          sim_cell_index((at.z - reach) * scale.z, terrain->rows - 1),
                          sim_cell_index((at.x + reach) * scale.x, terrain->columns - 1) + 1,
                          sim_cell_index((at.z + reach) * scale.z, terrain->rows - 1) + 1};
}

/* Of a cell's two triangles, with the bits that sim_terrain_surface gives. */
static void gradients_of(const sim_terrain *terrain, const float *near, sim_xz gradients[2]) {
    const float *far = near + terrain->columns;
    sim_xz scale = terrain->cells_per_metre;
    gradients[0] = (sim_xz){(near[1] - near[0]) * scale.x, (far[1] - near[1]) * scale.z};
    gradients[1] = (sim_xz){(far[1] - far[0]) * scale.x, (far[0] - near[0]) * scale.z};
}

float sim_steepest_ground(const sim_terrain *terrain, sim_xz at, float reach) {
    sim_cell_box quads = quads_near(terrain, at, reach);
    float most = 0;
    for (size_t row = quads.z0; row < quads.z1; row++) {
        for (size_t column = quads.x0; column < quads.x1; column++) {
            sim_xz both[2];
            gradients_of(terrain, terrain->heights + row * terrain->columns + column, both);
            most =
                sim_max(most, sim_max(sim_xz_dot(both[0], both[0]), sim_xz_dot(both[1], both[1])));
        }
    }
    return sqrtf(most);
}

/* From here on, places are in cells from the tile's origin. */

static uint32_t cell_of(const sim_kiln *kiln, float place) {
    return place <= 0 ? 0 : (uint32_t)sim_min(place, (float)kiln->ground.side);
}

static void strike_box(sim_kiln *kiln, sim_xz low, sim_xz high) {
    float margin = kiln->plan->margin / kiln->cell;
    sim_cell_box box = {cell_of(kiln, low.x - margin), cell_of(kiln, low.z - margin),
                        cell_of(kiln, high.x + margin + 1), cell_of(kiln, high.z + margin + 1)};
    sim_bitmap_paint(&kiln->ground, box, false);
}

static void strike_convex(sim_kiln *kiln, const sim_xz *corners, uint32_t count) {
    float margin = kiln->plan->margin / kiln->cell, first = FLT_MAX, last = -FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        first = sim_min(first, corners[i].z);
        last = sim_max(last, corners[i].z);
    }
    for (uint32_t z = cell_of(kiln, first - margin); z < cell_of(kiln, last + margin + 1); z++) {
        float near = (float)z - margin, far = (float)z + 1 + margin;
        float left = FLT_MAX, right = -FLT_MAX;
        for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
            sim_xz a = corners[before], b = corners[i];
            if (sim_max(a.z, b.z) < near || sim_min(a.z, b.z) > far) continue;
            float one = a.x, other = b.x;
            if (a.z != b.z) {
                float slope = (b.x - a.x) / (b.z - a.z);
                one += slope * (sim_min(sim_max(a.z, near), far) - a.z);
                other += slope * (sim_min(sim_max(b.z, near), far) - b.z);
            }
            left = sim_min(left, sim_min(one, other));
            right = sim_max(right, sim_max(one, other));
        }
        if (left > right) continue;
        sim_cell_box box = {cell_of(kiln, left - margin), z, cell_of(kiln, right + margin + 1),
                            z + 1};
        sim_bitmap_paint(&kiln->ground, box, false);
    }
}

/* Strikes out the part of a triangle that is at or under a level. */
static void strike_under(sim_kiln *kiln, const sim_vec3 corners[3], float level) {
    sim_xz part[4];
    uint32_t count = 0;
    for (uint32_t i = 0, before = 2; i < 3; before = i++) {
        sim_vec3 a = corners[before], b = corners[i];
        if ((a.y <= level) != (b.y <= level))
            part[count++] =
                sim_xz_advance(sim_xz_of(a), sim_xz_between(a, b), (level - a.y) / (b.y - a.y));
        if (b.y <= level) part[count++] = sim_xz_of(b);
    }
    if (count > 0) strike_convex(kiln, part, count);
}

static sim_xz sample_place(const sim_kiln *kiln, uint32_t column, uint32_t row) {
    sim_xz scale = kiln->plan->scene->terrain.cells_per_metre;
    return (sim_xz){((float)column / scale.x - kiln->origin.x) / kiln->cell,
                    ((float)row / scale.z - kiln->origin.z) / kiln->cell};
}

/* True, leaving it to the caller, if all of a terrain cell must go. */
static bool strike_quad(sim_kiln *kiln, uint32_t column, uint32_t row) {
    const sim_terrain *terrain = &kiln->plan->scene->terrain;
    const float *near = terrain->heights + (size_t)row * terrain->columns + column;
    const float *far = near + terrain->columns;
    float sea = terrain->sea_level + SPRAY;
    int wet = (near[0] <= sea) + (near[1] <= sea) + (far[0] <= sea) + (far[1] <= sea);
    if (wet == 4) return true;
    sim_xz gradients[2];
    gradients_of(terrain, near, gradients);
    bool steep[2] = {!sim_profile_walks_on(&kiln->plan->body, gradients[0]),
                     !sim_profile_walks_on(&kiln->plan->body, gradients[1])};
    if (steep[0] == steep[1] && (steep[0] || wet == 0)) return steep[0];
    sim_xz low = sample_place(kiln, column, row), high = sample_place(kiln, column + 1, row + 1);
    sim_vec3 corners[3] = {
        {low.x, near[0], low.z}, {high.x, far[1], high.z}, {high.x, near[1], low.z}};
    strike_under(kiln, corners, steep[0] ? FLT_MAX : sea);
    corners[2] = (sim_vec3){low.x, far[0], high.z};
    strike_under(kiln, corners, steep[1] ? FLT_MAX : sea);
    return false;
}

void sim_kiln_mark_ground(sim_kiln *kiln) {
    const sim_terrain *terrain = &kiln->plan->scene->terrain;
    uint32_t side = kiln->ground.side;
    sim_bitmap_paint(&kiln->ground, (sim_cell_box){0, 0, side, side}, terrain->heights != NULL);
    if (!terrain->heights) return;
    /* The grid starts a margin inside the map, so only the far edges can cut a tile. */
    sim_xz edge = sample_place(kiln, terrain->columns - 1, terrain->rows - 1);
    strike_box(kiln, (sim_xz){edge.x, 0}, (sim_xz){(float)side, (float)side});
    strike_box(kiln, (sim_xz){0, edge.z}, (sim_xz){(float)side, (float)side});

    sim_cell_box quads = quads_near(terrain, sim_kiln_middle(kiln, (sim_square){0, 0, side}),
                                    kiln->plan->grid.side / 2 + kiln->plan->margin);
    for (uint32_t row = quads.z0; row < quads.z1; row++) {
        for (uint32_t column = quads.x0; column < quads.x1; column++) {
            uint32_t start = column;
            while (column < quads.x1 && strike_quad(kiln, column, row)) column++;
            if (column > start)
                strike_box(kiln, sample_place(kiln, start, row),
                           sample_place(kiln, column, row + 1));
        }
    }
}
