#include "json.h"

#include "text.h"

#include <assert.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_quoted(FILE *to, const char *text) {
    fputc('"', to);
    while (*text) {
        uint32_t character = 0;
        size_t length = text_decode(text, &character);
        if (length == 0)
            fputs("\\ufffd", to);
        else if (character == '"' || character == '\\')
            fprintf(to, "\\%c", *text);
        else if (text_is_control(character))
            fprintf(to, "\\u%04" PRIx32, character);
        else
            fwrite(text, 1, length, to);
        text += length > 0 ? length : 1;
    }
    fputc('"', to);
}

static void break_line(json_writer *json) {
    fprintf(json->to, "\n%*s", 2 * (int)json->depth, "");
}

static void begin_member(json_writer *json, const char *key) {
    if (json->depth == 0) return;
    struct json_scope *scope = &json->scopes[json->depth - 1];
    if (scope->filled) fputs(scope->one_line ? ", " : ",", json->to);
    if (!scope->one_line) break_line(json);
    scope->filled = true;
    if (!key) return;
    write_quoted(json->to, key);
    fputs(": ", json->to);
}

static void open_scope(json_writer *json, const char *key, json_layout layout,
                       const char *brackets) {
    assert(json->depth < JSON_MAX_DEPTH);
    begin_member(json, key);
    fputc(brackets[0], json->to);
    bool within_line = json->depth > 0 && json->scopes[json->depth - 1].one_line;
    json->scopes[json->depth++] =
        (struct json_scope){.closer = brackets[1], .one_line = within_line || layout == JSON_LINE};
}

void json_object(json_writer *json, const char *key, json_layout layout) {
    open_scope(json, key, layout, "{}");
}

void json_array(json_writer *json, const char *key, json_layout layout) {
    open_scope(json, key, layout, "[]");
}

void json_close(json_writer *json) {
    assert(json->depth > 0);
    struct json_scope scope = json->scopes[--json->depth];
    if (scope.filled && !scope.one_line) break_line(json);
    fputc(scope.closer, json->to);
    if (json->depth == 0) fputc('\n', json->to);
}

void json_raw(json_writer *json, const char *key, const char *text) {
    begin_member(json, key);
    fputs(text, json->to);
}

void json_null(json_writer *json, const char *key) {
    json_raw(json, key, "null");
}

void json_bool(json_writer *json, const char *key, bool value) {
    json_raw(json, key, value ? "true" : "false");
}

void json_string(json_writer *json, const char *key, const char *text) {
    json_raw(json, key, text ? "" : "null");
    if (text) write_quoted(json->to, text);
}

void json_integer(json_writer *json, const char *key, int64_t value) {
    begin_member(json, key);
    fprintf(json->to, "%" PRId64, value);
}

void json_seed(json_writer *json, const char *key, uint64_t seed) {
    begin_member(json, key);
    fprintf(json->to, "\"%" PRIu64 "\"", seed);
}

void json_hash(json_writer *json, const char *key, uint64_t hash) {
    begin_member(json, key);
    fprintf(json->to, "\"%016" PRIx64 "\"", hash);
}

static void write_shortest(json_writer *json, const char *key, double value, bool single) {
    /* The paths on a grid hold millions of these, and the search for digits is slow. */
    if (value > -1e6 && value < 1e6 && value == (int32_t)value) {
        json_integer(json, key, (int32_t)value);
        return;
    }
    char text[48] = "null";
    /* Shorter forms need no tries of their own, since %g drops trailing zeros. */
    for (int digits = single ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (single ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value) break;
    }
    json_raw(json, key, text);
}

void json_float(json_writer *json, const char *key, float value) {
    write_shortest(json, key, value, true);
}

void json_double(json_writer *json, const char *key, double value) {
    write_shortest(json, key, value, false);
}

void json_rounded(json_writer *json, const char *key, double value, int decimals) {
    char text[DBL_MAX_10_EXP + 16];
    snprintf(text, sizeof text, "%.*f", decimals, value);
    write_shortest(json, key, strtod(text, NULL), false);
}
