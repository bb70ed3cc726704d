#include "io/trace/scan.h"

#include "io/json/node.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

void sim_scan_fail(sim_scanner *in, const char *expected) {
    if (!in->expected) {
        in->expected = expected;
        in->fault = in->at;
    }
    in->at = in->stop;
}

static bool take_literal(sim_scanner *in, const char *literal) {
    size_t length = strlen(literal);
    if (sim_scan_peek(in) != literal[0] || strncmp(in->at, literal, length) != 0) return false;
    in->at += length;
    return true;
}

static bool read_hex(const char *text, size_t digits, uint64_t *value) {
    *value = 0;
    for (size_t i = 0; i < digits; i++) {
        int letter = text[i] | 0x20;
        if (!sim_is_digit(text[i]) && (letter < 'a' || letter > 'f')) return false;
        *value =
            *value << 4 | (uint64_t)(sim_is_digit(text[i]) ? text[i] - '0' : letter - 'a' + 10);
    }
    return true;
}

bool sim_hash_from_text(sim_token text, uint64_t *hash) {
    return text.length == 16 && read_hex(text.text, 16, hash);
}

static bool read_unit(const char *at, uint32_t *unit) {
    uint64_t value = 0;
    bool good = at[0] == '\\' && at[1] == 'u' && read_hex(at + 2, 4, &value);
    *unit = (uint32_t)value;
    return good;
}

/* What a C string cannot hold, a NUL or half of a surrogate pair, becomes U+FFFD. */
static uint32_t read_escape(sim_scanner *in) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = in->at[1] ? strchr(letters, in->at[1]) : NULL;
    if (letter) {
        in->at += 2;
        return (uint32_t)meanings[letter - letters];
    }
    uint32_t unit = 0, low = 0;
    if (!read_unit(in->at, &unit)) {
        sim_scan_fail(in, "a known escape");
        return 0;
    }
    in->at += 6;
    if (sim_utf16_is_high(unit) && read_unit(in->at, &low) && sim_utf16_is_low(low)) {
        in->at += 6;
        return sim_utf16_join(unit, low);
    }
    return unit == 0 || sim_utf16_is_high(unit) || sim_utf16_is_low(unit) ? 0xFFFD : unit;
}

static inline char *plain_end(char *at) {
    while ((uint8_t)(*at - ' ') < 0x60 && *at != '"' && *at != '\\') at++;
    return at;
}

/* Decodes up to the closing quote and passes it. Keeps the characters that fit in `room` bytes,
 * and returns their length. No character is longer than its spelling, so `out` may be `at`. */
static size_t decode(sim_scanner *in, char *out, size_t room) {
    size_t length = 0;
    while (*in->at != '"') {
        char bytes[4];
        size_t size = 0;
        if (*in->at == '\\') {
            size = (size_t)(sim_utf8_put(bytes, read_escape(in)) - bytes);
        } else if ((uint8_t)*in->at >= ' ' && (size = sim_utf8_length(in->at)) > 0) {
            memcpy(bytes, in->at, size);
            in->at += size;
        } else {
            sim_scan_fail(in, (uint8_t)*in->at < ' ' ? "a closing quote" : "UTF-8");
            return 0;
        }
        if (size > room - length) continue;
        memcpy(out + length, bytes, size);
        length += size;
    }
    in->at++;
    return length;
}

sim_token sim_scan_token(sim_scanner *in) {
    if (!sim_scan_take(in, '"')) {
        sim_scan_fail(in, "text in double quotes");
        return (sim_token){"", 0};
    }
    char *start = in->at, *end = plain_end(start);
    if (*end != '"')
        return (sim_token){in->unescaped, decode(in, in->unescaped, sizeof in->unescaped)};
    in->at = end + 1;
    return (sim_token){start, (size_t)(end - start)};
}

const char *sim_scan_string(sim_scanner *in) {
    if (!sim_scan_take(in, '"')) {
        if (!take_literal(in, "null")) sim_scan_fail(in, "text in double quotes");
        return NULL;
    }
    char *start = in->at, *end = in->at = plain_end(start);
    if (*end == '"')
        in->at++;
    else
        end += decode(in, end, SIZE_MAX);
    *end = '\0';
    return in->expected ? NULL : start;
}

