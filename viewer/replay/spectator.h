/* The cameras and the selection of one who only looks on, at a scenario or at a trace. */
#ifndef VIEW_REPLAY_SPECTATOR_H
#define VIEW_REPLAY_SPECTATOR_H

#include "core/chase.h"
#include "core/mode.h"

typedef enum vantage { VANTAGE_FOLLOW, VANTAGE_FREE, VANTAGE_TOP, VANTAGES } vantage;

typedef struct spectator {
    vantage from;
    sim_id followed, selected;
    chase behind;
    float heading, orbit; /* radians: her yaw, smoothed, and the user's turn from it */
    sim_vec3 eye;         /* of the free camera */
    float yaw, pitch;
    sim_vec3 above; /* the eye of the top-down camera */
    float elapsed;  /* s that the following camera has yet to make up */
} spectator;

/* Takes --camera and --select. It follows the selected one, or else the first player of `cast`. */
exit_status spectator_start(spectator *self, const launch *asked, const stage *level,
                            const actor_list *cast);
void spectator_update(spectator *self, const input *in, float seconds, const show *frame);
/* After a leap in time, so that the following camera does not trail behind. */
void spectator_cut(spectator *self, const actor_list *cast);
/* Sets the lens, the player and the selection of a show that is already blended. */
void spectator_fill(spectator *self, show *frame);

#endif
