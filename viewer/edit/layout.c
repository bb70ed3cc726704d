#include "edit/layout.h"

#include <stdio.h>
#include <string.h>

size_t line_start(const document *self, size_t at) {
    while (at > 0 && self->chars[at - 1] != '\n' && self->chars[at - 1] != '\r') at--;
    return at;
}

bool starts_line(const document *self, size_t at) {
    size_t start = line_start(self, at);
    return start + strspn(self->chars + start, " \t") >= at;
}

bool spans_lines(const document *self, size_t from, size_t to) {
    return memchr(self->chars + from, '\n', to - from) ||
           memchr(self->chars + from, '\r', to - from);
}

document line_margin(const document *self, size_t at) {
    const char *line = self->chars + line_start(self, at);
    document margin = {0};
    doc_assign(&margin, line, strspn(line, " \t"));
    return margin;
}

static container_kind kind_of(const document *self, size_t container) {
    if (self->chars[container] == '{') return CONTAINER_RECORD;
    return self->chars[doc_skip(self, container + 1)] == '{' ? CONTAINER_ROLL : CONTAINER_TUPLE;
}

/* The innermost and last wins. Of a list two items speak for all, as the last may be half made. */
static void learn_habits(house_style *style, const document *self, size_t value, bool is_root) {
    doc_entries entries = doc_entries_of(self, value);
    if (entries.count == 0) return;
    container_kind kind = kind_of(self, value);
    bool spread = spans_lines(self, value, entries.items[0].start), holds_objects = false;
    for (size_t i = 0; i < entries.count; i++) {
        size_t inner = entries.items[i].value;
        holds_objects |= self->chars[inner] == '{' ||
                         (self->chars[inner] == '[' && kind_of(self, inner) == CONTAINER_ROLL);
    }
    /* What holds objects is spread in most styles, and so tells nothing. */
    if (!is_root && !holds_objects) style->spread[kind] = spread;
    if (!spread) style->padded[kind] = self->chars[value + 1] == ' ';
    size_t first = kind == CONTAINER_RECORD || entries.count < 2 ? 0 : entries.count - 2;
    for (size_t i = first; i < entries.count; i++)
        learn_habits(style, self, entries.items[i].value, false);
    free(entries.items);
}

house_style style_of(const document *self, size_t near) {
    house_style style = {.newline = "\n", .indent = "  ", .colon = ": "};
    const char *line_end = strpbrk(self->chars, "\r\n");
    if (line_end && *line_end == '\r') style.newline = line_end[1] == '\n' ? "\r\n" : "\r";
    size_t root = doc_skip(self, 0), key = doc_skip(self, root + 1);
    if (self->chars[key] == '"') {
        size_t after = doc_end(self, key), width = strspn(self->chars + after, " :");
        if (width < sizeof style.colon && memchr(self->chars + after, ':', width))
            snprintf(style.colon, sizeof style.colon, "%.*s", (int)width, self->chars + after);
        size_t start = line_start(self, key);
        if (starts_line(self, key) && key - start < sizeof style.indent)
            snprintf(style.indent, sizeof style.indent, "%.*s", (int)(key - start),
                     self->chars + start);
    }
    style.gap = style.colon[1] ? " " : "";
    style.has_lines = *style.gap || spans_lines(self, root, doc_end(self, root));
    learn_habits(&style, self, root, true);
    learn_habits(&style, self, near, false);
    style.spread[CONTAINER_ROLL] = style.has_lines;
    return style;
}

void style_write(const house_style *style, document *out, const document *from, size_t value,
                 const char *margin) {
    const char *chars = from->chars;
    doc_entries entries = doc_entries_of(from, value);
    if (entries.count == 0) {
        doc_print(out, "%.*s", (int)(doc_end(from, value) - value), chars + value);
        return;
    }
    container_kind kind = kind_of(from, value);
    bool spread = style->spread[kind];
    const char *pad = style->padded[kind] ? " " : "";
    document inner = {0};
    doc_print(&inner, "%s%s", margin, spread ? style->indent : "");
    for (size_t i = 0; i < entries.count; i++) {
        const doc_entry *entry = &entries.items[i];
        doc_print(out, "%c", i == 0 ? chars[value] : ',');
        if (spread)
            doc_print(out, "%s%s", style->newline, inner.chars);
        else
            doc_print(out, "%s", i == 0 ? pad : style->gap);
        if (kind == CONTAINER_RECORD)
            doc_print(out, "%.*s%s", (int)(doc_end(from, entry->start) - entry->start),
                      chars + entry->start, style->colon);
        style_write(style, out, from, entry->value, inner.chars);
    }
    doc_print(out, "%s%s%c", spread ? style->newline : pad, spread ? margin : "",
              kind == CONTAINER_RECORD ? '}' : ']');
    free(inner.chars);
    free(entries.items);
}
