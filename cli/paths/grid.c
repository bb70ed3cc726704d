#include "grid.h"

#include "capacities.h"
#include "report.h"
#include "text_file.h"

#include <stdlib.h>
#include <string.h>

bool is_grid_name(const char *path) {
    return name_ends_in(path, ".map");
}

static exit_status read_side(const text_file *file, const char *name, span value, uint32_t *side) {
    if (*side) return text_file_refuse(file, "the %s is given twice", name);
    unsigned long cells = strtoul(value.start, NULL, 10);
    if (!value.length || strspn(value.start, "0123456789") != value.length || cells < 1 ||
        cells > MAX_GRID_SIDE)
        return text_file_refuse(file, "expected a %s of 1 to %d cells, got '%.*s'", name,
                                MAX_GRID_SIDE, SPAN_QUOTE(value));
    *side = (uint32_t)cells;
    return EXIT_DONE;
}

static exit_status read_header(text_file *file, grid_map *grid) {
    while (text_file_next(file)) {
        span line = span_trim(file->line), key = {line.start, strcspn(line.start, " \t\n")};
        span value = span_trim((span){key.start + key.length, line.length - key.length});
        if (span_is(line, "map")) {
            if (grid->columns && grid->rows) return EXIT_DONE;
            return text_file_refuse(file, "expected the %s before 'map'",
                                    grid->rows ? "width" : "height");
        }
        if (span_is(key, "height"))
            TRY(read_side(file, "height", value, &grid->rows));
        else if (span_is(key, "width"))
            TRY(read_side(file, "width", value, &grid->columns));
        else if (line.start[0] != '#' && !(span_is(key, "type") && span_is(value, "octile")))
            return text_file_refuse(
                file, "expected 'type octile', 'height N', 'width N' or 'map', got '%.*s'",
                SPAN_QUOTE(line));
    }
    return text_file_refuse(file, "the file ends before the line 'map' of a Moving AI grid");
}

static exit_status read_row(const text_file *file, uint32_t columns, uint8_t *open) {
    span row = span_trim(file->line);
    size_t known = strspn(row.start, ".GS@OTWgsotw");
    if (known < row.length)
        return text_file_refuse(file, "expected one of . G S @ O T W at x = %zu, got '%c'", known,
                                row.start[known]);
    if (row.length != columns)
        return text_file_refuse(file, "the row has %zu cells, but the width is %u", row.length,
                                columns);
    for (size_t x = 0; x < columns; x++) open[x] = strchr(".GSgs", row.start[x]) != NULL;
    return EXIT_DONE;
}

static exit_status read_rows(text_file *file, grid_map *grid) {
    grid->open = malloc(file->length); /* what the file can fill, whatever its header claims */
    if (!grid->open) return fail_memory();
    for (uint32_t row = 0; row < grid->rows; row++) {
        if (!text_file_next(file))
            return text_file_refuse(file, "the file ends after %u of its %u rows", row, grid->rows);
        TRY(read_row(file, grid->columns, grid->open + (size_t)row * grid->columns));
    }
    if (!text_file_next(file)) return EXIT_DONE;
    return text_file_refuse(file, "there are more rows than the height of %u", grid->rows);
}

exit_status grid_read(grid_map *grid, const char *path) {
    *grid = (grid_map){0};
    text_file file;
    exit_status status = text_file_read(&file, path);
    if (status == EXIT_DONE) status = read_header(&file, grid);
    if (status == EXIT_DONE) status = read_rows(&file, grid);
    free(file.text);
    return status;
}
