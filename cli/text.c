#include "text.h"

#include <inttypes.h>

size_t text_decode(const char *text, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) return 0;

    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    uint32_t value = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3fu);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) return 0;
    *character = value;
    return length;
}

int text_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

void text_print(FILE *to, const char *text) {
    while (*text) {
        uint32_t character = 0;
        size_t length = text_decode(text, &character);
        if (length > 0 && !text_is_control(character))
            fwrite(text, 1, length, to);
        else
            fprintf(to, length > 1 ? "\\u%04" PRIx32 : "\\x%02" PRIx32, character);
        text += length > 0 ? length : 1;
    }
}

short_text text_count(uint64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    short_text result = {0};
    char *at = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) *at++ = ',';
        *at++ = digits[i];
    }
    return result;
}

short_text text_bytes(uint64_t bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 999.5; unit++) amount /= 1000;
    short_text result;
    snprintf(result.text, sizeof result.text, "%.3g %s", amount, units[unit]);
    return result;
}

short_text text_duration(double seconds) {
    short_text result;
    uint64_t whole = (uint64_t)(seconds + 0.5);
    if (seconds < 0.9995)
        snprintf(result.text, sizeof result.text, "%.3g ms", seconds * 1000);
    else if (whole < 60)
        snprintf(result.text, sizeof result.text, "%.3g s", seconds);
    else if (whole < 3600)
        snprintf(result.text, sizeof result.text, whole % 60 ? "%u min %u s" : "%u min",
                 (unsigned)(whole / 60), (unsigned)(whole % 60));
    else
        snprintf(result.text, sizeof result.text, "%u h %u min", (unsigned)(whole / 3600),
                 (unsigned)(whole / 60 % 60));
    return result;
}
