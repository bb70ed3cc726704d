#include "base/turnstile.h"
#include "nav/mesh/bake_tile.h"

enum { MOST_CELLS = 1024 /* along a tile */, MOST_TILES = 1 << 21 };
static const float FINEST_CELL = 1.0f / 128, COARSEST_CELL = 0.5f; /* m */
/* m from a whole metre to the grid, so that the map's near edges have their margin. */
static const float INSET = 1.0f / 32;

static float power_of_two_within(float most, float least) {
    float power = least;
    while (2 * power <= most) power *= 2;
    return power;
}

static sim_status lay_grid(sim_tile_grid *grid, const sim_scene *scene, float cell,
                           sim_error *err) {
    grid->side = cell >= 0.25f ? 64 : sim_min(32, MOST_CELLS * cell);
    grid->origin = (sim_xz){floorf(scene->low.x) + INSET, floorf(scene->low.z) + INSET};
    float columns = floorf(sim_max(scene->high.x - grid->origin.x, 0) / grid->side) + 1;
    float rows = floorf(sim_max(scene->high.z - grid->origin.z, 0) / grid->side) + 1;
    float farthest =
        sim_max(sim_max(-scene->low.x, -scene->low.z), sim_max(scene->high.x, scene->high.z));
    /* Beyond 2^24 units a float cannot tell one from the next. */
    if (!(columns * rows <= MOST_TILES && farthest <= 2000 * grid->side))
        return sim_fail(err, SIM_ERR_INVALID,
                        "the map reaches %g m from the origin, too far for navmesh cells of %g m",
                        (double)farthest, (double)cell);
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    return SIM_OK;
}

static sim_status make_plan(sim_bake_plan *plan, const sim_mesh_recipe *recipe, sim_error *err) {
    const sim_scene *scene = recipe->scene;
    sim_profile body = recipe->profile;
    if (!(body.radius >= 0.02f && body.height >= 0.02f && body.step >= 0 && body.gradient >= 0))
        return sim_fail(err, SIM_ERR_INVALID,
                        "a navmesh needs a body with a radius and a height of 0.02 m or more");
    if (!(recipe->cell >= 0))
        return sim_fail(err, SIM_ERR_INVALID, "a navmesh's cell cannot be %g m",
                        (double)recipe->cell);
    body.forward = (sim_xz){0, 0};
    body.step = sim_min(body.step, 0.75f * body.height); /* or floors could not be told apart */
    sim_xz span = sim_xz_advance(scene->high, scene->low, -1);
    float wish = recipe->cell;
    if (wish == 0) wish = sim_max(body.radius / 4, sim_max(span.x, span.z) / (256 * MOST_CELLS));
    float cell =
        power_of_two_within(sim_min(sim_min(wish, body.radius / 2), COARSEST_CELL), FINEST_CELL);
    float margin = sim_min(0.02f, body.radius / 10);
    /* The narrow body of a square must still cover the square. */
    float widest = power_of_two_within((body.radius / 2 - margin) * 1.414f, cell);
    sim_xz scale = scene->terrain.cells_per_metre;
    float spacing = scene->terrain.heights ? 1 / sim_max(scale.x, scale.z) : 0;
    float tolerance = sim_max(0.75f * body.radius, 1.5f * cell);
    float ground_tolerance = sim_max(tolerance, 2 * sim_min(recipe->cell, COARSEST_CELL));
    *plan = (sim_bake_plan){
        .scene = scene,
        .body = body,
        .cell = cell,
        .bare_cell = power_of_two_within(sim_min(spacing, 1) / 4, cell),
        .widest_square = widest,
        .margin = margin,
        .tolerance = tolerance,
        .ground_tolerance = ground_tolerance,
        /* Enough to smooth the saw's edge that steep triangles of up to a metre make. */
        .bare_tolerance = sim_max(ground_tolerance, 0.8f * sim_min(spacing, 1)),
        .thickness = sim_min(body.height / 8, (body.height - body.step) / 6),
        .influence = sim_profile_girth(&body) + 2 * (widest + margin),
    };
    return lay_grid(&plan->grid, scene, cell, err);
}

static sim_xz origin_of(const sim_tile_grid *grid, uint32_t tile) {
    uint32_t row = tile / grid->columns;
    return sim_xz_advance(grid->origin, (sim_xz){(float)(tile % grid->columns), (float)row},
                          grid->side);
}

static sim_bounds sphere_of_influence(const sim_bake_plan *plan, uint32_t tile) {
    sim_xz low = origin_of(&plan->grid, tile);
    float before = plan->influence, beyond = plan->grid.side + plan->influence;
    return (sim_bounds){{low.x - before, -FLT_MAX, low.z - before},
                        {low.x + beyond, FLT_MAX, low.z + beyond}};
}

/* Each stage leaves the bitmaps clear, so they can take another size without being wiped. */
static void size_bitmaps(sim_kiln *kiln) {
    const sim_bake_plan *plan = kiln->plan;
    size_t most = (size_t)(plan->grid.side / plan->cell);
    sim_bitmap *bitmaps[] = {&kiln->ground, &kiln->canvas, &kiln->traced};
    for (size_t i = 0; i < SIM_COUNT(bitmaps); i++) {
        if (!bitmaps[i]->words)
            bitmaps[i]->words = SIM_ALLOC(&kiln->pool, uint64_t, most * ((most + 63) / 64));
        bitmaps[i]->side = (uint32_t)(plan->grid.side / kiln->cell);
        bitmaps[i]->stride = (bitmaps[i]->side + 63) / 64;
    }
}

