/* Models in motion: pose one with a clip, cast a ray at it, and read an entity's limbs. */
#ifndef ISLESIM_MODELS_H
#define ISLESIM_MODELS_H

#include <islesim/world.h>

typedef struct sim_pose_def {
    size_t size;
    const char *model; /* one of the level's */
    const char *clip;  /* one of the model's, or NULL for the pose at rest */
    float time;        /* s into the clip; a loop repeats, and another clip holds its ends */
    sim_vec3 position; /* of the model's origin */
    float yaw;         /* radians */
    float scale;       /* 0.01 to 100; 1 by default */
} sim_pose_def;

SIM_API void sim_pose_def_init(sim_pose_def *def, size_t size);

typedef struct sim_limb_hit {
    size_t size;
    bool hit;         /* if false, the other fields are 0 */
    float distance;   /* m from the start; 0 if that is inside a part */
    uint32_t part;    /* into the model's parts */
    const char *limb; /* that part's name, which the level owns; or NULL */
} sim_limb_hit;

/* The first part on a segment, whatever its material. Needs no world, and allocates nothing. */
SIM_API sim_status sim_model_cast(const sim_level *level, const sim_pose_def *def, sim_vec3 from,
                                  sim_vec3 to, sim_limb_hit *hit, sim_error *err);

/* One part of a posed model. The level owns what it points to. */
typedef struct sim_limb {
    size_t size;
    const char *name;  /* or NULL */
    const char *shape; /* as a scenario spells it, such as "capsule" */
    sim_vec3 centre;
    sim_vec3 axes[3]; /* its own x, y and z, of length 1 */
    sim_vec3 half;    /* m along each axis; for a shape with `points`, what they are scaled by */
    const sim_vec3 *points; /* a hull's or a k-DOP's corners, along its axes from `centre` */
    uint32_t point_count;
} sim_limb;

/* An entity's parts as it stands now, in its model's order; none if it has no model and is no
 * ragdoll. Fills up to `capacity`, and sets *count to how many there are. */
SIM_API sim_status sim_world_limbs(const sim_world *world, sim_id id, sim_limb *limbs,
                                   size_t capacity, size_t *count, sim_error *err);

#endif
