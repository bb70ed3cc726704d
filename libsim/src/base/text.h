/* UTF-8 and formatting, whatever locale the host has set. */
#ifndef SIM_BASE_TEXT_H
#define SIM_BASE_TEXT_H

#include "base/error.h"

/* The bytes of the character at `text`, or 0 if they are not UTF-8. */
uint32_t sim_utf8_length(const char *text);
/* Writes a character and returns where the next goes. */
char *sim_utf8_put(char *out, uint32_t character);

typedef struct sim_spelling {
    char text[8];
    uint32_t length; /* of `text`, which also ends in a NUL */
    uint32_t source_length;
} sim_spelling;

/* The character at `text`, spelled so that it can neither drive a terminal nor reorder the text
 * around it. For people, such a character is \x1b or \u202e, and a malformed byte \xff. */
sim_spelling sim_spell_for_people(const char *text);
/* Within a JSON string, where a malformed byte can only be \ufffd. */
sim_spelling sim_spell_for_json(const char *text);

/* vsnprintf, always with a decimal point. */
void sim_vformat(char *text, size_t size, const char *format, va_list arguments) SIM_PRINTF(3, 0);

#endif
