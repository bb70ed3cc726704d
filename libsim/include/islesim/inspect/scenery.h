/* The ground, props, bridges, doors and obstacles, for drawing.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_SCENERY_H
#define ISLESIM_INSPECT_SCENERY_H

#include <islesim/models.h>

/* Metres, row by row, as many as sim_level_describe gives; NULL without terrain. The level owns
 * them. */
SIM_API const float *sim_inspect_heights(const sim_level *level);

enum { SIM_OUTLINE_MAX_CORNERS = 24 };

typedef struct sim_map_point {
    float x, z;
} sim_map_point;

/* One solid of a prop or a bridge, seen from above. One that blocks nothing has no corners. */
typedef struct sim_outline {
    const char *what;  /* "prop" or "bridge" */
    uint32_t index;    /* into the scenario's props or bridges */
    float bottom, top; /* m, its lowest and highest points */
    uint32_t corner_count;
    sim_map_point corners[SIM_OUTLINE_MAX_CORNERS]; /* in order round a convex polygon */
} sim_outline;

SIM_API bool sim_inspect_outline(const sim_level *level, size_t index, sim_outline *outline);
/* A solid that is a triangle mesh has no corners of its own, and gives its triangles here. */
SIM_API bool sim_inspect_triangle(const sim_level *level, size_t solid, size_t index,
                                  sim_outline *outline);

/* A point p of a prop is at origin + scale * (axes * p). */
typedef struct sim_prop_info {
    sim_vec3 origin, axes[3];
    float scale;
    sim_mesh_def mesh; /* unnamed; all zero unless it is a mesh. The level owns it. */
} sim_prop_info;

SIM_API bool sim_inspect_prop(const sim_level *level, size_t index, sim_prop_info *info);

/* A part, in the axes of its prop or model. */
typedef struct sim_piece {
    sim_limb limb;
    const uint32_t *triangles; /* three of the limb's points each, anticlockwise from outside */
    uint32_t triangle_count;
} sim_piece;

SIM_API bool sim_inspect_prop_piece(const sim_level *level, size_t prop, size_t index,
                                    sim_piece *piece);
SIM_API bool sim_inspect_model_piece(const sim_level *level, const char *model, size_t index,
                                     sim_piece *piece);
/* From the middle of one end of its deck to that of the other, on top. */
SIM_API bool sim_inspect_bridge(const sim_level *level, size_t index, sim_segment *deck);
/* False also for a prop that is no door. */
SIM_API bool sim_inspect_door_open(const sim_world *world, size_t prop);
/* The boxes that the host has added. */
SIM_API bool sim_inspect_obstacle(const sim_world *world, size_t index, sim_limb *box);

/* One solid as rays and bodies meet it, in the world's axes. */
typedef struct sim_solid_info {
    const char *what; /* "prop", "bridge" or "obstacle" */
    uint32_t index;   /* into the scenario's props or bridges */
    uint32_t passes;  /* the sim_agency bits that go through it */
    bool door, open;
    /* A mesh has the box round it here, and its triangles in sim_inspect_prop. A ramp's z axis
     * climbs, and so is longer than 1. */
    sim_piece piece;
    bool mesh;
} sim_solid_info;

/* With a NULL world the doors are as they start, and there are no obstacles. */
SIM_API bool sim_inspect_solid(const sim_level *level, const sim_world *world, size_t index,
                               sim_solid_info *info);
/* The height of the highest surface at or below a point; or the point's own, if there is none. */
SIM_API float sim_inspect_floor(const sim_level *level, sim_vec3 point);

#endif
