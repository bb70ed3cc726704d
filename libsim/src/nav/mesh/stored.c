/* Saves and loads a navmesh. */
#include "nav/graph/graph.h"
#include "nav/mesh/bake_tile.h"
#include "nav/mesh/polygon.h"

static bool has_edge(sim_polygon shape, sim_vec3 from, sim_vec3 to, uint32_t beyond) {
    for (uint32_t i = 0; i < shape.count; i++)
        if (shape.corners[i].beyond == beyond &&
            sim_xz_same(sim_xz_of(shape.corners[i].at), sim_xz_of(from)) &&
            sim_xz_same(sim_xz_of(shape.corners[sim_polygon_next(shape, i)].at), sim_xz_of(to)))
            return true;
    return false;
}

static bool has_sound_polygons(const sim_navmesh *mesh) {
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        if (shape.count < 3) return false;
        for (uint32_t i = 0; i < shape.count; i++) {
            sim_corner corner = shape.corners[i];
            if (!sim_is_chartable(corner.at)) return false;
            if (corner.beyond == SIM_NO_POLYGON) continue;
            if (corner.beyond >= mesh->polygon_count || corner.beyond == polygon ||
                !has_edge(sim_polygon_of(mesh, corner.beyond),
                          shape.corners[sim_polygon_next(shape, i)].at, corner.at, polygon))
                return false;
        }
    }
    return true;
}

static bool has_sound_leaps(const sim_navmesh *mesh) {
    for (uint32_t i = 0; i < mesh->leap_count; i++) {
        const sim_leap *leap = &mesh->leaps[i];
        if (!sim_is_chartable(leap->from) || !sim_is_chartable(leap->to) ||
            sim_max_u32(leap->from_polygon, leap->to_polygon) >= mesh->polygon_count ||
            (i > 0 && leap[-1].from_polygon > leap->from_polygon))
            return false;
    }
    return true;
}

/* False unless a place is a whole number of units into a tile. */
static bool find_dot(const sim_tile_grid *grid, uint32_t tile, sim_vec3 at, sim_dot *dot) {
    uint32_t row = tile / grid->columns, column = tile % grid->columns;
    double x = (((double)at.x - grid->origin.x) / grid->side - column) * SIM_TILE_UNITS;
    double z = (((double)at.z - grid->origin.z) / grid->side - row) * SIM_TILE_UNITS;
    if (!(x >= 0 && x <= SIM_TILE_UNITS && z >= 0 && z <= SIM_TILE_UNITS)) return false;
    *dot = (sim_dot){(int32_t)x, (int32_t)z};
    return dot->x == x && dot->z == z;
}

/* A carve takes tiles apart, and relies on each polygon being convex and inside its own. */
static bool fits_tile(const sim_tile_grid *grid, uint32_t tile, sim_polygon shape) {
    sim_dot before, here, next;
    if (!find_dot(grid, tile, shape.corners[shape.count - 2].at, &before) ||
        !find_dot(grid, tile, shape.corners[shape.count - 1].at, &here))
        return false;
    uint32_t bends = 0;
    for (uint32_t i = 0; i < shape.count; i++, before = here, here = next) {
        if (!find_dot(grid, tile, shape.corners[i].at, &next) || sim_dot_same(here, next) ||
            sim_dot_turn(before, here, next) < 0)
            return false;
        bends += sim_dot_turn(before, here, next) > 0;
    }
    return bends >= 3;
}

static bool fits_tiles(const sim_navmesh *mesh, const sim_mesh_tiling *tiling, size_t tiles) {
    for (uint32_t tile = 0; tile < tiles; tile++)
        for (uint32_t i = tiling->first_polygon[tile]; i < tiling->first_polygon[tile + 1]; i++)
            if (!fits_tile(&tiling->grid, tile, sim_polygon_of(mesh, i))) return false;
    return true;
}

static void walk_tiling(sim_navmesh *mesh, sim_ledger *ledger) {
    sim_mesh_tiling tiling = mesh->tiling ? *mesh->tiling : (sim_mesh_tiling){0};
    SIM_LEDGER_VALUE(ledger, tiling.grid);
    if (tiling.grid.columns == 0) return;
    size_t tiles = (size_t)tiling.grid.columns * tiling.grid.rows;
    SIM_LEDGER_REQUIRE(ledger, tiles < UINT32_MAX);
    uint32_t polygons = sim_ledger_offsets(ledger, &tiling.first_polygon, tiles);
    SIM_LEDGER_REQUIRE(ledger, polygons == mesh->polygon_count && fits_tiles(mesh, &tiling, tiles));
    if (!ledger->unread) return;
    sim_mesh_tiling *loaded = SIM_ALLOC(ledger->pool, sim_mesh_tiling, 1);
    if (loaded) *loaded = tiling;
    ledger->failed |= !loaded;
    mesh->tiling = loaded;
}

void sim_navmesh_walk(sim_navmesh *mesh, sim_ledger *ledger) {
    if (ledger->unread) *mesh = (sim_navmesh){0};
    SIM_LEDGER_VALUE(ledger, mesh->polygon_count);
    uint32_t corners = sim_ledger_offsets(ledger, &mesh->first_corner, mesh->polygon_count);
    SIM_LEDGER_ARRAY(ledger, mesh->corners, corners);
    SIM_LEDGER_REQUIRE(ledger, has_sound_polygons(mesh));
    SIM_LEDGER_ARRAY(ledger, mesh->on_terrain, mesh->polygon_count);
    walk_tiling(mesh, ledger);
    SIM_LEDGER_VALUE(ledger, mesh->leap_count);
    SIM_LEDGER_ARRAY(ledger, mesh->leaps, mesh->leap_count);
    SIM_LEDGER_REQUIRE(ledger, has_sound_leaps(mesh));
}
