/* Moving AI's .scen: "version 1", then a row for each query. */
#include "cells.h"
#include "queries.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* The fields after the bucket and the map's name, which may hold spaces. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, NUMBERS, FIELDS = NUMBERS + 2 };

static exit_status check_version(const text_file *file, span line) {
    const char *start = line.start + strlen("version");
    start += strspn(start, " \t,;\"");
    span version = {start, strcspn(start, " \t,;\"\n")};
    if (span_is(version, "1") || span_is(version, "1.0")) return EXIT_DONE;
    return text_file_refuse(file, "expected 'version 1', got '%.*s'", SPAN_QUOTE(line));
}

/* Blanks are the format's own separator, and the others a spreadsheet's. */
static exit_status split(text_file *file, cell_row *row) {
    for (const char *separator = ";,"; *separator; separator++)
        if (!cells_split(file, *separator, row) && row->written >= FIELDS)
            return cells_take(file, *separator, row);
    return cells_take(file, ' ', row);
}

static exit_status read_numbers(const text_file *file, const cell_row *row, double *numbers) {
    static const char *const names[NUMBERS] = {"width",  "height", "start x", "start y",
                                               "goal x", "goal y", "length"};
    double number;
    /* A further column would pass for a part of the name, and shift all the rest. */
    if (row->count < FIELDS || !cell_number(row->cells[0], &number) ||
        (row->count > FIELDS && cell_number(row->cells[row->count - NUMBERS - 1], &number)))
        return text_file_refuse(file,
                                "expected 9 fields (bucket, map, width, height, start x and y, "
                                "goal x and y, length), got %zu: '%.*s'",
                                row->count, SPAN_QUOTE(file->line));
    for (size_t i = 0; i < NUMBERS; i++) {
        span cell = row->cells[row->count - NUMBERS + i];
        if (!cell_number(cell, &numbers[i]) || (i != LENGTH && numbers[i] != floor(numbers[i])))
            return text_file_refuse(file, "expected a %snumber as the %s, got '%.*s'",
                                    i == LENGTH ? "" : "whole ", names[i], SPAN_QUOTE(cell));
    }
    return EXIT_DONE;
}

static span last_part(span path) {
    size_t start = path.length;
    while (start > 0 && !strchr("/\\ ", path.start[start - 1])) start--;
    return (span){path.start + start, path.length - start};
}

/* Many maps share a size, so that alone does not show a mix-up. */
static bool names_another_map(const atlas *ground, span name) {
    span ours = last_part((span){ground->path, strlen(ground->path)});
    name = last_part(name);
    return !ground->level &&
           (name.length != ours.length || strncasecmp(name.start, ours.start, name.length) != 0);
}

static exit_status read_row(query_list *list, text_file *file, const atlas *ground, bool *warned) {
    cell_row row;
    TRY(split(file, &row));
    if (row.count == 0) return EXIT_DONE;
    double numbers[NUMBERS] = {0};
    TRY(read_numbers(file, &row, numbers));
    if (ground->width > 0 && (numbers[WIDTH] != ground->width || numbers[HEIGHT] != ground->depth))
        return text_file_refuse(file, "the row is for a map of %g x %g, but '%s' is %g x %g",
                                numbers[WIDTH], numbers[HEIGHT], ground->path, ground->width,
                                ground->depth);
    span name = row.cells[row.count - NUMBERS - 1];
    if (!*warned && names_another_map(ground, name)) {
        text_file_warn(file, "the row names the map '%.*s', not '%s'", SPAN_QUOTE(name),
                       ground->path);
        *warned = true;
    }
    return queries_add(list, file, ground,
                       (number_list[]){{{numbers[START_X], numbers[START_Y]}, 2},
                                       {{numbers[GOAL_X], numbers[GOAL_Y]}, 2}});
}

exit_status queries_read_scen(query_list *list, text_file *file, const atlas *ground) {
    bool warned = false;
    do {
        span line = span_trim(file->line);
        if (line.start[0] == '"') line = (span){line.start + 1, line.length - 1};
        if (strncasecmp(line.start, "version", strlen("version")) == 0)
            TRY(check_version(file, line));
        else if (line.start[0] != '#')
            TRY(read_row(list, file, ground, &warned));
    } while (text_file_next(file));
    return EXIT_DONE;
}
