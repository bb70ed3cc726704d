/* What a scenario says about levels of detail. */
#ifndef SIM_AI_DETAIL_PLAN_H
#define SIM_AI_DETAIL_PLAN_H

#include "space/place.h"

/* A camera that belongs to no player. */
typedef struct sim_lens {
    sim_vec3 eye, forward;
    float fov;            /* radians, the full angle of the cone that it sees */
    float range;          /* m; 0 is the scenario's `view` */
    uint32_t from, until; /* ticks; the second is exclusive */
} sim_lens;
#define SIM_LENS_LAYOUT "eye:f3 forward:f3 fov:f range:f from:u until:u"

typedef struct sim_scripted_camera {
    sim_place at, aim;
    sim_lens lens; /* all but its eye and its direction */
} sim_scripted_camera;

static inline sim_lens sim_scripted_camera_lens(const sim_scripted_camera *camera,
                                                const sim_terrain *terrain) {
    sim_lens lens = camera->lens;
    lens.eye = sim_place_resolve(terrain, camera->at);
    sim_vec3 aim = sim_place_resolve(terrain, camera->aim);
    lens.forward = sim_vec3_unit(sim_vec3_sub(aim, lens.eye), (sim_vec3){0, 0, 1});
    return lens;
}

typedef struct sim_detail_plan {
    bool automatic;  /* if not, everyone is at full detail */
    float near;      /* m; below 0, as far as the senses of either side reach */
    float view, far; /* m */
    float delay;     /* s */
    const sim_scripted_camera *cameras;
    uint32_t camera_count;
} sim_detail_plan;

#endif
