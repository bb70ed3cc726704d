/* Reading what a trace recorded. Use a reader from one thread at a time. */
#ifndef ISLESIM_TRACE_H
#define ISLESIM_TRACE_H

#include <islesim/world.h>

typedef struct sim_trace_def {
    size_t size;
    const char *path;     /* plain or gzipped */
    sim_warning_fn *warn; /* told when the trace turns out to be cut short; may be NULL */
    void *user;
    const char *simd; /* as in sim_world_def */
    sim_threads threads;
    sim_allocator allocator;
    /* As in sim_level_def. Without those that a trace used, it can be read but not simulated.
     * They must outlive the reader or the replay. */
    const sim_word_def *words;
    size_t word_count;
} sim_trace_def;

SIM_API void sim_trace_def_init(sim_trace_def *def, size_t size, const char *path);

/* A reader gives what was recorded, line by line in bounded memory, whatever release wrote it. */
typedef struct sim_trace sim_trace;

/* On failure *out is NULL. */
SIM_API sim_status sim_trace_open(const sim_trace_def *def, sim_trace **out, sim_error *err);
SIM_API void sim_trace_close(sim_trace *trace);

typedef struct sim_trace_info {
    size_t size;
    uint64_t seed, ticks;
    uint32_t tick_rate, frame_every;
    /* Built from the trace, which owns it. If this release cannot load the whole scenario, there is
     * a warning and the level has only the scenery that loads, which may be none. */
    const sim_level *level;
} sim_trace_info;

SIM_API void sim_trace_describe(const sim_trace *trace, sim_trace_info *info);

typedef enum sim_record_kind { SIM_RECORD_FRAME, SIM_RECORD_EVENT, SIM_RECORD_END } sim_record_kind;

/* Its pointers are valid until the next read. */
typedef struct sim_record {
    size_t size;
    sim_record_kind kind;
    uint64_t tick;
    size_t entity_count;    /* of a frame */
    const sim_event *event; /* of an event */
    const char *outcome;    /* of the end; NULL if the trace was cut short */
    bool counted;           /* an end that has a census */
} sim_record;

/* The last record is always an end, and reading on repeats it. */
SIM_API sim_status sim_trace_read(sim_trace *trace, sim_record *record, sim_error *err);
/* An entity of the frame just read, with its id, role, species, name, state, position and yaw.
 * Its texts last until the next read. False past the end. */
SIM_API bool sim_trace_entity(const sim_trace *trace, size_t index, sim_entity *entity);
/* Lists the species that were left at the end just read, if that is `counted`. A trace does not
 * hold `ever`, which is 0. False past the last. */
SIM_API bool sim_trace_census(const sim_trace *trace, size_t index, sim_census *census);

#endif
