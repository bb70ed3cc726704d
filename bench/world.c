/* The standard island: 1025 x 1025 samples at 1 m, 0 to 80 m high with the sea below 2 m, 70% land
 * of which a tenth is steeper than 45 degrees, and 5,000 yawed boxes of 1 to 6 m. */
#include "base/random.h"
#include "bench.h"
#include "load.h"
#include "report.h"
#include "world/level.h"

enum { SIDE = 1025, SAMPLES = SIDE * SIDE, BOXES = 5000, OCTAVES = 8, SEED = 1 };
static const float PEAK = 80, SEA_LEVEL = 2, SEA_SHARE = 0.3f;
static const float PERSISTENCE = 0.585f; /* of each octave to the next; sets the steep share */

static float lattice(uint32_t octave, uint32_t x, uint32_t z) {
    sim_random random = sim_random_stream(SEED + octave, x, z);
    return sim_random_range(&random, -1, 1);
}

static float blend(float a, float b, float share) {
    return a + (b - a) * share * share * (3 - 2 * share);
}

static float value_noise(uint32_t octave, uint32_t x, uint32_t z) {
    uint32_t wavelength = 256u >> octave, column = x / wavelength, row = z / wavelength;
    float u = (float)(x % wavelength) / (float)wavelength;
    float v = (float)(z % wavelength) / (float)wavelength;
    return blend(blend(lattice(octave, column, row), lattice(octave, column + 1, row), u),
                 blend(lattice(octave, column, row + 1), lattice(octave, column + 1, row + 1), u),
                 v);
}

/* A fractal on a dome. */
static float relief(uint32_t x, uint32_t z) {
    sim_xz from_middle = {(float)x * 2 / (SIDE - 1) - 1, (float)z * 2 / (SIDE - 1) - 1};
    float sum = -2 * sim_xz_dot(from_middle, from_middle), amplitude = 1;
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        sum += amplitude * value_noise(octave, x, z);
        amplitude *= PERSISTENCE;
    }
    return sum;
}

static float level_with_share_below(const float *heights, float share, float low, float high) {
    for (int halving = 0; halving < 16; halving++) {
        float middle = (low + high) / 2;
        uint32_t under = 0;
        for (uint32_t i = 0; i < SAMPLES; i++) under += heights[i] < middle;
        *((float)under < share * SAMPLES ? &low : &high) = middle;
    }
    return low;
}

static void shape_island(float *heights) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        heights[i] = relief(i % SIDE, i / SIDE);
        low = sim_min(low, heights[i]);
        high = sim_max(high, heights[i]);
    }
    float shore = level_with_share_below(heights, SEA_SHARE, low, high);
    for (uint32_t i = 0; i < SAMPLES; i++)
        heights[i] =
            sim_max(SEA_LEVEL + (heights[i] - shore) / (high - shore) * (PEAK - SEA_LEVEL), 0);
}

static sim_solid random_box(const sim_terrain *terrain, sim_random *random) {
    sim_solid box = {.shape = SIM_SHAPE_BOX};
    box.centre.x = sim_random_range(random, 0, terrain->extent.x);
    box.centre.z = sim_random_range(random, 0, terrain->extent.z);
    box.half.x = sim_random_range(random, 0.5f, 3);
    box.half.y = sim_random_range(random, 0.5f, 3);
    box.half.z = sim_random_range(random, 0.5f, 3);
    box.forward = sim_xz_from_yaw(sim_random_range(random, 0, sim_radians(360)));
    box.centre.y = sim_terrain_surface(terrain, sim_xz_of(box.centre)).height + box.half.y;
    return box;
}

exit_status bench_scene(bench *self, const sim_scene **scene) {
    if (self->level) {
        *scene = sim_level_scene(self->level);
        return EXIT_DONE;
    }
    sim_scene *island = SIM_ALLOC(&self->pool, sim_scene, 1);
    float *heights = SIM_ALLOC(&self->pool, float, SAMPLES);
    sim_solid *boxes = SIM_ALLOC(&self->pool, sim_solid, BOXES);
    if (self->pool.failed) return fail_memory();
    shape_island(heights);
    sim_terrain terrain =
        sim_terrain_make(heights, SIDE, SIDE, (sim_xz){SIDE - 1, SIDE - 1}, SEA_LEVEL);
    sim_random random = {SEED};
    for (uint32_t i = 0; i < BOXES; i++) boxes[i] = random_box(&terrain, &random);
    sim_error error;
    if (sim_scene_build(island, &self->pool, &terrain, boxes, BOXES, 1, &error) != SIM_OK)
        return fail_with(&error);
    *scene = island;
    return EXIT_DONE;
}

static void print_colony(FILE *out, const sim_scene *island, uint32_t creatures) {
    double half = sqrt(70.0 * creatures) / 2, middle = (SIDE - 1) / 2.0;
    char group[128];
    snprintf(group, sizeof group, "\"count\": %u, \"area\": [%.0f, %.0f, %.0f, %.0f]", creatures,
             middle - half, middle - half, middle + half, middle + half);
    fprintf(out,
            "{\"format\": 1, \"ticks\": 1000000, \"terrain\": {\"size\": %d, \"sea_level\": %g},"
            "\"food\": [{%s}], \"creatures\": [{\"species\": \"spawn\", \"hunger\": [0, 0.6], %s}],"
            "\"props\": [",
            SIDE - 1, (double)SEA_LEVEL, group, group);
    for (const sim_solid *box = island->solids; box < island->solids + island->solid_count; box++)
        fprintf(out,
                "%s{\"shape\": \"box\", \"at\": [%.3f, %.3f], \"size\": [%.3f, %.3f, %.3f], "
                "\"yaw\": %.2f}",
                box == island->solids ? "" : ",", (double)box->centre.x, (double)box->centre.z,
                2.0 * box->half.x, 2.0 * box->half.y, 2.0 * box->half.z,
                sim_degrees(sim_xz_yaw(box->forward)));
    fputs("]}", out);
}

exit_status bench_colony(bench *self, uint32_t creatures, sim_level **level) {
    const sim_scene *island;
    TRY(bench_scene(self, &island));
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out) return fail_memory();
    print_colony(out, island, creatures);
    sim_level_def def = scenario_def(NULL, (text_list){0});
    bool written = fclose(out) == 0;
    def.text = text;
    def.heights = island->terrain.heights;
    def.height_columns = def.height_rows = SIDE;
    exit_status status = written ? load_level(&def, level) : fail_memory();
    free(text);
    return status;
}
