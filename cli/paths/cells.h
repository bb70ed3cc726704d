/* The rows of a table in a text file, as spreadsheets and people write them. */
#ifndef CLI_PATHS_CELLS_H
#define CLI_PATHS_CELLS_H

#include "text_file.h"

enum { MOST_CELLS = 256 };

typedef struct cell_row {
    span cells[MOST_CELLS]; /* without their quotes and outer blanks */
    size_t count;           /* less any empty ones at the end */
    size_t written;         /* with those */
    size_t length;          /* bytes; beyond the line if a quoted cell holds a line end */
} cell_row;

/* Splits the line at hand. A space as the separator means any run of blanks. Returns what is wrong
 * with the row, or NULL. */
const char *cells_split(const text_file *file, char separator, cell_row *row);
/* The same, but prints the fault, and makes the whole row the line at hand. */
exit_status cells_take(text_file *file, char separator, cell_row *row);

/* A finite decimal number, with a point or a comma. */
bool cell_number(span cell, double *value);

#endif
