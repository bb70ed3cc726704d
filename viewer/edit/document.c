/* The text itself, and finding values in it. Bad JSON gives wrong answers, but within the text. */
#include "edit/document.h"

#include "json_read.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void make_room(document *self, size_t length) {
    self->chars = list_grown(self->chars, &self->capacity, length + 1, 1);
}

void doc_splice(document *self, size_t from, size_t to, const char *chars, size_t length) {
    size_t tail = self->length - to;
    make_room(self, from + length + tail);
    memmove(self->chars + from + length, self->chars + to, tail);
    if (length > 0) memcpy(self->chars + from, chars, length);
    self->length = from + length + tail;
    self->chars[self->length] = '\0';
}

void doc_assign(document *self, const char *chars, size_t length) {
    doc_splice(self, 0, self->length, chars, length);
}

void doc_print(document *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) return;
    make_room(self, self->length + (size_t)length);
    va_start(arguments, format);
    vsnprintf(self->chars + self->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    self->length += (size_t)length;
}

void doc_print_quoted(document *self, const char *text) {
    doc_print(self, "\"");
    for (; *text; text++)
        if ((uint8_t)*text < ' ')
            doc_print(self, "\\u%04x", (unsigned)*text);
        else
            doc_print(self, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    doc_print(self, "\"");
}

void doc_print_numbers(document *self, const float *values, size_t count, int decimals) {
    for (size_t i = 0; i < count; i++) {
        char digits[64];
        int length = snprintf(digits, sizeof digits, "%.*f", decimals, (double)values[i]);
        while (strchr(digits, '.') && strchr("0.", digits[length - 1])) digits[--length] = '\0';
        doc_print(self, "%s%s%s",
                  i > 0       ? ","
                  : count > 1 ? "["
                              : "",
                  digits + !strcmp(digits, "-0"), i > 0 && i + 1 == count ? "]" : "");
    }
}

bool doc_equals(const document *a, const document *b) {
    return a->length == b->length && (a->length == 0 || !memcmp(a->chars, b->chars, a->length));
}

size_t doc_skip(const document *self, size_t at) {
    for (;;) {
        at += strspn(self->chars + at, " \t\r\n");
        const char *here = self->chars + at;
        if (here[0] != '/' || (here[1] != '/' && here[1] != '*')) return at;
        if (here[1] == '/') {
            at += strcspn(here, "\r\n");
            continue;
        }
        const char *end = strstr(here + 2, "*/");
        at = end ? (size_t)(end + 2 - self->chars) : self->length;
    }
}

static size_t token_end(const document *self, size_t at) {
    const char *chars = self->chars;
    if (!chars[at]) return at;
    if (strchr("{}[],:", chars[at])) return at + 1;
    if (chars[at] != '"') return at + 1 + strcspn(chars + at + 1, "{}[],:\"/ \t\r\n");
    for (at++; chars[at] && chars[at] != '"'; at++) at += chars[at] == '\\' && chars[at + 1];
    return at + (chars[at] == '"');
}

size_t doc_end(const document *self, size_t value) {
    for (long depth = 0;; value = doc_skip(self, value)) {
        char first = self->chars[value];
        depth += (first == '{' || first == '[') - (first == '}' || first == ']');
        value = token_end(self, value);
        if (depth <= 0 || !first) return value;
    }
}

static bool opens_with(const document *self, size_t value, char bracket) {
    return value != NOWHERE && self->chars[value] == bracket;
}

/* Start with an entry whose `comma` is the container's bracket. */
static bool next_entry(const document *self, size_t container, doc_entry *entry) {
    if (entry->comma == NOWHERE) return false;
    size_t start = doc_skip(self, entry->comma + 1), value = start;
    if (strchr("}]", self->chars[start])) return false;
    if (self->chars[container] == '{') {
        size_t colon = doc_skip(self, token_end(self, start));
        value = doc_skip(self, token_end(self, colon));
    }
    size_t end = doc_end(self, value), after = doc_skip(self, end);
    *entry = (doc_entry){start, value, end, self->chars[after] == ',' ? after : NOWHERE};
    return true;
}

doc_entries doc_entries_of(const document *self, size_t container) {
    doc_entries entries = {0};
    if (!opens_with(self, container, '{') && !opens_with(self, container, '[')) return entries;
    for (doc_entry entry = {.comma = container}; next_entry(self, container, &entry);)
        *LIST_ADD(entries) = entry;
    return entries;
}

char *doc_string(const document *self, size_t value) {
    if (!opens_with(self, value, '"')) return NULL;
    cJSON *parsed = cJSON_ParseWithLength(self->chars + value, token_end(self, value) - value);
    document text = {0};
    if (cJSON_IsString(parsed)) doc_print(&text, "%s", parsed->valuestring);
    cJSON_Delete(parsed);
    return text.chars;
}

static bool is_key(const document *self, size_t at, const char *key, size_t length) {
    size_t written = token_end(self, at) - at;
    if (!memchr(self->chars + at, '\\', written))
        return written == length + 2 && !memcmp(self->chars + at + 1, key, length);
    char *text = doc_string(self, at);
    bool same = text && strlen(text) == length && !memcmp(text, key, length);
    free(text);
    return same;
}

static size_t member_of(const document *self, size_t object, const char *key, size_t length) {
    if (!opens_with(self, object, '{')) return NOWHERE;
    for (doc_entry entry = {.comma = object}; next_entry(self, object, &entry);)
        if (is_key(self, entry.start, key, length)) return entry.value;
    return NOWHERE;
}

size_t doc_member(const document *self, size_t object, const char *key) {
    return member_of(self, object, key, strlen(key));
}

size_t doc_item(const document *self, size_t list, size_t index) {
    if (!opens_with(self, list, '[')) return NOWHERE;
    for (doc_entry entry = {.comma = list}; next_entry(self, list, &entry); index--)
        if (index == 0) return entry.value;
    return NOWHERE;
}

size_t doc_find(const document *self, const char *path) {
    size_t value = doc_skip(self, 0);
    while (*path) {
        size_t length = strcspn(path, ".");
        value = member_of(self, value, path, length);
        path += length + (path[length] == '.');
    }
    return value;
}
