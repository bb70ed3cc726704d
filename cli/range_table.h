/* All that a shot file gives, for `shoot` and its plot. */
#ifndef CLI_RANGE_TABLE_H
#define CLI_RANGE_TABLE_H

#include "command.h"

#include <islesim/inspect/shot.h>

enum { CURVE_POINTS = 401 };

typedef struct range_table {
    sim_shot_report report;
    sim_shot_row *rows;
    size_t count, capacity;
    sim_shot_row curve[CURVE_POINTS];
    size_t curve_count;
    bool out_of_memory;
} range_table;

/* Prints its own errors and warnings. Free `rows`, even after a failure. */
exit_status range_table_load(range_table *table, const char *path);

typedef struct shot_caption {
    char text[200];
} shot_caption;

/* The drag model, the elevation, the air and the stability, in one line. */
shot_caption range_table_caption(const range_table *table);
double range_table_degrees(const range_table *table);

#endif
