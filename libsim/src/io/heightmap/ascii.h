/* Letters and digits, whatever locale the host has set. */
#ifndef SIM_IO_HEIGHTMAP_ASCII_H
#define SIM_IO_HEIGHTMAP_ASCII_H

#include <stdbool.h>
#include <stddef.h>

static inline int sim_ascii_lower(char c) {
    int code = (unsigned char)c;
    return code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
}

static inline bool sim_ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether the `length` bytes of `text` spell the lower-case `word`, in any letter case. */
static inline bool sim_ascii_spells(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++)
        if (!word[i] || sim_ascii_lower(text[i]) != word[i]) return false;
    return !word[length];
}

#endif
