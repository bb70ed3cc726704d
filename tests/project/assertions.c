#include "../support/files.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* It uses none of the assertions under test: a crash is its failure. */
static void require(bool holds) {
    if (!holds) abort();
}

Test(assertions, each_can_fail_and_names_its_line) {
    const char *path = scratch_path("report");
    /* Criterion's variables would make that program take itself for this test's process. */
    require(system(formatted("env -i '%s/tests/failing' --jobs=1 2>'%s'", BUILD_DIR, path)) != 0);
    const char *report = read_file(path, NULL);
    const char *line = read_file(SOURCE_DIR "/tests/project/failing.c", NULL), *end = NULL;
    for (int number = 1; (end = strchr(line, '\n')); line = end + 1, number++) {
        bool marked = memmem(line, (size_t)(end - line), "FAILS", strlen("FAILS"));
        require(marked == (strstr(report, formatted("failing.c:%d:", number)) != NULL));
    }
    require(strstr(report, "18 | Passing: 0 | Failing: 18 | Crashing: 0"));
    require(strstr(report, "with 7") && strstr(report, "They are \"one\" and \"two\""));
    require(!strstr(report, "went on"));
}
