/* Types that every part of the API shares.
 *
 * A struct that starts with `size` can grow in later releases. Fill a def with its init function
 * before changing it; set `size` to the sizeof of a struct that the library fills. */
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
    SIM_WALKING = 1,
    SIM_SIGHT = 2,
    SIM_SOUND = 4,
    SIM_SMELL = 8,
    SIM_BULLETS = 16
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

/* Says what went wrong, and where. Any `sim_error *` argument may be NULL. The texts can quote the
 * user's files, so escape control characters before they reach a terminal. */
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
 * come from its worker threads. */
typedef struct sim_allocator {
    void *(*allocate)(size_t bytes, void *user); /* NULL on failure */
    void (*release)(void *memory, void *user);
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
