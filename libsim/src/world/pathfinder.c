#include "world/pathfinder.h"

#include "base/sized.h"
#include "world/world.h"

enum { MAX_GRID_CELLS = 1 << 28 };
static const float FARTHEST = 1e6f; /* m from the origin, on a level */

void sim_pathfinder_def_init(sim_pathfinder_def *def, size_t size) {
    sim_sized_init(def, size, &(sim_pathfinder_def){.size = sizeof(sim_pathfinder_def)});
}

static sim_status take_species(sim_pathfinder *finder, sim_error *err) {
    const sim_catalog *catalog = &finder->def.level->catalog;
    uint32_t species = 0;
    SIM_TRY(sim_catalog_find(catalog, finder->def.species, &species, err));
    if (catalog->traits[species].nav_profile == SIM_NONE)
        return sim_fail(err, SIM_ERR_INVALID, "species \"%s\" does not walk, so it has no paths",
                        catalog->species[species].name);
    finder->journey.profile = catalog->traits[species].nav_profile;
    finder->journey.method = catalog->species[species].navigation;
    return SIM_OK;
}

static sim_status take_grid(sim_pathfinder *finder, sim_atlas *atlas, sim_error *err) {
    const sim_pathfinder_def *def = &finder->def;
    uint64_t cells = (uint64_t)def->grid_columns * def->grid_rows;
    if (cells == 0 || cells > MAX_GRID_CELLS)
        return sim_fail(err, SIM_ERR_INVALID, "expected a grid of 1 to %d cells, got %u x %u",
                        MAX_GRID_CELLS, def->grid_columns, def->grid_rows);
    if (def->species) return sim_fail(err, SIM_ERR_INVALID, "a grid has no species");
    *atlas = (sim_atlas){.profile_count = 1,
                         .cells = {def->grid, def->grid_columns, def->grid_rows},
                         .plan.roadmap = {.points = SIM_USUAL_ROADMAP_POINTS, .seed = 1}};
    finder->journey.method = (sim_method){.algo = SIM_ALGO_ASTAR};
    return SIM_OK;
}

static sim_status take_method(sim_pathfinder *finder, sim_error *err) {
    const sim_pathfinder_def *def = &finder->def;
    sim_method *method = &finder->journey.method;
    if (def->algo) SIM_TRY(sim_algo_named(def->algo, &method->algo, err));
    if (def->epsilon != 0 && !(def->epsilon >= 1 && def->epsilon <= SIM_MAX_EPSILON))
        return sim_fail(err, SIM_ERR_INVALID, "expected an epsilon of 1 to %d, got %g",
                        SIM_MAX_EPSILON, (double)def->epsilon);
    if (def->epsilon != 0) method->epsilon = def->epsilon;
    method->approach = true;
    return SIM_OK;
}

static sim_status catch_up(sim_pathfinder *finder, sim_error *err) {
    if (finder->def.level) {
        sim_blockade_survey(&finder->blockade, finder->def.level, finder->def.world);
        sim_navigator_block(&finder->navigator, finder->blockade.items, finder->blockade.blocking);
    }
    return sim_navigator_prepare(&finder->navigator, finder->journey.profile,
                                 finder->journey.method.algo, err);
}

static sim_status set_up(sim_pathfinder *finder, sim_error *err) {
    sim_pathfinder_def *def = &finder->def;
    if (!!def->level + !!def->world + !!def->grid != 1)
        return sim_fail(err, SIM_ERR_INVALID, "expected just one of `level`, `world` and `grid`");
    SIM_TRY(sim_threads_resolve(&def->threads, err));
    if (def->world) def->level = def->world->level;
    sim_atlas of_grid;
    SIM_TRY(def->level ? take_species(finder, err) : take_grid(finder, &of_grid, err));
    SIM_TRY(take_method(finder, err));
    const sim_scene *scene = def->world   ? &def->world->scene
                             : def->level ? &def->level->scene
                                          : NULL;
    sim_navigator_init(&finder->navigator, def->level ? &def->level->atlas : &of_grid, scene,
                       &def->threads, 1, def->allocator);
    if (def->level && !sim_blockade_init(&finder->blockade, &finder->pool, def->level))
        return sim_fail_memory(err);
    return catch_up(finder, err);
}

sim_status sim_pathfinder_create(const sim_pathfinder_def *def, sim_pathfinder **out,
                                 sim_error *err) {
    if (!out) return sim_fail(err, SIM_ERR_INVALID, "`out` is NULL");
    *out = NULL;
    sim_pathfinder_def full = {.size = sizeof full};
    SIM_TRY(sim_sized_read(&full, def, "sim_pathfinder_def", err));
    sim_pool pool = {.allocator = full.allocator};
    sim_pathfinder *finder = SIM_ALLOC(&pool, sim_pathfinder, 1);
    if (!finder) return sim_fail_memory(err);
    finder->pool = pool;
    finder->def = full;
    sim_status status = set_up(finder, err);
    if (status == SIM_OK)
        *out = finder;
    else
        sim_pathfinder_destroy(finder);
    return status;
}

