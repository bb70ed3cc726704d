/* JSON values, fast. Each sim_put function stores at `at` and returns the end. One that stores a
 * number may scribble on SIM_NUMBER_ROOM bytes, whatever its length. */
#ifndef SIM_IO_TRACE_ENCODE_H
#define SIM_IO_TRACE_ENCODE_H

#include "io/trace/sink.h"

#include <math.h>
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
char *sim_put_large_whole(char *at, uint64_t value);
/* Sixteen hexadecimal digits in quotes. */
char *sim_put_hash(char *at, uint64_t hash);
/* Four bytes for every three, or part of three. */
char *sim_put_base64(char *at, const uint8_t *bytes, size_t size);

/* Positions vary too much for a branch on their length to be predicted, so all the digits of a
 * number are worked out at once, as the bytes of one word. */
#define SIM_EIGHT_DIGIT_LIMIT 100000000u
#define SIM_ASCII_ZEROS 0x3030303030303030u

/* The digits of a value below the limit, the first in the lowest byte. Each step halves every
 * lane, and divides by multiplying. */
static inline uint64_t sim_eight_digits(uint32_t value) {
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007fu;
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000fu;
    return tens | (twos - tens * 10) << 8;
}

static inline void sim_store_lowest_first(char *at, uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(at, &word, sizeof word);
}

/* The first `count` digits, less leading zeros. */
static inline char *sim_put_digits(char *at, uint64_t digits, unsigned count) {
    unsigned zeros = (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 8 * (count - 1)) / 8;
    sim_store_lowest_first(at, (digits | SIM_ASCII_ZEROS) >> 8 * zeros);
    return at + count - zeros;
}

static inline char *sim_put_whole(char *at, uint64_t value) {
    if (value >= SIM_EIGHT_DIGIT_LIMIT) return sim_put_large_whole(at, value);
    return sim_put_digits(at, sim_eight_digits((uint32_t)value), 8);
}

/* Rounds to thousandths, halves away from zero, and drops trailing zeros. */
static inline char *sim_put_thousandths(char *at, float value) {
    double scaled = fabs((double)value) * 1000 + 0.5;
    if (!(scaled < SIM_EIGHT_DIGIT_LIMIT)) return sim_put_float(at, value);
    uint32_t thousandths = (uint32_t)scaled;
    *at = '-';
    at += (value < 0) & (thousandths > 0);

    uint64_t digits = sim_eight_digits(thousandths);
    at = sim_put_digits(at, digits, 5);
    uint64_t fraction = digits >> 40;
    sim_store_lowest_first(at, (fraction | SIM_ASCII_ZEROS) << 8 | '.');
    return at + (size_t)(2 * (fraction > 0) + (fraction > 0xff) + (fraction > 0xffff));
}

/* Quotes and escapes a string of any length. A byte that is not UTF-8 becomes U+FFFD. */
void sim_write_string(sim_sink *sink, const char *text);

#endif
