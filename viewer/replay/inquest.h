/* What `islesim why` would say of one entity, kept up with a tape as it plays or seeks.
 *
 * The first answer comes from the last few seconds. Meanwhile a second world goes through the
 * entity's whole life, a slice in each frame, and when it catches up the answer is word for word
 * that of `why`. The tape's own world is left alone. */
#ifndef VIEW_REPLAY_INQUEST_H
#define VIEW_REPLAY_INQUEST_H

#include "replay/tape.h"

#include <islesim/inspect.h>

typedef struct lookout {
    sim_world *world;
    sim_vigil *vigil; /* NULL while it is idle */
    uint64_t since;   /* the tick at which it began */
} lookout;

/* Start one zeroed, and release it before the tape. */
typedef struct inquest {
    sim_id id;
    uint64_t tick;  /* that the text is about */
    byte_list text; /* ends with a NUL */
    bool whole;     /* nothing earlier is left to add */
    float progress; /* 0 to 1, of the way to that */
    lookout recent, lifelong;
} inquest;

/* Brings the text to the tape's tick, and spends up to `spare_seconds` on making it whole. An id
 * of 0 stops it. */
void inquest_update(inquest *self, tape *from, sim_id id, double spare_seconds);
/* The same for a world that is live, and so can be watched only from now on. Call inquest_note
 * after each of its steps, and release the inquest before the world. */
void inquest_watch(inquest *self, sim_world *world, sim_id id);
void inquest_note(inquest *self);
void inquest_release(inquest *self);

#endif
