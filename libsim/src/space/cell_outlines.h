/* The cells of a partition as polygons on the map, for overlays. */
#ifndef SIM_SPACE_CELL_OUTLINES_H
#define SIM_SPACE_CELL_OUTLINES_H

#include "space/broadphase.h"

#include <islesim/inspect.h>

/* Tells the survey of each cell, as they were last sorted. Those without an end stop at `whole`. */
void sim_cells_outline(const sim_broadphase *sorted, sim_rectangle whole,
                       sim_partition_survey *survey);
/* m, of the strips in which a grid would pair these; 0 if one holds all. */
float sim_strip_width(const sim_bounds *boxes, uint32_t count);

#endif
