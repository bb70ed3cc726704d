/* Levels of detail, and the scripted cameras that raise them. */
#include "io/scenario/reader.h"

#include <string.h>

static bool has_player(const sim_blueprint *blueprint) {
    for (uint32_t i = 0; i < blueprint->group_count; i++) {
        const sim_group *group = &blueprint->groups[i];
        if (group->count > 0 && blueprint->species[group->species].role == SIM_ROLE_PLAYER)
            return true;
    }
    return false;
}

sim_status sim_read_scripted_camera(sim_reader *in, const cJSON *from,
                                    sim_scripted_camera *camera) {
    const cJSON *until = sim_json_get(from, "until");
    *camera = (sim_scripted_camera){
        .at = sim_read_place(from, "at"),
        .aim = sim_read_place(from, "aim"),
        .lens = {.fov = sim_read_angle(from, "fov"),
                 .range = sim_read_float(from, "range"),
                 .from = sim_read_whole(from, "from"),
                 .until = until ? sim_read_whole(from, "until") : UINT32_MAX},
    };
    if (camera->lens.until <= camera->lens.from)
        return sim_json_fail(in->err, until, "expected a tick after \"from\", which is %u",
                             camera->lens.from);
    if (camera->at.on_terrain == camera->aim.on_terrain &&
        sim_vec3_distance2(camera->at.at, camera->aim.at) == 0)
        return sim_json_fail(in->err, sim_json_get(from, "aim"),
                             "a camera cannot aim at its own place");
    return SIM_OK;
}

sim_status sim_read_detail(sim_reader *in) {
    const cJSON *detail = sim_json_get(in->root, "detail"), *mode = sim_json_get(detail, "mode");
    const cJSON *list = sim_json_get(in->root, "cameras");
    sim_scripted_camera *cameras =
        SIM_ALLOC(in->pool, sim_scripted_camera, (size_t)cJSON_GetArraySize(list));
    if (!cameras) return sim_fail_memory(in->err);
    sim_detail_plan *plan = &in->blueprint->detail;
    *plan = (sim_detail_plan){
        .automatic = mode ? !strcmp(mode->valuestring, "auto") : has_player(in->blueprint),
        .near = sim_json_get(detail, "near") ? sim_read_float(detail, "near") : -1,
        .view = sim_read_float(detail, "view"),
        .far = sim_read_float(detail, "far"),
        .delay = sim_read_float(detail, "delay"),
        .cameras = cameras,
    };
    for (const cJSON *from = list->child; from; from = from->next)
        SIM_TRY(sim_read_scripted_camera(in, from, &cameras[plan->camera_count++]));
    return SIM_OK;
}
