/* Bones, poses and ragdolls, for skinning a mesh.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_FIGURES_H
#define ISLESIM_INSPECT_FIGURES_H

#include <islesim/models.h>

/* A bone of a model at rest, and one of its parts. A bone of -1 is the model's root. */
typedef struct sim_bone_info {
    const char *name;
    int32_t parent;
    sim_vec3 at; /* m, its joint */
} sim_bone_info;

SIM_API bool sim_inspect_bone(const sim_level *level, const char *model, size_t index,
                              sim_bone_info *bone);
SIM_API bool sim_inspect_part(const sim_level *level, const char *model, size_t index,
                              sim_limb *part, int32_t *bone);

/* A skinning matrix: it takes a point p of the model at rest to origin + scale * (axes * p). */
typedef struct sim_bone_pose {
    sim_vec3 origin, axes[3];
} sim_bone_pose;

typedef enum sim_figure_manner {
    SIM_FIGURE_POSED, /* by a clip; the others are ragdolls */
    SIM_FIGURE_LIMP,
    SIM_FIGURE_ASLEEP,
    SIM_FIGURE_RISING
} sim_figure_manner;

enum { SIM_FIGURE_MAX_BONES = 64 };

typedef struct sim_figure_pose {
    sim_id id;
    const char *species;
    const char *model; /* if NULL, `root` alone places the species' body */
    const char *clip;  /* or NULL */
    sim_figure_manner manner;
    bool dead;
    sim_id remains;            /* the entity that a dead ragdoll stands for, or 0 */
    sim_vec3 centre, velocity; /* of a ragdoll's mass */
    float scale;
    sim_bone_pose root; /* for parts with no bone */
    uint32_t bone_count;
    sim_bone_pose bones[SIM_FIGURE_MAX_BONES];
} sim_figure_pose;

/* An entity as it stands or lies now. False if it has gone and left no ragdoll. */
SIM_API bool sim_inspect_figure(const sim_world *world, sim_id id, sim_figure_pose *pose);
/* Lists the ragdolls, living and dead. */
SIM_API bool sim_inspect_ragdoll(const sim_world *world, size_t index, sim_figure_pose *pose);
/* A model at the origin, `time` seconds into a clip. False if there is no such model or clip. */
SIM_API bool sim_inspect_clip(const sim_level *level, const char *model, const char *clip,
                              float time, sim_figure_pose *pose);

typedef enum sim_poise {
    SIM_POISE_STEADY,
    SIM_POISE_STAGGERING,
    SIM_POISE_TUMBLING,
    SIM_POISE_SPRAWLED /* it lies dazed, or is getting up */
} sim_poise;

/* How to draw an entity that may have been kicked. sim_world_limbs has this applied already. */
typedef struct sim_bearing {
    sim_poise poise;
    sim_vec3 origin;  /* where its model's feet are */
    sim_vec3 axes[3]; /* where its x, y and z point; it faces along z */
    float height;     /* m, which is less while a player sneaks */
} sim_bearing;

/* False if there is no such entity. */
SIM_API bool sim_inspect_bearing(const sim_world *world, sim_id id, sim_bearing *bearing);

/* What an entity is doing with its body. Unlike sim_inspect_figure, this poses no bone. */
typedef struct sim_conduct {
    const char *clip; /* or NULL */
    float clip_time;  /* s */
    float gait;       /* 0 to 1 round its `walk` clip; it advances only at full detail */
    float pitch;      /* radians of a player's aim above level */
    bool sneaking;
} sim_conduct;

SIM_API bool sim_inspect_conduct(const sim_world *world, sim_id id, sim_conduct *conduct);
/* By which a species' model is scaled; 0 if there is no such species, or it has no model. */
SIM_API float sim_inspect_scale(const sim_level *level, const char *species);

#endif
