/* A camera that a host owns, and aiming through it. Neither changes the world. */
#include "entity/arms.h"
#include "entity/camera_subject.h"
#include "rules/cameras.h"
#include "rules/targets.h"
#include "world/world.h"

#include <islesim/inspect.h>
#include <string.h>

enum { AIMING_ROUNDS = 8 };
static const float NEAREST_MARK = 2, FARTHEST_MARK = 500; /* m ahead of her */

_Static_assert(sizeof(sim_camera_follow) == sizeof((sim_boom *)0)->memory, "a boom holds one");

void sim_inspect_boom(const sim_level *level, const sim_world *world, sim_boom *boom,
                      float seconds) {
    const sim_scene *scene = world ? &world->scene : &level->scene;
    sim_camera_rig rig = level->blueprint.camera;
    if (!rig.given) rig = (sim_camera_rig){.p = 150, .i = 20, .d = 22};
    rig.distance = boom->distance;
    rig.height = boom->height;
    rig.shoulder = boom->shoulder;
    rig.fov = boom->fov;
    rig.aspect = boom->aspect;
    rig.near = boom->near_distance;
    sim_camera_subject subject = {boom->feet, boom->velocity, boom->stature,
                                  sim_xz_from_yaw(boom->yaw), boom->pitch};
    sim_camera_follow follow = {0};
    if (rig.distance > 0) memcpy(&follow, boom->memory, sizeof follow);
    if (seconds > 0) sim_camera_advance(scene, &rig, &follow, &subject, seconds);
    follow.drawn_in = sim_min(follow.drawn_in, rig.distance);
    memcpy(boom->memory, &follow, sizeof follow);
    sim_camera_pose pose = sim_camera_place(scene, &rig, &follow, &subject);
    boom->eye = pose.eye;
    boom->forward = pose.forward;
}

static sim_vec3 mark_of(const sim_world *world, sim_id id, const sim_boom *boom) {
    sim_vec3 head = sim_vec3_raise(boom->feet, boom->height);
    float abreast = sim_max(sim_vec3_dot(sim_vec3_sub(head, boom->eye), boom->forward), 0);
    sim_vec3 from = sim_vec3_advance(boom->eye, boom->forward, abreast);
    sim_segment ray = {from, sim_vec3_advance(from, boom->forward, FARTHEST_MARK)};
    sim_vec3 mark = sim_targets_peek(&world->rules, ray, id).point;
    /* She would have to spin round to aim at what is beside her. */
    bool beside = sim_vec3_length(sim_vec3_sub(mark, from)) < NEAREST_MARK;
    return beside ? sim_vec3_advance(from, boom->forward, NEAREST_MARK) : mark;
}

static float pitch_of(sim_vec3 way) {
    return sim_atan2(way.y, sim_xz_length(sim_xz_of(way)));
}

/* Her own camera moves as she turns, so each round closes only most of the gap. */
static void aim_crosshair(const sim_world *world, uint32_t slot, sim_vec3 mark, float *yaw,
                          float *pitch) {
    const sim_rules *rules = &world->rules;
    sim_camera_subject subject = sim_camera_subject_of(&world->entities, slot);
    sim_vec3 head = sim_vec3_raise(subject.feet, rules->rig->height);
    float reach = sim_max(sim_vec3_length(sim_vec3_sub(mark, head)), NEAREST_MARK);
    for (int round = 0; round < AIMING_ROUNDS; round++) {
        subject.facing = sim_xz_from_yaw(*yaw);
        subject.pitch = *pitch;
        sim_camera_pose pose =
            sim_camera_place(&world->scene, rules->rig, &rules->cameras[slot], &subject);
        sim_vec3 way = sim_vec3_sub(mark, pose.eye);
        *yaw -= sim_atan2(sim_vec3_dot(way, pose.right), reach);
        *pitch += sim_atan2(sim_vec3_dot(way, pose.up), reach);
        *pitch = sim_min(sim_max(*pitch, -1.57f), 1.57f);
    }
}

bool sim_inspect_aim(const sim_world *world, sim_id id, const sim_boom *boom, float *yaw,
                     float *pitch) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE) return false;
    *yaw = boom->yaw;
    *pitch = boom->pitch;
    const sim_weapon *weapon = sim_arms_in_hand(entities, slot);
    if (!weapon || weapon->arc > 0) return true;
    sim_vec3 mark = mark_of(world, id, boom);
    if (sim_has_camera(&world->rules, slot)) {
        aim_crosshair(world, slot, mark, yaw, pitch);
    } else {
        sim_vec3 way = sim_vec3_sub(mark, sim_vec3_raise(entities->position[slot], weapon->height));
        *yaw = sim_xz_yaw(sim_xz_of(way));
        *pitch = pitch_of(way);
    }
    return true;
}
