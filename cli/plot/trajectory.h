/* A shot's height, windage and speed along the range. */
#ifndef CLI_PLOT_TRAJECTORY_H
#define CLI_PLOT_TRAJECTORY_H

#include "figure.h"
#include "range_table.h"

void trajectory_write(const range_table *table, const char *name, figure *drawing);

#endif
