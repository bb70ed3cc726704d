/* Range tables, from the integrator that flies a world's projectiles. See docs/ballistics.md.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_SHOT_H
#define ISLESIM_INSPECT_SHOT_H

#include <islesim/types.h>

/* A shot as it passes one range along a level sight line. */
typedef struct sim_shot_row {
    size_t size;
    bool listed;    /* one of the file's `ranges`, rather than a sample */
    float range;    /* m */
    float velocity; /* m/s over the ground */
    float drop;     /* m above the sight line, so below 0 under it */
    float windage;  /* m to the right of it */
    float time;     /* s */
} sim_shot_row;

typedef struct sim_shot_report {
    size_t size;
    const char *drag_model; /* lives as long as the program */
    float mass;             /* kg; 0 if the file gives none */
    float elevation;        /* radians of the barrel above the sight line */
    float stability;        /* Miller's; 0 without twist, and the round tumbles between 0 and 1 */
    float air_density, speed_of_sound;
} sim_shot_report;

typedef void sim_shot_row_fn(const sim_shot_row *row, void *user);

/* All zero is the default for each field but `size` and `path`. */
typedef struct sim_shot_def {
    size_t size;
    const char *path; /* a shot file */
    /* Up to 65,536 further rows to draw a curve by, evenly from 0 to the greatest range. */
    uint32_t samples;
    sim_shot_row_fn *receive; /* the listed rows in the file's order, then the samples */
    sim_warning_fn *warn;
    void *user;
    sim_allocator allocator;
} sim_shot_def;

/* No row is received if it fails, as it does for a range that the shot never reaches. `report` may
 * be NULL. */
SIM_API sim_status sim_inspect_shot(const sim_shot_def *def, sim_shot_report *report,
                                    sim_error *err);

#endif
