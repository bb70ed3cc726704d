/* The camera that follows somebody. It moves at every frame, and not only at ticks, so it turns as
 * soon as the mouse does. */
#ifndef VIEW_CORE_CHASE_H
#define VIEW_CORE_CHASE_H

#include "core/show.h"

#include <islesim/inspect.h>

/* Start one zeroed, and set the first five as you like. */
typedef struct chase {
    float yaw, pitch; /* radians */
    bool first_person;
    float front; /* 0 is behind her, and 1 has swung round to her face */
    float zoom;  /* doublings of the distance */

    sim_boom boom;
    bool fallen;
    float size, crouch; /* her height as a share of a person's, and as a share of her own */
} chase;

/* Sets the frame's lens and `first_person`, which also holds when a wall presses the lens against
 * her back. With a NULL `whom` it stays where she last was. */
void chase_follow(chase *self, const actor *whom, float seconds, show *frame);
/* Where it would now be, were it not swung round. */
sim_boom chase_sight(const chase *self, const stage *level, const sim_world *world);
/* Whether the scenario's `camera` is in first person. */
bool chase_starts_first(const stage *level);

/* Looks through the cut-scene's camera, if one shows. */
bool chase_cut_scene(show *frame);

#endif
