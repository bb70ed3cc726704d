#include "play/takes.h"

#include "report.h"

#include <string.h>
#include <sys/stat.h>

static void choose_path(takes *self) {
    const char *named = self->named;
    struct stat info;
    snprintf(self->path, sizeof self->path, "%s", named);
    if (self->count++ == 0 || (stat(named, &info) == 0 && !S_ISREG(info.st_mode))) return;
    const char *slash = strrchr(named, '/'), *name = slash ? slash + 1 : named;
    int stem = (int)(name - named) + 1 + (int)strcspn(name + 1, ".");
    for (;; self->count++) {
        snprintf(self->path, sizeof self->path, "%.*s-%u%s", stem, named, self->count,
                 named + stem);
        if (lstat(self->path, &info) != 0) return;
    }
}

exit_status takes_begin(takes *self, sim_world *world) {
    if (!self->named) return EXIT_DONE;
    choose_path(self);
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = self->path;
    sim_error error;
    bool opened = sim_recorder_open(&def, world, &self->recorder, &error) == SIM_OK;
    return opened ? EXIT_DONE : fail_with(&error);
}

exit_status takes_flush(takes *self) {
    sim_error error;
    if (!self->recorder || sim_recorder_flush(self->recorder, &error) == SIM_OK) return EXIT_DONE;
    return fail_with(&error);
}

exit_status takes_finish(takes *self) {
    if (!self->recorder) return EXIT_DONE;
    sim_error error;
    sim_status status = sim_recorder_close(self->recorder, &error);
    self->recorder = NULL;
    if (status != SIM_OK) return fail_with(&error);
    note("recorded %s", self->path);
    return EXIT_DONE;
}
