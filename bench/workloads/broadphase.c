/* One op is a tick: every box moves up to 0.1 m, and all overlapping pairs are listed. */
#include "space/broadphase.h"
#include "base/random.h"
#include "bench.h"
#include "peers/peers.h"
#include "report.h"

static const float AREA_A_BOX = 25; /* square metres */
static const float MARGIN = 32;     /* m; more than a box can stray in a whole race */
/* Low corners are whole multiples of this and high corners lie half way between, so all arithmetic
 * is exact and no two boxes just touch, which libraries judge differently. */
static const float GRAIN = 1.0f / 1024; /* m */

/* Each contender has its own copy of the same boxes, which move the same way. */
typedef struct finder {
    sim_bounds *boxes;
    uint32_t count;
    sim_random random;
    const sim_pair *pairs; /* of the last tick */
    size_t pair_count;
    uint64_t digest; /* of all pairs so far, in any order */

    sim_threads threads;
    sim_broadphase *ours;

    const broadphase_peer *peer;
    void *peer_state;
    sim_pair *reported; /* room for as many as there are boxes, ten times what is expected */
} finder;

static const struct rival {
    const char *impl;
    const broadphase_peer *peer;
    uint32_t most_boxes;
} RIVALS[] = {
#ifdef HAVE_ODE
    {"ode-sap", &ode_sap, UINT32_MAX},
#endif
#ifdef HAVE_BULLET
    {"bullet-dbvt", &bullet_dbvt, UINT32_MAX},
    {"bullet-axissweep3", &bullet_axis_sweep, 10000}, /* inserting 100,000 takes minutes */
#endif
    {0},
};

static float random_length(sim_random *random, float low, float high) {
    return floorf(sim_random_range(random, low, high) / GRAIN + 0.5f) * GRAIN;
}

static float side_for(uint32_t count) {
    return sqrtf((float)count * AREA_A_BOX);
}

static void scatter(finder *self) {
    for (sim_bounds *box = self->boxes; box < self->boxes + self->count; box++) {
        box->low.x = MARGIN + random_length(&self->random, 0, side_for(self->count));
        box->low.z = MARGIN + random_length(&self->random, 0, side_for(self->count));
        box->high = sim_vec3_advance(box->low, (sim_vec3){1, 1, 1}, GRAIN / 2);
        box->high.x += random_length(&self->random, 0.5f, 1.5f);
        box->high.y += random_length(&self->random, 0.5f, 1.5f);
        box->high.z += random_length(&self->random, 0.5f, 1.5f);
    }
}

static void move(void *state) {
    finder *self = state;
    for (sim_bounds *box = self->boxes; box < self->boxes + self->count; box++) {
        sim_vec3 step = {0};
        step.x = random_length(&self->random, -0.07f, 0.07f);
        step.z = random_length(&self->random, -0.07f, 0.07f);
        *box =
            (sim_bounds){sim_vec3_advance(box->low, step, 1), sim_vec3_advance(box->high, step, 1)};
    }
}

static bool find_ours(void *state) {
    finder *self = state;
    return sim_broadphase_pairs(self->ours, self->boxes, self->count, &self->pairs,
                                &self->pair_count, NULL) == SIM_OK;
}

/* Peers pad or round their boxes, so they also report near misses. */
static void keep_if_overlapping(uint32_t a, uint32_t b, void *state) {
    finder *self = state;
    const sim_bounds *p = &self->boxes[a], *q = &self->boxes[b];
    if (p->low.x <= q->high.x && q->low.x <= p->high.x && p->low.y <= q->high.y &&
        q->low.y <= p->high.y && p->low.z <= q->high.z && q->low.z <= p->high.z &&
        self->pair_count < self->count)
        self->reported[self->pair_count++] = (sim_pair){a, b};
}

static bool find_peer(void *state) {
    finder *self = state;
    self->pairs = self->reported;
    self->pair_count = 0;
    self->peer->tick(self->peer_state, (const sim_vec3 *)self->boxes, keep_if_overlapping, self);
    return true;
}

static void digest_pairs(void *state) {
    finder *self = state;
    for (const sim_pair *pair = self->pairs; pair < self->pairs + self->pair_count; pair++)
        self->digest += sim_random_stream(self->random.state, sim_min_u32(pair->a, pair->b),
                                          sim_max_u32(pair->a, pair->b))
                            .state;
}

static bool agrees(const void *state, const void *first_state) {
    return ((const finder *)state)->digest == ((const finder *)first_state)->digest;
}

/* NULL if out of memory. */
static finder *enter(race_def *def, sim_pool *pool, const char *impl, uint32_t threads,
                     bool (*step)(void *)) {
    finder *self = SIM_ALLOC(pool, finder, 1);
    sim_bounds *boxes = SIM_ALLOC(pool, sim_bounds, def->size);
    if (!self || !boxes) return NULL;
    *self = (finder){boxes, (uint32_t)def->size, {3}, .threads.count = threads};
    scatter(self);
    contender *who = &def->contenders[def->count++];
    *who = (contender){.threads = threads, .ops = 1, .state = self, .step = step};
    snprintf(who->impl, sizeof who->impl, "%s", impl);
    return self;
}

static bool enter_ours(race_def *def, sim_pool *pool, const char *impl, uint32_t threads,
                       sim_simd simd) {
    finder *self = enter(def, pool, impl, threads, find_ours);
    if (self) self->ours = sim_broadphase_create(pool, &self->threads, simd);
    return self && self->ours;
}

static bool enter_rival(race_def *def, sim_pool *pool, const struct rival *rival) {
    finder *self = enter(def, pool, rival->impl, 1, find_peer);
    if (!self) return false;
    self->peer = rival->peer;
    self->reported = SIM_ALLOC(pool, sim_pair, self->count);
    self->peer_state = rival->peer->create((const sim_vec3 *)self->boxes, self->count,
                                           side_for(self->count) + 2 * MARGIN);
    return self->reported && self->peer_state;
}

static bool enter_all(race_def *def, sim_pool *pool) {
    sim_threads all = {0};
    sim_threads_resolve(&all, NULL);
    bool entered = enter_ours(def, pool, "islesim", 1, sim_simd_best());
    if (all.count > 1) entered &= enter_ours(def, pool, "islesim", 2, sim_simd_best());
    for (sim_simd simd = 0; simd < sim_simd_best(); simd++) {
        char impl[IMPL_SIZE];
        snprintf(impl, sizeof impl, "islesim-%s", sim_simd_name(simd));
        if (sim_simd_available(simd)) entered &= enter_ours(def, pool, impl, 1, simd);
    }
    for (const struct rival *rival = RIVALS; rival->impl; rival++)
        if (def->size <= rival->most_boxes) entered &= enter_rival(def, pool, rival);
    return entered;
}

static exit_status race_at(bench *self, uint32_t count) {
    race_def def = {.workload = "broadphase",
                    .size = count,
                    .steps = self->quick ? 5 : 20,
                    .before_step = move,
                    .after_step = digest_pairs,
                    .agrees = agrees};
    exit_status status = enter_all(&def, &self->pool) ? race(self, &def) : fail_memory();
    for (size_t i = 0; i < def.count; i++) {
        const finder *each = def.contenders[i].state;
        if (each->peer_state) each->peer->destroy(each->peer_state);
    }
    return status;
}

static exit_status run(bench *self) {
    TRY(race_at(self, 10000));
    return race_at(self, 100000);
}

const workload broadphase_workload = {"broadphase", "List the overlapping pairs among moving boxes",
                                      false, run};
