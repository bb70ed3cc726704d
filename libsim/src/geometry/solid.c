#include "geometry/solid.h"

sim_bounds sim_solid_bounds(const sim_solid *solid) {
    sim_vec3 reach = solid->half;
    if (solid->shape == SIM_SOLID_BOX) {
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
    return sim_solid_is_round(solid) ? solid->half.x : sim_xz_length(sim_xz_of(solid->half));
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
    if (!sim_solid_is_round(solid)) return box_footprint(solid, offset);
    float radius = solid->half.x;
    if (solid->shape == SIM_SOLID_SPHERE) {
        float above = sim_clamp(solid->centre.y, low, high) - solid->centre.y;
        radius = sqrtf(sim_max(radius * radius - above * above, 0));
    }
    return (sim_footprint){sim_xz_length(offset) - radius, sim_xz_unit(offset, (sim_xz){1, 0}),
                           solid->centre.y - solid->half.y, solid->centre.y + solid->half.y};
}

static float point_line_distance2(sim_xz point, sim_xz from, sim_xz by) {
    sim_xz offset = sim_xz_advance(point, from, -1);
    float along = sim_clamp(sim_xz_dot(offset, by) / sim_max(sim_xz_dot(by, by), 1e-12f), 0, 1);
    sim_xz away = sim_xz_advance(offset, by, -along);
    return sim_xz_dot(away, away);
}

static float point_rectangle_distance2(sim_xz point, sim_xz half) {
    sim_xz past = {sim_max(fabsf(point.x) - half.x, 0), sim_max(fabsf(point.z) - half.z, 0)};
    return sim_xz_dot(past, past);
}

static float rectangle_line_distance(sim_xz half, sim_xz from, sim_xz by) {
    sim_xz middle = sim_xz_advance(from, by, 0.5f), normal = sim_xz_right(by);
    if (fabsf(middle.x) <= half.x + 0.5f * fabsf(by.x) &&
        fabsf(middle.z) <= half.z + 0.5f * fabsf(by.z) &&
        fabsf(sim_xz_dot(middle, normal)) <= half.x * fabsf(normal.x) + half.z * fabsf(normal.z))
        return 0; /* no axis separates them */
    float least = sim_min(point_rectangle_distance2(from, half),
                          point_rectangle_distance2(sim_xz_advance(from, by, 1), half));
    for (int i = 0; i < 4; i++) {
        sim_xz corner = {i & 1 ? half.x : -half.x, i & 2 ? half.z : -half.z};
        least = sim_min(least, point_line_distance2(corner, from, by));
    }
    return sqrtf(least);
}

float sim_solid_line_distance(const sim_solid *solid, sim_xz from, sim_xz by) {
    from = sim_xz_advance(from, sim_xz_of(solid->centre), -1);
    if (sim_solid_is_round(solid))
        return sqrtf(point_line_distance2((sim_xz){0, 0}, from, by)) - solid->half.x;
    sim_xz unturn = {-solid->forward.x, solid->forward.z};
    return rectangle_line_distance(sim_xz_of(solid->half), sim_xz_turn(from, unturn),
                                   sim_xz_turn(by, unturn));
}

static sim_solid solid_in(sim_bounds bounds, sim_shape shape) {
    sim_vec3 half = sim_vec3_scale(sim_vec3_sub(bounds.high, bounds.low), 0.5f);
    return (sim_solid){.centre = sim_vec3_add(bounds.low, half),
                       .half =
                           sim_vec3_add(half, (sim_vec3){0.002f, 0.002f, 0.002f}), /* rounding */
                       .forward = {0, 1},
                       .shape = shape};
}

sim_solid sim_solid_from_convex(const sim_convex *convex) {
    bool upright = convex->axes[1].x == 0 && convex->axes[1].z == 0 && convex->axes[1].y > 0;
    bool box = convex->form == SIM_FORM_AABB || convex->form == SIM_FORM_YAW_BOX ||
               convex->form == SIM_FORM_BOX;
    sim_solid solid = {.centre = convex->centre, .half = convex->half, .forward = {0, 1}};
    if (convex->form == SIM_FORM_SPHERE) {
        solid.shape = SIM_SOLID_SPHERE;
    } else if (upright && convex->form == SIM_FORM_CYLINDER) {
        solid.shape = SIM_SOLID_CYLINDER;
    } else if (upright && box) {
        solid.shape = SIM_SOLID_BOX;
        solid.forward = sim_xz_of(convex->axes[2]);
        solid.rise = convex->rise;
    } else {
        solid = solid_in(sim_convex_bounds(convex), SIM_SOLID_CONVEX);
        solid.convex = convex;
    }
    return solid;
}

sim_solid sim_solid_from_mesh(const sim_mesh *mesh) {
    sim_solid solid = solid_in(mesh->tree.nodes[0].bounds, SIM_SOLID_MESH);
    solid.mesh = mesh;
    return solid;
}

sim_convex sim_solid_convex(const sim_solid *solid) {
    if (solid->shape == SIM_SOLID_CONVEX) return *solid->convex;
    sim_form form = solid->shape == SIM_SOLID_BOX      ? SIM_FORM_YAW_BOX
                    : solid->shape == SIM_SOLID_SPHERE ? SIM_FORM_SPHERE
                                                       : SIM_FORM_CYLINDER;
    sim_convex convex = sim_convex_upright(form, solid->centre, solid->half, solid->forward);
    convex.rise = solid->rise;
    return convex;
}
