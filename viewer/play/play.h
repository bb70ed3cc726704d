/* The mode that runs a scenario, with the user as its first player or looking on. */
#ifndef VIEW_PLAY_PLAY_H
#define VIEW_PLAY_PLAY_H

#include "core/mode.h"

typedef struct play_request {
    text_list settings;
    sim_level *level;   /* to take over and play in place of the file; or NULL */
    const char *record; /* or NULL */
    bool watch;
    uint64_t seed, ticks;
    bool has_seed, has_ticks;
} play_request;

/* Loads the scenario and writes nothing yet. Both requests must outlive the mode. */
exit_status play_open(const launch *asked, const play_request *wishes, mode **out);

#endif
