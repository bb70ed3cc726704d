/* Reads a trace back with zlib and cJSON. Results live until the test's process ends. */
#ifndef TESTS_IO_TRACE_READING_H
#define TESTS_IO_TRACE_READING_H

#include <cJSON.h>
#include <stdbool.h>

/* An array of the whole lines of a plain or gzipped trace. Asserts that each is JSON, and unless
 * `may_be_cut`, that the file ends cleanly. */
const cJSON *read_trace(const char *path, bool may_be_cut);
/* An array of the lines with this "type". */
const cJSON *lines_of_type(const cJSON *lines, const char *type);
const cJSON *last_of(const cJSON *array);

#endif
