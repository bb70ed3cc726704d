/* A skeleton to draw on: a model's bones and clips, and after them the bones that only its art has,
 * such as eyelids and knees. */
#ifndef VIEW_CAST_RIG_H
#define VIEW_CAST_RIG_H

#include "core/rotation.h"
#include "core/sculpt.h"
#include "core/stage.h"

#include <islesim/inspect.h>

/* The bones that art and acting know by name. Each right one follows its left. */
typedef enum limb {
    ROOT,
    HIPS,
    TRUNK,
    BELLY,
    THORAX,
    HEAD,
    BEAK,
    JAW,
    EYES,
    PUPILS,
    CROSSES, /* the eyes of the dead */
    TAIL,
    PLUME, /* whatever trails from the head */
    EAR,
    WING = EAR + 2,
    ARM = WING + 2,
    FOREARM = ARM + 2,
    HAND = FOREARM + 2,
    LEG = HAND + 2,
    SHIN = LEG + 2,
    FOOT = SHIN + 2,
    LIMBS = FOOT + 2
} limb;

enum { LEFT, RIGHT, SIDES };

/* 1 on the left and -1 on the right, since a figure faces +z. */
static inline float outward(int side) {
    return side == LEFT ? 1 : -1;
}

enum { MOST_BONES = 1 + SIM_FIGURE_MAX_BONES + LIMBS };

typedef enum clip_name {
    CLIP_IDLE,
    CLIP_WALK,
    CLIP_EAT,
    CLIP_ATTACK,
    CLIP_KICK,
    CLIP_DEATH,
    CLIPS
} clip_name;

typedef struct clip {
    float duration;  /* s; 0 if the model has no such clip */
    stance *samples; /* evenly spaced, each with all the model's bones about their joints */
} clip;

/* Bone 0 is the root, and a parent comes before its children. */
typedef struct rig {
    size_t count, own; /* all, and the root with the model's */
    uint8_t parent[MOST_BONES];
    sim_vec3 at[MOST_BONES]; /* m, the joints at rest */
    uint8_t bone[LIMBS];     /* 0 for a limb that it lacks */
    clip clips[CLIPS];
    float stride; /* m for each loop of its walk; 0 if it has no such clip */
} rig;

/* With a `model` that is NULL or unknown, it has only a root. */
rig rig_make(const stage *level, const char *model);
void rig_release(rig *self);
/* Does nothing if it has that limb. */
void rig_add(rig *self, int added, int parent, sim_vec3 at);

static inline sim_vec3 rig_joint(const rig *self, int which) {
    return self->at[self->bone[which]];
}

/* Each bone about its joint, within its parent. */
typedef struct pose {
    const rig *rig;
    stance joints[MOST_BONES];
    sim_vec3 stretch[MOST_BONES];
} pose;

void pose_rest(pose *self, const rig *bones);
/* Goes `weight` of the way toward a clip, `share` of the way through it. */
void pose_play(pose *self, clip_name name, float share, float weight);
/* These two do nothing to a limb that the rig lacks. */
void pose_turn(pose *self, int which, float yaw, float pitch, float roll);
void pose_stretch(pose *self, int which, sim_vec3 by);
/* Fills in, for the bones from `first` on, where each takes the model at rest. */
void pose_resolve(const pose *self, size_t first, placing *skins);

placing placing_of(stance where, float scale);
/* Bends a limb that hangs straight down at rest so that its end is at `target`, and stretches it if
 * that is out of reach. `upper` is an ARM or a LEG, and the middle joint goes toward `front`, or
 * away from it if `bend` is -1. The end turns by `turn`. */
void rig_reach(const rig *self, placing *skins, int upper, sim_vec3 target, sim_vec3 front,
               float bend, rotation turn);

#endif
