/* JSON values, fast. Each sim_put function stores at `at` and returns the end. One that stores a
 * number may scribble on SIM_NUMBER_ROOM bytes, whatever its length. */
#ifndef SIM_IO_TRACE_ENCODE_H
#define SIM_IO_TRACE_ENCODE_H

#include "io/trace/sink.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIM_NUMBER_ROOM = 32 };

static inline char *sim_put_bytes(char *at, const char *bytes, size_t size) {
    memcpy(at, bytes, size);
    return at + size;
}

#define SIM_PUT(at, literal) sim_put_bytes(at, "" literal, sizeof(literal) - 1)
#define SIM_WRITE(sink, literal) sim_sink_bytes(sink, "" literal, sizeof(literal) - 1)

/* Nine digits, which read back as the same float in any locale; null if it is not finite. */
char *sim_put_float(char *at, float value);
char *sim_put_whole(char *at, uint64_t value);
/* Sixteen hexadecimal digits in quotes. */
char *sim_put_hash(char *at, uint64_t hash);
/* Four bytes for every three, or part of three. */
char *sim_put_base64(char *at, const uint8_t *bytes, size_t size);

enum { SIM_DIGITS_LIMIT = 10000 };

/* The numbers of a frame vary too much for a branch on their length to be predicted, so their
 * digits and lengths are looked up. */
typedef struct sim_digits {
    char padded[(SIM_DIGITS_LIMIT + 1) * 4]; /* "0000" to "9999", and room to read past them */
    uint8_t whole_length[SIM_DIGITS_LIMIT];  /* without leading zeros */
    uint8_t fraction_length[1000];           /* with the point, and without trailing zeros */
} sim_digits;

void sim_digits_init(sim_digits *digits);

/* As sim_put_whole, for a value that is usually below 10^8. */
static inline char *sim_put_small(char *at, const sim_digits *digits, uint32_t value) {
    if (value >= SIM_DIGITS_LIMIT * SIM_DIGITS_LIMIT) return sim_put_whole(at, value);
    bool wide = value >= SIM_DIGITS_LIMIT;
    size_t first = wide ? value / SIM_DIGITS_LIMIT : value, length = digits->whole_length[first];
    memcpy(at, digits->padded + 4 * first + 4 - length, 4);
    at += length;
    return wide ? sim_put_bytes(at, digits->padded + 4 * (value % SIM_DIGITS_LIMIT), 4) : at;
}

/* A signed count of thousandths as a decimal, without trailing zeros. */
static inline char *sim_put_fixed(char *at, const sim_digits *digits, int32_t thousandths) {
    uint32_t size = (uint32_t)abs(thousandths);
    size_t fraction = size % 1000;
    *at = '-';
    at = sim_put_small(at + (thousandths < 0), digits, size / 1000);
    memcpy(at, digits->padded + 4 * fraction, 4);
    *at = '.';
    return at + digits->fraction_length[fraction];
}

/* To the nearest, and halves away from zero. */
static inline int32_t sim_nearest_whole(double value) {
    return (int32_t)(value + __builtin_copysign(0.5, value));
}

static inline char *sim_put_thousandths(char *at, const sim_digits *digits, float value) {
    if (!(fabsf(value) < 1e6f)) return sim_put_float(at, value);
    return sim_put_fixed(at, digits, sim_nearest_whole(value * 1000.0));
}

/* Quotes and escapes a string of any length. A byte that is not UTF-8 becomes U+FFFD. */
void sim_write_string(sim_sink *sink, const char *text);

#endif
