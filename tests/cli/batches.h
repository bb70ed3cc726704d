/* What the tests of `batch` share. */
#ifndef TESTS_CLI_BATCHES_H
#define TESTS_CLI_BATCHES_H

#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>
#include <stdbool.h>

#define BATCH(...) ISLESIM("batch", "s.json", __VA_ARGS__)

/* Writes "s.json": two walkers, placed by the seed, who on some seeds arrive in time and so end
 * the run with "won". `more` is empty or has a comma first. */
void write_race(const char *more);

void assert_done(program_result result);
const char *file_in(const char *folder, const char *name);
bool scratch_exists(const char *name);
size_t count_of(const char *text, const char *part);
/* Asserts that two folders hold the same runs.csv and summary.json. */
void assert_same_results(const char *a, const char *b);
/* The unquoted cell of a row, counted from 0 after the header. Asserts that it is there. */
const char *cell(const char *csv, size_t row, const char *column);
/* Runs a shell command in the scratch folder, with islesim on the PATH. */
program_result shell(const char *command);

#endif
