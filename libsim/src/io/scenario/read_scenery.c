/* Props and bridges. */
#include "io/scenario/reader.h"

static sim_status use_model(sim_reader *in, const cJSON *from, sim_prop *prop) {
    if (sim_json_get(from, "shape"))
        return sim_json_fail(in->err, from, "expected \"shape\" or \"model\", got both");
    SIM_TRY(sim_refuse_keys(in, from, (const char *const[]){"size", "points", "k", NULL},
                            "a model has its own size; change it with \"scale\""));
    const sim_compound *model = NULL;
    SIM_TRY(sim_read_model_name(in, sim_json_get(from, "model"), &model));
    prop->parts = model->parts;
    prop->part_count = model->part_count;
    const cJSON *mesh = sim_names_find(&in->looks, model->name);
    return mesh ? sim_read_prop_look(in, mesh, prop) : SIM_OK;
}

static sim_status read_prop(sim_reader *in, const cJSON *from, sim_part *bare, sim_prop *prop) {
    *prop = (sim_prop){
        .name = sim_read_text(in, from, "name"),
        .place = sim_read_place(from, "at"),
        .yaw = sim_read_yaw(from, "yaw"),
        .pitch = sim_read_yaw(from, "pitch"),
        .roll = sim_read_yaw(from, "roll"),
        .scale = sim_read_float(from, "scale"),
    };
    SIM_TRY(sim_read_material(in, from, &prop->passes, &prop->material));
    if (sim_json_get(from, "door") && !sim_json_get(from, "material")) prop->passes = 0;
    if (sim_json_get(from, "mesh")) return sim_read_mesh_prop(in, from, prop);
    SIM_TRY(sim_refuse_keys(in, from, (const char *const[]){"collision", "max_parts", NULL},
                            "this is only for a prop with a \"mesh\""));
    if (sim_json_get(from, "model")) return use_model(in, from, prop);
    *bare = (sim_part){.bone = SIM_NO_BONE};
    prop->parts = bare;
    prop->part_count = 1;
    return sim_read_shape(in, from, &bare->shape);
}

static sim_status note_looks(sim_reader *in) {
    const cJSON *model = NULL;
    cJSON_ArrayForEach (model, sim_json_get(in->root, "models")) {
        const cJSON *mesh = sim_json_get(model, "mesh");
        if (mesh && !sim_names_add(&in->looks, in->document->arena.pool, model->string, mesh))
            return sim_fail_memory(in->err);
    }
    return SIM_OK;
}

sim_status sim_read_props(sim_reader *in) {
    SIM_TRY(note_looks(in));
    const cJSON *list = sim_json_get(in->root, "props"), *each = NULL;
    sim_prop *props = SIM_ALLOC(in->pool, sim_prop, sim_json_count(list));
    sim_part *bare_shapes = SIM_ALLOC(in->pool, sim_part, sim_json_count(list));
    if (!props || !bare_shapes) return sim_fail_memory(in->err);
    in->blueprint->props = props;
    cJSON_ArrayForEach (each, list)
        SIM_TRY(read_prop(in, each, bare_shapes++, &props[in->blueprint->prop_count++]));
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
        SIM_TRY(sim_read_material(in, each, &bridge->passes, &bridge->material));
        if (sim_xz_length(sim_xz_between(bridge->from.at, bridge->to.at)) < 0.1f)
            return sim_json_fail(in->err, sim_json_get(each, "to"),
                                 "expected a place at least 0.1 m from \"from\" on the map");
    }
    return SIM_OK;
}
