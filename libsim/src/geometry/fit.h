/* Convex volumes that cover a triangle mesh. The same mesh gives the same bits on every machine. */
#ifndef SIM_GEOMETRY_FIT_H
#define SIM_GEOMETRY_FIT_H

#include "geometry/mesh.h"

#include <islesim/inspect/fit.h>

typedef struct sim_fit {
    /* In the mesh's own frame. Boxes are upright, with a yaw; hulls have their centre at the
     * origin, the world's axes and a scale of 1. */
    sim_convex *parts;
    uint32_t count;
    double precision; /* m, a power of ten: the parts' numbers are multiples, so they print short */
} sim_fit;

/* `form` is SIM_FORM_YAW_BOX or SIM_FORM_HULL, and `most` is up to SIM_FIT_MOST, or 0 for as many
 * as the shape calls for. The parts go in `pool`; nothing else stays there. */
sim_status sim_fit_mesh(sim_fit *fit, sim_pool *pool, const sim_triangles *mesh, sim_form form,
                        uint32_t most, sim_error *err);

/* To the fit's precision. */
float sim_fit_round(const sim_fit *fit, double metres);

/* Nothing stays in `pool`. */
sim_status sim_fit_measure(const sim_fit *fit, sim_pool *pool, const sim_triangles *mesh,
                           sim_fit_report *report, sim_error *err);

#endif
