/* Text for people. Names come from users' files, so none may drive a terminal. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Decodes the UTF-8 character at `text` and returns its bytes, or 0 if it is malformed. */
size_t text_decode(const char *text, uint32_t *character);
bool text_is_utf8(const char *text);
/* Control characters, and those that reorder the text around them. */
int text_is_control(uint32_t character);
/* Prints with control characters and malformed bytes as escapes. */
void text_print(FILE *to, const char *text);
/* The same, with each `quote` twice. */
void text_print_doubling(FILE *to, const char *text, char quote);
/* The characters that text_print prints, for lining up columns. */
int text_width(const char *text);

/* In either letter case. */
bool name_ends_in(const char *name, const char *ending);

typedef struct short_text {
    char text[32];
} short_text;

/* Such as "12,000". */
short_text text_count(uint64_t count);
/* Such as "812 B" or "1.25 MB". */
short_text text_bytes(uint64_t bytes);
/* Such as "4.5 s", "3 min 20 s" or "2 h 5 min". */
short_text text_duration(double seconds);

#endif
