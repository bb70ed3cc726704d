/* One op locates two random points of the navmesh's largest connected part, and finds a complete,
 * taut route between them. */
#include "base/random.h"
#include "bench.h"
#include "nav/mesh/bake.h"
#include "nav/mesh/polygon.h"
#include "nav/mesh/search.h"
#include "peers/faces.h"
#include "peers/recast.h"
#include "report.h"

enum { PATHS = 2000 };
static const float CELL = 0.5f;       /* m */
static const double TOLERANCE = 0.25; /* by which the lengths of all routes together may differ */
static const sim_profile BODY = {.radius = 0.5f, .height = 1.8f, .step = 0.4f, .gradient = 1};

typedef struct course {
    const sim_scene *scene;
    sim_navmesh mesh;
    sim_vec3 ends[PATHS][2];
} course;

typedef struct runner {
    const course *on;
    sim_mesh_searcher *searcher;
    sim_way way;
    detour_searcher *detour;
    const struct runner *rival; /* or itself */
    bool complete[PATHS];
    float lengths[PATHS]; /* m on the map */
} runner;

static bool find_paths(void *state) {
    runner *self = state;
    for (size_t i = 0; i < PATHS; i++) {
        const sim_vec3 *ends = self->on->ends[i];
        sim_spot from = {ends[0], sim_navmesh_locate(&self->on->mesh, ends[0], BODY.step)};
        sim_spot to = {ends[1], sim_navmesh_locate(&self->on->mesh, ends[1], BODY.step)};
        sim_finding finding = SIM_FOUND_NONE;
        self->way.count = 0;
        if (from.polygon != SIM_NO_POLYGON && to.polygon != SIM_NO_POLYGON)
            finding = sim_mesh_search(self->searcher, from, to, &(sim_effort){0}, &self->way);
        if (finding == SIM_FOUND_NO_MEMORY) return false;
        self->complete[i] = finding == SIM_FOUND;
        self->lengths[i] = 0;
        for (size_t k = 1; k < self->way.count; k++)
            self->lengths[i] +=
                sqrtf(sim_xz_distance2(self->way.points[k - 1].at, self->way.points[k].at));
    }
    return true;
}

/* Over the pairs that its rival completes too. */
static double mean_length(const runner *self) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < PATHS; i++) {
        if (!self->complete[i] || !self->rival->complete[i]) continue;
        sum += self->lengths[i];
        count++;
    }
    return count > 0 ? sum / count : 0;
}

static size_t count_complete(const runner *self) {
    size_t count = 0;
    for (size_t i = 0; i < PATHS; i++) count += self->complete[i];
    return count;
}

/* The meshes differ in their narrow places, so the peer may miss some routes. */
static bool agrees(const void *state, const void *first_state) {
    const runner *self = state, *ours = first_state;
    if (self == ours) return count_complete(ours) == PATHS;
    return 2 * count_complete(self) >= PATHS &&
           fabs(mean_length(self) - mean_length(ours)) <= TOLERANCE * mean_length(ours);
}

static void describe(const void *state, result *row) {
    row->mean_length = mean_length(state);
}

/* A corner of the mesh stands for the triangle from its polygon's first corner to its own edge. */
typedef struct wedge {
    double area_so_far;
    uint32_t polygon, corner;
} wedge;

static sim_vec3 random_point(const sim_navmesh *mesh, const wedge *wedges, size_t count,
                             sim_random *random) {
    double area = sim_random_unit(random) * wedges[count - 1].area_so_far;
    for (; count > 1; count -= count / 2)
        if (wedges[count / 2 - 1].area_so_far <= area) wedges += count / 2;
    const sim_corner *corners = sim_polygon_of(mesh, wedges->polygon).corners;
    sim_vec3 hub = corners[0].at, a = corners[wedges->corner].at;
    sim_vec3 rim = sim_vec3_advance(a, sim_vec3_sub(corners[wedges->corner + 1].at, a),
                                    sim_random_unit(random));
    sim_vec3 at = sim_vec3_advance(hub, sim_vec3_sub(rim, hub), sqrtf(sim_random_unit(random)));
    at.y = sim_navmesh_height(mesh, wedges->polygon, sim_xz_of(at));
    return at;
}

