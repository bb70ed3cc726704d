#include "text_file.h"

#include "capacities.h"
#include "encoding.h"
#include "report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_MEGABYTES = MAX_INPUT_BYTES >> 20, END_OF_FILE_MARK = 0x1a };

span span_trim(span text) {
    for (; text.length && strchr(" \t", *text.start); text.length--) text.start++;
    while (text.length && strchr(" \t", text.start[text.length - 1])) text.length--;
    return text;
}

bool span_is(span text, const char *word) {
    return text.length == strlen(word) && strncasecmp(text.start, word, text.length) == 0;
}

__attribute__((format(printf, 2, 0))) static sim_error locate(const text_file *file,
                                                              const char *format, va_list values) {
    sim_error error = {.status = SIM_ERR_INVALID, .line = file->number};
    snprintf(error.file, sizeof error.file, "%s", file->path);
    vsnprintf(error.message, sizeof error.message, format, values);
    return error;
}

exit_status text_file_refuse(const text_file *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    sim_error error = locate(file, format, values);
    va_end(values);
    return fail_with(&error);
}

void text_file_warn(const text_file *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    sim_error warning = locate(file, format, values);
    va_end(values);
    print_warning(&warning, NULL);
}

static exit_status read_all(text_file *file, FILE *stream) {
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        char *grown = realloc(file->text, capacity);
        if (!grown) return fail_memory();
        file->text = grown;
        file->length += fread(grown + file->length, 1, capacity - file->length, stream);
        if (ferror(stream)) return fail_on_file(file->path, "read");
        if (file->length < capacity) return EXIT_DONE;
        if (capacity >= (size_t)MOST_MEGABYTES << 20)
            return text_file_refuse(file, "expected a file of under %d MiB", MOST_MEGABYTES);
    }
}

static bool holds_at(const text_file *file, size_t at, const char *bytes) {
    return at < file->length && file->text[at] == bytes[0] && file->length - at >= strlen(bytes) &&
           memcmp(file->text + at, bytes, strlen(bytes)) == 0;
}

/* Byte order marks go wherever they are, since files get joined. */
static exit_status tidy(text_file *file) {
    char *text = file->text;
    size_t kept = 0;
    if (file->length && text[file->length - 1] == END_OF_FILE_MARK) file->length--;
    file->number = 1;
    for (size_t i = 0; i < file->length; i++) {
        if (!text[i]) return text_file_refuse(file, "expected text in UTF-8 or UTF-16, got a NUL");
        if (holds_at(file, i, "\xef\xbb\xbf")) {
            i += 2;
        } else if (holds_at(file, i, "\xc2\xa0")) { /* a no-break space */
            text[kept++] = ' ';
            i++;
        } else if (!holds_at(file, i, "\r\n")) {
            text[kept] = (char)(text[i] == '\r' ? '\n' : text[i]);
            file->number += text[kept++] == '\n';
        }
    }
    if (kept && text[kept - 1] != '\n') text[kept++] = '\n';
    text[kept] = '\0';
    file->length = kept;
    file->number = 0;
    return EXIT_DONE;
}

exit_status text_file_read(text_file *file, const char *path) {
    *file = (text_file){.path = path};
    FILE *stream = fopen(path, "rb");
    if (!stream) return fail_on_file(path, "read");
    exit_status status = read_all(file, stream);
    fclose(stream);
    TRY(status);
    if (holds_at(file, 0, "\x1f\x8b") || holds_at(file, 0, "PK\x03\x04"))
        return text_file_refuse(file, "expected text, got a compressed file or a workbook");
    return encoding_make_utf8(&file->text, &file->length) ? tidy(file) : fail_memory();
}

bool text_file_next(text_file *file) {
    const char *at = file->text;
    if (file->line.start) {
        /* A quoted cell can make a line span several. */
        for (at = file->line.start; at < file->line.start + file->line.length; at++)
            file->number += *at == '\n';
        at++;
    }
    for (; *at; at += file->line.length + 1) {
        file->line = (span){at, strcspn(at, "\n")};
        file->number++;
        if (span_trim(file->line).length) return true;
    }
    return false;
}
