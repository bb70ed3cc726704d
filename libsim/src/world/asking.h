/* What the public scene queries share: a checked query, its bodies, and the filling of hits. */
#ifndef SIM_WORLD_ASKING_H
#define SIM_WORLD_ASKING_H

#include "world/world.h"

#include <islesim/queries.h>

typedef struct sim_asking {
    sim_query query;
    sim_scene scene; /* without what the query leaves out */
    uint32_t slots;  /* of the world's `boxes`, which now hold the bodies that it can meet */
    bool sorted;     /* they are in the world's partition */
    sim_bounds all;  /* round them */
} sim_asking;

/* Readies a batch of `count` questions. */
sim_status sim_asking_start(sim_asking *asking, const sim_query *query, size_t count,
                            sim_error *err);
/* Visits the slot of at least each body that bounds meet as they move. A move may repeat some. */
void sim_asking_visit_bodies(const sim_asking *asking, sim_bounds start, sim_vec3 by,
                             sim_box_fn *visit, void *context);

sim_status sim_check_point(sim_vec3 point, const char *array, size_t index, sim_error *err);
/* Turns them all into misses. */
sim_status sim_hits_clear(sim_hit *hits, size_t count, sim_error *err);

static inline sim_hit *sim_hit_at(sim_hit *hits, size_t index) {
    return (sim_hit *)(void *)((char *)hits + index * hits->size);
}

/* These say what was hit. `solid` may be SIM_HIT_TERRAIN. */
sim_hit sim_hit_on_solid(const sim_asking *asking, uint32_t solid);
sim_hit sim_hit_on_body(const sim_asking *asking, uint32_t slot, const char *limb);

/* Among equally near hits the level's comes first, and then the body with the lowest id. */
static inline bool sim_hit_precedes(const sim_hit *body, const sim_hit *other) {
    return !other->what || body->distance < other->distance ||
           (body->distance == other->distance && body->entity < other->entity);
}

#endif
