/* The recordings of one sitting. The first goes to the file that was named, and each restart to a
 * new one beside it: run.jsonl, run-2.jsonl and so on, passing over names that are taken. */
#ifndef VIEW_PLAY_TAKES_H
#define VIEW_PLAY_TAKES_H

#include "command.h"

#include <islesim/recorder.h>
#include <limits.h>

/* Start one as `{.named = ...}`; with NULL it records nothing. */
typedef struct takes {
    const char *named;
    unsigned count;
    char path[PATH_MAX + 16];
    sim_recorder *recorder;
} takes;

exit_status takes_begin(takes *self, sim_world *world);
exit_status takes_flush(takes *self);
/* Does nothing unless one is open. */
exit_status takes_finish(takes *self);

#endif
