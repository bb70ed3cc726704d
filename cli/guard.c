#include "guard.h"

#include "output.h"
#include "report.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static exit_status add_output(output_guard *guard, const char *flag, const char *path) {
    if (strcmp(path, "-") == 0)
        return fail(EXIT_BAD_INPUT,
                    "%s: '-' does not mean standard output here; give a file's name", flag);
    bool takes_stdout = output_is_behind(path, STDOUT_FILENO);
    if (takes_stdout || output_is_behind(path, STDERR_FILENO))
        return fail(EXIT_BAD_INPUT, "%s: writing '%s' would overwrite standard %s", flag, path,
                    takes_stdout ? "output" : "error");
    for (size_t i = 0; i < guard->count; i++)
        if (output_same_file(path, guard->outputs[i].path))
            return fail(EXIT_BAD_INPUT, "%s: writing '%s' would overwrite the %s file", flag, path,
                        guard->outputs[i].flag);
    assert(guard->count < GUARD_MAX_OUTPUTS);
    guard->outputs[guard->count++] = (struct guarded_output){flag, path};
    return output_check(path);
}

void guard_output(output_guard *guard, const char *flag, const char *path) {
    if (path && guard->status == EXIT_DONE) guard->status = add_output(guard, flag, path);
}

void guard_trace(output_guard *guard, const char *flag, const char *path) {
    guard_output(guard, flag, path);
    struct stat info;
    char older[PATH_MAX];
    if (!path || stat(path, &info) != 0 || !S_ISREG(info.st_mode) || !realpath(path, older)) return;
    snprintf(guard->partial_trace, sizeof guard->partial_trace, "%s.partial", older);
    guard_output(guard, flag, guard->partial_trace);
}

void guard_input(const char *path, void *guard) {
    output_guard *self = guard;
    for (size_t i = 0; i < self->count && self->status == EXIT_DONE; i++) {
        const struct guarded_output *output = &self->outputs[i];
        if (output_same_file(path, output->path))
            self->status = fail(EXIT_BAD_INPUT, "%s: writing '%s' would overwrite the input '%s'",
                                output->flag, output->path, path);
    }
}
