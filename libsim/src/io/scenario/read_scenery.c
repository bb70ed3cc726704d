/* Props, the models that they use, and bridges. */
#include "io/scenario/reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct model {
    const char *name;
    const sim_part *parts;
    uint32_t part_count;
} model;

/* Reads `shape` and `size`, which a prop and a part share. */
static sim_status read_shape(sim_reader *in, const cJSON *from, sim_part *part) {
    float size[3] = {1, 1, 1};
    sim_read_floats(from, "size", size, 3);
    part->shape = sim_read_choice(from, "shape", sim_shape_names);
    part->size = (sim_vec3){size[0], size[1], size[2]};
    if (part->shape == SIM_SHAPE_CYLINDER && size[0] != size[2])
        return sim_json_fail(in->err, sim_json_get(from, "size"),
                             "expected [diameter, height, diameter], as a cylinder is round");
    if (part->shape == SIM_SHAPE_SPHERE && (size[0] != size[1] || size[0] != size[2]))
        return sim_json_fail(in->err, sim_json_get(from, "size"),
                             "expected one diameter, or the same three times, for a sphere");
    return SIM_OK;
}

static sim_status read_model(sim_reader *in, const cJSON *from, model *out) {
    const cJSON *list = sim_json_get(from, "parts"), *each = NULL;
    sim_part *parts = SIM_ALLOC(in->pool, sim_part, sim_json_count(list));
    if (!parts) return sim_fail_memory(in->err);
    *out = (model){.name = from->string, .parts = parts};
    cJSON_ArrayForEach (each, list) {
        sim_part *part = &parts[out->part_count++];
        part->at = sim_read_place(each, "at").at;
        part->yaw = sim_read_yaw(each, "yaw");
        SIM_TRY(read_shape(in, each, part));
    }
    return SIM_OK;
}

static int by_name(const void *name, const void *candidate) {
    return strcmp(name, ((const model *)candidate)->name);
}

static sim_status use_model(sim_reader *in, const cJSON *from, const model *models,
                            uint32_t model_count, sim_prop *prop) {
    if (sim_json_get(from, "shape"))
        return sim_json_fail(in->err, from, "expected \"shape\" or \"model\", got both");
    if (sim_json_get(from, "size"))
        return sim_json_fail(in->err, sim_json_get(from, "size"),
                             "a model has its own size; change it with \"scale\"");
    const cJSON *name = sim_json_get(from, "model");
    const model *found = bsearch(name->valuestring, models, model_count, sizeof *models, by_name);
    if (!found) {
        sim_suggestion suggestion = {.unknown = name->valuestring};
        sim_suggestion_offer_keys(&suggestion, sim_json_get(in->root, "models"));
        return sim_fail_unknown(in->err, name, "model", &suggestion);
    }
    prop->parts = found->parts;
    prop->part_count = found->part_count;
    return SIM_OK;
}

sim_status sim_read_props(sim_reader *in) {
    const cJSON *all_models = sim_json_get(in->root, "models");
    const cJSON *list = sim_json_get(in->root, "props"), *each = NULL;
    model *models = SIM_ALLOC(in->document->arena.pool, model, sim_json_count(all_models));
    sim_prop *props = SIM_ALLOC(in->pool, sim_prop, sim_json_count(list));
    sim_part *bare_shapes = SIM_ALLOC(in->pool, sim_part, sim_json_count(list));
    if (!models || !props || !bare_shapes) return sim_fail_memory(in->err);
    uint32_t model_count = 0;
    cJSON_ArrayForEach (each, all_models) SIM_TRY(read_model(in, each, &models[model_count++]));

    in->blueprint->props = props;
    cJSON_ArrayForEach (each, list) {
        sim_prop *prop = &props[in->blueprint->prop_count++];
        *prop = (sim_prop){
            .name = sim_read_text(in, each, "name"),
            .parts = bare_shapes,
            .part_count = 1,
            .place = sim_read_place(each, "at"),
            .yaw = sim_read_yaw(each, "yaw"),
            .scale = sim_read_float(each, "scale"),
        };
        if (sim_json_get(each, "model"))
            SIM_TRY(use_model(in, each, models, model_count, prop));
        else
            SIM_TRY(read_shape(in, each, bare_shapes++));
    }
    return SIM_OK;
}

sim_status sim_read_bridges(sim_reader *in) {
    const cJSON *list = sim_json_get(in->root, "bridges"), *each = NULL;
    sim_bridge *bridges = SIM_ALLOC(in->pool, sim_bridge, sim_json_count(list));
    if (!bridges) return sim_fail_memory(in->err);
    in->blueprint->bridges = bridges;
    cJSON_ArrayForEach (each, list) {
        sim_bridge *bridge = &bridges[in->blueprint->bridge_count++];
        *bridge = (sim_bridge){
            .name = sim_read_text(in, each, "name"),
            .from = sim_read_place(each, "from"),
            .to = sim_read_place(each, "to"),
            .width = sim_read_float(each, "width"),
            .thickness = sim_read_float(each, "thickness"),
        };
        if (sim_xz_length(sim_xz_between(bridge->from.at, bridge->to.at)) < 0.1f)
            return sim_json_fail(in->err, sim_json_get(each, "to"),
                                 "expected a place at least 0.1 m from \"from\" on the map");
    }
    return SIM_OK;
}
