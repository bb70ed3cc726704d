/* A model's bones and clips. */
#include "io/scenario/reader.h"

#include <string.h>

/* The first bone of that name, or SIM_NO_BONE. */
static uint32_t find_bone(const cJSON *model, const char *name) {
    const cJSON *bone = NULL;
    uint32_t index = 0;
    cJSON_ArrayForEach (bone, sim_json_get(model, "bones")) {
        if (!strcmp(sim_json_get(bone, "name")->valuestring, name)) return index;
        index++;
    }
    return SIM_NO_BONE;
}

static sim_status need_bone(sim_reader *in, const cJSON *model, const char *name,
                            const cJSON *blamed, uint32_t *index) {
    *index = find_bone(model, name);
    if (*index != SIM_NO_BONE) return SIM_OK;
    const cJSON *bone = NULL;
    sim_suggestion suggestion = {.unknown = name};
    cJSON_ArrayForEach (bone, sim_json_get(model, "bones"))
        sim_suggestion_offer(&suggestion, sim_json_get(bone, "name")->valuestring);
    return sim_fail_unknown(in->err, blamed, "bone", &suggestion);
}

sim_status sim_read_bone(sim_reader *in, const cJSON *model, const cJSON *name, uint32_t *index) {
    *index = SIM_NO_BONE;
    return name ? need_bone(in, model, name->valuestring, name, index) : SIM_OK;
}

static sim_status read_socket(sim_reader *in, const cJSON *from, sim_socket *socket) {
    float range[2] = {0, 0};
    sim_read_floats(from, "range", range, 2);
    *socket = (sim_socket){sim_read_choice(from, "kind", sim_socket_names),
                           sim_read_place(from, "axis").at, sim_radians(range[0]),
                           sim_radians(range[1]), sim_read_angle(from, "swing")};
    if (range[0] <= range[1]) return SIM_OK;
    return sim_json_fail(in->err, sim_json_get(from, "range"), "expected the lower angle first");
}

static sim_status read_joint(sim_reader *in, const cJSON *model, const cJSON *from, uint32_t index,
                             sim_bone *bone) {
    const cJSON *name = sim_json_get(from, "name"), *parent = sim_json_get(from, "parent");
    if (find_bone(model, name->valuestring) != index)
        return sim_json_fail(in->err, name, "another bone is already named \"%s\"",
                             name->valuestring);
    bone->at = sim_read_place(from, "at").at;
    bone->name = sim_read_text(in, from, "name");
    SIM_TRY(read_socket(in, sim_json_get(from, "joint"), &bone->socket));
    SIM_TRY(sim_read_bone(in, model, parent, &bone->parent));
    if (parent && bone->parent >= index)
        return sim_json_fail(in->err, parent, "expected a bone that is listed before this one");
    return SIM_OK;
}

static sim_status read_track(sim_reader *in, const cJSON *list, float duration, sim_track *track) {
    const cJSON *each = NULL;
    sim_keyframe *keys = SIM_ALLOC(in->pool, sim_keyframe, sim_json_count(list));
    if (!keys) return sim_fail_memory(in->err);
    track->keys = keys;
    cJSON_ArrayForEach (each, list) {
        float time = sim_read_float(each, "time");
        if (time > duration || (track->count > 0 && time <= keys[track->count - 1].time))
            return sim_json_fail(in->err, sim_json_get(each, "time"),
                                 "expected a time after the keyframe before it, and within the "
                                 "clip's duration");
        keys[track->count++] =
            (sim_keyframe){time,
                           {sim_read_angle(each, "pitch"), sim_read_angle(each, "yaw"),
                            sim_read_angle(each, "roll")},
                           sim_read_place(each, "offset").at};
    }
    return SIM_OK;
}

static sim_status read_clip(sim_reader *in, const cJSON *model, const cJSON *from, sim_clip *clip) {
    const cJSON *each = NULL;
    sim_track *tracks =
        SIM_ALLOC(in->pool, sim_track, sim_json_count(sim_json_get(model, "bones")));
    *clip = (sim_clip){.name = sim_pool_string(in->pool, from->string),
                       .duration = sim_read_float(from, "duration"),
                       .stride = sim_read_float(from, "stride"),
                       .loops = sim_read_flag(from, "loop"),
                       .tracks = tracks};
    if (!tracks || !clip->name) return sim_fail_memory(in->err);
    cJSON_ArrayForEach (each, sim_json_get(from, "bones")) {
        uint32_t bone = 0;
        SIM_TRY(need_bone(in, model, each->string, each, &bone));
        SIM_TRY(read_track(in, each, clip->duration, &tracks[bone]));
    }
    return SIM_OK;
}

sim_status sim_read_skeleton(sim_reader *in, const cJSON *model, sim_skeleton *skeleton) {
    const cJSON *list = sim_json_get(model, "bones"), *all = sim_json_get(model, "clips");
    const cJSON *each = NULL;
    sim_bone *bones = SIM_ALLOC(in->pool, sim_bone, sim_json_count(list));
    sim_clip *clips = SIM_ALLOC(in->pool, sim_clip, sim_json_count(all));
    if (!bones || !clips) return sim_fail_memory(in->err);
    *skeleton = (sim_skeleton){.bones = bones, .clips = clips};
    cJSON_ArrayForEach (each, list) {
        uint32_t index = skeleton->bone_count++;
        SIM_TRY(read_joint(in, model, each, index, &bones[index]));
    }
    cJSON_ArrayForEach (each, all)
        SIM_TRY(read_clip(in, model, each, &clips[skeleton->clip_count++]));
    return SIM_OK;
}
