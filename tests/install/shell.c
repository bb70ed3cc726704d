#include "shell.h"

#include <stdlib.h>
#include <unistd.h>

program_result shell_try(const char *script) {
    setenv("SOURCE", SOURCE_DIR, 1);
    setenv("BUILD", BUILD_DIR, 1);
    return program_run((program_setup){.program = "/usr/bin/env"},
                       WORDS("bash", "-e", "-o", "pipefail", "-c", script));
}

const char *shell(const char *script) {
    program_result result = shell_try(script);
    cr_assert_eq(result.status, 0, "%s\n%.1500s%.1500s", script, result.out, result.err);
    return result.out;
}

void need_command(const char *name) {
    if (shell_try(formatted("command -v %s || exit 1", name)).status != 0)
        cr_skip_test("there is no %s", name);
}

const char *const *built_programs(void) {
    static const char *programs[4] = {"cli/islesim"};
    size_t count = 1;
    if (access(BUILD_DIR "/viewer/islesim-view", X_OK) == 0)
        programs[count++] = "viewer/islesim-view";
    if (access(BUILD_DIR "/bench/islesim-bench", X_OK) == 0)
        programs[count] = "bench/islesim-bench";
    return programs;
}
