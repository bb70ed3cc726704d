#include "reading.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { READ_BYTES = 1 << 20 };

static cJSON *kept_array(void) {
    static cJSON *kept; /* reachable, so that no leak is reported */
    if (!kept) kept = cJSON_CreateArray();
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(kept, array);
    return array;
}

static char *read_inflated(const char *path, bool may_be_cut) {
    gzFile file = gzopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    char *text = NULL;
    size_t size = 0;
    for (int got = 1; got > 0; size += got > 0 ? (size_t)got : 0) {
        char *grown = realloc(text, size + READ_BYTES + 1);
        if (!grown) abort();
        text = grown;
        got = gzread(file, text + size, READ_BYTES);
    }
    text[size] = '\0';
    int closed = gzclose(file);
    cr_assert(closed == Z_OK || may_be_cut, "%s is cut short", path);
    cr_assert_eq(strlen(text), size, "%s holds a NUL", path);
    return text;
}

const cJSON *read_trace(const char *path, bool may_be_cut) {
    char *text = read_inflated(path, may_be_cut), *line = text;
    cJSON *lines = kept_array();
    for (char *end = strchr(line, '\n'); end; line = end + 1, end = strchr(line, '\n')) {
        *end = '\0';
        cJSON *parsed = cJSON_ParseWithOpts(line, NULL, true);
        cr_assert(cJSON_IsObject(parsed), "not a JSON object: %.300s", line);
        cJSON_AddItemToArray(lines, parsed);
    }
    cr_assert(!*line || may_be_cut, "the last line is not ended: %.300s", line);
    free(text);
    return lines;
}

const cJSON *lines_of_type(const cJSON *lines, const char *type) {
    cJSON *matches = kept_array(), *line = NULL;
    cJSON_ArrayForEach (line, lines) {
        const char *found = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(line, "type"));
        if (found && strcmp(found, type) == 0) cJSON_AddItemReferenceToArray(matches, line);
    }
    return matches;
}

const cJSON *last_of(const cJSON *array) {
    cr_assert_gt(cJSON_GetArraySize(array), 0);
    return cJSON_GetArrayItem(array, cJSON_GetArraySize(array) - 1);
}