void sim_pathfinder_destroy(sim_pathfinder *finder) {
    if (!finder) return;
    sim_navigator_release(&finder->navigator);
    sim_pool_release(&finder->pool);
}

static sim_status read_cell(const sim_pathfinder *finder, sim_vec3 *at, sim_error *err) {
    float columns = (float)finder->def.grid_columns, rows = (float)finder->def.grid_rows;
    bool exact = sim_algo_walks_mesh(finder->journey.method.algo);
    *at = (sim_vec3){exact ? at->x : floorf(at->x), 0, exact ? at->z : floorf(at->z)};
    if (at->x >= 0 && at->z >= 0 && at->x <= columns - !exact && at->z <= rows - !exact)
        return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "%g, %g is off the grid of %g x %g cells", (double)at->x,
                    (double)at->z, (double)columns, (double)rows);
}

/* A place a little over or under a floor means that floor. */
static sim_status read_place(const sim_pathfinder *finder, sim_vec3 *at, sim_error *err) {
    if (!finder->def.level) return read_cell(finder, at, err);
    if (!(fabsf(at->x) <= FARTHEST && fabsf(at->y) <= FARTHEST && fabsf(at->z) <= FARTHEST))
        return sim_fail(err, SIM_ERR_INVALID, "expected a position within %g m of the origin",
                        (double)FARTHEST);
    const sim_navigator *navigator = &finder->navigator;
    const sim_profile *body = &navigator->atlas.profiles[finder->journey.profile];
    sim_vec3 landed = {at->x, sim_mover_landing(navigator->scene, body, *at), at->z};
    sim_stance stance;
    if (sim_mover_stand(navigator->scene, body, *at, &stance) ||
        (at->y - landed.y <= body->height &&
         sim_mover_stand(navigator->scene, body, landed, &stance)))
        *at = stance.at;
    return SIM_OK;
}

/* No search would notice, as a walk of no length meets nothing and a mesh knows floors only
 * roughly. An imported mesh is taken on trust, since a host may keep the ground to itself. */
static bool starts_where_it_cannot_stand(const sim_pathfinder *finder) {
    const sim_journey *journey = &finder->journey;
    const sim_navigator *navigator = &finder->navigator;
    sim_stance stance;
    return finder->def.level &&
           !(navigator->atlas.drawn_mesh && sim_algo_walks_mesh(journey->method.algo)) &&
           !sim_mover_stand(navigator->scene, &navigator->atlas.profiles[journey->profile],
                            journey->from, &stance);
}

static sim_status write_path(sim_pathfinder *finder, const sim_way *way, sim_path *path,
                             sim_error *err) {
    if (!SIM_RESERVE(&finder->pool, finder->points, finder->point_capacity, way->count) ||
        !SIM_RESERVE(&finder->pool, finder->by_leap, finder->leap_capacity, way->count))
        return sim_fail_memory(err);
    for (size_t i = 0; i < way->count; i++) {
        sim_vec3 at = way->points[i].at, before = way->points[i - (i > 0)].at;
        double x = (double)at.x - before.x, z = (double)at.z - before.z;
        path->length += sqrt(x * x + z * z);
        finder->points[i] = at;
        finder->by_leap[i] = way->points[i].by_leap;
    }
    path->count = way->count;
    path->points = finder->points;
    path->by_leap = finder->by_leap;
    return SIM_OK;
}

sim_status sim_pathfinder_find(sim_pathfinder *finder, sim_vec3 from, sim_vec3 to, sim_path *path,
                               sim_error *err) {
    SIM_TRY(sim_sized_check(path, "sim_path", err));
    SIM_TRY(catch_up(finder, err));
    SIM_TRY(read_place(finder, &from, err));
    SIM_TRY(read_place(finder, &to, err));
    finder->journey.from = from;
    finder->journey.to = to;
    finder->effort.budget = finder->def.budget;
    finder->effort.expanded = 0;
    const sim_way *way;
    sim_finding finding =
        sim_route_find(&finder->navigator, 0, &finder->journey, &finder->effort, &way);
    if (finding == SIM_FOUND_NO_MEMORY) return sim_fail_memory(err);
    sim_path full = {.size = sizeof full,
                     .status = finding == SIM_FOUND        ? SIM_PATH_COMPLETE
                               : finding == SIM_FOUND_PART ? SIM_PATH_PARTIAL
                                                           : SIM_PATH_UNREACHABLE,
                     .expanded = finder->effort.expanded};
    if (starts_where_it_cannot_stand(finder))
        full.status = SIM_PATH_UNREACHABLE;
    else
        SIM_TRY(write_path(finder, way, &full, err));
    sim_sized_write(path, &full);
    return SIM_OK;
}
