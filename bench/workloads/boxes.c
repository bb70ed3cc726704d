/* Pairs of rotated boxes, about half of which overlap. */
#include "peers/boxes.h"
#include "base/random.h"
#include "bench.h"
#include "geometry/box_batch.h"
#include "report.h"

#include <string.h>

enum { PAIRS = 1000000, BLOCKS = PAIRS / SIM_MAX_LANES };

static const struct rival {
    const char *impl;
    const boxes_peer *peer;
} RIVALS[] = {
#ifdef HAVE_ODE
    {"ode", &ode_boxes},
#endif
#ifdef HAVE_BULLET
    {"bullet", &bullet_boxes},
#endif
    {NULL, NULL}};

static sim_vec3 draw_vector(sim_random *random, float low, float high) {
    float x = sim_random_range(random, low, high), y = sim_random_range(random, low, high);
    return (sim_vec3){x, y, sim_random_range(random, low, high)};
}

static sim_convex *draw_boxes(sim_pool *pool) {
    sim_convex *boxes = SIM_ALLOC(pool, sim_convex, 2 * PAIRS);
    sim_random random = {3};
    for (size_t i = 0; boxes && i < 2 * PAIRS; i++) {
        sim_vec3 turn = draw_vector(&random, -4, 4), centre = draw_vector(&random, -1.08f, 1.08f);
        sim_frame pose = sim_frame_make(centre, turn.x, turn.y, turn.z, 1);
        boxes[i] = (sim_convex){.form = SIM_FORM_BOX,
                                .centre = centre,
                                .axes = {pose.axes[0], pose.axes[1], pose.axes[2]},
                                .half = draw_vector(&random, 0.25f, 0.75f)};
    }
    return boxes;
}

typedef struct collider {
    const sim_convex *boxes;
    const boxes_peer *peer;
    void *peer_state;
    float *depths;
} collider;

static bool collide_ours(void *state) {
    collider *self = state;
    for (size_t i = 0; i < PAIRS; i++) {
        sim_touch touch;
        bool met = sim_convex_contact(&self->boxes[2 * i], &self->boxes[2 * i + 1], 0, &touch);
        self->depths[i] = met ? touch.depth : -1;
    }
    return true;
}

static bool collide_peer(void *state) {
    collider *self = state;
    self->peer->collide(self->peer_state, PAIRS, self->depths);
    return true;
}

/* Both peers prefer a face to an edge that is up to 5% shallower. They then clip to that face, so
 * on a few pairs they report less depth, or no point at all. */
static bool depths_agree(const void *state, const void *first_state) {
    const float *theirs = ((const collider *)state)->depths;
    const float *ours = ((const collider *)first_state)->depths;
    size_t verdicts = 0, depths = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        verdicts += (theirs[i] < 0) != (ours[i] < 0);
        depths += fabsf(theirs[i] - ours[i]) > 0.051f * fabsf(ours[i]) + 1e-4f;
    }
    return verdicts <= PAIRS / 10000 && depths <= PAIRS / 100;
}

static exit_status run_contacts(bench *self) {
    const sim_convex *boxes = draw_boxes(&self->pool);
    peer_box *plain = SIM_ALLOC(&self->pool, peer_box, 2 * PAIRS);
    float *depths = SIM_ALLOC(&self->pool, float, COUNT_OF(RIVALS) * PAIRS);
    if (!boxes || !plain || !depths) return fail_memory();
    for (size_t i = 0; i < 2 * PAIRS; i++)
        plain[i] = (peer_box){
            boxes[i].centre, {boxes[i].axes[0], boxes[i].axes[1], boxes[i].axes[2]}, boxes[i].half};
    collider all[COUNT_OF(RIVALS)] = {{.boxes = boxes, .depths = depths}};
    race_def def = {.workload = "boxbox", .size = PAIRS, .steps = 1, .agrees = depths_agree};
    def.contenders[def.count++] = (contender){"islesim", 1, PAIRS, &all[0], collide_ours};
    const struct rival *rival = RIVALS;
    for (; rival->impl; rival++) {
        collider *next = &all[def.count];
        *next = (collider){NULL, rival->peer, rival->peer->create(plain, PAIRS),
                           depths + def.count * PAIRS};
        if (!next->peer_state) break;
        def.contenders[def.count] = (contender){"", 1, PAIRS, next, collide_peer};
        snprintf(def.contenders[def.count++].impl, IMPL_SIZE, "%s", rival->impl);
    }
    exit_status status = rival->impl ? fail_memory() : race(self, &def);
    for (size_t i = 1; i < def.count; i++) all[i].peer->destroy(all[i].peer_state);
    return status;
}

typedef struct tester {
    const sim_convex *boxes;
    const sim_box_pairs *blocks;
    sim_simd simd;
    uint16_t meet[BLOCKS];
} tester;

static bool test_batched(void *state) {
    tester *self = state;
    SIM_KERNEL_FOR(self->simd, sim_box_batch)(self->blocks, self->boxes, BLOCKS, self->meet);
    return true;
}

static bool test_singly(void *state) {
    tester *self = state;
    const sim_convex *pair = self->boxes;
    for (size_t block = 0; block < BLOCKS; block++) {
        unsigned bits = 0;
        for (int lane = 0; lane < SIM_MAX_LANES; lane++, pair += 2)
            bits |= (unsigned)sim_convex_overlap(pair, pair + 1) << lane;
        self->meet[block] = (uint16_t)bits;
    }
    return true;
}

static bool bits_agree(const void *state, const void *first_state) {
    const tester *self = state, *first = first_state;
    return memcmp(self->meet, first->meet, sizeof self->meet) == 0;
}

static exit_status run_overlaps(bench *self) {
    const sim_convex *boxes = draw_boxes(&self->pool);
    sim_box_pairs *blocks = SIM_ALLOC(&self->pool, sim_box_pairs, BLOCKS);
    tester *both = SIM_ALLOC(&self->pool, tester, 2);
    if (!boxes || !blocks || !both) return fail_memory();
    for (size_t i = 0; i < PAIRS; i++) {
        sim_box_lanes_set(&blocks[i / SIM_MAX_LANES].a, i % SIM_MAX_LANES, &boxes[2 * i]);
        sim_box_lanes_set(&blocks[i / SIM_MAX_LANES].b, i % SIM_MAX_LANES, &boxes[2 * i + 1]);
    }
    both[0].blocks = blocks;
    both[0].simd = sim_simd_best();
    both[0].boxes = both[1].boxes = boxes;
    return race(self, &(race_def){.workload = "boxbox-overlap",
                                  .size = PAIRS,
                                  .steps = 1,
                                  .agrees = bits_agree,
                                  .contenders = {{"islesim", 1, PAIRS, &both[0], test_batched},
                                                 {"scalar", 1, PAIRS, &both[1], test_singly}},
                                  .count = 2});
}

const workload boxbox_workload = {"boxbox", "The contact of two rotated boxes", false,
                                  run_contacts};
const workload boxbox_overlap_workload = {"boxbox-overlap", "Do two rotated boxes overlap?", false,
                                          run_overlaps};
