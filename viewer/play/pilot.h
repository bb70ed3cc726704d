/* Turns what the user does between ticks into a player's commands. */
#ifndef VIEW_PLAY_PILOT_H
#define VIEW_PLAY_PILOT_H

#include "core/chase.h"
#include "core/input.h"

#include <islesim/commands.h>

typedef struct pilot {
    sim_id id;
    chase view;
    input wanted;           /* a press stays in it until a tick takes it, and no longer */
    sim_command look, move; /* the last that were given; only a change is sent */
} pilot;

void pilot_heed(pilot *self, const input *in);
/* Gives the commands for the next tick. Does nothing once she is gone. */
sim_status pilot_command(pilot *self, const stage *level, sim_world *world, sim_error *error);

#endif
