/* Lists of paths to find: Moving AI's .scen, and CSV. Each function prints its own errors. */
#ifndef CLI_PATHS_QUERIES_H
#define CLI_PATHS_QUERIES_H

#include "atlas.h"
#include "text_file.h"

typedef struct query_list {
    sim_segment *items;
    size_t count, capacity;
} query_list;

/* Every place must lie on `ground`. Free `items` even after a failure. */
exit_status queries_read(query_list *list, const char *path, const atlas *ground);

/* For the two formats, which start at the line at hand. */
exit_status queries_read_scen(query_list *list, text_file *file, const atlas *ground);
exit_status queries_read_csv(query_list *list, text_file *file, const atlas *ground);
/* Adds a start and a goal from the line at hand. */
exit_status queries_add(query_list *list, const text_file *file, const atlas *ground,
                        const number_list ends[2]);

#endif
