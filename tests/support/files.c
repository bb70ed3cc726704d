#include "files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct kept {
    struct kept *next;
    char bytes[];
} kept;

static kept *all_kept;
static const char *scratch_folder;

static char *keep(size_t size) {
    kept *block = calloc(1, sizeof *block + size + 1);
    if (!block) abort();
    block->next = all_kept;
    all_kept = block;
    return block->bytes;
}

const char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = keep(length);
    va_start(arguments, format);
    vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    if (!scratch_folder) {
        const char *parent = getenv("TMPDIR");
        scratch_folder = mkdtemp((char *)formatted("%s/islesim-XXXXXX", parent ? parent : "/tmp"));
        cr_assert_not_null(scratch_folder);
        atexit(remove_scratch);
    }
    return formatted("%s/%s", scratch_folder, name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_bytes(name, text, strlen(text));
}

const char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = keep(length);
    cr_assert_eq(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return bytes;
}

const char *data_path(const char *name) {
    const char *folder = getenv("ISLESIM_TEST_DATA");
    if (!folder || access(folder, R_OK) != 0) cr_skip_test("ISLESIM_TEST_DATA names no folder");
    return formatted("%s/%s", folder, name);
}

const char *scratch_saved(const char *name, const char *text, saved_encoding encoding) {
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    char *from = (char *)formatted("%s%s", encoding % 2 ? "\xef\xbb\xbf" : "", text);
    size_t left = strlen(from), room = 2 * left + 1;
    char *bytes = malloc(room), *to = bytes;
    iconv_t converter = iconv_open(names[encoding / 2], "UTF-8");
    cr_assert(bytes && iconv(converter, &from, &left, &to, &room) == 0);
    iconv_close(converter);
    const char *path = scratch_bytes(name, bytes, (size_t)(to - bytes));
    free(bytes);
    return path;
}

const char *replaced(const char *text, const char *from, const char *to) {
    const char *done = "";
    for (const char *at; (at = strstr(text, from)); text = at + strlen(from))
        done = formatted("%s%.*s%s", done, (int)(at - text), text, to);
    return formatted("%s%s", done, text);
}
