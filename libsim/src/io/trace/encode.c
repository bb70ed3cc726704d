#include "io/trace/encode.h"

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

/* The bytes of the UTF-8 character that starts with one above 0x7f, or 0 if it is malformed. */
static size_t wide_character_length(const uint8_t *bytes) {
    uint8_t lead = bytes[0];
    if (lead < 0xc2 || lead > 0xf4) return 0;
    size_t length = 2 + (size_t)(lead >= 0xe0) + (size_t)(lead >= 0xf0);
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80) return 0;
    bool overlong = (lead == 0xe0 && bytes[1] < 0xa0) || (lead == 0xf0 && bytes[1] < 0x90);
    bool unassignable = (lead == 0xed && bytes[1] >= 0xa0) || (lead == 0xf4 && bytes[1] >= 0x90);
    return overlong || unassignable ? 0 : length;
}

void sim_write_string(sim_sink *sink, const char *text) {
    SIM_WRITE(sink, "\"");
    while (*text) {
        char *at = sim_sink_reserve(sink);
        uint8_t byte = (uint8_t)*text;
        size_t length = byte < 0x80 ? 1 : wide_character_length((const uint8_t *)text);
        if (length == 0) {
            at = SIM_PUT(at, "\\ufffd");
        } else if (byte < 0x20 || byte == 0x7f) {
            at = SIM_PUT(at, "\\u00");
            *at++ = hex_digits[byte >> 4];
            *at++ = hex_digits[byte & 15];
        } else {
            if (byte == '"' || byte == '\\') *at++ = '\\';
            at = sim_put_bytes(at, text, length);
        }
        sink->cursor = at;
        text += length > 0 ? length : 1;
    }
    SIM_WRITE(sink, "\"");
}