bool sim_scan_bool(sim_scanner *in) {
    if (take_literal(in, "true")) return true;
    if (!take_literal(in, "false")) sim_scan_fail(in, "true or false");
    return false;
}

static inline char *read_digits(char *at, uint64_t *value) {
    for (; sim_is_digit(*at); at++) *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

/* `end` is the end of the digits and the fraction. */
static double read_long_number(sim_scanner *in, char *end) {
    if ((*end | 0x20) == 'e') {
        end += 1 + (end[1] == '+' || end[1] == '-');
        if (!sim_is_digit(*end)) {
            sim_scan_fail(in, "a number");
            return 0;
        }
        while (sim_is_digit(*end)) end++;
    }
    sim_locale locale = sim_os_enter_c_locale();
    double value = strtod(in->at, NULL);
    sim_os_leave_c_locale(locale);
    in->at = end;
    return value;
}

/* Null reads as NaN. */
static double scan_number(sim_scanner *in) {
    /* Up to 15 digits and their power of ten are exact, so one division rounds correctly. */
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    bool negative = sim_scan_peek(in) == '-';
    uint64_t digits = 0;
    char *first = in->at + negative, *point = read_digits(first, &digits), *end = point;
    if (*point == '.') end = read_digits(point + 1, &digits);
    if (point == first || end == point + 1 || (*first == '0' && point > first + 1)) {
        if (take_literal(in, "null")) return NAN;
        sim_scan_fail(in, "a number");
        return 0;
    }
    if (end - first > 15 || (*end | 0x20) == 'e') return read_long_number(in, end);
    in->at = end;
    double value = (double)(int64_t)digits;
    if (end > point) value /= tens[end - point - 1];
    return negative ? -value : value;
}

float sim_scan_float(sim_scanner *in) {
    double value = scan_number(in);
    if (fabs(value) > FLT_MAX) return value < 0 ? -FLT_MAX : FLT_MAX;
    return (float)value;
}

uint32_t sim_scan_whole(sim_scanner *in) {
    char *start = in->at;
    double value = scan_number(in);
    if (value >= 0 && value <= UINT32_MAX && (uint32_t)value == value) return (uint32_t)value;
    in->at = start;
    sim_scan_fail(in, "a whole number of 0 to 4294967295");
    return 0;
}

sim_vec3 sim_scan_position(sim_scanner *in) {
    float xyz[3] = {0};
    bool good = sim_scan_take(in, '[');
    for (int i = 0; i < 3 && good; i++) {
        xyz[i] = sim_scan_float(in);
        good = sim_scan_take(in, i < 2 ? ',' : ']');
    }
    if (!good) sim_scan_fail(in, "[x, y, z]");
    return (sim_vec3){xyz[0], xyz[1], xyz[2]};
}

uint64_t sim_scan_hash(sim_scanner *in) {
    char *start = in->at;
    uint64_t hash = 0;
    if (sim_hash_from_text(sim_scan_token(in), &hash)) return hash;
    in->at = start;
    sim_scan_fail(in, "16 hexadecimal digits");
    return 0;
}

static void skip_within(sim_scanner *in, unsigned depth) {
    char first = sim_scan_peek(in);
    if (depth > SIM_JSON_MAX_DEPTH) {
        sim_scan_fail(in, "fewer levels of nesting");
    } else if (first == '{' || first == '[') {
        char closer = first == '{' ? '}' : ']';
        for (bool more = sim_scan_open(in, first); more; more = sim_scan_next(in, closer)) {
            if (first == '{') sim_scan_key(in);
            skip_within(in, depth + 1);
        }
    } else if (first == '"') {
        sim_scan_token(in);
    } else if (first == 't' || first == 'f') {
        sim_scan_bool(in);
    } else {
        scan_number(in);
    }
}

void sim_scan_skip(sim_scanner *in) {
    skip_within(in, 0);
}

bool sim_scan_find(sim_scanner *in, const char *key) {
    for (bool more = sim_scan_open(in, '{'); more; more = sim_scan_next(in, '}')) {
        if (sim_token_equals(sim_scan_key(in), key)) return true;
        sim_scan_skip(in);
    }
    return false;
}
