/* A point grid that is kept up to date one point at a time, so that a point which stays where it is
 * costs nothing. What a search finds depends on the points alone, never on how they came there. */
#ifndef SIM_SPACE_POINT_INDEX_H
#define SIM_SPACE_POINT_INDEX_H

#include "space/point_grid.h"

typedef struct sim_point_index {
    sim_point_grid *grid; /* to search; each cell holds its points and then some vacancies */
    struct sim_point_address {
        uint32_t place; /* one more than its place in the grid, or 0 */
        uint32_t cell;  /* so that a move within it need not wait to read the grid */
    } * addresses;      /* by key */
    uint32_t *filled;   /* by cell */
    sim_point *scratch;
    uint32_t capacity, count;
    uint32_t room, key_limit; /* places laid out, and one more than the highest key so far */
    uint64_t shifts;          /* of vacancies since then */
    float range;              /* m, as for sim_point_grid_fill */
} sim_point_index;

/* Keys are below `capacity`, and `scratch` has room for as many points. A failure shows in the
 * pool.
 */
void sim_point_index_init(sim_point_index *index, sim_pool *pool, uint32_t capacity, float range,
                          sim_point *scratch, sim_simd simd);
/* Replaces all the points by the first `count` of its scratch. It must come before the rest. */
void sim_point_index_fill(sim_point_index *index, uint32_t count);
/* Adds a point, or moves the one with its key. */
void sim_point_index_set(sim_point_index *index, sim_point point);
/* Asks for the memory that moving a point to `to` will need. The key need not be there. */
void sim_point_index_prefetch(const sim_point_index *index, uint32_t key, sim_vec3 to);
/* The key need not be there. */
void sim_point_index_drop(sim_point_index *index, uint32_t key);

/* Goes through the points of some kinds in a box on the map, in no set order. */
typedef struct sim_point_walk {
    const sim_point_grid *grid;
    sim_xz low, high;
    uint64_t kinds;
    const uint64_t *skipped; /* a bit for each key; may be NULL */
    uint32_t first_column, end_column, row, end_row, at, end;
} sim_point_walk;

sim_point_walk sim_point_walk_in(const sim_point_grid *grid, sim_xz low, sim_xz high,
                                 uint64_t kinds);
/* The next key, or UINT32_MAX. */
uint32_t sim_point_walk_next(sim_point_walk *walk);

#endif
