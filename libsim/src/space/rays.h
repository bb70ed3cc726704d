/* Segments against a scene. The ground is solid below its surface; water stops nothing.
 * A segment must pass below the ground to hit it, but only touch a solid. One that is not finite
 * hits nothing. */
#ifndef SIM_SPACE_RAYS_H
#define SIM_SPACE_RAYS_H

#include "base/simd.h"
#include "geometry/cast.h"
#include "space/pieces.h"

enum { SIM_RAY_GROUP = 256 }; /* segments that pass through the kernels together */

/* Derived from a scene and immutable, so threads may share it. */
typedef struct sim_rays sim_rays;

/* The scene must stay where it is. */
sim_status sim_rays_build(const sim_rays **out, sim_pool *pool, const sim_scene *scene,
                          sim_error *err);
/* The same for a scene on the terrain of `ground`, whose work on that terrain it borrows. */
sim_status sim_rays_build_on(const sim_rays **out, sim_pool *pool, const sim_rays *ground,
                             const sim_scene *scene, sim_error *err);
/* What sim_rays_build made, blind to the terrain or to the solids where told so. */
const sim_rays *sim_rays_only(const sim_rays *rays, bool terrain, bool solids);

/* Sets blocked[i] to 1 if anything lies on segment i, and to 0 if not. An answer never depends on
 * the instruction set or on the other segments of the batch. */
void sim_rays_blocked(const sim_rays *rays, sim_simd simd, sim_filter filter,
                      const sim_segment *segments, uint32_t count, uint8_t *blocked);

typedef struct sim_ray_hit {
    float fraction; /* of the segment; 0 if it starts under ground or inside a solid */
    uint32_t solid; /* an index, or SIM_HIT_TERRAIN */
} sim_ray_hit;

bool sim_rays_first_hit(const sim_rays *rays, sim_filter filter, sim_segment segment,
                        sim_ray_hit *hit);

/* Whether a solid lies on the segment, whatever the ground does. Free if none stops the filter's
 * agencies. */
bool sim_rays_meet_solid(const sim_rays *rays, sim_filter filter, sim_segment segment);

#endif
