/* The files that a scenario names. Each is read once and kept, so that a trace can carry it. */
#include "io/scenario/reader.h"

#include <string.h>

static sim_status check_room(const sim_reader *in, const cJSON *blamed, const char *name,
                             uint64_t bytes) {
    if (bytes <= SIM_MAX_ASSET_BYTES - in->asset_bytes) return SIM_OK;
    return sim_json_fail(in->err, blamed,
                         "\"%s\" takes the heightmap, texture and meshes over the limit of %d MiB",
                         name, SIM_MAX_ASSET_BYTES >> 20);
}

sim_status sim_keep_asset(sim_reader *in, const char *name, sim_bytes bytes) {
    sim_blueprint *blueprint = in->blueprint;
    SIM_TRY(check_room(in, NULL, name, bytes.size));
    in->asset_bytes += bytes.size;
    const char *kept = sim_pool_string(in->pool, name);
    if (!kept || !SIM_RESERVE(in->pool, in->assets, in->asset_capacity, blueprint->asset_count + 1))
        return sim_fail_memory(in->err);
    /* By name, so that a level and its replay list them alike. */
    uint32_t at = blueprint->asset_count++;
    for (; at > 0 && strcmp(in->assets[at - 1].name, name) > 0; at--)
        in->assets[at] = in->assets[at - 1];
    in->assets[at] = (sim_asset){kept, bytes};
    blueprint->assets = in->assets;
    return SIM_OK;
}

static const sim_asset *find(const sim_asset *assets, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(assets[i].name, name)) return &assets[i];
    return NULL;
}

static sim_status copy_carried(sim_reader *in, const cJSON *name, sim_bytes *bytes) {
    const sim_asset *asset = find(in->carried, in->carried_count, name->valuestring);
    if (!asset)
        return sim_json_fail(in->err, name, "the recording does not carry \"%s\"",
                             name->valuestring);
    size_t size = asset->bytes.size;
    uint8_t *copy = SIM_ALLOC(in->pool, uint8_t, size + 1); /* a NUL follows, as for a file */
    if (!copy) return sim_fail_memory(in->err);
    if (size > 0) memcpy(copy, asset->bytes.data, size);
    *bytes = (sim_bytes){copy, size};
    return SIM_OK;
}

sim_status sim_read_asset(sim_reader *in, const cJSON *name, size_t limit, const char **path,
                          sim_bytes *bytes) {
    sim_document *document = in->document;
    const sim_asset *kept = find(in->assets, in->blueprint->asset_count, name->valuestring);
    *path = name->valuestring;
    if (kept) {
        *bytes = kept->bytes;
        return SIM_OK;
    }
    if (document->sealed) {
        SIM_TRY(copy_carried(in, name, bytes));
    } else {
        *path = sim_path_beside(document->arena.pool, document->path, *path);
        if (!*path) return sim_fail_memory(in->err);
        SIM_TRY(check_room(in, name, name->valuestring, sim_os_file_size(*path)));
        SIM_TRY(sim_document_read_file(document, in->pool, *path, name, limit, bytes));
    }
    return sim_keep_asset(in, name->valuestring, *bytes);
}
