/* A run to draw: a trace, or a scenario as a run of one frame. Each call prints its own errors. */
#ifndef CLI_PLOT_RECORDING_H
#define CLI_PLOT_RECORDING_H

#include "input.h"
#include "map.h"

#include <islesim/replay.h>

typedef struct recording {
    const plot_input *input;
    const sim_level *level;
    sim_trace_info info;
    sim_record record; /* the last one read */
    exit_status status;
    sim_trace *trace;
    sim_level *own_level;
    sim_world *world;
} recording;

/* Opens the input, gives it to `draw`, and closes it. */
exit_status recording_draw(const plot_input *input, figure *drawing,
                           exit_status (*draw)(recording *run, figure *drawing));
/* False at the end, and after a failure or a signal, which stays in `status`. */
bool recording_next(recording *self);
/* The same, skipping events. */
bool recording_next_frame(recording *self);
/* Of the record just read, if it is a frame; false past its end. */
bool recording_entity(const recording *self, size_t index, sim_entity *entity);
double recording_seconds(const recording *self);
/* A map that has room for the whole run. Without terrain, this reads the trace once more. */
exit_status recording_map(const recording *self, map *chart, figure *drawing, bool muted);

typedef struct caption {
    char text[512];
} caption;

/* Such as "run.jsonl, seed 7: 4 min 2 s, won. REMARK", once the end has been read. */
caption recording_caption(const recording *self, const char *remark);

#endif
