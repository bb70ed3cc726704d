/* An atlas as bytes: a header with a checksum and a key, and then each part that was baked.
 * Anyone can make a checksum agree, so loading also checks what the searches rely on. A forged
 * cache can give wrong routes, but no access out of bounds. */
#ifndef SIM_NAV_GUIDE_CACHE_H
#define SIM_NAV_GUIDE_CACHE_H

#include "base/os.h"
#include "nav/guide/atlas.h"

#include <islesim/level.h>

/* The bytes are in the pool. */
sim_status sim_cache_save(const sim_atlas *atlas, sim_pool *pool, sim_bytes *bytes, sim_error *err);

/* Fills in an atlas that has its first group of fields alone, if the bytes are whole and were baked
 * from the same. NULL data counts as missing. */
sim_status sim_cache_load(sim_atlas *atlas, sim_pool *pool, sim_bytes bytes, sim_cache_state *state,
                          sim_error *err);

/* The bytes that the waymarkers and their regions take there. */
sim_status sim_cache_size_of_markers(const sim_atlas *atlas, sim_allocator allocator,
                                     uint64_t *bytes, sim_error *err);
/* The same for what one algorithm needs beyond those. */
sim_status sim_cache_size_of(const sim_atlas *atlas, uint32_t profile, sim_algo algo,
                             sim_allocator allocator, uint64_t *bytes, sim_error *err);

/* A hash of all that the bake depends on. */
uint64_t sim_cache_key(const sim_atlas *atlas);

#endif
