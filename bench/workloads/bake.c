/* One op bakes the navmesh of the whole level, on one thread. */
#include "nav/mesh/bake.h"
#include "base/random.h"
#include "bench.h"
#include "peers/faces.h"
#include "peers/recast.h"
#include "report.h"

enum { PLACES = 2000 };
static const float CELL = 0.5f; /* m */
static const sim_profile BODY = {.radius = 0.5f, .height = 1.8f, .step = 0.4f, .gradient = 1};

typedef struct baker {
    const sim_scene *scene;
    sim_pool pool; /* holds the mesh alone */
    sim_navmesh mesh;
    const peer_scene *faces; /* set for the peer */
    recast_mesh *theirs;
    size_t bytes;
    uint32_t polygons;
} baker;

static bool bake(void *state) {
    baker *self = state;
    sim_mesh_recipe recipe = {.scene = self->scene, .profile = BODY, .cell = CELL};
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    if (sim_navmesh_bake(&self->mesh, &self->pool, &recipe, &crew, NULL) != SIM_OK) return false;
    self->bytes = self->pool.bytes;
    return true;
}

/* Of the places on the terrain from which a body can walk a metre each way, nine in ten. */
static bool covers_open_ground(const baker *self) {
    static const sim_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const sim_scene *scene = self->scene;
    sim_pool pool = {0};
    sim_navmesh mesh = self->mesh;
    bool indexed = sim_navmesh_index(&mesh, &pool, &scene->terrain, NULL) == SIM_OK;
    sim_random random = {1};
    uint32_t open = 0, covered = 0;
    for (int i = 0; indexed && scene->terrain.heights && i < PLACES; i++) {
        sim_vec3 at;
        at.x = sim_random_range(&random, scene->low.x, scene->high.x);
        at.z = sim_random_range(&random, scene->low.z, scene->high.z);
        at.y = sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height;
        bool roomy = true;
        for (size_t j = 0; roomy && j < SIM_COUNT(ways); j++)
            roomy = sim_mover_reaches(scene, &BODY, at, sim_vec3_add(at, ways[j]), 0);
        open += roomy;
        covered += roomy && sim_navmesh_locate(&mesh, at, BODY.height / 2) != SIM_NO_POLYGON;
    }
    sim_pool_release(&pool);
    return indexed && 10 * covered >= 9 * open;
}

/* The two meshes differ by design; `paths` compares the routes over them. */
static bool agrees(const void *state, const void *first_state) {
    const baker *self = state;
    return state == first_state ? covers_open_ground(self) : self->polygons > 0;
}

static void describe(const void *state, result *row) {
    row->bytes = ((const baker *)state)->bytes;
}

static void discard(void *state) {
    baker *self = state;
    sim_pool_release(&self->pool);
#ifdef HAVE_RECAST
    if (self->theirs) recast_destroy(self->theirs);
    self->theirs = NULL;
#endif
}

#ifdef HAVE_RECAST
static bool bake_with_recast(void *state) {
    baker *self = state;
    self->theirs = recast_bake(&(recast_recipe){.scene = self->faces,
                                                .sea_level = self->scene->terrain.sea_level,
                                                .cell = CELL,
                                                .radius = BODY.radius,
                                                .height = BODY.height,
                                                .step = BODY.step,
                                                .gradient = BODY.gradient,
                                                .monotone = true});
    if (!self->theirs) return false;
    self->bytes = recast_bytes(self->theirs);
    self->polygons = recast_polygons(self->theirs);
    return true;
}
#endif

static exit_status run(bench *self) {
    baker ours = {0};
    TRY(bench_scene(self, &ours.scene));
    baker theirs = ours;
    race_def def = {.workload = "bake",
                    .size = 1,
                    .steps = 1,
                    .before_step = discard,
                    .agrees = agrees,
                    .describe = describe,
                    .contenders = {{"islesim", 1, 1, &ours, bake}},
                    .count = 1};
#ifdef HAVE_RECAST
    peer_scene faces;
    if (!peer_scene_build(&faces, &self->pool, ours.scene)) return fail_memory();
    theirs.faces = &faces;
    if (bake_with_recast(&theirs))
        def.contenders[def.count++] = (contender){"recast", 1, 1, &theirs, bake_with_recast};
    else
        warn("bake: Recast cannot bake this level, and is left out");
#endif
    exit_status status = race(self, &def);
    discard(&ours);
    discard(&theirs);
    TRY(status);
    return bake_tables_workload.run(self);
}

const workload bake_workload = {"bake", "Bake a navmesh, and then the table of all pairs", true,
                                run};