static void bake_tile(sim_kiln *kiln, uint32_t index, sim_mesh_tile *tile) {
    static void (*const stages[])(sim_kiln *) = {size_bitmaps,
                                                 sim_kiln_mark_ground,
                                                 sim_kiln_find_floors,
                                                 sim_kiln_sort_into_sheets,
                                                 sim_kiln_trace_outlines,
                                                 sim_kiln_simplify};
    const sim_bake_plan *plan = kiln->plan;
    sim_kiln_list_solids(kiln, sphere_of_influence(plan, index));
    kiln->origin = origin_of(&plan->grid, index);
    kiln->cell = kiln->solids.count > 0 ? plan->cell : plan->bare_cell;
    kiln->unit = plan->grid.side / SIM_TILE_UNITS;
    for (size_t i = 0; i < SIM_COUNT(stages) && !kiln->pool.failed; i++) stages[i](kiln);
    if (!kiln->pool.failed) sim_kiln_make_polygons(kiln, tile);
}

typedef struct firing {
    sim_kiln *kilns; /* for each worker */
    sim_mesh_tile *tiles;
    uint32_t *chosen, chosen_count;
} firing;

static void bake_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    const firing *work = context;
    for (uint32_t i = begin; i < end; i++)
        bake_tile(&work->kilns[worker], work->chosen[i], &work->tiles[work->chosen[i]]);
}

/* What a carve starts from. With no mesh, every tile is baked. */
typedef struct changes {
    const sim_navmesh *before;
    const sim_bounds *boxes;
    uint32_t count;
} changes;

static void choose_tiles(firing *work, const sim_bake_plan *plan, changes changed) {
    for (uint32_t tile = 0; tile < plan->grid.columns * plan->grid.rows; tile++) {
        sim_bounds bounds = sphere_of_influence(plan, tile);
        bool touched = !changed.before;
        for (uint32_t i = 0; i < changed.count && !touched; i++)
            touched = sim_bounds_overlap(&bounds, &changed.boxes[i]);
        if (touched) work->chosen[work->chosen_count++] = tile;
    }
}

static bool assemble(sim_navmesh *mesh, sim_pool *pool, sim_pool *scratch,
                     const sim_bake_plan *plan, sim_mesh_tile *tiles, const sim_navmesh *before) {
    const sim_tile_grid *grid = &plan->grid;
    if (before && !sim_tiles_part(tiles, scratch, grid, before, before->tiling->first_polygon))
        return false;
    sim_mesh_tiling *tiling = SIM_ALLOC(pool, sim_mesh_tiling, 1);
    uint32_t *first_polygon = SIM_ALLOC(pool, uint32_t, (size_t)grid->columns * grid->rows + 1);
    if (!tiling || !first_polygon ||
        !sim_tiles_join(mesh, first_polygon, pool, scratch, plan, tiles))
        return false;
    *tiling = (sim_mesh_tiling){*grid, first_polygon};
    mesh->tiling = tiling;
    return true;
}

static sim_status fire(sim_navmesh *mesh, sim_pool *pool, const sim_bake_plan *plan,
                       changes changed, const sim_crew *crew, uint32_t *baked, sim_error *err) {
    sim_turnstile turnstile = {.allocator = pool->allocator};
    sim_pool scratch = {.allocator = pool->allocator};
    uint32_t tile_count = plan->grid.columns * plan->grid.rows, workers = crew->threads->count;
    firing work = {SIM_ALLOC(&scratch, sim_kiln, workers),
                   SIM_ALLOC(&scratch, sim_mesh_tile, tile_count),
                   SIM_ALLOC(&scratch, uint32_t, tile_count), 0};
    bool done = !scratch.failed;
    if (done) {
        for (uint32_t i = 0; i < workers; i++)
            work.kilns[i] =
                (sim_kiln){.pool.allocator = sim_turnstile_allocator(&turnstile), .plan = plan};
        choose_tiles(&work, plan, changed);
        sim_crew_for(crew, work.chosen_count, 1, bake_range, &work);
        for (uint32_t i = 0; i < workers; i++) done &= !work.kilns[i].pool.failed;
        done = done && assemble(mesh, pool, &scratch, plan, work.tiles, changed.before);
        for (uint32_t i = 0; i < workers; i++) sim_pool_release(&work.kilns[i].pool);
    }
    sim_pool_release(&scratch);
    if (baked) *baked = work.chosen_count;
    return done ? SIM_OK : sim_fail_memory(err);
}

sim_status sim_navmesh_bake(sim_navmesh *mesh, sim_pool *pool, const sim_mesh_recipe *recipe,
                            const sim_crew *crew, sim_error *err) {
    sim_bake_plan plan;
    SIM_TRY(make_plan(&plan, recipe, err));
    return fire(mesh, pool, &plan, (changes){0}, crew, NULL, err);
}

sim_status sim_navmesh_carve(sim_navmesh *mesh, sim_pool *pool, const sim_navmesh *before,
                             const sim_mesh_recipe *recipe, const sim_bounds *changed,
                             uint32_t changed_count, const sim_crew *crew, uint32_t *tiles,
                             sim_error *err) {
    sim_bake_plan plan;
    SIM_TRY(make_plan(&plan, recipe, err));
    if (!before->tiling)
        return sim_fail(err, SIM_ERR_INVALID, "only a baked navmesh can be carved");
    const sim_tile_grid *old = &before->tiling->grid;
    if (old->origin.x != plan.grid.origin.x || old->origin.z != plan.grid.origin.z ||
        old->side != plan.grid.side || old->columns != plan.grid.columns ||
        old->rows != plan.grid.rows)
        return sim_fail(err, SIM_ERR_INVALID, "the navmesh to carve was baked for another map");
    return fire(mesh, pool, &plan, (changes){before, changed, changed_count}, crew, tiles, err);
}
