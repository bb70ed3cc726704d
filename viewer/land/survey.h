/* What the lie of the land implies, worked out once on an even grid: its shade and its shores. */
#ifndef VIEW_LAND_SURVEY_H
#define VIEW_LAND_SURVEY_H

#include "core/stage.h"

/* Samples over the whole terrain, row by row, with the first and last on its edges. Free `values`.
 */
typedef struct field {
    float *values;
    int columns, rows;
    float step_x, step_z; /* m between samples */
} field;

enum { SHORELESS = 1000 }; /* m; shores farther off than this count as this far */

/* m. Without terrain, a single cell far below everything. */
field survey_heights(const stage *level);
/* m: the height below which the ground hides the sun, which must stand in the south. */
field survey_shade(const field *heights, sim_vec3 toward_sun);
/* m to the nearest water's edge; below 0 on the water. */
field survey_shores(const field *heights, float sea_level);

/* Between samples it is bilinear, and beyond the edge it is the edge's. */
float field_at(const field *self, float x, float z);
/* The scale of x and z, and then their offset, that give coordinates in it as a texture. */
void field_mapping(const field *self, float mapping[4]);

#endif
