/* From a face's outline to triangles. */
#ifndef SIM_IO_OBJ_POLYGON_H
#define SIM_IO_OBJ_POLYGON_H

#include "base/vector.h"

/* Writes count - 2 triangles that wind as the outline does, and overwrites `corners`. The outline
 * may be concave, and need not be flat. */
void sim_polygon_triangulate(const sim_vec3 *vertices, uint32_t *corners, uint32_t count,
                             uint32_t *indices);

#endif
