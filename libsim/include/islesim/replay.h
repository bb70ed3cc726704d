/* Simulating traces again, and finding where two part. Use a replay from one thread at a time. */
#ifndef ISLESIM_REPLAY_H
#define ISLESIM_REPLAY_H

#include <islesim/trace.h>

/* A replay simulates a trace again, from the trace alone. */
typedef struct sim_replay sim_replay;

/* SIM_ERR_CHECK, naming what changed, if the trace's scenario or assets were altered, another
 * behaviour of the simulation wrote it, or it used words that `def` lacks. On failure *out is NULL.
 */
SIM_API sim_status sim_replay_open(const sim_trace_def *def, sim_replay **out, sim_error *err);
SIM_API void sim_replay_close(sim_replay *replay);
/* Gives the recorded commands and runs one tick, or sets *done if the trace has no more.
 * SIM_ERR_CHECK, naming the tick, where a hash, frame or event differs from the record. A failure
 * is repeated by later calls. */
SIM_API sim_status sim_replay_step(sim_replay *replay, bool *done, sim_error *err);
/* The replay owns it. Fork it to go another way from here. */
SIM_API const sim_world *sim_replay_world(const sim_replay *replay);

typedef struct sim_replay_info {
    size_t size;
    uint64_t ticks;          /* at which the run was to time out */
    uint64_t hashes, events; /* that have matched so far */
    int64_t agreed_tick;     /* of the last of those hashes, or -1 */
    int64_t differing_tick;  /* the first known to differ from the record, or -1 */
    const char *outcome;     /* the recorded one, once done; NULL if the trace was cut short */
} sim_replay_info;

SIM_API void sim_replay_describe(const sim_replay *replay, sim_replay_info *info);

typedef struct sim_diff_def {
    size_t size;
    const sim_trace_def *traces[2]; /* each is read twice, so neither can be a pipe */
    /* Told of each input that differs: "behaviour", "seed", "ticks", "words.NAME", a path into the
     * scenario, "assets.NAME" with its digests, and the first such "command". A value is JSON, or
     * NULL where that trace has none. May be NULL. */
    void (*input)(const char *path, const char *a, const char *b, void *user);
    /* Told of each tick that is simulated; may be NULL. */
    void (*progress)(uint64_t tick, uint64_t ticks, void *user);
    void *user;
} sim_diff_def;

SIM_API void sim_diff_def_init(sim_diff_def *def, size_t size);

typedef enum sim_verdict {
    SIM_VERDICT_SAME,
    SIM_VERDICT_PARTED,
    SIM_VERDICT_LONGER, /* the same until one stops */
    SIM_VERDICT_UNKNOWN /* not simulated, and the records agree although the inputs differ */
} sim_verdict;

typedef struct sim_diff {
    size_t size;
    sim_verdict verdict;
    /* If a trace does not reproduce its own record, its `warn` is told why. Unless differing inputs
     * then part the simulations, this is false, and the verdict comes from the recorded frames,
     * hashes and events, which may show a parting late. */
    bool simulated;
    uint64_t ticks[2]; /* the length of each */
    /* Where they part. */
    uint64_t tick;
    sim_id id;                    /* the lowest that differs; 0 for the world's own state */
    char species[256], name[256]; /* of that entity; may be empty */
    char field[64];               /* such as "position.x", "exists" or "outcome" */
    char values[2][160];
} sim_diff;

/* Simulates two traces in step, and finds the first tick, entity and field that differ. */
SIM_API sim_status sim_trace_diff(const sim_diff_def *def, sim_diff *diff, sim_error *err);

#endif
