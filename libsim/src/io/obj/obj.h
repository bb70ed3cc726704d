/* From the bytes of a Wavefront OBJ file to triangles. */
#ifndef SIM_IO_OBJ_H
#define SIM_IO_OBJ_H

#include "base/os.h"
#include "geometry/mesh.h"

enum {
    SIM_MAX_OBJ_BYTES = 1 << 28,
    SIM_MAX_OBJ_VERTICES = 1 << 22,
    SIM_MAX_OBJ_TRIANGLES = 1 << 22,
    SIM_MAX_OBJ_CORNERS = 2048 /* of a face */
};

/* `name` is the file in messages. There is at least one triangle, and every vertex is finite. The
 * vertices and indices go in `pool`; nothing else stays there. */
sim_status sim_obj_read(sim_pool *pool, const char *name, sim_bytes bytes, sim_triangles *mesh,
                        sim_error *err);

#endif
