/* A figure's folder and files. */
#include "figure.h"

#include "report.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

exit_status figure_open(figure *self, bool svg) {
    *self = (figure){.svg = svg, .scale = svg ? 1 : 1.5};
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = "/tmp";
    snprintf(self->folder, sizeof self->folder, "%s/islesim-plot-XXXXXX", parent);
    if (!mkdtemp(self->folder)) {
        self->folder[0] = '\0';
        return fail_on_file(parent, "make a temporary folder");
    }
    self->script = figure_file(self, FIGURE_SCRIPT);
    return self->status;
}

void figure_path(const figure *self, const char *name, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/%s", self->folder, name);
}

FILE *figure_file(figure *self, const char *name) {
    for (size_t i = 0; i < self->file_count; i++)
        if (strcmp(self->files[i].name, name) == 0) return self->files[i].stream;
    if (self->status != EXIT_DONE) return NULL;
    char path[PATH_MAX];
    figure_path(self, name, path);
    FILE *stream = fopen(path, "w+");
    if (!stream) {
        self->status = fail_on_file(path, "write");
        return NULL;
    }
    assert(self->file_count < FIGURE_MAX_FILES);
    struct figure_file *file = &self->files[self->file_count++];
    snprintf(file->name, sizeof file->name, "%s", name);
    return file->stream = stream;
}

void figure_data(figure *self, const char *name, const char *format, ...) {
    FILE *stream = figure_file(self, name);
    if (!stream) return;
    va_list values;
    va_start(values, format);
    vfprintf(stream, format, values);
    va_end(values);
}

exit_status figure_flush(figure *self) {
    TRY(self->status);
    for (size_t i = 0; i < self->file_count; i++) {
        if (fflush(self->files[i].stream) == 0 && !ferror(self->files[i].stream)) continue;
        char path[PATH_MAX];
        figure_path(self, self->files[i].name, path);
        return fail_on_file(path, "write");
    }
    return EXIT_DONE;
}

void figure_close(figure *self) {
    for (size_t i = 0; i < self->file_count; i++) {
        char path[PATH_MAX];
        figure_path(self, self->files[i].name, path);
        fclose(self->files[i].stream);
        unlink(path);
    }
    if (self->folder[0]) rmdir(self->folder);
    *self = (figure){0};
}
