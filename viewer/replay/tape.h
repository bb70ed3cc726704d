/* A trace that can be shown at any tick. As far as it matches its record it is simulated, and from
 * there on it plays from its frames. It can be used while it is still being read. */
#ifndef VIEW_REPLAY_TAPE_H
#define VIEW_REPLAY_TAPE_H

#include "command.h"
#include "progress.h"
#include "replay/film.h"
#include "replay/reel.h"

#define USUAL_ALLOWANCE ((allowance){256 << 20, 0.06})

typedef struct tape {
    stage stage;
    uint32_t tick_rate;
    uint64_t length; /* ticks that can be shown, so far */
    bool read;       /* to its end */
    mark_list marks;
    char notice[700];       /* what is amiss with the trace, or empty */
    progress_bar *progress; /* told of the length; may be NULL */

    /* At the tick that was last sought. */
    const sim_world *world; /* NULL where it plays from frames */
    history past;

    reel reel; /* its `replay` is NULL if nothing can be simulated */
    film film; /* its `trace` is NULL until it is needed */
    sim_world *own_world;
    sim_trace_def def;
    allowance allowed;
} tape;

/* Opens it at tick 0. It may not move, and the def's path must outlive it. Release it after a
 * failure too. */
exit_status tape_open(tape *self, const sim_trace_def *def, allowance allowed);
void tape_release(tape *self);
/* Reads a little further: a tick, or a line. */
exit_status tape_read(tape *self);
/* Makes the history end at a tick up to `length`; or at the next frame, where it plays from those.
 */
void tape_seek(tape *self, uint64_t tick);

#endif
