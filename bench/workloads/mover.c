/* One op walks one body for one tick, to and fro along a line that is free to walk. */
#include "physics/mover.h"
#include "base/random.h"
#include "bench.h"
#include "peers/faces.h"
#include "report.h"

enum { BODIES = 1000, TICKS = 30, TRIES = 1000 * BODIES };
static const float STRIDE = 0.1f;    /* m */
static const float TOLERANCE = 0.5f; /* m on the map; a round base slips a little on slopes */
static const sim_profile BODY = {.radius = 0.4f, .height = 1.8f, .step = 0.4f, .gradient = 1};

typedef struct walkers {
    const sim_scene *scene;
    void *peer;
    uint32_t tick;
    sim_stance stances[BODIES];
    sim_vec3 feet[BODIES], strides[BODIES];
} walkers;

static bool walk(void *state) {
    walkers *self = state;
    for (size_t i = 0; i < BODIES; i++)
        self->stances[i] =
            sim_mover_walk(self->scene, &BODY, self->stances[i], sim_xz_of(self->strides[i]));
    return true;
}

static void end_tick(void *state) {
    walkers *self = state;
    if (++self->tick % TICKS != 0) return;
    for (size_t i = 0; i < BODIES; i++) {
        self->strides[i] = sim_vec3_scale(self->strides[i], -1);
        if (!self->peer) self->feet[i] = self->stances[i].at;
    }
}

/* The two bodies differ in shape, so nine in ten must end in the same place. */
static bool agrees(const void *state, const void *first_state) {
    const walkers *self = state, *first = first_state;
    size_t together = 0;
    for (size_t i = 0; i < BODIES; i++)
        together += sim_xz_distance2(self->feet[i], first->feet[i]) < TOLERANCE * TOLERANCE;
    return 10 * together >= 9 * BODIES;
}

static bool scatter(walkers *self) {
    const sim_scene *scene = self->scene;
    sim_random random = {1};
    size_t count = 0;
    for (int tries = 0; count < BODIES && tries < TRIES; tries++) {
        sim_vec3 at;
        at.x = sim_random_range(&random, scene->low.x, scene->high.x);
        at.z = sim_random_range(&random, scene->low.z, scene->high.z);
        at.y = sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height;
        sim_xz way = sim_xz_from_yaw(sim_random_range(&random, 0, 2 * (float)SIM_PI));
        sim_vec3 stride = {way.x * STRIDE, 0, way.z * STRIDE};
        sim_vec3 end = sim_vec3_advance(at, stride, TICKS);
        end.y = sim_terrain_surface(&scene->terrain, sim_xz_of(end)).height;
        if (!sim_mover_stand(scene, &BODY, at, &self->stances[count]) ||
            !sim_mover_reaches(scene, &BODY, at, end, 0))
            continue;
        self->feet[count] = at;
        self->strides[count++] = stride;
    }
    return count == BODIES;
}

#ifdef HAVE_BULLET
static bool walk_peer(void *state) {
    walkers *self = state;
    bullet_mover.tick(self->peer, self->strides, self->feet);
    return true;
}

static exit_status race_bullet(bench *self, race_def *def, walkers *theirs) {
    peer_scene faces;
    if (!peer_scene_build(&faces, &self->pool, theirs->scene)) return fail_memory();
    theirs->peer = bullet_mover.create(&faces, theirs->feet, BODIES);
    if (!theirs->peer) return fail_memory();
    def->contenders[def->count++] = (contender){"bullet", 1, BODIES, theirs, walk_peer};
    exit_status status = race(self, def);
    bullet_mover.destroy(theirs->peer);
    return status;
}
#endif

static exit_status run(bench *self) {
    walkers *both = SIM_ALLOC(&self->pool, walkers, 2);
    if (!both) return fail_memory();
    TRY(bench_scene(self, &both->scene));
    if (!scatter(both)) return fail_memory();
    both[1] = both[0];
    race_def def = {.workload = "mover",
                    .size = BODIES,
                    .steps = TICKS,
                    .after_step = end_tick,
                    .agrees = agrees,
                    .contenders = {{"islesim", 1, BODIES, both, walk}},
                    .count = 1};
#ifdef HAVE_BULLET
    return race_bullet(self, &def, both + 1);
#else
    return race(self, &def);
#endif
}

const workload mover_workload = {"mover", "Walk 1,000 bodies for one tick", false, run};
