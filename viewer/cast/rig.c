#include "cast/rig.h"

#include <string.h>

enum { INTERVALS = 40 }; /* between a clip's samples */

static const char *const limb_names[LIMBS] = {[HIPS] = "hips",
                                              [TRUNK] = "trunk",
                                              [BELLY] = "belly",
                                              [THORAX] = "thorax",
                                              [HEAD] = "head",
                                              [BEAK] = "beak",
                                              [TAIL] = "tail",
                                              [EAR] = "left_ear",
                                              [EAR + RIGHT] = "right_ear",
                                              [WING] = "left_wing",
                                              [WING + RIGHT] = "right_wing",
                                              [ARM] = "left_arm",
                                              [ARM + RIGHT] = "right_arm",
                                              [FOREARM] = "left_forearm",
                                              [FOREARM + RIGHT] = "right_forearm",
                                              [HAND] = "left_hand",
                                              [HAND + RIGHT] = "right_hand",
                                              [LEG] = "left_leg",
                                              [LEG + RIGHT] = "right_leg",
                                              [SHIN] = "left_shin",
                                              [SHIN + RIGHT] = "right_shin",
                                              [FOOT] = "left_foot",
                                              [FOOT + RIGHT] = "right_foot"};

static const char *const clip_names[CLIPS] = {"idle", "walk", "eat", "attack", "kick", "death"};

/* Clips blend joint by joint, so each bone is taken back into its parent's frame. */
static void take_sample(const rig *self, const sim_figure_pose *posed, stance *joints) {
    stance whole[MOST_BONES] = {{.turn = NO_ROTATION}};
    joints[0] = whole[0];
    for (size_t i = 1; i < self->own; i++) {
        whole[i] = stance_of(posed->bones[i - 1].origin, posed->bones[i - 1].axes);
        stance parent = whole[self->parent[i]];
        rotation back = rotation_undone(parent.turn);
        sim_vec3 joint = vec_add(whole[i].at, rotation_apply(whole[i].turn, self->at[i]));
        joints[i] = (stance){vec_sub(rotation_apply(back, vec_sub(joint, parent.at)), self->at[i]),
                             rotation_within(back, whole[i].turn)};
    }
}

static clip bake(const rig *self, const stage *level, const char *model, const char *name,
                 float duration) {
    sim_figure_pose posed;
    if (duration <= 0 || !sim_inspect_clip(level->level, model, name, 0, &posed)) return (clip){0};
    clip baked = {duration, allocate((INTERVALS + 1) * self->own, sizeof(stance))};
    for (size_t i = 0; i <= INTERVALS; i++) {
        sim_inspect_clip(level->level, model, name, duration * (float)i / INTERVALS, &posed);
        take_sample(self, &posed, baked.samples + i * self->own);
    }
    return baked;
}

rig rig_make(const stage *level, const char *model) {
    rig self = {.count = 1, .own = 1};
    if (!model) return self;
    sim_bone_info bone;
    for (; sim_inspect_bone(level->level, model, self.count - 1, &bone); self.count++) {
        self.parent[self.count] = (uint8_t)(bone.parent + 1);
        self.at[self.count] = bone.at;
        for (int i = 0; i < LIMBS; i++)
            if (limb_names[i] && strcmp(limb_names[i], bone.name) == 0)
                self.bone[i] = (uint8_t)self.count;
    }
    self.own = self.count;
    const cJSON *clips =
        json_member(json_member(json_member(level->scenario, "models"), model), "clips");
    for (int i = 0; i < CLIPS; i++)
        self.clips[i] = bake(&self, level, model, clip_names[i],
                             number_in(json_member(clips, clip_names[i]), "duration", 0));
    self.stride = number_in(json_member(clips, "walk"), "stride", 0);
    return self;
}

void rig_release(rig *self) {
    for (int i = 0; i < CLIPS; i++) free(self->clips[i].samples);
}

void rig_add(rig *self, int added, int parent, sim_vec3 at) {
    if (self->bone[added]) return;
    self->parent[self->count] = self->bone[parent];
    self->at[self->count] = at;
    self->bone[added] = (uint8_t)self->count++;
}

