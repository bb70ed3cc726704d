/* A level as the viewer reads it. */
#ifndef VIEW_CORE_STAGE_H
#define VIEW_CORE_STAGE_H

#include "core/vec.h"
#include "json_read.h"

#include <islesim/level.h>

typedef struct stage {
    const sim_level *level; /* must outlive the stage */
    sim_level_info info;
    cJSON *scenario;      /* resolved, with every default filled in */
    const char *path;     /* of the scenario or the trace */
    const float *heights; /* m, row by row; NULL without terrain */
} stage;

stage stage_make(const sim_level *level, const char *path);
void stage_release(stage *self);

/* m, on the very triangles that the simulation uses. Beyond the edge it is the edge's height, and
 * without terrain 0. */
float stage_ground(const stage *self, float x, float z);
/* From [x, y, z], or from [x, z] on the ground. */
sim_vec3 stage_place(const stage *self, const double *numbers, size_t count);
/* Whether two have the same terrain, sea and light. */
bool stages_share_land(const stage *a, const stage *b);
/* The resolved definition, or NULL. */
const cJSON *stage_species(const stage *self, const char *name);
/* `otherwise` if the object is NULL or has no such number. */
float number_in(const cJSON *object, const char *key, float otherwise);

#endif
