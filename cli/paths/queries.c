#include "queries.h"

#include "report.h"

#include <stdlib.h>
#include <strings.h>

exit_status queries_add(query_list *list, const text_file *file, const atlas *ground,
                        const number_list ends[2]) {
    sim_segment query;
    sim_error error;
    if (!atlas_locate(ground, &ends[0], &query.from, &error))
        return text_file_refuse(file, "the start %s", error.message);
    if (!atlas_locate(ground, &ends[1], &query.to, &error))
        return text_file_refuse(file, "the goal %s", error.message);
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        sim_segment *grown = realloc(list->items, capacity * sizeof *grown);
        if (!grown) return fail_memory();
        list->items = grown;
        list->capacity = capacity;
    }
    list->items[list->count++] = query;
    return EXIT_DONE;
}

/* The first word settles it for a pipe, whose name says nothing. */
static exit_status read_either(query_list *list, text_file *file, const atlas *ground) {
    if (!text_file_next(file)) return fail(EXIT_BAD_INPUT, "%s: the file is empty", file->path);
    bool scen = name_ends_in(file->path, ".scen") ||
                (!name_ends_in(file->path, ".csv") &&
                 strncasecmp(span_trim(file->line).start, "version", 7) == 0);
    return scen ? queries_read_scen(list, file, ground) : queries_read_csv(list, file, ground);
}

exit_status queries_read(query_list *list, const char *path, const atlas *ground) {
    *list = (query_list){0};
    text_file file;
    exit_status status = text_file_read(&file, path);
    if (status == EXIT_DONE) status = read_either(list, &file, ground);
    free(file.text);
    return status;
}
