#include "rules/cameras.h"

#include "ai/agenda/agenda.h"
#include "entity/camera_subject.h"

void sim_cameras_init(sim_rules *rules, const sim_camera_rig *rig) {
    rules->rig = rig;
    rules->cameras = SIM_COLUMNS(rules->entities->state, sim_camera_follow, rig->given, "camera",
                                 SIM_CAMERA_LAYOUT);
    rules->ai->eyes.rig = rig->given ? rig : NULL;
    rules->ai->eyes.cameras = rules->cameras;
}

void sim_cameras_follow(sim_rules *rules) {
    const sim_entities *entities = rules->entities;
    if (!rules->rig->given) return;
    sim_slots lively = sim_agenda_lively(rules->ai);
    for (uint32_t i = 0; i < lively.count; i++) {
        uint32_t slot = lively.slots[i];
        if (!sim_has_camera(rules, slot)) continue;
        sim_camera_subject subject = sim_camera_subject_of(entities, slot);
        sim_camera_advance(rules->ai->in.scene, rules->rig, &rules->cameras[slot], &subject,
                           1 / (float)entities->catalog->tick_rate);
    }
}

sim_camera_pose sim_cameras_pose(const sim_rules *rules, uint32_t slot) {
    sim_camera_subject subject = sim_camera_subject_of(rules->entities, slot);
    return sim_camera_place(rules->ai->in.scene, rules->rig, &rules->cameras[slot], &subject);
}

sim_segment sim_cameras_crosshair(const sim_rules *rules, uint32_t slot, float range) {
    sim_camera_pose pose = sim_cameras_pose(rules, slot);
    sim_vec3 head = sim_vec3_raise(rules->entities->position[slot], rules->rig->height);
    float behind = sim_max(sim_vec3_dot(sim_vec3_sub(head, pose.eye), pose.forward), 0);
    return (sim_segment){sim_vec3_advance(pose.eye, pose.forward, behind),
                         sim_vec3_advance(pose.eye, pose.forward, behind + range)};
}
