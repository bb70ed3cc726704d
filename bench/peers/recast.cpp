#include "peers/recast.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <memory>
#include <vector>

namespace {

constexpr float TILE = 64, CELL_HEIGHT = 0.1f; // m
constexpr int NODES = 65535;
constexpr int REFERENCE_BITS = 22; // which a tile's number and a polygon's share

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Bounds {
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    void add(sim_vec3 at) {
        const float point[3] = {at.x, at.y, at.z};
        rcVmin(low, point);
        rcVmax(high, point);
    }
};

struct Baker {
    const recast_recipe &recipe;
    const peer_scene &scene = *recipe.scene;
    rcContext context{false};
    Bounds whole;
    int height = int(std::ceil(recipe.height / CELL_HEIGHT));
    int radius = int(std::ceil(recipe.radius / recipe.cell));
    // A slope is a flight of steps to Recast, so a lower climb would cut off walkable ground.
    int climb = int(std::ceil(std::max(recipe.step, recipe.gradient *recipe.cell) / CELL_HEIGHT));
    int border = radius + 3, tile_cells = int(TILE / recipe.cell);
    float tile_size = float(tile_cells) * recipe.cell;
    int columns = 0, rows = 0;
    std::vector<std::vector<uint32_t>> faces; // of each tile

    explicit Baker(const recast_recipe &asked) : recipe(asked) {}
};

sim_vec3 sample(const peer_scene &scene, int column, int row) {
    return {float(column) * scene.cell_x, scene.heights[size_t(row) * scene.columns + column],
            float(row) * scene.cell_z};
}

int cell_at(float metres, float size, int count) {
    return int(std::clamp(metres / size, 0.0f, float(count - 1)));
}

void deal_faces(Baker &baker) {
    const peer_scene &scene = baker.scene;
    Bounds &whole = baker.whole;
    if (scene.heights) {
        auto [low, high] =
            std::minmax_element(scene.heights, scene.heights + size_t{scene.columns} * scene.rows);
        sim_vec3 last = sample(scene, int(scene.columns) - 1, int(scene.rows) - 1);
        whole.add({0, *low, 0});
        whole.add({last.x, *high, last.z});
    } else {
        for (size_t i = 0; i < 4 * size_t{scene.face_count}; i++) whole.add(scene.corners[i]);
    }
    baker.columns = std::max(1, int(std::ceil((whole.high[0] - whole.low[0]) / baker.tile_size)));
    baker.rows = std::max(1, int(std::ceil((whole.high[2] - whole.low[2]) / baker.tile_size)));
    baker.faces.resize(size_t(baker.columns) * baker.rows);
    float margin = float(baker.border) * baker.recipe.cell;
    auto tile_at = [&](float metres, int axis) {
        return cell_at(metres - whole.low[axis], baker.tile_size,
                       axis ? baker.rows : baker.columns);
    };
    for (uint32_t face = 0; face < scene.face_count; face++) {
        Bounds its;
        for (size_t i = 0; i < 4; i++) its.add(scene.corners[4 * size_t{face} + i]);
        whole.low[1] = std::min(whole.low[1], its.low[1]);
        whole.high[1] = std::max(whole.high[1], its.high[1]);
        for (int z = tile_at(its.low[2] - margin, 2); z <= tile_at(its.high[2] + margin, 2); z++)
            for (int x = tile_at(its.low[0] - margin, 0); x <= tile_at(its.high[0] + margin, 0);
                 x++)
                baker.faces[size_t(z) * baker.columns + x].push_back(face);
    }
}

// Either side of a triangle may be its top.
bool rasterize(Baker &baker, rcHeightfield &field, sim_vec3 a, sim_vec3 b, sim_vec3 c, bool dry) {
    const float corners[3][3] = {{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}};
    float along[3], across[3], normal[3];
    rcVsub(along, corners[1], corners[0]);
    rcVsub(across, corners[2], corners[0]);
    rcVcross(normal, along, across);
    bool gentle = rcSqr(normal[0]) + rcSqr(normal[2]) <= rcSqr(normal[1] * baker.recipe.gradient);
    return rcRasterizeTriangle(&baker.context, corners[0], corners[1], corners[2],
                               dry && gentle ? RC_WALKABLE_AREA : RC_NULL_AREA, field, baker.climb);
}

bool rasterize_terrain(Baker &baker, rcHeightfield &field) {
    const peer_scene &scene = baker.scene;
    auto add = [&](sim_vec3 a, sim_vec3 b, sim_vec3 c) {
        auto [low, high] = std::minmax({a.y, b.y, c.y});
        return high <= baker.recipe.sea_level ||
               rasterize(baker, field, a, b, c, low > baker.recipe.sea_level);
    };
    int columns = int(scene.columns) - 1, rows = int(scene.rows) - 1;
    int last_column = cell_at(field.bmax[0], scene.cell_x, columns);
    int last_row = cell_at(field.bmax[2], scene.cell_z, rows);
    for (int z = cell_at(field.bmin[2], scene.cell_z, rows); z <= last_row; z++)
        for (int x = cell_at(field.bmin[0], scene.cell_x, columns); x <= last_column; x++) {
            sim_vec3 first = sample(scene, x, z), last = sample(scene, x + 1, z + 1);
            if (!add(first, sample(scene, x + 1, z), last) ||
                !add(first, sample(scene, x, z + 1), last))
                return false;
        }
    return true;
}

bool voxelize(Baker &baker, int x, int z, rcCompactHeightfield &compact) {
    float cell = baker.recipe.cell, margin = float(baker.border) * cell;
    const float low[3] = {baker.whole.low[0] + float(x) * baker.tile_size - margin,
                          baker.whole.low[1] - 1,
                          baker.whole.low[2] + float(z) * baker.tile_size - margin};
    const float high[3] = {low[0] + baker.tile_size + 2 * margin, baker.whole.high[1] + 1,
                           low[2] + baker.tile_size + 2 * margin};
    int side = baker.tile_cells + 2 * baker.border;
    rcContext *context = &baker.context;
    Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    if (!field || !rcCreateHeightfield(context, *field, side, side, low, high, cell, CELL_HEIGHT))
        return false;
    if (baker.scene.heights && !rasterize_terrain(baker, *field)) return false;
    for (uint32_t face : baker.faces[size_t(z) * baker.columns + x]) {
        const sim_vec3 *at = baker.scene.corners + 4 * size_t{face};
        bool dry = std::min({at[0].y, at[1].y, at[2].y, at[3].y}) > baker.recipe.sea_level;
        if (!rasterize(baker, *field, at[0], at[1], at[2], dry) ||
            !rasterize(baker, *field, at[0], at[2], at[3], dry))
            return false;
    }
    // The filter for ledges is left out, since it takes every steep hillside for one.
    rcFilterLowHangingWalkableObstacles(context, baker.climb, *field);
    rcFilterWalkableLowHeightSpans(context, baker.height, *field);
    return rcBuildCompactHeightfield(context, baker.height, baker.climb, *field, compact) &&
           rcErodeWalkableArea(context, baker.radius, compact);
}

dtNavMeshCreateParams tile_params(const Baker &baker, const rcPolyMesh &polygons,
                                  const rcPolyMeshDetail &detail) {
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = baker.recipe.height;
    params.walkableRadius = baker.recipe.radius;
    params.walkableClimb = float(baker.climb) * CELL_HEIGHT;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = baker.recipe.cell;
    params.ch = CELL_HEIGHT;
    params.buildBvTree = true;
    return params;
}

} // namespace

