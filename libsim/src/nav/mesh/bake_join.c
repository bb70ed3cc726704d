/* Joins tiles by splitting their border edges wherever a neighbour's edge starts or ends. A tile
 * has no corner of its own between two such edges, so it can be had back from the mesh. */
#include "nav/mesh/bake_tile.h"

/* An edge on the border of a tile. */
typedef struct hem {
    sim_vec3 from, to;
    uint32_t corner, polygon; /* counted through all the tiles, before any split */
    bool on_terrain;
} hem;

typedef struct joinery {
    const sim_bake_plan *plan;
    SIM_LIST(hem) hems;
    sim_seams seams;
} joinery;

static float unit_of(const sim_tile_grid *grid) {
    return grid->side / SIM_TILE_UNITS;
}

static sim_dot dot_of(const sim_tile_grid *grid, sim_vec3 at) {
    return (sim_dot){(int32_t)((at.x - grid->origin.x) / unit_of(grid)),
                     (int32_t)((at.z - grid->origin.z) / unit_of(grid))};
}

static bool is_on_border(const sim_tile_grid *grid, sim_vec3 from, sim_vec3 to) {
    return (from.x == to.x && dot_of(grid, from).x % SIM_TILE_UNITS == 0) ||
           (from.z == to.z && dot_of(grid, from).z % SIM_TILE_UNITS == 0);
}

/* The point of an edge that is `place` units along its line, and where a body stands there. */
static sim_vec3 point_of(const sim_bake_plan *plan, const hem *edge, float place, float *footing) {
    sim_xz at = sim_xz_of(edge->from), along = sim_xz_between(edge->from, edge->to);
    if (along.z == 0)
        at.x = plan->grid.origin.x + place * unit_of(&plan->grid);
    else
        at.z = plan->grid.origin.z + place * unit_of(&plan->grid);
    if (edge->on_terrain) {
        *footing = sim_terrain_surface(&plan->scene->terrain, at).height;
        return (sim_vec3){at.x, *footing, at.z};
    }
    float share = ((at.x - edge->from.x) + (at.z - edge->from.z)) / (along.x + along.z);
    float guess = edge->from.y + share * (edge->to.y - edge->from.y);
    *footing = sim_bake_footing(plan, at, guess).height;
    return (sim_vec3){at.x, sim_max(*footing, guess - plan->thickness), at.z};
}

static bool hems_meet(const void *context, uint32_t edge, uint32_t other, int32_t from,
                      int32_t to) {
    const joinery *self = context;
    float middle = (float)(from + to) / 2, one, two;
    point_of(self->plan, &self->hems.at[edge], middle, &one);
    point_of(self->plan, &self->hems.at[other], middle, &two);
    return sim_bake_same_floor(self->plan, one, two);
}

/* Returns the number of corners. */
static size_t list_hems(joinery *self, uint32_t *first_polygon, const sim_mesh_tile *tiles) {
    const sim_tile_grid *grid = &self->plan->grid;
    size_t corners = 0;
    for (uint32_t t = 0; t < grid->columns * grid->rows; t++) {
        const sim_mesh_tile *tile = &tiles[t];
        for (uint32_t p = 0; p < tile->polygon_count; p++) {
            uint32_t first = tile->first_corner[p], end = tile->first_corner[p + 1];
            for (uint32_t i = first; i < end; i++) {
                hem edge = {tile->corners[i].at, tile->corners[i + 1 < end ? i + 1 : first].at,
                            (uint32_t)corners + i, first_polygon[t] + p, tile->on_terrain[p]};
                if (is_on_border(grid, edge.from, edge.to))
                    SIM_LIST_ADD(self->seams.pool, self->hems, edge);
            }
        }
        corners += tile->first_corner[tile->polygon_count];
        first_polygon[t + 1] = first_polygon[t] + tile->polygon_count;
    }
    return corners;
}

static bool find_seams(joinery *self) {
    const sim_tile_grid *grid = &self->plan->grid;
    if (!sim_seams_begin(&self->seams, 2 * (grid->columns + 1) * (grid->rows + 1),
                         self->hems.count))
        return false;
    for (uint32_t i = 0; i < self->hems.count; i++) {
        sim_dot from = dot_of(grid, self->hems.at[i].from), to = dot_of(grid, self->hems.at[i].to);
        uint32_t column = (uint32_t)(from.x + to.x) / (2 * SIM_TILE_UNITS);
        uint32_t row = (uint32_t)(from.z + to.z) / (2 * SIM_TILE_UNITS);
        uint32_t line = 2 * (row * (grid->columns + 1) + column);
        if (from.z == to.z)
            sim_seams_offer(&self->seams, line, i, from.x, to.x);
        else
            sim_seams_offer(&self->seams, line + 1, i, from.z, to.z);
    }
    return !self->seams.pool->failed;
}

/* Writes the corners that follow a hem's first, which is at out[-1], and returns their number. With
 * no `out` it only counts them. */
