/* What a ray meets of an entity: its model's posed limbs, or its cylinder if it has no model or is
 * below full detail. */
#ifndef SIM_RULES_BODY_H
#define SIM_RULES_BODY_H

#include "entity/entities.h"
#include "geometry/compound.h"

typedef struct sim_body_hit {
    float fraction;       /* of the segment; 0 if it starts inside */
    sim_vec3 normal;      /* out of the body, as sim_convex_cast has it */
    const char *limb;     /* the part's name, which the level owns; NULL if it has none */
    const sim_part *part; /* NULL for a cylinder */
} sim_body_hit;

/* Poses the body only if the segment comes near it. `agencies` is as for sim_pose_cast. */
bool sim_body_cast(const sim_entities *entities, uint32_t slot, sim_segment segment,
                   uint32_t agencies, sim_body_hit *hit);

/* Where its feet are and how it is turned, which a tumble tips over. The scale is 1. */
sim_frame sim_body_frame(const sim_entities *entities, uint32_t slot);
/* Where its model stands, and the clip that it plays. */
sim_posture sim_body_posture(const sim_entities *entities, uint32_t slot);
/* Derives the pose from the entity's state. False if it has no model and is no ragdoll. */
bool sim_body_pose(const sim_entities *entities, uint32_t slot, sim_pose *pose);

/* Takes the walk on by the distance of the last move. Only for a species with a walk clip. */
void sim_body_advance_gait(sim_entities *entities, uint32_t slot);

#endif
