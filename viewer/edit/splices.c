/* Changes to a document's values. */
#include "edit/layout.h"

#include <math.h>
#include <string.h>

static document borrowed(const char *json) {
    return (document){.chars = (char *)json, .length = strlen(json)};
}

static void cut(document *self, size_t from, size_t to) {
    doc_splice(self, from, to, "", 0);
}

size_t doc_replace(document *self, size_t value, const char *json) {
    document from = borrowed(json), out = {0}, margin = line_margin(self, value);
    house_style style = strpbrk(json, "{[") ? style_of(self, value) : (house_style){0};
    style_write(&style, &out, &from, doc_skip(&from, 0), margin.chars);
    doc_splice(self, value, doc_end(self, value), out.chars, out.length);
    free(out.chars);
    free(margin.chars);
    return value;
}

/* Past the blanks and comments that start on this line. */
static size_t past_remarks(const document *self, size_t at) {
    for (;;) {
        at += strspn(self->chars + at, " \t");
        const char *here = self->chars + at;
        if (!strncmp(here, "//", 2)) return at + strcspn(here, "\r\n");
        const char *end = strncmp(here, "/*", 2) == 0 ? strstr(here + 2, "*/") : NULL;
        if (!end) return at;
        at = (size_t)(end + 2 - self->chars);
    }
}

static bool is_line_end(char character) {
    return character == '\r' || character == '\n';
}

/* Where and how new entries join a container. */
typedef struct opening {
    house_style style;
    size_t at;
    size_t comma_at; /* where the last entry needs one, or NOWHERE */
    bool own_lines, trailing_comma, is_first;
    document margin; /* of the line on which a new entry starts */
} opening;

/* Blanks that reach as far along the line as `at`. */
static document margin_under(const document *self, size_t at) {
    document margin = {0};
    doc_assign(&margin, "", 0);
    for (size_t i = line_start(self, at); i < at; i++)
        if ((self->chars[i] & 0xC0) != 0x80)
            doc_print(&margin, self->chars[i] == '\t' ? "\t" : " ");
    return margin;
}

static opening open_after(const document *self, size_t container, doc_entry last, char first) {
    opening gap = {.style = style_of(self, self->chars[container] == '[' ? last.value : container),
                   .trailing_comma = last.comma != NOWHERE};
    gap.comma_at = gap.trailing_comma ? NOWHERE : last.end;
    gap.at = gap.trailing_comma ? last.comma + 1 : last.end;
    size_t line_end = past_remarks(self, gap.at), head = doc_skip(self, container + 1);
    bool closes_below = is_line_end(self->chars[line_end]);
    bool is_large =
        container == doc_skip(self, 0) || (self->chars[container] == '[' && first == '{');
    gap.own_lines = closes_below || (gap.style.has_lines && is_large) ||
                    (starts_line(self, last.start) && self->chars[container] == '[');
    if (closes_below) gap.at = line_end;
    gap.margin = gap.own_lines && !spans_lines(self, container, last.start)
                     ? margin_under(self, head)
                     : line_margin(self, last.start);
    return gap;
}

static opening open_empty(const document *self, size_t container, char first) {
    opening gap = {.style = style_of(self, NOWHERE),
                   .at = container + 1,
                   .comma_at = NOWHERE,
                   .is_first = true,
                   .margin = line_margin(self, container)};
    bool is_tuple = self->chars[container] == '[' && first != '{' && first != '[';
    gap.own_lines = is_tuple ? gap.style.spread[CONTAINER_TUPLE] : gap.style.has_lines;
    if (gap.own_lines) doc_print(&gap.margin, "%s", gap.style.indent);
    return gap;
}

/* Closes a container that was empty. Any comments in it stay, after the new entries. */
static void close_first(document *self, size_t container, const opening *gap, document *out) {
    size_t blanks = strspn(self->chars + gap->at, " \t\r\n");
    if (self->chars[gap->at + blanks] == '/') return;
    document margin = line_margin(self, container);
    if (gap->own_lines) doc_print(out, "%s%s", gap->style.newline, margin.chars);
    cut(self, gap->at, gap->at + blanks);
    free(margin.chars);
}

