/* The ground: from a heightmap, which is kept as the blueprint's asset, or else flat. */
#include "io/heightmap/heightmap.h"
#include "io/heightmap/raster.h"
#include "io/scenario/reader.h"

#include <stdio.h>
#include <string.h>

static const float default_extent = 512; /* m */

sim_status sim_adopt_heights(sim_reader *in, const sim_level_def *def) {
    uint64_t count = (uint64_t)def->height_columns * def->height_rows;
    if (def->height_columns < 2 || def->height_rows < 2 || count > SIM_MAX_RASTER_SAMPLES)
        return sim_fail(in->err, SIM_ERR_INVALID,
                        "expected at least 2 x 2 and at most %d heights, got %u x %u",
                        SIM_MAX_RASTER_SAMPLES, def->height_columns, def->height_rows);
    uint8_t *bytes = sim_pool_alloc(in->pool, (size_t)count, 4);
    if (!bytes) return sim_fail_memory(in->err);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &def->heights[i], sizeof bits);
        for (size_t byte = 0; byte < 4; byte++) bytes[4 * i + byte] = (uint8_t)(bits >> 8 * byte);
    }
    SIM_TRY(sim_keep_asset(in, "heights.f32", (sim_bytes){bytes, (size_t)count * 4}));

    char samples[64];
    snprintf(samples, sizeof samples, "terrain.samples=[%u,%u]", def->height_columns,
             def->height_rows);
    if (!sim_json_get(in->root, "terrain")) SIM_TRY(sim_document_set(in->document, "terrain={}"));
    SIM_TRY(sim_document_set(in->document, "terrain.heightmap=heights.f32"));
    return sim_document_set(in->document, samples);
}

static void read_wholes(const cJSON *terrain, const char *key, uint32_t *out) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, sim_json_get(terrain, key)) *out++ = (uint32_t)item->valuedouble;
}

static sim_status read_options(sim_reader *in, const cJSON *terrain,
                               sim_heightmap_options *options) {
    *options = (sim_heightmap_options){
        .big_endian = !strcmp(sim_json_get(terrain, "byte_order")->valuestring, "big"),
        .has_sea_level = sim_json_get(terrain, "sea_level") != NULL,
        .sea_level = sim_read_float(terrain, "sea_level"),
        .cell_size = sim_read_float(terrain, "cell_size"),
    };
    read_wholes(terrain, "samples", options->samples);
    read_wholes(terrain, "crop", options->crop);
    sim_read_floats(terrain, "size", options->size,
                    cJSON_IsArray(sim_json_get(terrain, "size")) ? 2 : 1);
    options->has_height = sim_read_floats(terrain, "height", options->height, 2);
    if (options->height[0] > options->height[1])
        return sim_json_fail(in->err, sim_json_get(terrain, "height"),
                             "expected [low, high] with the lower one first");
    if (sim_json_get(terrain, "crop") && (options->crop[2] < 2 || options->crop[3] < 2))
        return sim_json_fail(in->err, sim_json_get(terrain, "crop"),
                             "expected [column, row, columns, rows] with at least 2 x 2 samples");
    return SIM_OK;
}

static sim_status make_flat(sim_reader *in, const cJSON *terrain,
                            const sim_heightmap_options *options) {
    static const char *const unused[] = {"height", "crop", "cell_size", "samples"};
    for (size_t i = 0; i < SIM_COUNT(unused); i++)
        if (sim_json_get(terrain, unused[i]))
            sim_warn(&in->warner, in->document->path, "terrain",
                     "\"%s\" has no effect without a \"heightmap\"", unused[i]);
    float *heights = SIM_ALLOC(in->pool, float, 4);
    if (!heights) return sim_fail_memory(in->err);
    float size[2] = {default_extent, default_extent};
    sim_read_floats(terrain, "size", size, 2);
    in->blueprint->terrain =
        sim_terrain_make(heights, 2, 2, (sim_xz){size[0], size[1]},
                         options->has_sea_level ? options->sea_level : SIM_NO_SEA);
    return SIM_OK;
}

/* Only a viewer shows it. It is kept so that a trace carries it. */
static sim_status keep_texture(sim_reader *in, const cJSON *name) {
    if (!name) return SIM_OK;
    const char *path = NULL;
    sim_bytes bytes = {0};
    SIM_TRY(sim_read_asset(in, name, SIM_MAX_ASSET_BYTES, &path, &bytes));
    return in->is_draft ? SIM_OK : sim_texture_check(in->pool, path, bytes, in->err);
}

/* A host's heights are mostly the terrain's very bytes, and those can then serve as the asset. */
static void keep_one_copy(sim_reader *in, sim_bytes file) {
    const sim_terrain *terrain = &in->blueprint->terrain;
    const uint8_t *heights = (const uint8_t *)terrain->heights;
    if (file.size != (size_t)terrain->columns * terrain->rows * sizeof(float) ||
        memcmp(file.data, heights, file.size) != 0)
        return;
    for (uint32_t i = 0; i < in->blueprint->asset_count; i++)
        if (in->assets[i].bytes.data == file.data) in->assets[i].bytes.data = heights;
    sim_pool_free(in->pool, (void *)(uintptr_t)file.data);
}

sim_status sim_read_terrain(sim_reader *in) {
    sim_blueprint *blueprint = in->blueprint;
    const cJSON *terrain = sim_json_get(in->root, "terrain");
    blueprint->terrain = (sim_terrain){.sea_level = SIM_NO_SEA};
    if (!terrain) return SIM_OK;
    sim_heightmap_options options;
    SIM_TRY(read_options(in, terrain, &options));
    SIM_TRY(keep_texture(in, sim_json_get(terrain, "texture")));
    const cJSON *name = sim_json_get(terrain, "heightmap");
    if (!name) return make_flat(in, terrain, &options);

    const char *path = NULL;
    sim_bytes bytes = {0};
    SIM_TRY(sim_read_asset(in, name, SIM_MAX_ASSET_BYTES, &path, &bytes));
    SIM_TRY(sim_heightmap_load(in->pool, path, bytes, &options, &in->warner, &blueprint->terrain,
                               in->err));
    keep_one_copy(in, bytes);
    return SIM_OK;
}
