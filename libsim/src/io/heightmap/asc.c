/* An ESRI ASCII grid: a header of keys and numbers, then heights in metres, north row first. */
#include "io/heightmap/ascii.h"
#include "io/heightmap/raster.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, LONGEST_QUOTE = 40 };

typedef struct scanner {
    const sim_import *in;
    const char *word, *end; /* the current word, and the end of the file */
    size_t length;          /* 0 after the last word */
    uint32_t line;
} scanner;

typedef enum field { COLUMNS, ROWS, WEST, SOUTH, CELL, CELL_X, CELL_Z, NO_DATA, FIELDS } field;

typedef struct header {
    double value[FIELDS];
    bool given[FIELDS];
} header;

static const struct {
    const char *name;
    field field;
} keys[] = {
    {"ncols", COLUMNS},   {"nrows", ROWS},           {"xllcorner", WEST}, {"xllcenter", WEST},
    {"yllcorner", SOUTH}, {"yllcenter", SOUTH},      {"cellsize", CELL},  {"dx", CELL_X},
    {"dy", CELL_Z},       {"nodata_value", NO_DATA},
};

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1a'; /* DOS's end of file */
}

static void advance(scanner *scan) {
    const char *at = scan->word + scan->length;
    uint32_t line = scan->line;
    for (; at < scan->end && is_space(*at); at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == scan->end || at[1] != '\n'));
    scan->word = at;
    while (at < scan->end && !is_space(*at)) at++;
    scan->length = (size_t)(at - scan->word);
    if (scan->length > 0) scan->line = line;
}

static const char *advice_on(const scanner *scan) {
    bool has_mark = memchr(scan->word, ',', scan->length) || memchr(scan->word, ';', scan->length);
    return has_mark ? "; numbers have a decimal point, and blanks between them" : "";
}

static sim_status fail_expecting(const scanner *scan, const char *expected) {
    if (scan->length == 0)
        return sim_import_fail(scan->in, scan->line, "expected %s, but the file ends", expected);
    if (memchr(scan->word, 0, scan->length))
        return sim_import_fail(scan->in, scan->line,
                               "expected %s, got a zero byte, as in UTF-16; save it as ASCII text",
                               expected);
    int shown = scan->length < LONGEST_QUOTE ? (int)scan->length : LONGEST_QUOTE;
    return sim_import_fail(scan->in, scan->line, "expected %s, got \"%.*s\"%s", expected, shown,
                           scan->word, advice_on(scan));
}

/* The caller has entered the C locale. */
static bool parse_number(const scanner *scan, double *number) {
    if (scan->length == 0 || scan->length > LONGEST_NUMBER) return false;
    char text[LONGEST_NUMBER + 1], *end;
    memcpy(text, scan->word, scan->length);
    text[scan->length] = 0;
    *number = strtod(text, &end);
    return end == text + scan->length && !strpbrk(text, "xX");
}

/* FIELDS if the word is no key. */
static field field_named(const scanner *scan) {
    for (size_t i = 0; i < SIM_COUNT(keys); i++)
        if (sim_ascii_spells(scan->word, scan->length, keys[i].name)) return keys[i].field;
    return FIELDS;
}

static sim_status read_field(const scanner *scan, field key, double *value) {
    if (!parse_number(scan, value)) return fail_expecting(scan, "a number");
    bool is_count = key == COLUMNS || key == ROWS;
    if (is_count && !(*value >= 0 && *value <= UINT32_MAX && *value == floor(*value)))
        return fail_expecting(scan, "a whole number of samples");
    bool is_cell = key == CELL || key == CELL_X || key == CELL_Z;
    if (is_cell && !(*value >= 1e-7 && *value <= 1e6))
        return fail_expecting(scan, "a cell size from 1e-7 to 1e6");
    return SIM_OK;
}

static sim_status read_header(scanner *scan, header *head) {
    *head = (header){.value[NO_DATA] = -9999};
    for (field key; (key = field_named(scan)) != FIELDS; advance(scan)) {
        if (head->given[key]) return fail_expecting(scan, "each header key once");
        head->given[key] = true;
        advance(scan);
        SIM_TRY(read_field(scan, key, &head->value[key]));
    }
    if (!head->given[COLUMNS]) return fail_expecting(scan, "the header key ncols");
    if (!head->given[ROWS]) return fail_expecting(scan, "the header key nrows");
    for (field axis = CELL_X; axis <= CELL_Z; axis++) {
        if (head->given[axis]) continue;
        if (!head->given[CELL]) return fail_expecting(scan, "the header key cellsize");
        head->value[axis] = head->value[CELL];
    }
    return SIM_OK;
}

/* The format does not name its unit of length, but no survey has cells this small in metres. */
static void set_spacing(const sim_import *in, const header *head, sim_raster *raster) {
    const double largest_cell_in_degrees = 0.02;
    double x = head->value[CELL_X], z = head->value[CELL_Z];
    double latitude = head->value[SOUTH] + z * raster->rows / 2;
    raster->spacing[0] = x;
    raster->spacing[1] = z;
    if (x < largest_cell_in_degrees && fabs(head->value[WEST]) <= 360 && fabs(latitude) < 89.9) {
        sim_raster_space_by_degrees(raster, x, z, latitude);
        sim_warn(in->warner, in->name, NULL, "took the cell size %g for degrees: %.3g x %.3g m", x,
                 raster->spacing[0], raster->spacing[1]);
    }
}

/* Writers round the marker differently in the header and the rows, so compare it as a float. */
static bool is_void(double value, double no_data) {
    return isnan(value) || value == no_data || (float)value == (float)no_data;
}

static sim_status read_heights(scanner *scan, double no_data, sim_raster *raster) {
    for (size_t i = 0; i < sim_raster_count(raster); i++, advance(scan)) {
        double metres;
        if (!parse_number(scan, &metres)) return fail_expecting(scan, "a height, such as 12.5");
        if (is_void(metres, no_data)) metres = NAN;
        if (fabs(metres) > SIM_MAX_ELEVATION)
            return fail_expecting(scan, "a height within 100 km of the sea, or the NODATA_value");
        raster->samples[i] = (float)metres;
    }
    return SIM_OK;
}

/* Takes a copy of the scanner, to count before anything is allocated. */
static sim_status check_count(scanner scan, uint32_t columns, uint32_t rows) {
    size_t count = 0, expected = (size_t)columns * rows;
    double number;
    if (scan.length > 0 && !parse_number(&scan, &number))
        return fail_expecting(&scan, "a header key or a height, such as 12.5");
    for (; scan.length > 0; advance(&scan)) count++;
    if (count == expected) return SIM_OK;
    return sim_import_fail(scan.in, scan.line, "expected %zu heights for %u x %u samples, got %zu",
                           expected, columns, rows, count);
}

sim_status sim_read_asc(const sim_import *in, sim_raster *raster) {
    const char *text = (const char *)in->bytes.data;
    scanner scan = {.in = in, .word = text, .end = text + in->bytes.size, .line = 1};
    if (in->bytes.size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) scan.word += 3;
    advance(&scan);

    header head;
    SIM_TRY(read_header(&scan, &head));
    uint32_t columns = (uint32_t)head.value[COLUMNS], rows = (uint32_t)head.value[ROWS];
    SIM_TRY(sim_raster_check_size(in, columns, rows));
    SIM_TRY(check_count(scan, columns, rows));
    SIM_TRY(sim_raster_create(in, columns, rows, raster));
    raster->units = SIM_RASTER_SURVEY;
    SIM_TRY(read_heights(&scan, head.value[NO_DATA], raster));
    set_spacing(in, &head, raster);
    return SIM_OK;
}
