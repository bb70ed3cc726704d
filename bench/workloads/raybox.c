/* Each segment is prepared once and tried on many boxes, as on its way down a tree. */
#include "base/random.h"
#include "bench.h"
#include "geometry/bvh.h"
#include "geometry/pluecker.h"
#include "report.h"

enum { SEGMENTS = 25000, EACH = 40, BOXES = 1000, TESTS = SEGMENTS * EACH };

typedef struct input {
    sim_segment segments[SEGMENTS];
    sim_bounds boxes[BOXES];
} input;

typedef struct tester {
    const input *in;
    bool meets[TESTS];
} tester;

static bool test_slabs(void *state) {
    tester *self = state;
    for (size_t i = 0; i < SEGMENTS; i++) {
        sim_beam beam = sim_beam_make(self->in->segments[i], (sim_vec3){0, 0, 0});
        const sim_bounds *boxes = self->in->boxes + i * EACH % BOXES;
        for (size_t j = 0; j < EACH; j++)
            self->meets[i * EACH + j] = sim_beam_meets(&beam, boxes + j);
    }
    return true;
}

static bool test_pluecker(void *state) {
    tester *self = state;
    for (size_t i = 0; i < SEGMENTS; i++) {
        sim_pluecker line = sim_pluecker_make(self->in->segments[i]);
        const sim_bounds *boxes = self->in->boxes + i * EACH % BOXES;
        for (size_t j = 0; j < EACH; j++)
            self->meets[i * EACH + j] = sim_pluecker_meets(&line, boxes + j);
    }
    return true;
}

/* A beam leaves room for rounding, so the two may differ on segments that graze a box. */
static bool agrees(const void *state, const void *first_state) {
    const tester *self = state, *first = first_state;
    size_t differences = 0;
    for (size_t i = 0; i < TESTS; i++) differences += self->meets[i] != first->meets[i];
    return differences <= TESTS / 10000;
}

static sim_vec3 draw_vector(sim_random *random, float low, float high) {
    float x = sim_random_range(random, low, high), y = sim_random_range(random, low, high);
    return (sim_vec3){x, y, sim_random_range(random, low, high)};
}

static exit_status run(bench *self) {
    input *in = SIM_ALLOC(&self->pool, input, 1);
    tester *both = SIM_ALLOC(&self->pool, tester, 2);
    if (!in || !both) return fail_memory();
    sim_random random = {4};
    for (size_t i = 0; i < SEGMENTS; i++) {
        in->segments[i].from = draw_vector(&random, -20, 20);
        in->segments[i].to = draw_vector(&random, -20, 20);
    }
    for (size_t i = 0; i < BOXES; i++) {
        sim_vec3 centre = draw_vector(&random, -8, 8);
        in->boxes[i] = sim_bounds_grow((sim_bounds){centre, centre}, draw_vector(&random, 4, 12));
    }
    both[0].in = both[1].in = in;
    return race(self, &(race_def){.workload = "raybox",
                                  .size = TESTS,
                                  .steps = 1,
                                  .agrees = agrees,
                                  .contenders = {{"islesim", 1, TESTS, &both[0], test_slabs},
                                                 {"pluecker", 1, TESTS, &both[1], test_pluecker}},
                                  .count = 2});
}

const workload raybox_workload = {"raybox", "Does a segment meet a box along the axes?", false,
                                  run};
