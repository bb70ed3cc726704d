#include "rules/ragdolls/plan.h"

/* A capsule topples, where a cylinder would stay on its base. */
static sim_convex shape_of_body(const sim_species *species) {
    sim_vec3 half = {species->radius, species->height / 2, species->radius};
    sim_form form = half.y >= half.x ? SIM_FORM_CAPSULE : SIM_FORM_CYLINDER;
    if (species->body == SIM_BODY_BOX) {
        form = SIM_FORM_AABB;
        half.z = species->length / 2;
    }
    return sim_convex_upright(form, (sim_vec3){0, half.y, 0}, half, (sim_xz){0, 1});
}

bool sim_rig_of_species(sim_rig *rig, sim_pool *pool, const sim_species *species) {
    const sim_figure *figure = &species->figure;
    if (figure->model) return sim_rig_build(rig, pool, figure->model, figure->scale, species->mass);
    sim_part *part = SIM_ALLOC(pool, sim_part, 1);
    sim_compound *model = SIM_ALLOC(pool, sim_compound, 1);
    if (!part || !model) return false;
    *part = (sim_part){.shape = shape_of_body(species), .bone = SIM_NO_BONE, .damage = 1};
    *model = (sim_compound){.parts = part, .part_count = 1};
    return sim_compound_build(model, pool) && sim_rig_build(rig, pool, model, 1, species->mass);
}
