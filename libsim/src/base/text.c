#include "base/text.h"

#include "base/os.h"

#include <stdio.h>
#include <string.h>

/* As sim_utf8_length. For a malformed character, *character is its first byte. */
static uint32_t decode(const char *text, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return 0;
    uint32_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t value = bytes[0] & (0x7Fu >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3Fu);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return 0;
    *character = value;
    return length;
}

uint32_t sim_utf8_length(const char *text) {
    uint32_t character;
    return decode(text, &character);
}

char *sim_utf8_put(char *out, uint32_t character) {
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    uint32_t more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    *out++ = (char)(lead[more] | character >> 6 * more);
    while (more-- > 0) *out++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    return out;
}

/* Unicode's controls, its line and paragraph separators, and its property Bidi_Control. */
static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x61C ||
           character == 0x200E || character == 0x200F ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static sim_spelling as_it_is(const char *text, uint32_t length) {
    sim_spelling spelling = {.length = length, .source_length = length};
    memcpy(spelling.text, text, length);
    return spelling;
}

static sim_spelling escaped(char letter, uint32_t character, uint32_t source_length) {
    sim_spelling spelling = {{'\\', letter}, 2, source_length > 0 ? source_length : 1};
    for (int shift = letter == 'u' ? 12 : 4; shift >= 0; shift -= 4)
        spelling.text[spelling.length++] = "0123456789abcdef"[character >> shift & 15];
    return spelling;
}

sim_spelling sim_spell_for_people(const char *text) {
    uint32_t character, length = decode(text, &character);
    if (length > 0 && !is_control(character)) return as_it_is(text, length);
    return escaped(length > 1 ? 'u' : 'x', character, length);
}

sim_spelling sim_spell_for_json(const char *text) {
    if (*text == '"' || *text == '\\') return (sim_spelling){{'\\', *text}, 2, 1};
    uint32_t character, length = decode(text, &character);
    if (length > 0 && !is_control(character)) return as_it_is(text, length);
    return escaped('u', length > 0 ? character : 0xFFFD, length);
}

void sim_vformat(char *text, size_t size, const char *format, va_list arguments) {
    sim_locale locale = sim_os_enter_c_locale();
    vsnprintf(text, size, format, arguments);
    sim_os_leave_c_locale(locale);
}
