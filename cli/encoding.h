/* From the bytes of a text file to UTF-8. */
#ifndef CLI_ENCODING_H
#define CLI_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct text_encoding {
    bool wide, big_endian; /* UTF-16 */
    bool marked;           /* with a byte order mark */
} text_encoding;

/* For formats that start with an ASCII character, whose zero byte gives unmarked UTF-16 away. */
text_encoding encoding_of(const char *bytes, size_t size);

/* Replaces a block from malloc by its text in UTF-8 with no mark, followed by two NULs. Half a
 * surrogate pair is written as if it were a character, and half a unit as U+FFFD. False if memory
 * has run out, and then nothing has changed. */
bool encoding_make_utf8(char **bytes, size_t *size);

#endif
