#include "io/scenario/reader.h"

static sim_split read_points(const cJSON *list) {
    float at[4] = {0}, *next = at;
    for (const cJSON *item = list->child; item; item = item->next)
        *next++ = (float)item->valuedouble;
    return (sim_split){{at[0], at[1]}, {at[2], at[3]}};
}

sim_status sim_read_rectangles(sim_reader *in, const cJSON *list, const sim_rectangle **out,
                               uint32_t *count) {
    sim_rectangle *regions = SIM_ALLOC(in->pool, sim_rectangle, sim_json_count(list));
    if (!regions) return sim_fail_memory(in->err);
    *out = regions;
    for (const cJSON *item = list->child; item; item = item->next) {
        sim_split corners = read_points(item);
        if (corners.from.x >= corners.to.x || corners.from.z >= corners.to.z)
            return sim_json_fail(in->err, item, "expected x0 below x1 and z0 below z1");
        regions[(*count)++] = (sim_rectangle){corners.from, corners.to};
    }
    return SIM_OK;
}

static sim_status read_splits(sim_reader *in, const cJSON *list, sim_partition *partition) {
    sim_split *splits = SIM_ALLOC(in->pool, sim_split, sim_json_count(list));
    if (!splits) return sim_fail_memory(in->err);
    partition->splits = splits;
    for (const cJSON *item = list->child; item; item = item->next) {
        sim_split line = read_points(item);
        if (line.from.x == line.to.x && line.from.z == line.to.z)
            return sim_json_fail(in->err, item, "expected two different points of the line");
        splits[partition->split_count++] = line;
    }
    return SIM_OK;
}

/* The settings of other kinds are kept, so that a sweep can try each kind on one scenario. */
sim_status sim_read_partition(sim_reader *in) {
    const cJSON *keys = sim_json_get(in->root, "partition");
    sim_partition *partition = &in->blueprint->partition;
    partition->kind = sim_read_choice(keys, "kind", sim_partition_names);
    partition->bodies_per_cell = sim_read_whole(keys, "bodies_per_cell");
    SIM_TRY(sim_read_rectangles(in, sim_json_get(keys, "regions"), &partition->regions,
                                &partition->region_count));
    return read_splits(in, sim_json_get(keys, "splits"), partition);
}
