/* Why a creature did what it did. */
#ifndef ISLESIM_WHY_H
#define ISLESIM_WHY_H

#include <islesim/trace.h>

typedef struct sim_why_def {
    size_t size;
    const sim_trace_def *trace; /* it is read more than once, so it cannot be a pipe */
    sim_id id;
    const char *name; /* in place of `id`: a name from the scenario, or else a species */
    uint64_t tick;    /* that of the events to explain, as in sim_event */
    /* Told of each tick that is simulated; may be NULL. */
    void (*progress)(uint64_t tick, uint64_t ticks, void *user);
    void *user;
} sim_why_def;

SIM_API void sim_why_def_init(sim_why_def *def, size_t size, const sim_trace_def *trace);

/* The library makes it, and it owns its texts. */
typedef struct sim_explanation {
    size_t size;
    const char *text; /* lines of plain words, in which names have control characters escaped */
    const char *json; /* the same and more as one document; see docs/why.md */
    /* If the trace cannot be simulated again, its `warn` is told why, this is false, and the
     * explanation has only what the frames and events hold. */
    bool simulated;
} sim_explanation;

/* Simulates a trace up to a tick and explains one entity. SIM_ERR_NO_SUCH_ID if the run never had
 * it; SIM_ERR_INVALID for a name that several share or a tick past the end. On failure *out is
 * NULL. */
SIM_API sim_status sim_why(const sim_why_def *def, sim_explanation **out, sim_error *err);
SIM_API void sim_explanation_destroy(sim_explanation *explanation);

#endif
