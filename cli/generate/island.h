/* The land of a generated island. The sea is at height 0. */
#ifndef CLI_GENERATE_ISLAND_H
#define CLI_GENERATE_ISLAND_H

#include "generate/arithmetic.h"

#include <stdbool.h>

enum { ISLAND_MIN_SIZE = 256, ISLAND_BRIDGES = 2 };

typedef struct island_bridge {
    point from, to;
    double deck; /* m, the height of its top */
} island_bridge;

typedef struct island {
    uint32_t side;    /* samples along x and along z */
    uint16_t *pixels; /* row by row; 0 stands for `low` and 65535 for `high` */
    double low, high; /* m */
    double cell;      /* m between samples; the path, the plateau and the river grow with it */
    point nest;
    double nest_yaw;       /* degrees, towards the top of the path */
    double plateau_radius; /* m */
    point path_foot;
    island_bridge bridges[ISLAND_BRIDGES];
} island;

/* `size` is in metres a side. False if memory runs out. The caller frees `pixels`. */
bool island_generate(uint64_t seed, double size, island *out);

#endif
