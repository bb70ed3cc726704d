/* What animation needs to know of an actor's recent past. It comes from the world, or is worked out
 * from a trace's frames and events. */
#ifndef VIEW_CORE_MOTION_H
#define VIEW_CORE_MOTION_H

#include "core/rotation.h"

#include <islesim/inspect.h>

typedef enum effort {
    EFFORT_WALK,
    EFFORT_EAT,
    EFFORT_SNEAK,
    EFFORT_LEAP,
    EFFORT_RELOAD,
    EFFORT_STAGGER,
    EFFORT_FLAIL, /* thrown, and not yet at rest */
    EFFORT_LIE,   /* knocked down, in a trace's frames, which do not say how it lies */
    EFFORTS
} effort;

typedef struct motion {
    /* The legs follow the simulation's `gait`, in loops, so that they are where a shot would meet
     * them. `walked` is the metres since that last changed: it rests for those who have no model,
     * or are far from the players. */
    float gait, walked;
    sim_vec3 travel;        /* m/s, smoothed */
    float efforts[EFFORTS]; /* 0 to 1, each easing toward what is so */
    float pitch;            /* radians of aim above level */
    sim_poise poise;
    bool down;          /* between "knocked_down" and "got_up" */
    sim_id load;        /* what it has picked up, which frames do not list */
    stance tumble;      /* of its model from its position, while it tumbles or sprawls */
    const char *weapon; /* in a player's hand; NULL if that is not known */
    double attacked_at, fired_at, kicked_at, hurt_at, fell_at; /* s since the run began */
} motion;

typedef enum deed {
    DEED_NONE,
    DEED_FIRED,
    DEED_HIT,
    DEED_KICKED,
    DEED_FELL,
    DEED_GOT_UP,
    DEED_PICKED_UP,
    DEED_DROPPED,
    DEED_ATE,
    DEED_DIED
} deed;

motion motion_at_rest(void);
/* Brings it up to `now`, `elapsed` s after `was`. `was` and `world` may be NULL. */
void motion_follow(motion *self, const sim_entity *was, const sim_entity *is,
                   const sim_world *world, double now, float elapsed);
/* Takes it back to `share` of the way from `was`. */
void motion_blend(motion *self, const motion *was, float share, float elapsed);

deed deed_named(const char *event);
void motion_note_deed(motion *self, deed what, double at, sim_id target);

#endif
