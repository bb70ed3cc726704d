/* A trace's own frames and events, for where it cannot be simulated. */
#ifndef VIEW_REPLAY_FILM_H
#define VIEW_REPLAY_FILM_H

#include "core/history.h"
#include "core/stage.h"
#include "replay/marks.h"
#include "replay/shelf.h"

#include <islesim/replay.h>

typedef struct film {
    sim_trace *trace;
    sim_trace_info info;
    uint64_t length;     /* the tick of the last frame that is kept */
    bool read;           /* to its end, or to an error */
    const char *outcome; /* once read; NULL if it is cut short */
    shelf frames;
    glossary names;
    LIST(sim_event) door_events; /* all so far, since a door stays as the last one left it */
    LIST(sim_event) events;      /* since that frame */
    byte_list bytes;
} film;

/* Release it after a failure too. `budget` is the bytes for frames. */
sim_status film_open(film *self, const sim_trace_def *def, size_t budget, sim_error *err);
void film_release(film *self);
/* Reads one more record, and marks it if it is an event of tick `marked_from` or later. */
sim_status film_read(film *self, mark_list *marks, uint64_t marked_from, sim_error *err);
/* Makes `past` end with the first frame at or after a tick, which is at most `length`. `goes_on`
 * says that it was last filled by this call. */
void film_show(film *self, const stage *level, uint64_t tick, bool goes_on, history *past);

#endif
