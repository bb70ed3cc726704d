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
/* A whole file with a NUL after it. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);
/* The path of `name` under ISLESIM_TEST_DATA. Skips the test when that folder is missing. */
const char *data_path(const char *name);
const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
