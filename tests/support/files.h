/* Files for tests: a scratch folder of the test's own, and the public data set. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include <stddef.h>

/* Returned strings and bytes live until the test's process ends. */

/* The path of `name` in a fresh folder that is removed when the test ends. */
const char *scratch_path(const char *name);
/* Writes a file in that folder and returns its path. */
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
typedef enum saved_encoding {
    SAVED_UTF8,
    SAVED_UTF8_MARKED,
    SAVED_UTF16_LE,
    SAVED_UTF16_LE_MARKED,
    SAVED_UTF16_BE,
    SAVED_UTF16_BE_MARKED,
    SAVED_ENCODINGS
} saved_encoding;
/* As scratch_text, with the UTF-8 of `text` converted. */
const char *scratch_saved(const char *name, const char *text, saved_encoding encoding);
/* With each `from` replaced by `to`. */
const char *replaced(const char *text, const char *from, const char *to);
/* A whole file with a NUL after it. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);
/* The path of `name` under ISLESIM_TEST_DATA. Skips the test when that folder is missing. */
const char *data_path(const char *name);
const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