void pose_rest(pose *self, const rig *bones) {
    self->rig = bones;
    for (size_t i = 0; i < bones->count; i++) {
        self->joints[i] = (stance){.turn = NO_ROTATION};
        self->stretch[i] = vec(1, 1, 1);
    }
}

static stance joint_mix(stance a, stance b, float share) {
    return (stance){vec_mix(a.at, b.at, share), rotation_mix(a.turn, b.turn, share)};
}

void pose_play(pose *self, clip_name name, float share, float weight) {
    const stance *samples = self->rig->clips[name].samples;
    if (!samples || weight <= 0) return;
    float place = clamped(share, 0, 1) * INTERVALS, whole = fminf(floorf(place), INTERVALS - 1);
    size_t own = self->rig->own;
    const stance *early = samples + (size_t)whole * own, *late = early + own;
    for (size_t i = 1; i < own; i++)
        self->joints[i] =
            joint_mix(self->joints[i], joint_mix(early[i], late[i], place - whole), weight);
}

void pose_turn(pose *self, int which, float yaw, float pitch, float roll) {
    uint8_t bone = self->rig->bone[which];
    if (bone == 0 && which != ROOT) return;
    self->joints[bone].turn =
        rotation_within(rotation_make(yaw, pitch, roll), self->joints[bone].turn);
}

void pose_stretch(pose *self, int which, sim_vec3 by) {
    uint8_t bone = self->rig->bone[which];
    if (bone != 0 || which == ROOT) self->stretch[bone] = by;
}

static placing stretched(rotation turn, sim_vec3 by) {
    return (placing){.x = rotation_apply(turn, vec(by.x, 0, 0)),
                     .y = rotation_apply(turn, vec(0, by.y, 0)),
                     .z = rotation_apply(turn, vec(0, 0, by.z))};
}

placing placing_of(stance where, float scale) {
    placing self = stretched(where.turn, vec(scale, scale, scale));
    self.at = where.at;
    return self;
}

/* The same axes, moved so as to take `from` to `to`. */
static placing pinned(placing axes, sim_vec3 from, sim_vec3 to) {
    axes.at = vec(0, 0, 0);
    axes.at = vec_sub(to, placing_apply(&axes, from));
    return axes;
}

void pose_resolve(const pose *self, size_t first, placing *skins) {
    const rig *bones = self->rig;
    for (size_t i = first; i < bones->count; i++) {
        placing own = pinned(stretched(self->joints[i].turn, self->stretch[i]), bones->at[i],
                             vec_add(bones->at[i], self->joints[i].at));
        skins[i] = i ? placing_within(&skins[bones->parent[i]], &own) : own;
    }
}

/* For a bone that hangs `length` m from `rest`. */
static placing spanning(sim_vec3 rest, float length, sim_vec3 from, sim_vec3 to, sim_vec3 hinge) {
    sim_vec3 y = vec_scale(vec_sub(from, to), 1 / length);
    return pinned((placing){.x = hinge, .y = y, .z = vec_cross(hinge, vec_unit(y))}, rest, from);
}

void rig_reach(const rig *self, placing *skins, int upper, sim_vec3 target, sim_vec3 front,
               float bend, rotation turn) {
    uint8_t top = self->bone[upper], middle = self->bone[upper + SIDES],
            end = self->bone[upper + 2 * SIDES];
    float above = self->at[top].y - self->at[middle].y;
    float below = self->at[middle].y - self->at[end].y;
    if (above <= 0 || below <= 0) return;
    sim_vec3 from = placing_apply(&skins[top], self->at[top]);
    sim_vec3 way = vec_unit(vec_sub(target, from)), hinge = vec_unit(vec_cross(front, way));
    float span = fmaxf(vec_distance(from, target), 1e-3f);
    float along = span >= above + below
                      ? span * above / (above + below)
                      : (span * span + above * above - below * below) / (2 * span);
    float aside = sqrtf(fmaxf(above * above - along * along, 0)) * bend;
    sim_vec3 joint = vec_along(vec_along(from, way, along), vec_cross(way, hinge), aside);
    skins[top] = spanning(self->at[top], above, from, joint, hinge);
    skins[middle] = spanning(self->at[middle], below, joint, target, hinge);
    skins[end] = pinned(stretched(turn, vec(1, 1, 1)), self->at[end], target);
}
