/* A survey of a world's partition, and the cost of its last tick, for overlays. */
#include "space/cell_outlines.h"
#include "world/boxes.h"

static sim_status take_survey(const sim_world *world, sim_pool *pool, sim_partition_survey *survey,
                              sim_error *err) {
    const sim_entities *entities = &world->entities;
    const sim_partition *how = &world->level->blueprint.partition;
    uint32_t all = entities->clock->count, count = 0;
    sim_threads alone = {.count = 1};
    sim_bounds *boxes = SIM_ALLOC(pool, sim_bounds, (size_t)all + 1);
    sim_id *ids = SIM_ALLOC(pool, sim_id, (size_t)all + 1);
    sim_broadphase *sorter = sim_broadphase_create(pool, &alone, world->simd);
    if (!boxes || !ids || !sorter) return sim_fail_memory(err);
    sim_broadphase_use(sorter, how);
    for (uint32_t slot = 0; slot < all; slot++) {
        if (entities->detail[slot] != SIM_DETAIL_FULL) continue;
        sim_bounds box = boxes[count] = sim_world_box_of(world, slot);
        ids[count++] = entities->id[slot];
        if (box.low.x > box.high.x) continue;
        survey->bodies++;
        survey->box(box.low, box.high, survey->user);
    }
    const sim_pair *pairs;
    size_t pair_count;
    SIM_TRY(sim_broadphase_pairs(sorter, boxes, count, &pairs, &pair_count, err));
    survey->pairs = pair_count;
    survey->compared = sim_broadphase_tests(sorter);
    for (size_t i = 0; i < pair_count; i++)
        survey->pair(ids[pairs[i].a], ids[pairs[i].b], survey->user);
    if (how->kind == SIM_PARTITION_GRID) {
        survey->strip_width = sim_strip_width(boxes, count);
        for (uint32_t slot = 0; slot < all; slot++)
            boxes[slot] = sim_world_query_box_of(world, slot);
        SIM_TRY(sim_broadphase_sort(sorter, boxes, all, err));
    }
    sim_cells_outline(sorter, (sim_rectangle){world->scene.low, world->scene.high}, survey);
    return SIM_OK;
}

sim_status sim_inspect_partition(const sim_world *world, sim_partition_survey *survey,
                                 sim_error *err) {
    static const char *const kinds[SIM_PARTITION_COUNT] = {"grid", "quadtree", "bsp", "regions",
                                                           "none"};
    *survey = (sim_partition_survey){survey->cell, survey->box, survey->pair, survey->user,
                                     .kind = kinds[world->level->blueprint.partition.kind]};
    sim_pool pool = {.allocator = world->def.allocator};
    sim_status status = take_survey(world, &pool, survey, err);
    sim_pool_release(&pool);
    return status;
}

const double *sim_inspect_phase_seconds(const sim_world *world) {
    return world->last_phase_seconds;
}
