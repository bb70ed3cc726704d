#include "io/json/json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 140, INDENT = 2 };

typedef struct printer {
    sim_pool *pool;
    char *text;
    size_t size, capacity;
    size_t line_start;
    bool spaced, failed;
} printer;

static void put_bytes(printer *out, const char *bytes, size_t size) {
    if (out->failed || !SIM_RESERVE(out->pool, out->text, out->capacity, out->size + size + 1)) {
        out->failed = true;
        return;
    }
    memcpy(out->text + out->size, bytes, size);
    out->size += size;
    out->text[out->size] = '\0';
}

static void put(printer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

static void put_string(printer *out, const char *text) {
    put(out, "\"");
    while (*text) {
        sim_spelling next = sim_spell_for_json(text);
        put(out, *text == '\n' ? "\\n" : next.text);
        text += next.source_length;
    }
    put(out, "\"");
}

static void put_number(printer *out, const cJSON *value) {
    char text[32];
    uint64_t whole = 0;
    if (!signbit(value->valuedouble) && sim_json_u64(value, &whole)) {
        snprintf(text, sizeof text, "%llu", (unsigned long long)whole);
    } else {
        /* 17 digits always read back, and 15 give the figure that a person wrote. */
        for (int digits = 15; digits <= 17; digits++) {
            snprintf(text, sizeof text, "%.*g", digits, value->valuedouble);
            if (strtod(text, NULL) == value->valuedouble) break;
        }
    }
    put(out, text);
}

static void put_key(printer *out, const cJSON *member) {
    put_string(out, member->string);
    put(out, out->spaced ? ": " : ":");
}

/* Gives up once the text is longer than `limit`. */
static void put_on_one_line(printer *out, const cJSON *value, size_t limit) {
    bool is_object = cJSON_IsObject(value);
    if (is_object || cJSON_IsArray(value)) {
        put(out, is_object ? "{" : "[");
        for (const cJSON *child = value->child; child && out->size <= limit; child = child->next) {
            if (is_object) put_key(out, child);
            put_on_one_line(out, child, limit);
            if (child->next) put(out, out->spaced ? ", " : ",");
        }
        put(out, is_object ? "}" : "]");
    } else if (cJSON_IsString(value)) {
        put_string(out, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        put_number(out, value);
    } else {
        put(out, cJSON_IsTrue(value) ? "true" : cJSON_IsFalse(value) ? "false" : "null");
    }
}

static void start_line(printer *out, uint32_t depth) {
    put(out, "\n");
    out->line_start = out->size;
    for (uint32_t i = 0; i < depth * INDENT; i++) put(out, " ");
}

static void put_indented(printer *out, const cJSON *value, uint32_t depth) {
    size_t start = out->size, limit = out->line_start + LINE_WIDTH;
    put_on_one_line(out, value, limit);
    if (out->size <= limit || !value->child || out->failed) return;
    out->size = start;
    bool is_object = cJSON_IsObject(value);
    put(out, is_object ? "{" : "[");
    for (const cJSON *child = value->child; child; child = child->next) {
        start_line(out, depth + 1);
        if (is_object) put_key(out, child);
        put_indented(out, child, depth + 1);
        if (child->next) put(out, ",");
    }
    start_line(out, depth);
    put(out, is_object ? "}" : "]");
}

sim_status sim_json_print(sim_pool *pool, const cJSON *value, sim_json_layout layout, char **text,
                          sim_error *err) {
    printer out = {.pool = pool, .spaced = layout == SIM_JSON_INDENTED};
    sim_locale locale = sim_os_enter_c_locale();
    if (layout == SIM_JSON_INDENTED)
        put_indented(&out, value, 0);
    else
        put_on_one_line(&out, value, SIZE_MAX);
    sim_os_leave_c_locale(locale);
    *text = out.failed ? NULL : out.text;
    if (!out.failed) return SIM_OK;
    sim_pool_free(pool, out.text);
    return sim_fail_memory(err);
}
