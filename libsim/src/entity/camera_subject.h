/* An entity as a camera follows it. */
#ifndef SIM_ENTITY_CAMERA_SUBJECT_H
#define SIM_ENTITY_CAMERA_SUBJECT_H

#include "entity/entities.h"
#include "physics/camera.h"

static inline sim_camera_subject sim_camera_subject_of(const sim_entities *entities,
                                                       uint32_t slot) {
    sim_vec3 moved = sim_vec3_sub(entities->position[slot], entities->last_position[slot]);
    return (sim_camera_subject){entities->position[slot],
                                sim_vec3_scale(moved, (float)entities->catalog->tick_rate),
                                sim_species_of(entities, slot)->height, entities->facing[slot],
                                entities->controls[slot].pitch};
}

#endif
