/* What a search reads of each polygon: which of its edges lead anywhere, and how far it is from
 * some landmarks. Two places are at least as far apart as their distances from a landmark differ
 * (Goldberg and Harrelson, SODA 2005). */
#ifndef SIM_NAV_MESH_SIGNPOSTS_H
#define SIM_NAV_MESH_SIGNPOSTS_H

#include "nav/mesh/cone.h"
#include "nav/mesh/search.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { SIM_LANDMARKS = 8, SIM_SIGNED_EDGES = 32 };

typedef struct sim_mesh_signpost {
    uint16_t distances[SIM_LANDMARKS]; /* of `middle`, in units, up to SIM_FAR */
    sim_xz middle;
    uint32_t through; /* a bit for each of the first edges, unless it is a wall or a dead end */
    uint32_t way_out; /* in a dead end, the next polygon out of it; otherwise SIM_NO_POLYGON */
} sim_mesh_signpost;

struct sim_signposts {
    const sim_mesh_signpost *posts;
    uint32_t count;
    float unit; /* m */
};

/* The most by which two posts' distances from a landmark differ, in units. */
static inline uint32_t sim_signpost_gap(const sim_mesh_signpost *a, const sim_mesh_signpost *b) {
#if defined(__SSE2__)
    _Static_assert(sizeof a->distances == sizeof(__m128i), "one vector holds the distances");
    __m128i ours = _mm_loadu_si128((const __m128i *)a->distances);
    __m128i theirs = _mm_loadu_si128((const __m128i *)b->distances);
    __m128i most = _mm_max_epi16(_mm_sub_epi16(ours, theirs), _mm_sub_epi16(theirs, ours));
    most = _mm_max_epi16(most, _mm_srli_si128(most, 8));
    most = _mm_max_epi16(most, _mm_srli_si128(most, 4));
    most = _mm_max_epi16(most, _mm_srli_si128(most, 2));
    return (uint16_t)_mm_cvtsi128_si32(most);
#else
    uint32_t most = 0;
    for (int i = 0; i < SIM_LANDMARKS; i++) {
        int gap = a->distances[i] - b->distances[i];
        most = sim_max_u32(most, (uint32_t)(gap < 0 ? -gap : gap));
    }
    return most;
#endif
}

#define SIM_FAR INT16_MAX

/* These two fill in the distances, once the rest of the posts is there. */

sim_status sim_landmarks_bake(sim_mesh_signpost *posts, float *unit, sim_pool *scratch,
                              const sim_navmesh *mesh, const sim_crew *crew, sim_error *err);
/* The `changed` polygons are at SIM_FAR, and the rest have their distances from before. */
sim_status sim_landmarks_mend(sim_mesh_signpost *posts, float unit, sim_pool *scratch,
                              const sim_navmesh *mesh, const uint32_t *changed,
                              uint32_t changed_count, sim_error *err);

#endif