struct recast_mesh {
    Owned<dtNavMesh> navmesh{dtAllocNavMesh(), dtFreeNavMesh};
    size_t bytes = 0;
    uint32_t polygons = 0;
};

struct detour_searcher {
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(NODES);
    std::vector<sim_vec3> points = std::vector<sim_vec3>(NODES);
};

// Sizes of regions and the error of outlines are those of Recast's own demo. Edges may be of any
// length, which gives the fewest polygons.
static bool bake_tile(Baker &baker, int x, int z, recast_mesh &mesh) {
    const int least_region = 8 * 8, merged_region = 20 * 20, longest_edge = 0;
    const float outline_error = 1.3f, detail_spacing = 6 * baker.recipe.cell;
    Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcContext *context = &baker.context;
    if (!compact || !outlines || !polygons || !detail || !voxelize(baker, x, z, *compact))
        return false;
    if (compact->spanCount == 0) return true;
    if (!baker.recipe.monotone && !rcBuildDistanceField(context, *compact)) return false;
    auto build_regions = baker.recipe.monotone ? rcBuildRegionsMonotone : rcBuildRegions;
    if (!build_regions(context, *compact, baker.border, least_region, merged_region) ||
        !rcBuildContours(context, *compact, outline_error, longest_edge, *outlines))
        return false;
    if (outlines->nconts == 0) return true;
    if (!rcBuildPolyMesh(context, *outlines, DT_VERTS_PER_POLYGON, *polygons) ||
        !rcBuildPolyMeshDetail(context, *polygons, *compact, detail_spacing,
                               baker.recipe.height / 3, *detail))
        return false;
    if (polygons->npolys == 0) return true;
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params = tile_params(baker, *polygons, *detail);
    params.tileX = x;
    params.tileY = z;
    unsigned char *data;
    int size;
    if (polygons->npolys > mesh.navmesh->getParams()->maxPolys ||
        !dtCreateNavMeshData(&params, &data, &size))
        return false;
    if (dtStatusFailed(mesh.navmesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data);
        return false;
    }
    mesh.bytes += size_t(size);
    mesh.polygons += uint32_t(polygons->npolys);
    return true;
}