static exit_status scatter(course *self, sim_pool *pool) {
    const sim_navmesh *mesh = &self->mesh;
    size_t corners = mesh->polygon_count ? mesh->first_corner[mesh->polygon_count] : 0, count = 0;
    wedge *wedges = SIM_ALLOC(pool, wedge, corners);
    if (!wedges) return fail_memory();
    double area = 0;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        if (mesh->components.of[polygon] != 0) continue;
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        for (uint32_t i = 1; i + 1 < shape.count; i++) {
            area += sim_rightward(sim_xz_of(shape.corners[0].at), sim_xz_of(shape.corners[i].at),
                                  sim_xz_of(shape.corners[i + 1].at));
            wedges[count++] = (wedge){area, polygon, i};
        }
    }
    if (count == 0) return fail(EXIT_BAD_INPUT, "paths: the level has no room for a body 1 m wide");
    sim_random random = {1};
    for (size_t i = 0; i < PATHS; i++)
        for (size_t end = 0; end < 2; end++)
            self->ends[i][end] = random_point(mesh, wedges, count, &random);
    return EXIT_DONE;
}

static sim_status bake(course *self, const sim_signposts **signposts, sim_pool *pool,
                       sim_error *err) {
    sim_threads threads = {0};
    SIM_TRY(sim_threads_resolve(&threads, err));
    sim_crew crew = {.threads = &threads};
    sim_mesh_recipe recipe = {.scene = self->scene, .profile = BODY, .cell = CELL};
    SIM_TRY(sim_navmesh_bake(&self->mesh, pool, &recipe, &crew, err));
    SIM_TRY(sim_navmesh_index(&self->mesh, pool, &self->scene->terrain, err));
    SIM_TRY(sim_navmesh_connect(&self->mesh, pool, err));
    return sim_signposts_bake(signposts, pool, &self->mesh, &crew, err);
}

#ifdef HAVE_RECAST
static bool find_detour_paths(void *state) {
    runner *self = state;
    for (size_t i = 0; i < PATHS; i++) {
        const sim_vec3 *ends = self->on->ends[i], *points;
        uint32_t count = detour_path(self->detour, ends[0], ends[1], &points);
        self->complete[i] = count > 0;
        self->lengths[i] = 0;
        for (size_t k = 1; k < count; k++)
            self->lengths[i] += sqrtf(sim_xz_distance2(points[k - 1], points[k]));
    }
    return true;
}

static exit_status race_detour(bench *self, race_def *def, runner *ours, runner *theirs) {
    const sim_scene *scene = ours->on->scene;
    peer_scene faces;
    if (!peer_scene_build(&faces, &self->pool, scene)) return fail_memory();
    recast_mesh *mesh = recast_bake(&(recast_recipe){.scene = &faces,
                                                     .sea_level = scene->terrain.sea_level,
                                                     .cell = CELL,
                                                     .radius = BODY.radius,
                                                     .height = BODY.height,
                                                     .step = BODY.step,
                                                     .gradient = BODY.gradient});
    if (!mesh) {
        warn("paths: Recast cannot bake this level, so Detour is left out");
        return race(self, def);
    }
    *theirs = (runner){.on = ours->on, .detour = detour_create(mesh), .rival = ours};
    ours->rival = theirs;
    def->contenders[def->count++] = (contender){"detour", 1, PATHS, theirs, find_detour_paths};
    exit_status status = theirs->detour ? race(self, def) : fail_memory();
    detour_destroy(theirs->detour);
    recast_destroy(mesh);
    return status;
}
#endif

static exit_status run(bench *self) {
    course *on = SIM_ALLOC(&self->pool, course, 1);
    runner *both = SIM_ALLOC(&self->pool, runner, 2);
    if (!on || !both) return fail_memory();
    TRY(bench_scene(self, &on->scene));
    const sim_signposts *signposts;
    sim_error error;
    if (bake(on, &signposts, &self->pool, &error) != SIM_OK) return fail_with(&error);
    TRY(scatter(on, &self->pool));
    *both = (runner){.on = on,
                     .searcher = sim_mesh_searcher_create(&self->pool, &on->mesh, signposts),
                     .way.pool = &self->pool,
                     .rival = both};
    if (!both->searcher || !find_paths(both)) return fail_memory();
    if (count_complete(both) < PATHS)
        return fail(EXIT_CHECK_FAILED, "paths: %zu routes between connected points are incomplete",
                    PATHS - count_complete(both));
    race_def def = {.workload = "paths",
                    .size = PATHS,
                    .steps = 1,
                    .agrees = agrees,
                    .describe = describe,
                    .contenders = {{"islesim", 1, PATHS, both, find_paths}},
                    .count = 1};
#ifdef HAVE_RECAST
    return race_detour(self, &def, both, both + 1);
#else
    return race(self, &def);
#endif
}

const workload paths_workload = {"paths", "Find 2,000 routes over the navmesh", true, run};
