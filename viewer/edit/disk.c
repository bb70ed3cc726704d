#include "edit/disk.h"

#include "output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { MOST_BYTES = 64 << 20 }; /* as the loader's */

bool disk_read(const char *path, document *bytes) {
    doc_assign(bytes, "", 0);
    struct stat info;
    if (stat(path, &info) != 0) return false;
    if (!S_ISREG(info.st_mode) || info.st_size > MOST_BYTES) {
        errno = S_ISREG(info.st_mode) ? EFBIG : S_ISDIR(info.st_mode) ? EISDIR : ESPIPE;
        return false;
    }
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    char block[1 << 14];
    while (!feof(file) && !ferror(file))
        doc_splice(bytes, bytes->length, bytes->length, block, fread(block, 1, sizeof block, file));
    bool whole = !ferror(file);
    return fclose(file) == 0 && whole;
}

bool disk_write(const char *path, const document *bytes) {
    output_file file;
    if (output_open(&file, path) != EXIT_DONE) return false;
    fwrite(bytes->chars, 1, bytes->length, file.stream);
    return output_commit(&file) == EXIT_DONE;
}

static void put(document *onto, uint32_t byte) {
    doc_splice(onto, onto->length, onto->length, (const char *)&(uint8_t){(uint8_t)byte}, 1);
}

bool disk_decode(const document *bytes, document *text, text_encoding *encoding) {
    *encoding = encoding_of(bytes->chars, bytes->length);
    if (encoding->wide && bytes->length % 2) return false;
    doc_assign(text, bytes->chars, bytes->length);
    if (!encoding_make_utf8(&text->chars, &text->length)) return false;
    text->capacity = text->length + 1;
    return strlen(text->chars) == text->length;
}

static void put_unit(document *bytes, uint32_t unit, bool big_endian) {
    put(bytes, big_endian ? unit >> 8 : unit);
    put(bytes, big_endian ? unit : unit >> 8);
}

void disk_encode(const document *text, text_encoding encoding, document *bytes) {
    doc_assign(bytes, "", 0);
    if (!encoding.wide) {
        doc_print(bytes, "%s%s", encoding.marked ? "\xEF\xBB\xBF" : "", text->chars);
        return;
    }
    if (encoding.marked) put_unit(bytes, 0xFEFF, encoding.big_endian);
    for (const uint8_t *at = (const uint8_t *)text->chars; *at;) {
        uint32_t more = (uint32_t)(*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        uint32_t code = *at++ & 0x7Fu >> more;
        for (; more > 0 && *at; more--) code = code << 6 | (*at++ & 0x3Fu);
        if (code >= 0x10000)
            put_unit(bytes, 0xD800 + ((code - 0x10000) >> 10), encoding.big_endian);
        put_unit(bytes, code >= 0x10000 ? 0xDC00 + (code & 0x3FF) : code, encoding.big_endian);
    }
}

char *path_beside(const char *file, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(file, '/');
    document path = {0};
    doc_print(&path, "%.*s%s", slash ? (int)(slash - file) + 1 : 0, file, name);
    return path.chars;
}

static bool restamp(watched_file *file) {
    struct stat info;
    if (stat(file->path, &info) != 0) memset(&info, 0, sizeof info);
    int64_t now[] = {(int64_t)info.st_ino, info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    bool changed = memcmp(file->stamp, now, sizeof now) != 0;
    memcpy(file->stamp, now, sizeof now);
    return changed;
}

void watch_add(const char *path, void *list) {
    watch_list *files = list;
    for (size_t i = 0; i < files->count; i++)
        if (!strcmp(files->items[i].path, path)) return;
    watched_file *file = LIST_ADD(*files);
    *file = (watched_file){.path = path_beside("", path)};
    restamp(file);
}

bool watch_poll(watch_list *list) {
    bool changed = false;
    for (size_t i = 0; i < list->count; i++) changed |= restamp(&list->items[i]);
    return changed;
}

void watch_release(watch_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i].path);
    free(list->items);
}