recast_mesh *recast_bake(const recast_recipe *recipe) try {
    if (!recipe->scene->heights && recipe->scene->face_count == 0) return nullptr;
    Baker baker(*recipe);
    deal_faces(baker);
    dtNavMeshParams params = {};
    rcVcopy(params.orig, baker.whole.low);
    params.tileWidth = params.tileHeight = baker.tile_size;
    params.maxTiles = int(dtNextPow2(unsigned(baker.columns * baker.rows)));
    params.maxPolys = (1 << REFERENCE_BITS) / params.maxTiles;
    auto mesh = std::make_unique<recast_mesh>();
    if (!mesh->navmesh || dtStatusFailed(mesh->navmesh->init(&params))) return nullptr;
    for (int z = 0; z < baker.rows; z++)
        for (int x = 0; x < baker.columns; x++)
            if (!bake_tile(baker, x, z, *mesh)) return nullptr;
    return mesh.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void recast_destroy(recast_mesh *mesh) {
    delete mesh;
}

size_t recast_bytes(const recast_mesh *mesh) {
    return mesh->bytes;
}

uint32_t recast_polygons(const recast_mesh *mesh) {
    return mesh->polygons;
}

dtNavMesh *recast_navmesh(const recast_mesh *mesh) {
    return mesh->navmesh.get();
}

detour_searcher *detour_create(const recast_mesh *mesh) try {
    auto searcher = std::make_unique<detour_searcher>();
    if (!searcher->query || dtStatusFailed(searcher->query->init(mesh->navmesh.get(), NODES)))
        return nullptr;
    return searcher.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void detour_destroy(detour_searcher *searcher) {
    delete searcher;
}

uint32_t detour_path(detour_searcher *searcher, sim_vec3 from, sim_vec3 to,
                     const sim_vec3 **points) {
    const float reach[3] = {1, 2, 1}, asked[2][3] = {{from.x, from.y, from.z}, {to.x, to.y, to.z}};
    const dtNavMeshQuery &query = *searcher->query;
    float ends[2][3];
    dtPolyRef polygons[2] = {}, *corridor = searcher->corridor.data();
    for (int i = 0; i < 2; i++)
        query.findNearestPoly(asked[i], reach, &searcher->filter, &polygons[i], ends[i]);
    int length = 0, count = 0;
    if (!polygons[0] || !polygons[1]) return 0;
    query.findPath(polygons[0], polygons[1], ends[0], ends[1], &searcher->filter, corridor, &length,
                   NODES);
    if (length == 0 || corridor[length - 1] != polygons[1]) return 0;
    query.findStraightPath(ends[0], ends[1], corridor, length, &searcher->points[0].x, nullptr,
                           nullptr, &count, NODES);
    *points = searcher->points.data();
    return uint32_t(count);
}
