/* The lines of a trace that say what happened: frames, events and the end. */
#ifndef SIM_IO_TRACE_TICKS_H
#define SIM_IO_TRACE_TICKS_H

#include "io/trace/encode.h"

#include <islesim/world.h>

enum { SIM_QUOTED_SLOT_BITS = 9, SIM_QUOTED_BYTES = 48 };

/* Text that is made once and copied from then on. Start one zeroed, then fill `digits`. */
typedef struct sim_text_cache {
    /* Species, states and names as JSON strings, found by their address: a level's strings never
     * change or move. */
    struct sim_quoted {
        const char *source;
        size_t length; /* 0 if it is too long to keep, or needs escapes */
        char text[SIM_QUOTED_BYTES];
    } slots[1 << SIM_QUOTED_SLOT_BITS];
    sim_digits digits;
} sim_text_cache;

void sim_trace_write_frame(sim_sink *sink, sim_text_cache *cache, const sim_world *world);
void sim_trace_write_hash(sim_sink *sink, const sim_world *world);
/* Those of the last step. */
void sim_trace_write_events(sim_sink *sink, sim_text_cache *cache, const sim_world *world);
void sim_trace_write_end(sim_sink *sink, const sim_world *world);

#endif
