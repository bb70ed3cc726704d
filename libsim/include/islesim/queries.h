/* Asks what a segment or a shape meets in a level or a world. Each call takes a batch, which may be
 * of one. No query changes a hash. Water stops nothing, and the ground is solid below its surface.
 * Coordinates go up to 1,000 km; bad input is SIM_ERR_INVALID.
 *
 * Any number of threads may query a level at once. A query of a world counts as using it. */
#ifndef ISLESIM_QUERIES_H
#define ISLESIM_QUERIES_H

#include <islesim/shapes.h>
#include <islesim/world.h>

typedef struct sim_query {
    size_t size;
    const sim_level *level; /* alone, it has its doors as they start, and no bodies or obstacles */
    sim_world *world;       /* of that level, or NULL */
    bool terrain, props;    /* whether it meets these (default); bridges and obstacles are props */
    bool bodies;            /* whether it meets the world's creatures and players; not by default */
    uint32_t agencies;      /* sim_agency bits: it meets what stops any of them; 0 is everything */
    sim_id ignore;          /* a body that it passes through, or 0 */
} sim_query;

SIM_API void sim_query_init(sim_query *query, size_t size, const sim_level *level);

typedef struct sim_hit {
    size_t size;
    /* "terrain", "prop", "bridge", "obstacle" or "body"; NULL, and all else 0, for a miss */
    const char *what;
    const char *name; /* from the scenario, or NULL */
    const char *limb; /* the name of the part of a body's model, or NULL */
    uint32_t index;   /* into the scenario's props or bridges */
    sim_id entity;    /* a body's or an obstacle's id */
    float distance;   /* m that a cast or a sweep went; 0 if it starts inside */
    float depth;      /* m that a shape must move along the normal to come free, or 0 */
    sim_vec3 point;   /* on what was hit */
    sim_vec3 normal;  /* of length 1, out of it; for a cast from inside, back along the segment */
} sim_hit;

/* The first thing on each segment. */
SIM_API sim_status sim_query_cast(const sim_query *query, const sim_segment *segments, size_t count,
                                  sim_hit *hits, sim_error *err);
/* Whether anything is on each segment. Much faster, above all in large batches. */
SIM_API sim_status sim_query_blocked(const sim_query *query, const sim_segment *segments,
                                     size_t count, bool *blocked, sim_error *err);

/* The first thing that shape i meets as it moves by moves[i], in the sense of sim_shape_sweep. */
SIM_API sim_status sim_query_sweep(const sim_query *query, const sim_shape_def *shapes,
                                   const sim_vec3 *moves, size_t count, sim_hit *hits,
                                   sim_error *err);
/* Sets found[i] to the number of things that shape i overlaps, and lists up to `capacity` of them
 * from hits[i * capacity] on, each with its deepest contact: the terrain, then props and bridges by
 * index, then bodies by id. Places left over are misses. With no capacity, `hits` may be NULL. */
SIM_API sim_status sim_query_overlap(const sim_query *query, const sim_shape_def *shapes,
                                     size_t count, sim_hit *hits, size_t capacity, size_t *found,
                                     sim_error *err);

#endif
