/* Says where a value is, and what it is, for messages. */
#include "io/json/node.h"

#include <stdio.h>
#include <string.h>

static void write_path(const cJSON *value, char *path, size_t size) {
    const cJSON *parent = sim_json_parent(value);
    if (!parent) return;
    write_path(parent, path, size);
    size_t used = strlen(path);
    const char *dot = used ? "." : "";
    if (value->string) {
        snprintf(path + used, size - used, "%s%s", dot, value->string);
        return;
    }
    unsigned index = 0;
    for (const cJSON *item = parent->child; item && item != value; item = item->next) index++;
    snprintf(path + used, size - used, "%s%u", dot, index);
}

/* Columns count characters, not bytes. */
static void locate(const sim_json_node *node, uint32_t *line, uint32_t *column) {
    const char *text = node->source->text;
    *line = node->source->first_line;
    *column = 1;
    for (uint32_t i = 0; i < node->offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            ++*line;
            *column = 1;
        } else if ((text[i] & 0xC0) != 0x80) {
            ++*column;
        }
    }
}

void sim_json_error(sim_error *err, const cJSON *value, const char *format, ...) {
    if (!err) return;
    const sim_json_node *node = (const sim_json_node *)value;
    const sim_json_source *source = node ? node->source : NULL;
    char path[sizeof err->json_path] = "";
    uint32_t line = 0, column = 0;
    if (node) write_path(value, path, sizeof path);
    if (source && source->first_line) locate(node, &line, &column);
    va_list arguments;
    va_start(arguments, format);
    sim_error_vset(err, SIM_ERR_INVALID, source ? source->file : NULL, line, column, path, format,
                   arguments);
    va_end(arguments);
}

sim_json_words sim_json_describe(const cJSON *value) {
    enum { MOST_QUOTED = 40 };
    sim_json_words words;
    const char *text = value->valuestring;
    if (cJSON_IsString(value)) {
        int length = 0;
        while (text[length] && (length < MOST_QUOTED || (text[length] & 0xC0) == 0x80)) length++;
        snprintf(words.text, sizeof words.text, "\"%.*s%s\"", length, text,
                 text[length] ? "..." : "");
    } else if (cJSON_IsNumber(value) && text) {
        snprintf(words.text, sizeof words.text, "%.*s", (int)strspn(text, "0123456789+-.eE"), text);
    } else if (cJSON_IsArray(value)) {
        snprintf(words.text, sizeof words.text, "a list of %u", sim_json_count(value));
    } else {
        snprintf(words.text, sizeof words.text, "%s",
                 cJSON_IsObject(value)   ? "an object"
                 : cJSON_IsNumber(value) ? "a number"
                 : cJSON_IsTrue(value)   ? "true"
                 : cJSON_IsFalse(value)  ? "false"
                                         : "null");
    }
    return words;
}