static uint32_t split_hem(const joinery *self, uint32_t index, sim_corner *out) {
    const hem *edge = &self->hems.at[index];
    const sim_stretch *found = self->seams.found.at;
    sim_dot from = dot_of(&self->plan->grid, edge->from), to = dot_of(&self->plan->grid, edge->to);
    int32_t reached = from.z == to.z ? from.x : from.z, end = from.z == to.z ? to.x : to.z;
    uint32_t count = 0;
    for (uint32_t i = self->seams.first_seam.at[index]; i != SIM_NONE; i = found[i].next) {
        int32_t places[2] = {found[i].from, found[i].to};
        for (int j = 0; j < 2; j++) {
            float footing;
            if (places[j] != reached && places[j] != end) {
                reached = places[j];
                if (out)
                    *out++ = (sim_corner){point_of(self->plan, edge, (float)reached, &footing),
                                          SIM_NO_POLYGON};
                count++;
            }
            if (out && j == 0) out[-1].beyond = self->hems.at[found[i ^ 1].edge].polygon;
        }
    }
    return count;
}

bool sim_tiles_join(sim_navmesh *mesh, uint32_t *first_polygon, sim_pool *pool, sim_pool *scratch,
                    const sim_bake_plan *plan, const sim_mesh_tile *tiles) {
    joinery self = {.plan = plan, .seams = {.pool = scratch, .meet = hems_meet, .context = &self}};
    uint32_t tile_count = plan->grid.columns * plan->grid.rows;
    size_t total = list_hems(&self, first_polygon, tiles);
    if (total > UINT32_MAX / 4 || !find_seams(&self)) return false;
    for (uint32_t i = 0; i < self.hems.count; i++) total += split_hem(&self, i, NULL);
    uint32_t polygons = first_polygon[tile_count];
    uint32_t *first_corner = SIM_ALLOC(pool, uint32_t, (size_t)polygons + 1);
    sim_corner *corners = SIM_ALLOC(pool, sim_corner, total);
    uint8_t *on_terrain = SIM_ALLOC(pool, uint8_t, polygons);
    if (!first_corner || !corners || !on_terrain) return false;

    uint32_t read = 0, written = 0, next_hem = 0;
    for (uint32_t t = 0; t < tile_count; t++) {
        const sim_mesh_tile *tile = &tiles[t];
        for (uint32_t p = 0; p < tile->polygon_count; p++) {
            for (uint32_t i = tile->first_corner[p]; i < tile->first_corner[p + 1]; i++, read++) {
                sim_corner corner = tile->corners[i];
                if (corner.beyond != SIM_NO_POLYGON) corner.beyond += first_polygon[t];
                corners[written++] = corner;
                if (next_hem < self.hems.count && self.hems.at[next_hem].corner == read)
                    written += split_hem(&self, next_hem++, corners + written);
            }
            on_terrain[first_polygon[t] + p] = tile->on_terrain[p];
            first_corner[first_polygon[t] + p + 1] = written;
        }
    }
    *mesh = (sim_navmesh){.polygon_count = polygons,
                          .first_corner = first_corner,
                          .corners = corners,
                          .on_terrain = on_terrain};
    return true;
}

static void part_tile(sim_mesh_tile *tile, const sim_tile_grid *grid, const sim_navmesh *mesh,
                      uint32_t first_polygon) {
    uint32_t written = 0;
    for (uint32_t p = 0; p < tile->polygon_count; p++) {
        uint32_t first = mesh->first_corner[first_polygon + p];
        uint32_t end = mesh->first_corner[first_polygon + p + 1];
        for (uint32_t i = first, before = end - 1; i < end; before = i++) {
            sim_corner corner = mesh->corners[i];
            sim_vec3 from = mesh->corners[before].at;
            sim_vec3 to = mesh->corners[i + 1 < end ? i + 1 : first].at;
            bool in_line = (from.x == corner.at.x && corner.at.x == to.x) ||
                           (from.z == corner.at.z && corner.at.z == to.z);
            if (in_line && is_on_border(grid, from, to)) continue;
            corner.beyond -= first_polygon;
            if (corner.beyond >= tile->polygon_count) corner.beyond = SIM_NO_POLYGON;
            tile->corners[written++] = corner;
        }
        tile->first_corner[p + 1] = written;
        tile->on_terrain[p] = mesh->on_terrain[first_polygon + p];
    }
}

bool sim_tiles_part(sim_mesh_tile *tiles, sim_pool *scratch, const sim_tile_grid *grid,
                    const sim_navmesh *mesh, const uint32_t *first_polygon) {
    uint32_t tile_count = grid->columns * grid->rows, polygons = mesh->polygon_count;
    uint32_t *first_corner = SIM_ALLOC(scratch, uint32_t, (size_t)polygons + tile_count);
    sim_corner *corners = SIM_ALLOC(scratch, sim_corner, mesh->first_corner[polygons]);
    uint8_t *on_terrain = SIM_ALLOC(scratch, uint8_t, polygons);
    if (!first_corner || !corners || !on_terrain) return false;
    for (uint32_t t = 0; t < tile_count; t++) {
        if (tiles[t].first_corner) continue;
        uint32_t first = first_polygon[t];
        sim_mesh_tile tile = {first_polygon[t + 1] - first, first_corner + first + t,
                              corners + mesh->first_corner[first], on_terrain + first};
        part_tile(&tile, grid, mesh, first);
        tiles[t] = tile;
    }
    return true;
}
