#include "io/scenario/suggest.h"

#include "base/math.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 63 }; /* bytes that are compared */

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' || c == ' ' ? '_' : c;
}

/* Letters inserted, deleted, changed or swapped with a neighbour, whatever their case. */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length) {
    uint32_t rows[3][LONGEST + 1] = {{0}};
    for (uint32_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            uint32_t changed = above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            row[j] = sim_min_u32(changed, sim_min_u32(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = sim_min_u32(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

static uint32_t compared_length(const char *text) {
    uint32_t length = 0;
    while (length < LONGEST && text[length]) length++;
    return length;
}

static void list(sim_suggestion *suggestion, const char *known) {
    size_t used = strlen(suggestion->known), length = strlen(known);
    for (const char *at = suggestion->known; at; at = strstr(at, ", ")) {
        at += *at == ',' ? 2 : 0;
        if (!strncmp(at, known, length) && (at[length] == ',' || !at[length])) return;
    }
    if (used + length + 3 > sizeof suggestion->known) {
        suggestion->cut_short = true;
        return;
    }
    if (used) {
        suggestion->known[used++] = ',';
        suggestion->known[used++] = ' ';
    }
    memcpy(suggestion->known + used, known, length + 1);
}

void sim_suggestion_offer(sim_suggestion *suggestion, const char *known) {
    list(suggestion, known);
    const char *unknown = suggestion->unknown;
    uint32_t length = compared_length(unknown), known_length = compared_length(known);
    uint32_t distance = edit_distance(unknown, length, known, known_length);
    bool near = distance * 3 <= sim_max_u32(length, known_length) ||
                (length >= 4 && strstr(known, unknown));
    if (near && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

void sim_suggestion_offer_keys(sim_suggestion *suggestion, const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next)
        sim_suggestion_offer(suggestion, member->string);
}

const char *sim_suggestion_advice(sim_suggestion *suggestion) {
    if (suggestion->nearest)
        snprintf(suggestion->advice, sizeof suggestion->advice, "did you mean \"%s\"?",
                 suggestion->nearest);
    else if (suggestion->known[0])
        snprintf(suggestion->advice, sizeof suggestion->advice, "expected one of %s%s",
                 suggestion->known, suggestion->cut_short ? ", ..." : "");
    else
        return "there are none to choose from";
    return suggestion->advice;
}
