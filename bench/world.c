/* The standard island: 1025 x 1025 samples at 1 m, 0 to 80 m high with the sea below 2 m, 70% land
 * of which a tenth is steeper than 45 degrees, and 5,000 yawed boxes of 1 to 6 m. A larger island
 * has hills of the same width, and as many boxes to the square metre. */
#include "base/random.h"
#include "bench.h"
#include "load.h"
#include "report.h"
#include "world/level.h"

enum { STANDARD_BOXES = 5000, TILE = 64, OCTAVES = 7, SEED = 1 };
static const float PEAK = 80, SEA_LEVEL = 2, SEA_SHARE = 0.3f;
static const float PERSISTENCE = 0.638f; /* of each octave to the next; sets the steep share */
/* Fine bumps break steep ground into patches, which multiplies the polygons of a navmesh. */
static const float FINEST_WEIGHT = 0.5f;

static float lattice(uint32_t octave, uint32_t x, uint32_t z) {
    sim_random random = sim_random_stream(SEED + octave, x, z);
    return sim_random_range(&random, -1, 1);
}

static float blend(float a, float b, float share) {
    return a + (b - a) * share * share * (3 - 2 * share);
}

/* Value noise, a cell of the lattice at a time. */
static void add_octave(float *heights, uint32_t side, uint32_t octave, float amplitude) {
    uint32_t wavelength = 256u >> octave;
    for (uint32_t row = 0, top = 0; top < side; row++, top += wavelength) {
        float north_west = lattice(octave, 0, row), south_west = lattice(octave, 0, row + 1);
        for (uint32_t column = 0, left = 0; left < side; column++, left += wavelength) {
            float north_east = lattice(octave, column + 1, row);
            float south_east = lattice(octave, column + 1, row + 1);
            for (uint32_t z = top; z < top + wavelength && z < side; z++)
                for (uint32_t x = left; x < left + wavelength && x < side; x++) {
                    float u = (float)(x - left) / (float)wavelength;
                    float v = (float)(z - top) / (float)wavelength;
                    heights[z * side + x] += amplitude * blend(blend(north_west, north_east, u),
                                                               blend(south_west, south_east, u), v);
                }
            north_west = north_east;
            south_west = south_east;
        }
    }
}

/* A fractal on a dome. */
static void add_relief(float *heights, uint32_t side) {
    for (uint32_t z = 0; z < side; z++)
        for (uint32_t x = 0; x < side; x++) {
            sim_xz from_middle = {(float)x * 2 / (float)(side - 1) - 1,
                                  (float)z * 2 / (float)(side - 1) - 1};
            heights[z * side + x] = -2 * sim_xz_dot(from_middle, from_middle);
        }
    float amplitude = 1;
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        add_octave(heights, side, octave,
                   octave + 1 < OCTAVES ? amplitude : amplitude * FINEST_WEIGHT);
        amplitude *= PERSISTENCE;
    }
}

static float level_with_share_below(const float *heights, uint32_t samples, float share, float low,
                                    float high) {
    for (int halving = 0; halving < 16; halving++) {
        float middle = (low + high) / 2;
        uint32_t under = 0;
        for (uint32_t i = 0; i < samples; i++) under += heights[i] < middle;
        *((float)under < share * (float)samples ? &low : &high) = middle;
    }
    return low;
}

static void shape_island(float *heights, uint32_t side) {
    uint32_t samples = side * side;
    add_relief(heights, side);
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < samples; i++) {
        low = sim_min(low, heights[i]);
        high = sim_max(high, heights[i]);
    }
    float shore = level_with_share_below(heights, samples, SEA_SHARE, low, high);
    for (uint32_t i = 0; i < samples; i++)
        heights[i] =
            sim_max(SEA_LEVEL + (heights[i] - shore) / (high - shore) * (PEAK - SEA_LEVEL), 0);
}

static sim_solid random_box(const sim_terrain *terrain, sim_random *random) {
    sim_solid box = {.shape = SIM_SOLID_BOX};
    box.centre.x = sim_random_range(random, 0, terrain->extent.x);
    box.centre.z = sim_random_range(random, 0, terrain->extent.z);
    box.half.x = sim_random_range(random, 0.5f, 3);
    box.half.y = sim_random_range(random, 0.5f, 3);
    box.half.z = sim_random_range(random, 0.5f, 3);
    box.forward = sim_xz_from_yaw(sim_random_range(random, 0, sim_radians(360)));
    box.centre.y = sim_terrain_surface(terrain, sim_xz_of(box.centre)).height + box.half.y;
    return box;
}

