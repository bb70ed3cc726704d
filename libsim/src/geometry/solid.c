#include "geometry/solid.h"

sim_bounds sim_solid_bounds(const sim_solid *solid) {
    sim_vec3 reach = solid->half;
    if (solid->shape == SIM_SHAPE_BOX) {
        float sine = fabsf(solid->forward.x), cosine = fabsf(solid->forward.z);
        reach.x = cosine * solid->half.x + sine * solid->half.z;
        reach.y += fabsf(solid->rise) * solid->half.z;
        reach.z = sine * solid->half.x + cosine * solid->half.z;
    }
    return (sim_bounds){sim_vec3_sub(solid->centre, reach),
                        sim_vec3_advance(solid->centre, reach, 1)};
}

sim_bounds sim_solids_bounds(const sim_solid *solids, uint32_t count) {
    sim_bounds all = count ? sim_solid_bounds(&solids[0]) : (sim_bounds){{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 1; i < count; i++) {
        sim_bounds one = sim_solid_bounds(&solids[i]);
        all.low = (sim_vec3){sim_min(all.low.x, one.low.x), sim_min(all.low.y, one.low.y),
                             sim_min(all.low.z, one.low.z)};
        all.high = (sim_vec3){sim_max(all.high.x, one.high.x), sim_max(all.high.y, one.high.y),
                              sim_max(all.high.z, one.high.z)};
    }
    return all;
}

float sim_solid_radius(const sim_solid *solid) {
    return solid->shape == SIM_SHAPE_BOX ? sim_xz_length(sim_xz_of(solid->half)) : solid->half.x;
}

static sim_footprint box_footprint(const sim_solid *box, sim_xz offset) {
    sim_xz local = sim_xz_turn(offset, (sim_xz){-box->forward.x, box->forward.z});
    sim_xz nearest = {sim_clamp(local.x, -box->half.x, box->half.x),
                      sim_clamp(local.z, -box->half.z, box->half.z)};
    sim_xz away = sim_xz_advance(local, nearest, -1);
    float distance = sim_xz_length(away);
    if (distance > 0) {
        away = sim_xz_scale(away, 1 / distance);
    } else {
        float past_x = fabsf(local.x) - box->half.x, past_z = fabsf(local.z) - box->half.z;
        distance = sim_max(past_x, past_z);
        away = past_x > past_z ? (sim_xz){local.x < 0 ? -1.0f : 1.0f, 0}
                               : (sim_xz){0, local.z < 0 ? -1.0f : 1.0f};
    }
    float middle = box->centre.y + box->rise * nearest.z;
    return (sim_footprint){distance, sim_xz_turn(away, box->forward), middle - box->half.y,
                           middle + box->half.y};
}

sim_footprint sim_solid_footprint(const sim_solid *solid, sim_xz axis, float low, float high) {
    sim_xz offset = {axis.x - solid->centre.x, axis.z - solid->centre.z};
    if (solid->shape == SIM_SHAPE_BOX) return box_footprint(solid, offset);
    float radius = solid->half.x;
    if (solid->shape == SIM_SHAPE_SPHERE) {
        float above = sim_clamp(solid->centre.y, low, high) - solid->centre.y;
        radius = sqrtf(sim_max(radius * radius - above * above, 0));
    }
    return (sim_footprint){sim_xz_length(offset) - radius, sim_xz_unit(offset, (sim_xz){1, 0}),
                           solid->centre.y - solid->half.y, solid->centre.y + solid->half.y};
}
