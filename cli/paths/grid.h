/* A grid in the .map format of the Moving AI benchmarks. */
#ifndef CLI_PATHS_GRID_H
#define CLI_PATHS_GRID_H

#include "command.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct grid_map {
    uint32_t columns, rows;
    uint8_t *open; /* row by row: 1 or 0 */
} grid_map;

bool is_grid_name(const char *path);
/* Prints any error. Free `open` even after one. */
exit_status grid_read(grid_map *grid, const char *path);

#endif
