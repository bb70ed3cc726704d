/* Queries as CSV: the columns that a header names, or else the first four. */
#include "cells.h"
#include "queries.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { ENDS = 2, AXES = 3, PLAIN_COLUMNS = 4, ABSENT = -1 };

static const char separators[] = ";\t|, ";
static const char *const end_names[ENDS] = {"start", "goal"};

/* 1,024 is a thousand or just over one, until another number shows what the comma means. */
typedef struct decimal_mark {
    bool proved;
    span doubtful; /* the first such number */
    uint32_t line;
} decimal_mark;

typedef struct layout {
    char separator;
    span header;             /* empty without one */
    int columns[ENDS][AXES]; /* or ABSENT */
    const char *twice;       /* the end for which the header repeats a column, or NULL */
    size_t least, most;      /* cells in a row */
    bool warned;
    decimal_mark point, comma;
} layout;

/* Reads "start_x", "Start X (m)", "fromX", "x_start" and "sx" alike. */
static bool read_name(span cell, size_t *end, size_t *axis) {
    static const char *const words[][ENDS] = {
        {"start", "goal"},         {"from", "to"}, {"begin", "end"}, {"source", "target"},
        {"origin", "destination"}, {"src", "dst"}, {"s", "g"}};
    char name[16];
    size_t length = 0;
    for (size_t i = 0; i < cell.length && !strchr("([", cell.start[i]) && length < sizeof name; i++)
        if (isalnum((unsigned char)cell.start[i]))
            name[length++] = (char)tolower((unsigned char)cell.start[i]);
    for (size_t leading = 0; length > 1 && leading < 2; leading++) {
        *axis = (size_t)(name[leading ? 0 : length - 1] - 'x');
        for (size_t i = 0; *axis < AXES && i < COUNT_OF(words); i++)
            for (*end = 0; *end < ENDS; ++*end)
                if (span_is((span){name + leading, length - 1}, words[i][*end])) return true;
    }
    return false;
}

/* Returns how many of the cells name a coordinate. */
static size_t read_names(const cell_row *row, layout *table) {
    size_t named = 0, end, axis;
    for (size_t i = 0; i < (size_t)ENDS * AXES; i++) table->columns[i / AXES][i % AXES] = ABSENT;
    table->twice = NULL;
    /* NumPy writes its header as a remark. */
    size_t first = table->separator == ' ' && span_is(row->cells[0], "#");
    table->least -= first;
    table->most -= first;
    for (size_t i = first; i < row->count; i++) {
        if (!read_name(row->cells[i], &end, &axis)) continue;
        if (table->columns[end][axis] != ABSENT) table->twice = end_names[end];
        table->columns[end][axis] = (int)(i - first);
        named++;
    }
    return named;
}

static exit_status check_names(const text_file *file, const layout *table) {
    if (table->twice)
        return text_file_refuse(file, "two columns name the same coordinate of the %s",
                                table->twice);
    bool has_z = table->columns[0][2] != ABSENT || table->columns[1][2] != ABSENT;
    for (size_t end = 0; end < ENDS; end++)
        for (size_t axis = 0; axis < AXES; axis++)
            if (table->columns[end][axis] == ABSENT && axis != (has_z ? 1 : 2))
                return text_file_refuse(file, "the header has no column %s_%c", end_names[end],
                                        "xyz"[axis]);
    return EXIT_DONE;
}

static bool starts_with_numbers(const cell_row *row) {
    double number;
    for (size_t i = 0; i < PLAIN_COLUMNS; i++)
        if (i >= row->count || !cell_number(row->cells[i], &number)) return false;
    return true;
}

/* Whether the line at hand is a header or a query, under any separator. */
static bool starts_table(const text_file *file, layout *table) {
    cell_row row;
    for (const char *separator = separators; *separator; separator++) {
        if (cells_split(file, *separator, &row)) continue;
        table->separator = *separator;
        table->least = row.count;
        table->most = row.written;
        if (read_names(&row, table) >= 2) {
            table->header = (span){file->line.start, row.length};
            return true;
        }
        if (starts_with_numbers(&row)) {
            memcpy(table->columns, (int[ENDS][AXES]){{0, 1, ABSENT}, {2, 3, ABSENT}},
                   sizeof table->columns);
            return true;
        }
    }
    return false;
}

static bool is_filler(span line) {
    line = span_trim(line);
    return line.start[0] == '#' || strspn(line.start, ";\t|, \"") >= line.length ||
           (line.length <= 5 && span_is((span){line.start, line.length < 4 ? 0 : 4}, "sep="));
}

