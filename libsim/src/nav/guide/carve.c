/* Takes shut doors and obstacles out of a navmesh. */
#include "nav/guide/navigator.h"
#include "nav/import/import.h"
#include "nav/leaps/leaps.h"

static bool has_blocker(const sim_layer *layer, uint64_t key) {
    for (uint32_t i = 0; i < layer->blocker_count; i++)
        if (layer->blockers[i].key == key) return true;
    return false;
}

/* Adds the boxes of the blockers that one layer has and the other lacks. */
static uint32_t list_surplus(const sim_layer *layer, const sim_layer *other, sim_bounds *boxes,
                             uint32_t count) {
    for (uint32_t i = 0; i < layer->blocker_count; i++)
        if (!has_blocker(other, layer->blockers[i].key)) boxes[count++] = layer->blockers[i].bounds;
    return count;
}

static sim_status cut_drawn_mesh(sim_navmesh *mesh, sim_layer *layer, const sim_navmesh *whole,
                                 const sim_mesh_recipe *recipe, sim_error *err) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->blocker_count; i++) count += layer->blockers[i].solid_count;
    uint32_t *solids = SIM_ALLOC(&layer->pool, uint32_t, count), *next = solids;
    if (!solids) return sim_fail_memory(err);
    for (uint32_t i = 0; i < layer->blocker_count; i++)
        for (uint32_t j = 0; j < layer->blockers[i].solid_count; j++)
            *next++ = layer->blockers[i].first_solid + j;
    return sim_navmesh_cut(mesh, &layer->pool, whole, recipe, solids, count, err);
}

sim_status sim_layer_carve(sim_layer *layer, sim_navigator *navigator, uint32_t profile,
                           const sim_layer *before, sim_error *err) {
    const sim_atlas *atlas = &navigator->atlas;
    const sim_navmesh *whole = atlas->charts[profile].mesh;
    const sim_navmesh *earlier = before->mesh ? before->mesh : whole;
    layer->mesh = whole;
    if (layer->blocker_count == 0) return SIM_OK;
    sim_pool *pool = &layer->pool;
    sim_navmesh *mesh = SIM_ALLOC(pool, sim_navmesh, 1);
    sim_bounds *changed =
        SIM_ALLOC(pool, sim_bounds, (size_t)layer->blocker_count + before->blocker_count);
    if (!mesh || !changed) return sim_fail_memory(err);
    uint32_t count = list_surplus(layer, before, changed, list_surplus(before, layer, changed, 0));
    uint32_t tiles = 0;
    sim_mesh_recipe recipe = sim_atlas_recipe(atlas, navigator->scene, profile);
    sim_crew crew = {.threads = navigator->threads};
    SIM_TRY(atlas->drawn_mesh ? cut_drawn_mesh(mesh, layer, whole, &recipe, err)
                              : sim_navmesh_carve(mesh, pool, earlier, &recipe, changed, count,
                                                  &crew, &tiles, err));
    navigator->tiles_carved += tiles;
    layer->mesh = mesh;
    SIM_TRY(sim_navmesh_index(mesh, pool, &atlas->scene->terrain, err));
    SIM_TRY(sim_navmesh_find_leaps(mesh, pool, &recipe, earlier, changed, count, &crew, err));
    return sim_navmesh_connect(mesh, pool, err);
}
