/* One op asks whether anything lies on a segment of 5 to 60 m whose ends are at eye height. */
#include "base/random.h"
#include "bench.h"
#include "peers/faces.h"
#include "report.h"
#include "space/rays.h"

enum { SEGMENTS = 1000000, SMALL_BATCH = 10, SORT_SIDE = 64 };
static const float EYE_HEIGHT = 1.5f, SHORTEST = 5, LONGEST = 60; /* m */

typedef struct numbered_segment {
    sim_segment segment;
    uint32_t number;
} numbered_segment;

typedef struct caster {
    const sim_scene *scene;
    const sim_segment *segments;
    uint32_t count;
    uint8_t *blocked;
    double tolerance; /* the share of answers that may differ from islesim's */

    const sim_rays *rays;
    sim_simd simd;
    uint32_t batch;

    const sight_peer *peer;
    void *peer_state;
    numbered_segment *sorted;
} caster;

static const struct rival {
    const char *impl, *sorted_impl; /* the second sorts the segments first, and may be NULL */
    const sight_peer *peer;
    double tolerance;
    uint32_t quick_count;
} RIVALS[] = {
#ifdef HAVE_EMBREE
    {"embree", "embree-sorted", &embree_sight, 0.0005, SEGMENTS},
#endif
#ifdef HAVE_BULLET
    /* Bullet's walk over a height field skips some cells. */
    {"bullet", NULL, &bullet_sight, 0.01, SEGMENTS / 10},
#endif
    {0},
};

/* Raises a place to eye height. False off the map and inside a solid, where nobody stands. */
static bool stand_at(const sim_scene *scene, const sim_rays *rays, sim_xz at, sim_vec3 *eye) {
    if (scene->terrain.heights && !sim_terrain_covers(&scene->terrain, at)) return false;
    float ground = scene->terrain.heights ? sim_terrain_surface(&scene->terrain, at).height : 0;
    *eye = (sim_vec3){at.x, ground + EYE_HEIGHT, at.z};
    sim_ray_hit hit;
    return !sim_rays_first_hit(rays, (sim_filter){0}, (sim_segment){*eye, *eye}, &hit);
}

static bool draw_segments(const sim_scene *scene, const sim_rays *rays, sim_segment *segments) {
    sim_random random = {2};
    for (uint32_t found = 0, tries = 0; found < SEGMENTS; tries++) {
        if (tries > 1000 && found < tries / 100) return false;
        sim_xz from;
        from.x = sim_random_range(&random, scene->low.x, scene->high.x);
        from.z = sim_random_range(&random, scene->low.z, scene->high.z);
        sim_xz way = sim_xz_from_yaw(sim_random_range(&random, 0, sim_radians(360)));
        sim_xz to = sim_xz_advance(from, way, sim_random_range(&random, SHORTEST, LONGEST));
        found += stand_at(scene, rays, from, &segments[found].from) &&
                 stand_at(scene, rays, to, &segments[found].to);
    }
    return true;
}

static bool cast_ours(void *state) {
    const caster *self = state;
    for (uint32_t done = 0; done < self->count; done += self->batch)
        sim_rays_blocked(self->rays, self->simd, (sim_filter){0}, self->segments + done,
                         sim_min_u32(self->batch, self->count - done), self->blocked + done);
    return true;
}

static bool cast_peer(void *state) {
    const caster *self = state;
    for (uint32_t i = 0; i < self->count; i++)
        self->blocked[i] =
            self->peer->blocked(self->peer_state, self->segments[i].from, self->segments[i].to);
    return true;
}

static uint32_t cell_of(const sim_scene *scene, sim_xz scale, const sim_segment *segment) {
    float x = (segment->from.x + segment->to.x) / 2, z = (segment->from.z + segment->to.z) / 2;
    return sim_cell_index((z - scene->low.z) * scale.z, SORT_SIDE) * SORT_SIDE +
           sim_cell_index((x - scene->low.x) * scale.x, SORT_SIDE);
}