typedef struct island {
    sim_terrain terrain;
    sim_solid *boxes;
    uint32_t box_count;
} island;

static bool raise_island(island *out, sim_pool *pool, uint32_t side) {
    double scale = (side - 1.0) / (STANDARD_SIDE - 1);
    out->box_count = (uint32_t)(STANDARD_BOXES * scale * scale);
    float *heights = SIM_ALLOC(pool, float, (size_t)side *side);
    out->boxes = SIM_ALLOC(pool, sim_solid, out->box_count);
    if (!heights || !out->boxes) return false;
    shape_island(heights, side);
    float extent = (float)(side - 1);
    out->terrain = sim_terrain_make(heights, side, side, (sim_xz){extent, extent}, SEA_LEVEL);
    sim_random random = {SEED};
    for (uint32_t i = 0; i < out->box_count; i++)
        out->boxes[i] = random_box(&out->terrain, &random);
    return true;
}

exit_status bench_scene(bench *self, const sim_scene **scene) {
    if (self->level) {
        *scene = sim_level_scene(self->level);
        return EXIT_DONE;
    }
    sim_scene *built = SIM_ALLOC(&self->pool, sim_scene, 1);
    island land;
    if (!built || !raise_island(&land, &self->pool, STANDARD_SIDE)) return fail_memory();
    sim_error error;
    if (sim_scene_build(built, &self->pool, &land.terrain, land.boxes, land.box_count, 1, &error) !=
        SIM_OK)
        return fail_with(&error);
    *scene = built;
    return EXIT_DONE;
}

uint32_t bench_side_for(uint32_t creatures) {
    double scale = sqrt(creatures / 10000.0); /* that many fill the standard island */
    double side = ceil(scale * (STANDARD_SIDE - 1) / TILE) * TILE + 1;
    return side < STANDARD_SIDE  ? STANDARD_SIDE
           : side > LARGEST_SIDE ? LARGEST_SIDE
                                 : (uint32_t)side;
}

static void print_island(FILE *out, const island *land) {
    fprintf(out,
            "{\"format\": 1, \"ticks\": 1000000, \"terrain\": {\"size\": %u, \"sea_level\": %g},"
            "\"props\": [",
            land->terrain.columns - 1, (double)SEA_LEVEL);
    for (const sim_solid *box = land->boxes; box < land->boxes + land->box_count; box++)
        fprintf(out,
                "%s{\"shape\": \"box\", \"at\": [%.3f, %.3f], \"size\": [%.3f, %.3f, %.3f], "
                "\"yaw\": %.2f}",
                box == land->boxes ? "" : ",", (double)box->centre.x, (double)box->centre.z,
                2.0 * box->half.x, 2.0 * box->half.y, 2.0 * box->half.z,
                sim_degrees(sim_xz_yaw(box->forward)));
    fputs("]}", out);
}

static exit_status load_island(const island *land, sim_level_def def, sim_level **level) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out) return fail_memory();
    print_island(out, land);
    bool written = fclose(out) == 0;
    def.text = text;
    def.heights = land->terrain.heights;
    def.height_columns = def.height_rows = land->terrain.columns;
    exit_status status = written ? load_level(&def, level) : fail_memory();
    free(text);
    return status;
}

exit_status bench_island_level(uint32_t side, text_list settings, sim_level **level) {
    sim_level_def def = scenario_def(NULL, settings);
    sim_pool pool = {0};
    island land;
    exit_status status =
        raise_island(&land, &pool, side) ? load_island(&land, def, level) : fail_memory();
    sim_pool_release(&pool);
    return status;
}

exit_status bench_user_level(const bench *self, text_list settings, sim_level **level) {
    sim_level_def def = scenario_def(self->scenario, settings);
    def.warn = NULL; /* the first load has given them */
    return load_level(&def, level);
}

colony_settings bench_colony(uint32_t creatures) {
    double middle = (bench_side_for(creatures) - 1) / 2.0;
    double half = fmin(sqrt(BENCH_GROUND_EACH * creatures) / 2, middle);
    char group[96];
    snprintf(group, sizeof group, "\"count\": %u, \"area\": [%.0f, %.0f, %.0f, %.0f]", creatures,
             middle - half, middle - half, middle + half, middle + half);
    colony_settings colony;
    snprintf(colony.food, sizeof colony.food, "food=[{%s}]", group);
    snprintf(colony.creatures, sizeof colony.creatures,
             "creatures=[{\"species\": \"spawn\", \"hunger\": [0, 0.6], %s}]", group);
    return colony;
}
