/* The programs' own limits, which docs/limits.md lists with the library's. */
#ifndef CLI_CAPACITIES_H
#define CLI_CAPACITIES_H

enum { MAX_SWEEPS = 16, MAX_VARIANTS = 10000, MAX_RUNS = 100000000, MAX_JOBS = 1024 };

enum {
    MAX_INPUT_BYTES = 256 << 20, /* of a grid, a list of queries, or results to plot */
    MAX_JSON_VALUES = 5000000,
    MAX_GRID_SIDE = 8192, /* cells */
    MAX_REQUEST_BYTES = 1 << 16
};

#endif
