#include "assertions.h"

#include <stdarg.h>
#include <stdio.h>

/* The strings of the comparison that this thread has just seen fail. */
static _Thread_local const char *unlike[2];

bool strings_compare_as(bool equal, const char *actual, const char *expected) {
    if (actual && expected && (strcmp(actual, expected) == 0) == equal) return true;
    unlike[0] = actual ? actual : "(null)";
    unlike[1] = expected ? expected : "(null)";
    return false;
}

static void report(const char *file, int line, const char *claim, const char *format,
                   va_list arguments) {
    char *message = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&message, &size);
    if (!text) abort();
    fprintf(text, "It is false that %s.", claim);
    if (format[1]) vfprintf(text, format, arguments);
    if (unlike[0]) fprintf(text, " They are \"%s\" and \"%s\".", unlike[0], unlike[1]);
    unlike[0] = NULL;
    fclose(text);
    criterion_send_assert(&(struct criterion_assert_stats){
        .message = message, .passed = false, .file = file, .line = (unsigned)line});
    free(message);
}

void assertion_failed(const char *file, int line, const char *claim, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(file, line, claim, format, arguments);
    va_end(arguments);
    criterion_abort_test();
}

void expectation_failed(const char *file, int line, const char *claim, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(file, line, claim, format, arguments);
    va_end(arguments);
}