/* A title may stand above a header. Above bare numbers it could be a header that orders them
 * otherwise, or a query with a slip in it. */
static exit_status find_table(text_file *file, layout *table) {
    text_file stray = {0};
    bool found = false;
    do {
        found = starts_table(file, table);
        if (!found && !stray.number && !is_filler(file->line)) stray = *file;
    } while (!found && text_file_next(file));
    if (table->header.length) return check_names(file, table);
    if (stray.number)
        return text_file_refuse(
            &stray, "expected start_x,start_y,goal_x,goal_y as names or as numbers, got '%.*s'",
            SPAN_QUOTE(stray.line));
    if (!found) return text_file_refuse(file, "the file ends without a header or a query");
    if (table->least > PLAIN_COLUMNS)
        text_file_warn(file,
                       "with no header, the first 4 of the %zu columns are read as "
                       "start_x,start_y,goal_x,goal_y",
                       table->least);
    return EXIT_DONE;
}

/* No map reaches 10,000, so only one digit can stand before a separator of thousands. */
static void note_mark(decimal_mark *mark, char sign, span cell, uint32_t line) {
    if (!memchr(cell.start, sign, cell.length)) return;
    if (cell.length != 5 || cell.start[1] != sign || cell.start[0] < '1' ||
        strspn(cell.start + 2, "0123456789") < 3)
        mark->proved = true;
    else if (!mark->line)
        *mark = (decimal_mark){mark->proved, cell, line};
}

static exit_status check_mark(text_file *file, const decimal_mark *mark) {
    if (mark->proved || !mark->line) return EXIT_DONE;
    const char *digits = mark->doubtful.start;
    file->number = mark->line;
    return text_file_refuse(file, "'%.5s' could mean two things; write %c%.3s or %c.%.3s0", digits,
                            digits[0], digits + 2, digits[0], digits + 2);
}

static exit_status read_end(const text_file *file, layout *table, const cell_row *row, size_t end,
                            number_list *place) {
    for (size_t axis = 0; axis < AXES; axis++) {
        int column = table->columns[end][axis];
        if (column == ABSENT) continue;
        span cell = (size_t)column < row->count ? row->cells[column] : (span){"", 0};
        if (!cell_number(cell, &place->values[place->count++]))
            return text_file_refuse(file, "expected a number as %s_%c, in column %d, got '%.*s'",
                                    end_names[end], "xyz"[axis], column + 1, SPAN_QUOTE(cell));
        note_mark(&table->comma, ',', cell, file->number);
        if (table->separator == ';') note_mark(&table->point, '.', cell, file->number);
    }
    return EXIT_DONE;
}

/* A remark, a name such as #1 and a spreadsheet's #N/A all start alike. */
static void warn_if_query(const text_file *file, const layout *table) {
    cell_row row;
    if (cells_split(file, table->separator, &row)) return;
    size_t numbers = 0;
    double number;
    for (size_t i = 0; i < row.count; i++) numbers += cell_number(row.cells[i], &number);
    if (numbers >= PLAIN_COLUMNS - 1)
        text_file_warn(file, "the row starts with #, so it is skipped");
}

static exit_status read_row(query_list *list, text_file *file, const atlas *ground, layout *table) {
    if (is_filler(file->line) && file->line.start != table->header.start) {
        warn_if_query(file, table);
        return EXIT_DONE;
    }
    cell_row row;
    TRY(cells_take(file, table->separator, &row));
    /* Joined files repeat it. */
    if (file->line.length == table->header.length &&
        memcmp(file->line.start, table->header.start, file->line.length) == 0)
        return EXIT_DONE;
    const char *model = table->header.length ? "header" : "first row";
    if (row.count > table->most)
        return text_file_refuse(file, "the row has %zu cells, but the %s has %zu", row.count, model,
                                table->most);
    number_list ends[ENDS] = {0};
    for (size_t end = 0; end < ENDS; end++) TRY(read_end(file, table, &row, end, &ends[end]));
    if (row.written < table->least && !table->warned) {
        text_file_warn(file, "the row has %zu cells and the %s %zu; the last are taken as missing",
                       row.written, model, table->least);
        table->warned = true;
    }
    return queries_add(list, file, ground, ends);
}

exit_status queries_read_csv(query_list *list, text_file *file, const atlas *ground) {
    layout table = {0};
    TRY(find_table(file, &table));
    do {
        TRY(read_row(list, file, ground, &table));
    } while (text_file_next(file));
    TRY(check_mark(file, &table.comma));
    return check_mark(file, &table.point);
}
