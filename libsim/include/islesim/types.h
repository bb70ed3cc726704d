/* The types and the rules that every part of the API shares.
 *
 * Sizes. A struct that starts with `size` may gain members at its end; no other struct changes.
 * Start one that has an init function with that, and any other as {.size = sizeof it}. Members
 * that a program is too old to know take their defaults. Those that the library is too old to know
 * are refused unless they are 0, and are 0 in a result. In an array the first `size` is the stride:
 * set each one in an array that you give, and only the first in one that the library fills.
 *
 * Errors. A call that returns sim_status gives SIM_ERR_INVALID for a struct that is NULL or has no
 * `size`, and sets *out to NULL if it makes no object. An object must not be NULL, except that each
 * destroy and close function takes NULL. Enums, and names such as those of events, may gain values.
 *
 * Ownership. A call keeps no pointer to a def, nor to what a def points to unless its member says
 * "outlive". A def's `user` is given to each of its callbacks, and must last as long as they
 * can be called. A callback must not use the object that is calling it. */
#ifndef ISLESIM_TYPES_H
#define ISLESIM_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SIM_API extern "C" __attribute__((visibility("default")))
#else
#define SIM_API __attribute__((visibility("default")))
#endif

typedef uint32_t sim_id; /* never reused within a world; 0 is nobody */

typedef struct sim_vec3 {
    float x, y, z;
} sim_vec3;

typedef struct sim_segment {
    sim_vec3 from, to;
} sim_segment;

/* What a material can stop, as bits. */
typedef enum sim_agency {
    SIM_AGENCY_WALKING = 1,
    SIM_AGENCY_SIGHT = 2,
    SIM_AGENCY_SOUND = 4,
    SIM_AGENCY_SMELL = 8,
    SIM_AGENCY_BULLETS = 16
} sim_agency;

typedef enum sim_status {
    SIM_OK,
    SIM_ERR_INVALID,    /* bad input: an argument, a missing file or what a file holds */
    SIM_ERR_NO_SUCH_ID, /* the entity never existed or has left the world */
    SIM_ERR_FULL,       /* a capacity is used up */
    SIM_ERR_CHECK,      /* an invariant or a comparison failed */
    SIM_ERR_MEMORY,     /* an allocation failed */
    SIM_ERR_SYSTEM      /* the operating system failed a read or a write */
} sim_status;

/* Says why a call failed, and where. Any `sim_error *` argument may be NULL. The texts can quote
 * the user's files, so escape control characters before they reach a terminal. */
typedef struct sim_error {
    sim_status status;
    uint32_t line, column; /* from 1; 0 if unknown */
    char file[512];        /* empty if not from a file */
    char json_path[256];   /* such as "creatures.3.count"; may be empty */
    char message[512];     /* such as "expected 0.05 to 4 m, got -1" */
} sim_error;

/* Receives a finding that does not stop the call. */
typedef void sim_warning_fn(const sim_error *warning, void *user);

/* All zero means the C library's. Calls for one level, world or pathfinder never overlap, but may
 * come from its worker threads. The memory may have any alignment and content. */
typedef struct sim_allocator {
    void *(*allocate)(size_t bytes, void *user); /* NULL on failure */
    void (*release)(void *memory, void *user);   /* may be NULL, as for an arena */
    void *user;
} sim_allocator;

typedef void sim_task_fn(uint32_t worker, void *context);

/* Where parallel work runs. No choice here changes a result. */
typedef struct sim_threads {
    uint32_t count; /* at most 256; 0 means one for each core */
    /* Replaces OpenMP if set. It must call task(w, context) once for each w below `workers`, in
     * any order and on any threads, and return when all calls have returned. */
    void (*run)(sim_task_fn *task, void *context, uint32_t workers, void *user);
    void *user;
} sim_threads;

/* The release, such as "0.1.0". */
SIM_API const char *sim_version(void);
/* Rises with every release in which the same scenario, seed and commands give another hash. */
SIM_API uint32_t sim_behaviour(void);

#endif
