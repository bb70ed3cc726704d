/* Runs the islesim program as a user would, in the test's scratch folder. Results live until the
 * test's process ends. */
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include <cJSON.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct program_result {
    int status; /* 128 + N if signal N ended it */
    const char *out, *err;
} program_result;

typedef struct program_setup {
    const char *out_path, *err_path; /* receive the stream, which is then not captured */
    size_t file_size_limit;          /* bytes, to act as a full disk; 0 is none */
    const char *in_path;             /* NULL is an empty input */
    bool obeys_permissions;          /* even as root */
    bool unread;                     /* stdout is a pipe that its reader has closed */
    size_t address_space;            /* bytes, as `ulimit -v` sets; 0 is no limit */
    const char *program;             /* NULL is islesim */
} program_setup;

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})
#define ISLESIM(...) program_run((program_setup){0}, WORDS(__VA_ARGS__))

program_result program_run(program_setup setup, const char *const *words);
/* The two halves of program_run, for one program at a time. */
pid_t program_start(program_setup setup, const char *const *words);
program_result program_wait(pid_t child);

/* Asserts the exit status, and that stdout is one JSON document. */
const cJSON *json_output(program_result result, int status);
/* Asserts the exit status, an empty stdout, and that stderr holds `text`. */
void assert_refused(program_result result, int status, const char *text);
/* Asserts that stderr holds only the note of a run without a cache. */
void assert_only_baked(program_result result);
void assert_contains(const char *text, const char *part);

/* Asserts that `text` is one JSON document. */
const cJSON *json_parse(const char *text);
/* Follows a dotted path such as "expectations.0.passed"; NULL if nothing is there. */
const cJSON *json_at(const cJSON *root, const char *path);
/* These assert that the value is there and has that type. */
double number_at(const cJSON *root, const char *path);
const char *string_at(const cJSON *root, const char *path);

#endif
