/* Listening in on batches of rays, so that a benchmark can give the same ones to a peer. */
#ifndef SIM_SPACE_RAY_TAP_H
#define SIM_SPACE_RAY_TAP_H

#include "space/rays.h"

/* Told of each batch that sim_rays_blocked has answered, on the thread that asked. */
typedef void sim_ray_tap_fn(const sim_segment *segments, const uint8_t *blocked, uint32_t count,
                            void *user);

/* A copy of what sim_rays_build made, which answers alike and tells `tap`. It borrows from the
 * original. NULL if out of memory. */
const sim_rays *sim_rays_tapped(const sim_rays *rays, sim_pool *pool, sim_ray_tap_fn *tap,
                                void *user);

#endif
