/* The players' cameras, which aim their guns. */
#ifndef SIM_RULES_CAMERAS_H
#define SIM_RULES_CAMERAS_H

#include "rules/rules.h"

/* Borrows the rig. A failure shows in the state's pool. */
void sim_cameras_init(sim_rules *rules, const sim_camera_rig *rig);
void sim_cameras_follow(sim_rules *rules);

static inline bool sim_has_camera(const sim_rules *rules, uint32_t slot) {
    return rules->rig->given && sim_species_of(rules->entities, slot)->role == SIM_ROLE_PLAYER;
}

/* These need a camera. */
sim_camera_pose sim_cameras_pose(const sim_rules *rules, uint32_t slot);
/* The crosshair's ray, from beside the player on: what is behind her is never her aim. */
sim_segment sim_cameras_crosshair(const sim_rules *rules, uint32_t slot, float range);

#endif
