/* How the map is cut into cells, so that only bodies that share a cell need to be compared. The
 * choice changes the time that an answer takes, and never the answer. */
#ifndef SIM_SPACE_PARTITION_H
#define SIM_SPACE_PARTITION_H

#include "base/vector.h"

typedef enum sim_partition_kind {
    SIM_PARTITION_GRID,
    SIM_PARTITION_QUADTREE,
    SIM_PARTITION_BSP,
    SIM_PARTITION_REGIONS,
    SIM_PARTITION_NONE,
    SIM_PARTITION_COUNT
} sim_partition_kind;

enum { SIM_MAX_REGIONS = 1024, SIM_MAX_SPLITS = 256, SIM_BODIES_A_CELL = 16 };

typedef struct sim_rectangle {
    sim_xz low, high;
} sim_rectangle;

/* The endless line through two points. */
typedef struct sim_split {
    sim_xz from, to;
} sim_split;

/* All zero is the grid. */
typedef struct sim_partition {
    uint32_t kind;            /* sim_partition_kind */
    uint32_t bodies_per_cell; /* above which a tree splits a cell; 0 is SIM_BODIES_A_CELL */
    const sim_rectangle *regions;
    const sim_split *splits; /* a BSP without any picks its own */
    uint32_t region_count, split_count;
} sim_partition;

#endif
