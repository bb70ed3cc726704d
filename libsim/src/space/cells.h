/* Boxes sorted into the cells of a partition. A box is in every cell that it reaches, and each
 * point of the map belongs to one cell. Two boxes can so meet in several cells, but only the cell
 * of their overlap's low corner reports it. */
#ifndef SIM_SPACE_CELLS_H
#define SIM_SPACE_CELLS_H

#include "geometry/bounds.h"
#include "space/growing.h"
#include "space/partition.h"

enum { SIM_CELLS_A_BOX = 4 /* at most, on average, in a grid or a tree */ };

typedef struct sim_cell {
    uint32_t start, count; /* in `members` */
} sim_cell;

/* A line, and what lies on each side: side 1 has the points p with dot(normal, p) >= offset. */
typedef struct sim_fork {
    sim_xz normal;
    float offset;
    uint32_t side[2]; /* a fork, or a cell with SIM_LEAF set */
} sim_fork;
#define SIM_LEAF 0x80000000u

typedef struct sim_cell_partition {
    sim_pool *pool;
    sim_partition partition;
    const sim_bounds *boxes;
    uint32_t box_count, cell_count;
    SIM_GROWING(sim_cell) cells;
    SIM_GROWING(uint32_t) members;

    float cells_per_metre; /* a grid's */
    uint32_t side;         /* its cells along x and z, a power of two */

    SIM_GROWING(sim_fork) forks; /* a tree's */
    uint32_t fork_count, root;
} sim_cell_partition;

typedef void sim_index_fn(uint32_t index, void *context);

/* What a kind of partition supplies. */
typedef struct sim_cutter {
    bool (*fill)(sim_cell_partition *cells); /* false if out of memory */
    uint32_t (*locate)(const sim_cell_partition *cells, sim_xz point);
    /* Visits, once each, at least the cells that `locate` gives for the points of a box. */
    void (*cover)(const sim_cell_partition *cells, const sim_bounds *box, sim_index_fn *visit,
                  void *context);
} sim_cutter;

extern const sim_cutter sim_grid_cutter, sim_region_cutter, sim_tree_cutter;

static inline bool sim_box_is_listed(const sim_bounds *box) {
    return box->low.x <= box->high.x;
}

/* m along z: the median of a few boxes, and above 0. */
float sim_typical_depth(const sim_bounds *boxes, uint32_t count);

struct sim_broadphase;
/* As it last sorted them. */
const sim_cell_partition *sim_broadphase_cells(const struct sim_broadphase *broadphase);

#endif
