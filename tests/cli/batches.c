#include "batches.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void write_race(const char *more) {
    scratch_text("s.json",
                 formatted("{\"format\": 1, \"ticks\": 90, \"terrain\": {\"size\": 60},"
                           " \"creatures\": [{\"species\": \"sentry\", \"at\": [10, 10]},"
                           " {\"species\": \"walker\", \"count\": 2, \"area\": [20, 20, 34, 34],"
                           " \"goal\": [30, 30]}],"
                           " \"end\": [{\"outcome\": \"won\", \"gone\": \"walker\"}]%s}",
                           more));
}

void assert_done(program_result result) {
    cr_assert_eq(result.status, 0, "exit %d: %s", result.status, result.err);
}

const char *file_in(const char *folder, const char *name) {
    return read_file(scratch_path(formatted("%s/%s", folder, name)), NULL);
}

bool scratch_exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

size_t count_of(const char *text, const char *part) {
    size_t count = 0, length = strlen(part);
    for (; *text; text++) count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

void assert_same_results(const char *a, const char *b) {
    cr_assert_gt(count_of(file_in(a, "runs.csv"), "\n"), 1);
    cr_assert_eq(strcmp(file_in(a, "runs.csv"), file_in(b, "runs.csv")), 0, "%s, %s", a, b);
    cr_assert_eq(strcmp(file_in(a, "summary.json"), file_in(b, "summary.json")), 0, "%s, %s", a, b);
}

/* Returns the character that ends the cell, and moves past it. */
static char read_cell(const char **at, char text[256]) {
    size_t length = 0;
    for (bool quoted = false; quoted || (**at != ',' && **at != '\n'); (*at)++) {
        if (!**at || length == 255) cr_assert_fail("no such cell");
        if (**at == '"' && !(quoted && (*at)[1] == '"')) {
            quoted = !quoted;
            continue;
        }
        *at += **at == '"';
        text[length++] = **at;
    }
    text[length] = '\0';
    return *(*at)++;
}

const char *cell(const char *csv, size_t row, const char *column) {
    char text[256];
    const char *at = csv;
    size_t index = 0;
    for (char end; end = read_cell(&at, text), strcmp(text, column) != 0; index++)
        if (end == '\n') cr_assert_fail("no column %s", column);
    at = csv;
    for (size_t skipped = 0; skipped <= row;) skipped += read_cell(&at, text) == '\n';
    for (size_t i = 0; i <= index; i++) read_cell(&at, text);
    return formatted("%s", text);
}

program_result shell(const char *command) {
    setenv("SCRATCH", scratch_path("."), 1); /* so that neither path needs quoting */
    setenv("PROGRAMS", BUILD_DIR, 1);
    int status =
        system(formatted("cd \"$SCRATCH\" && PATH=\"$PROGRAMS/cli:$PROGRAMS/tests/cli:$PATH\""
                         " && (%s) </dev/null >.out 2>.err",
                         command));
    cr_assert(WIFEXITED(status));
    return (program_result){WEXITSTATUS(status), file_in(".", ".out"), file_in(".", ".err")};
}
