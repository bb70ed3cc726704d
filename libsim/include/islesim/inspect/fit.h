/* Collision volumes fitted to a mesh. See docs/meshes.md.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_FIT_H
#define ISLESIM_INSPECT_FIT_H

#include <islesim/types.h>

#define SIM_FIT_MOST 256

/* A hull of `points`, or if there are none an upright box. Metres, in the mesh's own frame. */
typedef struct sim_fit_part {
    size_t size;
    const sim_vec3 *points; /* valid during the callback */
    uint32_t point_count;
    sim_vec3 at; /* the middle of the box's base */
    sim_vec3 sides;
    float yaw;
} sim_fit_part;

typedef struct sim_fit_report {
    size_t size;
    uint32_t triangles;
    uint32_t vertices, covered;   /* of those that a triangle uses */
    bool closed;                  /* the mesh has no holes, so it has a volume */
    double volume, mesh_volume;   /* m^3; the first is the parts' sum */
    double largest_gap, mean_gap; /* m from the parts' outer surface to the mesh */
} sim_fit_report;

typedef void sim_fit_part_fn(const sim_fit_part *part, void *user);

/* All zero is the default for each field but `size` and `path`. */
typedef struct sim_fit_def {
    size_t size;
    const char *path;         /* a Wavefront OBJ file */
    bool boxes;               /* rather than hulls */
    uint32_t most;            /* parts, up to SIM_FIT_MOST; 0 for as many as the shape calls for */
    sim_fit_part_fn *receive; /* called for each part, and only if the fit succeeds */
    void *user;
    sim_allocator allocator;
} sim_fit_def;

/* The parts cover every triangle. `report` may be NULL, which saves the time to measure. */
SIM_API sim_status sim_inspect_fit(const sim_fit_def *def, sim_fit_report *report, sim_error *err);

#endif