/* One counting sort by place keeps the peer's tree in cache. */
static bool cast_peer_sorted(void *state) {
    const caster *self = state;
    const sim_scene *scene = self->scene;
    sim_xz scale = {SORT_SIDE / (scene->high.x - scene->low.x),
                    SORT_SIDE / (scene->high.z - scene->low.z)};
    uint32_t start[SORT_SIDE * SORT_SIDE + 1] = {0};
    for (uint32_t i = 0; i < self->count; i++)
        start[cell_of(scene, scale, &self->segments[i]) + 1]++;
    for (uint32_t i = 0; i < SORT_SIDE * SORT_SIDE; i++) start[i + 1] += start[i];
    for (uint32_t i = 0; i < self->count; i++)
        self->sorted[start[cell_of(scene, scale, &self->segments[i])]++] =
            (numbered_segment){self->segments[i], i};
    for (const numbered_segment *each = self->sorted; each < self->sorted + self->count; each++)
        self->blocked[each->number] =
            self->peer->blocked(self->peer_state, each->segment.from, each->segment.to);
    return true;
}

static bool agrees(const void *state, const void *first_state) {
    const caster *self = state, *first = first_state;
    uint32_t differing = 0;
    for (uint32_t i = 0; i < self->count; i++) differing += self->blocked[i] != first->blocked[i];
    return differing <= self->tolerance * self->count;
}

static void enter(race_def *def, sim_pool *pool, const char *impl, bool (*step)(void *),
                  caster how) {
    caster *state = SIM_ALLOC(pool, caster, 1);
    how.blocked = SIM_ALLOC(pool, uint8_t, how.count);
    if (state) *state = how;
    contender *who = &def->contenders[def->count++];
    *who = (contender){.threads = 1, .ops = how.count, .state = state, .step = step};
    snprintf(who->impl, sizeof who->impl, "%s", impl);
}

static void enter_ours(race_def *def, sim_pool *pool, caster how) {
    how.simd = sim_simd_best();
    how.batch = SEGMENTS;
    enter(def, pool, "islesim", cast_ours, how);
    how.batch = SMALL_BATCH;
    enter(def, pool, "islesim-by-tens", cast_ours, how);
    how.batch = SEGMENTS;
    for (how.simd = 0; how.simd < sim_simd_best(); how.simd++) {
        char impl[IMPL_SIZE];
        snprintf(impl, sizeof impl, "islesim-%s", sim_simd_name(how.simd));
        if (sim_simd_available(how.simd)) enter(def, pool, impl, cast_ours, how);
    }
}

static exit_status enter_rival(race_def *def, bench *self, const struct rival *rival,
                               const peer_scene *faces, caster how, void **state) {
    how.peer = rival->peer;
    how.peer_state = *state = rival->peer->create(faces);
    if (!*state) return fail(EXIT_SYSTEM_FAILED, "%s cannot build the scene", rival->impl);
    how.tolerance = rival->tolerance;
    if (self->quick) how.count = rival->quick_count;
    enter(def, &self->pool, rival->impl, cast_peer, how);
    if (!rival->sorted_impl) return EXIT_DONE;
    how.sorted = SIM_ALLOC(&self->pool, numbered_segment, how.count);
    enter(def, &self->pool, rival->sorted_impl, cast_peer_sorted, how);
    return EXIT_DONE;
}

static exit_status race_all(bench *self, caster how) {
    race_def def = {.workload = "sight", .size = SEGMENTS, .steps = 1, .agrees = agrees};
    enter_ours(&def, &self->pool, how);
    peer_scene faces;
    if (RIVALS[0].impl && !peer_scene_build(&faces, &self->pool, how.scene)) return fail_memory();
    void *states[COUNT_OF(RIVALS)] = {0};
    exit_status status = EXIT_DONE;
    for (size_t i = 0; RIVALS[i].impl && status == EXIT_DONE; i++)
        status = enter_rival(&def, self, &RIVALS[i], &faces, how, &states[i]);
    if (status == EXIT_DONE) status = self->pool.failed ? fail_memory() : race(self, &def);
    for (size_t i = 0; states[i]; i++) RIVALS[i].peer->destroy(states[i]);
    return status;
}

static exit_status run(bench *self) {
    caster how = {.count = SEGMENTS};
    TRY(bench_scene(self, &how.scene));
    sim_error error;
    if (sim_rays_build(&how.rays, &self->pool, how.scene, &error) != SIM_OK)
        return fail_with(&error);
    sim_segment *segments = SIM_ALLOC(&self->pool, sim_segment, SEGMENTS);
    if (!segments) return fail_memory();
    if (!draw_segments(how.scene, how.rays, segments))
        return fail(EXIT_BAD_INPUT,
                    "sight: the level has too little open ground for segments of %g to %g m",
                    SHORTEST, LONGEST);
    how.segments = segments;
    return race_all(self, how);
}

const workload sight_workload = {"sight", "Does anything lie on a segment of 5 to 60 m?", true,
                                 run};