static size_t add_entries(document *self, size_t container, const char *key, const document *from,
                          const doc_entry *values, size_t count) {
    if (count == 0) return NOWHERE;
    doc_entries entries = doc_entries_of(self, container);
    char first = from->chars[values[0].value];
    opening gap = entries.count > 0
                      ? open_after(self, container, entries.items[entries.count - 1], first)
                      : open_empty(self, container, first);
    document out = {0};
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0) doc_print(&out, ",");
        if (gap.own_lines)
            doc_print(&out, "%s%s", gap.style.newline, gap.margin.chars);
        else if (i > 0 || !gap.is_first)
            doc_print(&out, "%s", gap.style.gap);
        if (key) {
            doc_print_quoted(&out, key);
            doc_print(&out, "%s", gap.style.colon);
        }
        if (i == 0) found = gap.at + out.length;
        if (from == self)
            doc_print(&out, "%.*s", (int)(values[i].end - values[i].value),
                      from->chars + values[i].value);
        else
            style_write(&gap.style, &out, from, values[i].value, gap.margin.chars);
    }
    if (gap.trailing_comma) doc_print(&out, ",");
    if (gap.is_first) close_first(self, container, &gap, &out);
    doc_splice(self, gap.at, gap.at, out.chars, out.length);
    if (gap.comma_at != NOWHERE) doc_splice(self, gap.comma_at, gap.comma_at, ",", 1);
    free(entries.items);
    free(gap.margin.chars);
    free(out.chars);
    return found + (gap.comma_at != NOWHERE);
}

static size_t add_entry(document *self, size_t container, const char *key, const char *json) {
    document from = borrowed(json);
    return add_entries(self, container, key, &from, &(doc_entry){.value = doc_skip(&from, 0)}, 1);
}

size_t doc_set(document *self, size_t object, const char *key, const char *json) {
    size_t old = doc_member(self, object, key);
    return old == NOWHERE ? add_entry(self, object, key, json) : doc_replace(self, old, json);
}

size_t doc_append(document *self, size_t list, const char *json) {
    return add_entry(self, list, NULL, json);
}

size_t doc_append_all(document *self, size_t list, const char *json) {
    document from = borrowed(json);
    doc_entries items = doc_entries_of(&from, 0);
    size_t first = add_entries(self, list, NULL, &from, items.items, items.count);
    free(items.items);
    return first;
}

size_t doc_append_copy(document *self, size_t list, size_t item) {
    return add_entries(self, list, NULL, self,
                       &(doc_entry){.value = item, .end = doc_end(self, item)}, 1);
}

/* `after` is the comma or the bracket before the entry. */
static void cut_entry(document *self, doc_entry entry, size_t after, bool is_first) {
    if (entry.comma != NOWHERE) cut(self, entry.comma, entry.comma + 1);
    const char *chars = self->chars;
    size_t from = entry.start, to = entry.end, line_end = past_remarks(self, to);
    bool follows_blanks = after + 1 + strspn(chars + after + 1, " \t\r\n") == from;
    if (starts_line(self, from) && is_line_end(chars[line_end])) {
        from = line_start(self, from);
        to = line_end + 1 + (chars[line_end] == '\r' && chars[line_end + 1] == '\n');
    } else if (follows_blanks && !is_first &&
               (!starts_line(self, from) || strchr("}]", chars[line_end]))) {
        from = after + 1;
    } else {
        to += strspn(chars + to, " \t\r\n");
    }
    cut(self, from, to);
}

void doc_remove(document *self, size_t container, size_t value) {
    doc_entries entries = doc_entries_of(self, container);
    for (size_t i = 0; i < entries.count; i++) {
        if (entries.items[i].value != value) continue;
        size_t before = i > 0 ? entries.items[i - 1].comma : container;
        cut_entry(self, entries.items[i], before, i == 0);
        if (i > 0 && entries.items[i].comma == NOWHERE) cut(self, before, before + 1);
        size_t inside = container + 1 + strspn(self->chars + container + 1, " \t\r\n");
        if (strchr("}]", self->chars[inside])) cut(self, container + 1, inside);
    }
    free(entries.items);
}

void doc_unset(document *self, size_t object, const char *key) {
    doc_remove(self, object, doc_member(self, object, key));
}

void doc_replace_numbers(document *self, size_t value, const float *values, size_t count,
                         int decimals) {
    doc_entries old = doc_entries_of(self, value);
    document json = {0};
    doc_print_numbers(&json, values, count, decimals);
    if (count > 1 && old.count == count) {
        for (size_t i = count; i-- > 0;)
            doc_replace_numbers(self, old.items[i].value, values + i, 1, decimals);
    } else {
        char *end;
        double was = strtod(self->chars + value, &end);
        bool stays = count == 1 && end > self->chars + value &&
                     fabsf((float)was - values[0]) < 0.5f * powf(10, (float)-decimals);
        if (!stays) doc_replace(self, value, json.chars);
    }
    free(old.items);
    free(json.chars);
}

void doc_set_numbers(document *self, size_t object, const char *key, const float *values,
                     size_t count, int decimals) {
    size_t value = doc_member(self, object, key);
    if (value != NOWHERE) {
        doc_replace_numbers(self, value, values, count, decimals);
        return;
    }
    document json = {0};
    doc_print_numbers(&json, values, count, decimals);
    add_entry(self, object, key, json.chars);
    free(json.chars);
}
