#include "mutate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct text {
    uint8_t *data;
    size_t size, room;
    sim_random *random;
} text;

typedef struct span {
    size_t begin, end;
} span;

/* `with` may lie in the text itself. */
static size_t replace(const text *self, span old, const void *with, size_t length) {
    size_t size = self->size - (old.end - old.begin) + length;
    void *copy = size <= self->room ? malloc(length + 1) : NULL;
    if (!copy) return 0;
    memcpy(copy, with, length);
    memmove(self->data + old.begin + length, self->data + old.end, self->size - old.end);
    memcpy(self->data + old.begin, copy, length);
    free(copy);
    return size;
}

/* Each is as likely as the next, however long. It has its line feed. */
static span any_line(const text *self) {
    span chosen = {0, 0};
    uint32_t seen = 0;
    for (size_t begin = 0, end; begin < self->size; begin = end) {
        const uint8_t *feed = memchr(self->data + begin, '\n', self->size - begin);
        end = feed ? (size_t)(feed - self->data) + 1 : self->size;
        if (sim_random_below(self->random, ++seen) == 0) chosen = (span){begin, end};
    }
    return chosen;
}

static bool is_numeric(uint8_t letter) {
    return (letter >= '0' && letter <= '9') || letter == '-' || letter == '.';
}

/* A number or a string of some line; empty if that has none. */
static span any_token(const text *self, bool quoted) {
    span line = any_line(self), chosen = {line.begin, line.begin};
    uint32_t seen = 0;
    for (size_t at = line.begin; at < line.end; at++) {
        if (quoted ? self->data[at] != '"' : !is_numeric(self->data[at])) continue;
        size_t begin = at++;
        while (at < line.end && (quoted ? self->data[at] != '"' : is_numeric(self->data[at]))) at++;
        if (sim_random_below(self->random, ++seen) == 0)
            chosen = (span){begin, at + (quoted && at < line.end)};
    }
    return chosen;
}

static size_t change_number(const text *self) {
    static const char *const edges[] = {
        "0",          "-0",         "1",          "-1",         "2",
        "255",        "8192",       "16384",      "-16384",     "65536",
        "2000000000", "2147483648", "4294967295", "4294967296", "18446744073709551615",
        "1e-45",      "1e-38",      "1e-20",      "1e-7",       "0.001",
        "1e9",        "1e19",       "3.4e38",     "-3.4e38",    "1e39",
        "1e308",      "-1e308",     "1e-320",     "1e999",      "nan"};
    span old = any_token(self, false);
    char digits[32];
    snprintf(digits, sizeof digits, "%.*s", (int)(old.end - old.begin), self->data + old.begin);
    double value = strtod(digits, NULL);
    const double near[] = {
        value + 1, value - 1,    -value,       value * 2,
        value / 2, value + 1e-4, value * 1000, sim_random_below(self->random, 20)};
    if (sim_random_below(self->random, 2))
        snprintf(digits, sizeof digits, "%.10g", FUZZ_PICK(self->random, near));
    else
        snprintf(digits, sizeof digits, "%s", FUZZ_PICK(self->random, edges));
    return old.begin < old.end ? replace(self, old, digits, strlen(digits)) : 0;
}

static size_t copy_over(const text *self, span old, span other) {
    return replace(self, old, self->data + other.begin, other.end - other.begin);
}

static size_t change(const text *self) {
    uint32_t kind = sim_random_below(self->random, 12);
    if (kind < 4) return change_number(self);
    if (kind < 6) {
        span old = any_token(self, kind == 4);
        return copy_over(self, old, any_token(self, kind == 4));
    }
    span line = any_line(self);
    if (kind == 6) return replace(self, line, "", 0);
    return kind == 7 ? copy_over(self, (span){line.begin, line.begin}, any_line(self)) : 0;
}

size_t fuzz_mutate_text(uint8_t *data, size_t size, size_t room, sim_random *random) {
    size_t changed = change(&(text){data, size, room, random});
    return changed ? changed : LLVMFuzzerMutate(data, size, room);
}
