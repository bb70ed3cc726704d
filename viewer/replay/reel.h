/* A trace that has been simulated once and checked, and kept as keyframes and commands. With those,
 * any world of its level can go to any tick. */
#ifndef VIEW_REPLAY_REEL_H
#define VIEW_REPLAY_REEL_H

#include "core/history.h"
#include "replay/marks.h"
#include "replay/shelf.h"

#include <islesim/commands.h>
#include <islesim/replay.h>

typedef struct timed_command {
    uint64_t tick;
    sim_command command;
} timed_command;

typedef struct allowance {
    size_t bytes;   /* for keyframes, and as many for frames */
    double seconds; /* of simulating from one keyframe to the next, while the bytes last */
} allowance;

typedef struct reel {
    allowance allowed;
    double work, keyframe_work; /* s spent since the last keyframe, and on it */
    sim_replay *replay;
    const sim_level *level;
    sim_replay_info info;
    uint64_t length; /* ticks that are known to match the record */
    bool read;       /* to its end, or to an error */
    shelf keyframes;
    LIST(timed_command) commands;
    glossary names;
    history past; /* of the replay's world */
    sim_id newest;
    byte_list bytes;
} reel;

/* It may not move. Release it after a failure too. */
sim_status reel_open(reel *self, const sim_trace_def *def, allowance allowed, sim_error *err);
void reel_release(reel *self);
/* Simulates and checks one more tick. */
sim_status reel_read(reel *self, mark_list *marks, sim_error *err);

/* A world to move about in; destroy it before the reel. */
sim_world *reel_make_world(const reel *self);
/* The tick of the last keyframe that is at least `lead` ticks before `tick`, or else 0. */
uint64_t reel_keyframe_before(const reel *self, uint64_t tick, uint64_t lead);
/* The tick of the last keyframe before an entity appears, or else 0. */
uint64_t reel_keyframe_without(const reel *self, sim_id id);
/* Goes to the last keyframe at or before a tick. `past` may be NULL. */
void reel_rewind(reel *self, uint64_t tick, sim_world *world, history *past);
/* Gives the recorded commands and steps. The world must be before `length`. */
void reel_step(const reel *self, sim_world *world);

#endif
