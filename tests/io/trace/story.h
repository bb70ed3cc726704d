/* A recorded run that gives every kind of command, and ways to edit and replay its trace. */
#ifndef TESTS_IO_TRACE_STORY_H
#define TESTS_IO_TRACE_STORY_H

#include <islesim/islesim.h>

enum { STORY_TICKS = 60, STORY_FRAME_EVERY = 25, STORY_MOVE_TICK = 12 };

typedef struct story {
    const char *more_keys; /* of the scenario, each after a comma; ' stands for " */
    uint64_t ticks;        /* steps to take; 0 is STORY_TICKS */
    float forward;         /* of the move at STORY_MOVE_TICK; 0 is 0.75 */
    uint8_t bump;          /* added to one height sample */
    bool parting_shot;     /* a command after the last step */
    sim_allocator allocator;
    uint64_t *hashes; /* receives the hash of each tick; may be NULL */
} story;

/* Records to `name` in the scratch folder, deletes the heightmap, and returns the trace's path. */
const char *record_story(const char *name, story told);

/* The text with the first `from` replaced, which must be there. */
const char *replaced_once(const char *text, const char *from, const char *to);
/* The first line that holds `part`, with its newline. */
const char *line_with(const char *text, const char *part);
uint32_t line_number_of(const char *text, const char *part);
/* A copy of a trace with one replacement; returns its path. */
const char *edited(const char *path, const char *from, const char *to);

typedef struct warnings {
    int count;
    sim_error last;
} warnings;

/* On one thread. `heard` may be NULL. */
sim_trace_def trace_def(const char *path, warnings *heard);

typedef struct replayed {
    sim_status status;
    sim_error error;
    bool opened, ended; /* by a recorded end line */
    sim_replay_info info;
    uint64_t tick, hash;
    warnings heard;
} replayed;

replayed replay_whole(const char *path);

/* Counts what passes through an allocator. */
typedef struct tally {
    size_t calls, live_bytes, peak_bytes, all_bytes;
    size_t fail_at; /* the call that fails; 0 is none */
} tally;

sim_allocator tallied(tally *count);

#endif
