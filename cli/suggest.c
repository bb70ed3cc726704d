#include "suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static int same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(suggestion *nearest, const char *known) {
    const char *typed = nearest->typed + strspn(nearest->typed, "-");
    const char *bare = known + strspn(known, "-");
    size_t typed_length = strcspn(typed, "="), known_length = strlen(bare);
    if (typed_length > LONGEST_WORD || known_length > LONGEST_WORD) return;

    size_t distance = edit_distance(typed, typed_length, bare, known_length);
    bool abbreviates = typed_length >= 3 && strncmp(typed, bare, typed_length) == 0;
    if (abbreviates) distance = smaller(distance, 1);
    if (distance > (known_length + 2) / 3) return;
    if (nearest->best && distance >= nearest->distance) return;
    nearest->best = known;
    nearest->distance = distance;
}
