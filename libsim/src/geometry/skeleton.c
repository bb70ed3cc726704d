#include "geometry/skeleton.h"

#include <string.h>

const sim_clip *sim_skeleton_clip(const sim_skeleton *skeleton, const char *name) {
    for (uint32_t i = 0; i < skeleton->clip_count; i++)
        if (!strcmp(skeleton->clips[i].name, name)) return &skeleton->clips[i];
    return NULL;
}

static float time_within(const sim_clip *clip, double time) {
    if (clip->loops) time -= floor(time / clip->duration) * clip->duration;
    return time > clip->duration ? clip->duration : time > 0 ? (float)time : 0;
}

/* Blends the angles themselves, so that two keyframes can ask for a whole turn. */
static sim_keyframe sample(const sim_clip *clip, const sim_track *track, float time) {
    uint32_t next = 0;
    while (next < track->count && track->keys[next].time <= time) next++;
    bool before = next == 0, after = next == track->count;
    if (!clip->loops && (before || after)) return track->keys[before ? 0 : next - 1];
    sim_keyframe from = track->keys[before ? track->count - 1 : next - 1];
    sim_keyframe to = track->keys[after ? 0 : next];
    if (before) from.time -= clip->duration;
    if (after) to.time += clip->duration;
    float share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
    return (sim_keyframe){time, sim_vec3_mix(from.turn, to.turn, share),
                          sim_vec3_mix(from.offset, to.offset, share)};
}

void sim_skeleton_pose(const sim_skeleton *skeleton, const sim_clip *clip, double time,
                       const sim_frame *root, sim_frame *frames) {
    float within = clip ? time_within(clip, time) : 0;
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        const sim_bone *bone = &skeleton->bones[i];
        frames[i] = bone->parent == SIM_NO_BONE ? *root : frames[bone->parent];
        if (!clip || clip->tracks[i].count == 0) continue;
        sim_keyframe key = sample(clip, &clip->tracks[i], within);
        sim_frame moved = sim_frame_make(sim_vec3_add(bone->at, key.offset), key.turn.y, key.turn.x,
                                         key.turn.z, 1);
        moved.origin = sim_frame_point(&moved, sim_vec3_scale(bone->at, -1));
        frames[i] = sim_frame_within(&frames[i], &moved);
    }
}

static float longest_offset(const sim_skeleton *skeleton, uint32_t bone) {
    float longest = 0;
    for (uint32_t i = 0; i < skeleton->clip_count; i++) {
        const sim_track *track = &skeleton->clips[i].tracks[bone];
        for (uint32_t key = 0; key < track->count; key++)
            longest = sim_max(longest, sim_vec3_length(track->keys[key].offset));
    }
    return longest;
}

float sim_skeleton_reach(const sim_skeleton *skeleton, uint32_t bone, sim_vec3 point) {
    float reach = 0;
    for (; bone != SIM_NO_BONE; bone = skeleton->bones[bone].parent) {
        reach +=
            sim_vec3_distance(point, skeleton->bones[bone].at) + longest_offset(skeleton, bone);
        point = skeleton->bones[bone].at;
    }
    return reach + sim_vec3_length(point);
}
