#include "io/trace/encode.h"

#include "base/text.h"

#include <stdio.h>

static const char hex_digits[] = "0123456789abcdef";

char *sim_put_float(char *at, float value) {
    if (!isfinite(value)) return SIM_PUT(at, "null");
    /* Many readers take "-0" for the integer 0. */
    if (value == 0) return signbit(value) ? SIM_PUT(at, "-0.0") : SIM_PUT(at, "0");
    sim_locale locale = sim_os_enter_c_locale();
    int length = snprintf(at, SIM_NUMBER_ROOM, "%.9g", (double)value);
    sim_os_leave_c_locale(locale);
    return at + length;
}

char *sim_put_whole(char *at, uint64_t value) {
    char digits[20];
    size_t first = sizeof digits;
    do digits[--first] = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    return sim_put_bytes(at, digits + first, sizeof digits - first);
}

void sim_digits_init(sim_digits *digits) {
    for (unsigned value = 0; value < SIM_DIGITS_LIMIT; value++) {
        for (unsigned place = 4, rest = value; place-- > 0; rest /= 10)
            digits->padded[4 * value + place] = (char)('0' + rest % 10);
        digits->whole_length[value] = (uint8_t)(1 + (value > 9) + (value > 99) + (value > 999));
    }
    for (unsigned value = 0; value < 1000; value++)
        digits->fraction_length[value] =
            (uint8_t)(2 * (value > 0) + (value % 100 > 0) + (value % 10 > 0));
}

char *sim_put_hash(char *at, uint64_t hash) {
    *at++ = '"';
    for (int shift = 60; shift >= 0; shift -= 4) *at++ = hex_digits[hash >> shift & 15];
    *at++ = '"';
    return at;
}

char *sim_put_base64(char *at, const uint8_t *bytes, size_t size) {
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < size; i += 3, at += 4) {
        size_t left = size - i;
        uint32_t group = (uint32_t)bytes[i] << 16;
        if (left > 1) group |= (uint32_t)bytes[i + 1] << 8;
        if (left > 2) group |= bytes[i + 2];
        for (unsigned k = 0; k < 4; k++) at[k] = letters[group >> (18 - 6 * k) & 63];
        if (left < 3) at[3] = '=';
        if (left < 2) at[2] = '=';
    }
    return at;
}

void sim_write_string(sim_sink *sink, const char *text) {
    SIM_WRITE(sink, "\"");
    while (*text) {
        sim_spelling next = sim_spell_for_json(text);
        sink->cursor = sim_put_bytes(sim_sink_reserve(sink), next.text, next.length);
        text += next.source_length;
    }
    SIM_WRITE(sink, "\"");
}
