#include "cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_blanks(const char *at, char separator) {
    return at + strspn(at, separator == '\t' ? " " : " \t");
}

/* From the opening quote to just past the closing one; NULL if there is none. */
static const char *skip_quoted(const char *at) {
    while (at && *at == '"') {
        at = strchr(at + 1, '"');
        if (at) at++;
    }
    return at;
}

const char *cells_split(const text_file *file, char separator, cell_row *row) {
    const char stops[] = {'\n', separator, separator == ' ' ? '\t' : '\0', '\0'};
    const char *at = file->line.start;
    for (row->count = row->written = 0; row->written < MOST_CELLS; at += separator != ' ') {
        const char *start = skip_blanks(at, separator);
        bool quoted = *start == '"';
        at = quoted ? skip_quoted(start) : start + strcspn(start, stops);
        if (!at) return "a quote is never closed";
        size_t length = (size_t)(at - start);
        span cell = span_trim(quoted ? (span){start + 1, length - 2} : (span){start, length});
        row->cells[row->written++] = cell;
        if (cell.length) row->count = row->written;

        const char *next = skip_blanks(at, separator);
        row->length = (size_t)(next - file->line.start);
        if (*next == '\n') return NULL;
        if (separator == ' ' ? next == at : *next != separator)
            return "text follows a closing quote";
        at = next;
    }
    return "the row has over 256 cells";
}

exit_status cells_take(text_file *file, char separator, cell_row *row) {
    const char *fault = cells_split(file, separator, row);
    if (fault) return text_file_refuse(file, "%s", fault);
    file->line.length = row->length;
    return EXIT_DONE;
}

bool cell_number(span cell, double *value) {
    char text[64], *end = NULL;
    if (cell.length == 0 || cell.length >= sizeof text) return false;
    for (size_t i = 0; i < cell.length; i++)
        text[i] = (char)(cell.start[i] == ',' ? '.' : cell.start[i]);
    text[cell.length] = '\0';
    *value = strtod(text, &end);
    return !*end && !text[strspn(text, "+-.0123456789eE")] && isfinite(*value);
}
