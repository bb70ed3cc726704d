/* Reading traces, simulating them again, and finding where two part. */
#ifndef ISLESIM_REPLAY_H
#define ISLESIM_REPLAY_H

#include <islesim/world.h>

typedef struct sim_trace_def {
    size_t size;
    const char *path;     /* plain or gzipped */
    sim_warning_fn *warn; /* told when the trace turns out to be cut short; may be NULL */
    void *warn_user;
    const char *simd; /* as in sim_world_def */
    sim_threads threads;
    sim_allocator allocator;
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
} sim_record;

/* The last record is always an end, and reading on repeats it. */
SIM_API sim_status sim_trace_read(sim_trace *trace, sim_record *record, sim_error *err);
/* An entity of the frame just read, with its id, role, species, name, state, position and yaw.
 * False past the end. */
SIM_API bool sim_trace_entity(const sim_trace *trace, size_t index, sim_entity *entity);

/* A replay simulates a trace again, from the trace alone. */
typedef struct sim_replay sim_replay;

/* SIM_ERR_CHECK, naming what changed, if the trace's scenario or assets were altered or another
 * behaviour of the simulation wrote it. On failure *out is NULL. */
SIM_API sim_status sim_replay_open(const sim_trace_def *def, sim_replay **out, sim_error *err);
SIM_API void sim_replay_close(sim_replay *replay);
/* Gives the recorded commands and runs one tick, or sets *done if the trace has no more.
 * SIM_ERR_CHECK, naming the tick, where the result differs from the record. */
SIM_API sim_status sim_replay_step(sim_replay *replay, bool *done, sim_error *err);
/* The replay owns it. Fork it to go another way from here. */
SIM_API const sim_world *sim_replay_world(const sim_replay *replay);

#endif
