#include "base/sized.h"
#include "rules/body.h"
#include "world/world.h"

#include <islesim/camera.h>
#include <islesim/inspect.h>

static void fill_matrix(const sim_camera_pose *pose, float view[16]) {
    const sim_vec3 rows[3] = {pose->right, pose->up, sim_vec3_scale(pose->forward, -1)};
    for (int row = 0; row < 3; row++) {
        view[row] = rows[row].x;
        view[4 + row] = rows[row].y;
        view[8 + row] = rows[row].z;
        view[12 + row] = -sim_vec3_dot(rows[row], pose->eye);
    }
    view[15] = 1;
}

sim_status sim_world_camera(const sim_world *world, sim_id id, sim_camera *camera, sim_error *err) {
    SIM_TRY(sim_sized_check(camera, "sim_camera", err));
    const sim_rules *rules = &world->rules;
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", id);
    if (!rules->rig->given) return sim_fail(err, SIM_ERR_INVALID, "the scenario has no \"camera\"");
    if (!sim_has_camera(rules, slot))
        return sim_fail(err, SIM_ERR_INVALID, "entity %u is not a player", id);
    sim_camera_pose pose = sim_cameras_pose(rules, slot);
    sim_camera full = {.size = sizeof full,
                       .eye = pose.eye,
                       .right = pose.right,
                       .up = pose.up,
                       .forward = pose.forward,
                       .fov = rules->rig->fov,
                       .aspect = rules->rig->aspect,
                       .near_distance = rules->rig->near,
                       .aim = sim_rules_aim_point(rules, slot)};
    fill_matrix(&pose, full.view);
    sim_sized_write(camera, &full);
    return SIM_OK;
}

static sim_poise poise_of(const sim_footing *footing) {
    if (footing->support == SIM_TUMBLING) return SIM_POISE_TUMBLING;
    if (footing->support == SIM_SPRAWLED) return SIM_POISE_SPRAWLED;
    return footing->shoved ? SIM_POISE_STAGGERING : SIM_POISE_STEADY;
}

bool sim_inspect_bearing(const sim_world *world, sim_id id, sim_bearing *bearing) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE) return false;
    const sim_species *species = sim_species_of(entities, slot);
    sim_frame frame = sim_body_frame(entities, slot);
    bool sneaks = entities->controls[slot].gait == SIM_GAIT_SNEAK;
    *bearing = (sim_bearing){poise_of(&entities->footing[slot]),
                             frame.origin,
                             {frame.axes[0], frame.axes[1], frame.axes[2]},
                             sneaks ? species->sneak_height : species->height};
    return true;
}
