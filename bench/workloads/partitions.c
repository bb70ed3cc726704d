/* Every partition, on even and on clustered bodies. One op is a tick of pairs, or the search for
 * the boxes that hold a point. */
#include "base/random.h"
#include "bench.h"
#include "report.h"
#include "space/broadphase.h"

enum { POINTS = 1000, TILES = 8 /* regions along each side */, CLUSTERS = 10 };
enum { MOST_FOR_BRUTE_PAIRS = 10000 /* ten times as many take minutes */ };
static const float AREA_A_BOX = 25; /* square metres */
static const sim_threads ONE_THREAD = {.count = 1};
static const char *const IMPLS[SIM_PARTITION_COUNT] = {"islesim", "quadtree", "bsp", "regions",
                                                       "brute-force"};

typedef struct input {
    sim_bounds *boxes;
    uint32_t count;
    sim_vec3 points[POINTS];
    sim_rectangle regions[TILES * TILES];
} input;

typedef struct finder {
    const input *given;
    sim_broadphase *broadphase;
    uint32_t point;
    uint64_t digest; /* of the last step's answers, in any order */
} finder;

/* A cluster is a square with ten times the usual density. */
static void scatter(input *given, bool clustered) {
    sim_random random = {given->count};
    float side = sqrtf((float)given->count * AREA_A_BOX), spread = clustered ? side / 10 : side;
    for (uint32_t i = 0; i < given->count; i++) {
        sim_random cluster = sim_random_stream(1, i % CLUSTERS, 0);
        sim_bounds *box = &given->boxes[i];
        box->low.x = sim_random_range(&cluster, 0, side - spread);
        box->low.z = sim_random_range(&cluster, 0, side - spread);
        box->low.x += sim_random_range(&random, 0, spread);
        box->low.z += sim_random_range(&random, 0, spread);
        float size = sim_random_range(&random, 0.5f, 1.5f);
        box->high = sim_vec3_add(box->low, (sim_vec3){size, size, size});
    }
    for (uint32_t i = 0; i < POINTS; i++)
        given->points[i] = sim_vec3_add(given->boxes[sim_random_below(&random, given->count)].low,
                                        (sim_vec3){1, 0.25f, 1});
    float tile = side / TILES;
    for (uint32_t z = 0; z < TILES; z++) {
        for (uint32_t x = 0; x < TILES; x++) {
            sim_xz low = {(float)x * tile, (float)z * tile};
            given->regions[z * TILES + x] = (sim_rectangle){low, {low.x + tile, low.z + tile}};
        }
    }
}

static bool list_pairs(void *state) {
    finder *self = state;
    const sim_pair *pairs;
    size_t count;
    if (sim_broadphase_pairs(self->broadphase, self->given->boxes, self->given->count, &pairs,
                             &count, NULL) != SIM_OK)
        return false;
    self->digest = 0;
    for (size_t i = 0; i < count; i++) self->digest += (pairs[i].a + 1ull) * (pairs[i].b + 1ull);
    return true;
}

static void note_box(uint32_t box, void *state) {
    finder *self = state;
    self->digest += (box + 1ull) * (self->point + 1ull);
}

static bool find_points(void *state) {
    finder *self = state;
    self->digest = 0;
    for (self->point = 0; self->point < POINTS; self->point++)
        sim_broadphase_find_at(self->broadphase, self->given->points[self->point], note_box, self);
    return true;
}

static bool agrees(const void *state, const void *first_state) {
    return ((const finder *)state)->digest == ((const finder *)first_state)->digest;
}

static exit_status race_on(bench *self, const input *given, const char *name, bool pairs) {
    race_def def = {name, given->count, given->count <= 1000 ? 10 : 1, .agrees = agrees};
    for (uint32_t kind = 0; kind < SIM_PARTITION_COUNT; kind++) {
        if (pairs && kind == SIM_PARTITION_NONE && given->count > MOST_FOR_BRUTE_PAIRS) continue;
        finder *each = SIM_ALLOC(&self->pool, finder, 1);
        sim_broadphase *broadphase =
            sim_broadphase_create(&self->pool, &ONE_THREAD, sim_simd_best());
        if (!each || !broadphase) return fail_memory();
        sim_broadphase_use(broadphase, &(sim_partition){kind, .regions = given->regions,
                                                        .region_count = TILES * TILES});
        if (sim_broadphase_sort(broadphase, given->boxes, given->count, NULL) != SIM_OK)
            return fail_memory();
        *each = (finder){.given = given, .broadphase = broadphase};
        contender *who = &def.contenders[def.count++];
        *who = (contender){"", 1, pairs ? 1 : POINTS, each, pairs ? list_pairs : find_points};
        snprintf(who->impl, sizeof who->impl, "%s", IMPLS[kind]);
    }
    return race(self, &def);
}

static exit_status run(bench *self) {
    static const char *const names[2][2] = {{"partitions-point", "partitions"},
                                            {"partitions-point-clustered", "partitions-clustered"}};
    for (int clustered = 0; clustered < 2; clustered++) {
        for (uint32_t count = 100; count <= 100000; count *= 10) {
            input given = {SIM_ALLOC(&self->pool, sim_bounds, count), .count = count};
            if (!given.boxes) return fail_memory();
            scatter(&given, clustered);
            TRY(race_on(self, &given, names[clustered][1], true));
            TRY(race_on(self, &given, names[clustered][0], false));
            sim_pool_release(&self->pool);
        }
    }
    return EXIT_DONE;
}

const workload partitions_workload = {"partitions", "List pairs and find points in each partition",
                                      false, run};
