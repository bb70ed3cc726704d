#include "text.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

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

bool text_is_utf8(const char *text) {
    uint32_t character;
    for (size_t length; *text && (length = text_decode(text, &character)) > 0;) text += length;
    return !*text;
}

int text_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) || character == 0x61c ||
           character == 0x200e || character == 0x200f ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

typedef struct spelling {
    char text[12];
} spelling;

/* Moves *text past a character. */
static spelling spell_next(const char **text) {
    spelling shown = {0};
    uint32_t character = 0;
    size_t length = text_decode(*text, &character);
    if (length > 0 && !text_is_control(character))
        memcpy(shown.text, *text, length);
    else
        snprintf(shown.text, sizeof shown.text, length > 1 ? "\\u%04" PRIx32 : "\\x%02" PRIx32,
                 character);
    *text += length > 0 ? length : 1;
    return shown;
}

void text_print(FILE *to, const char *text) {
    while (*text) fputs(spell_next(&text).text, to);
}

void text_print_doubling(FILE *to, const char *text, char quote) {
    while (*text) {
        if (*text == quote) fputc(quote, to);
        fputs(spell_next(&text).text, to);
    }
}

int text_width(const char *text) {
    int width = 0;
    while (*text) {
        spelling shown = spell_next(&text);
        width += shown.text[0] == '\\' ? (int)strlen(shown.text) : 1;
    }
    return width;
}

bool name_ends_in(const char *name, const char *ending) {
    size_t length = strlen(name), wanted = strlen(ending);
    return length >= wanted && strcasecmp(name + length - wanted, ending) == 0;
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
