#ifndef SIM_SPACE_NORMAL_H
#define SIM_SPACE_NORMAL_H

#include "space/rays.h"

/* The outward normal at the `point` where a segment has hit a scene. */
sim_vec3 sim_normal_at(const sim_scene *scene, sim_segment segment, sim_ray_hit hit,
                       sim_vec3 point);

#endif
