#include "report.h"

#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void print_line(const char *label, const char *format,
                                                             va_list arguments) {
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "islesim: %s: ", label);
    text_print(stderr, message);
    fputc('\n', stderr);
}

static void print_located(const char *label, const sim_error *error) {
    fprintf(stderr, "islesim: %s: ", label);
    if (error->file[0]) {
        text_print(stderr, error->file);
        if (error->line) fprintf(stderr, ":%u", error->line);
        if (error->line && error->column) fprintf(stderr, ":%u", error->column);
        fputs(": ", stderr);
    }
    if (error->json_path[0]) {
        text_print(stderr, error->json_path);
        fputs(": ", stderr);
    }
    text_print(stderr, error->message);
    fputc('\n', stderr);
}

exit_status fail(exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("error", format, arguments);
    va_end(arguments);
    return status;
}

exit_status fail_memory(void) {
    return fail(EXIT_SYSTEM_FAILED, "out of memory");
}

exit_status fail_with(const sim_error *error) {
    print_located("error", error);
    switch (error->status) {
    case SIM_ERR_CHECK: return EXIT_CHECK_FAILED;
    case SIM_ERR_MEMORY:
    case SIM_ERR_SYSTEM: return EXIT_SYSTEM_FAILED;
    default: return EXIT_BAD_INPUT;
    }
}

exit_status fail_on_file(const char *path, const char *action) {
    int cause = errno;
    bool wrong_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == EACCES ||
                      cause == EPERM || cause == EROFS || cause == ENAMETOOLONG || cause == ELOOP ||
                      cause == EEXIST;
    return fail(wrong_path ? EXIT_BAD_INPUT : EXIT_SYSTEM_FAILED, "%s: cannot %s: %s", path, action,
                strerror(cause));
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("note", format, arguments);
    va_end(arguments);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("warning", format, arguments);
    va_end(arguments);
}

void print_warning(const sim_error *warning, void *user) {
    (void)user;
    print_located("warning", warning);
}
