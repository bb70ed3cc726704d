/* The bar along the bottom of a replay: buttons, the time, and the run with its events marked. */
#ifndef VIEW_REPLAY_TIMELINE_H
#define VIEW_REPLAY_TIMELINE_H

#include "core/mode.h"
#include "replay/tape.h"

/* Start one with a `run` and a `camera`. */
typedef struct timeline {
    const tape *run;
    double playhead; /* ticks */
    int pace;        /* doublings of the speed */
    bool scrubbing;  /* the pointer has hold of the playhead */
    float pointer_x, pointer_y;
    const char *camera; /* its name */
} timeline;

/* Takes from `in` what is meant for it. A click on a button becomes a press of its action, and one
 * on the track moves the playhead until it is let go. Returns who raised a mark that was clicked,
 * or 0. */
sim_id timeline_heed(timeline *self, input *in, const show *frame);
void timeline_paint(const timeline *self, const show *frame, canvas *onto);

#endif
