/* Talks to `islesim run s.json --control`. Requests are written with ' for ". */
#ifndef TESTS_CLI_CONTROL_TALK_H
#define TESTS_CLI_CONTROL_TALK_H

#include "../../support/files.h"
#include "../program.h"

#include <criterion/criterion.h>

#define CONTROL "run", "s.json", "--control", "--threads=1"

/* Writes "s.json": players "hunter" (1) and "ghost" (2, host-driven), a fruit (3), a sentry "guard"
 * (4) before the hunter, a "runner" (5) behind her, and two of "pack" (6 and 7) placed by the seed.
 * `more` is empty or has a comma first. */
void write_arena(const char *more);
const char *with_quotes(const char *text);
/* An array of the lines of `text`, each of which must be JSON. */
const cJSON *json_lines(const char *text);

/* Runs the program with the requests as its input. */
program_result tell(const char *requests, const char *const *words);
/* The answers, after an exit status of 0 and with each "ok". */
const cJSON *answers_to(const char *requests, const char *const *words);
#define ASK(requests) answers_to(requests, WORDS(CONTROL))

#endif
