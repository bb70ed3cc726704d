#include "generate/save.h"

#include "output.h"
#include "report.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static exit_status join(char path[PATH_MAX], const char *folder, const char *name) {
    const char *slash = !folder[0] || folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) < PATH_MAX) return EXIT_DONE;
    errno = ENAMETOOLONG;
    return fail_on_file(folder, "write");
}

static exit_status require_absent(const char *path) {
    struct stat found;
    if (lstat(path, &found) == 0)
        return fail(EXIT_BAD_INPUT, "%s already exists; choose another folder, or remove it", path);
    return errno == ENOENT ? EXIT_DONE : fail_on_file(path, "write");
}

exit_status destination_choose(destination *where, const char *folder, const char *name,
                               const char *source) {
    *where = (destination){.folder = folder, .source = source};
    TRY(join(where->scenario, folder, "scenario.json"));
    TRY(join(where->heightmap, folder, name));
    TRY(require_absent(where->scenario));
    where->heightmap_in_place = source && output_same_file(source, where->heightmap);
    return where->heightmap_in_place ? EXIT_DONE : require_absent(where->heightmap);
}

/* Sets *first_made to the length of the outermost folder that was missing, if any was. */
static exit_status make_folders(const char *folder, size_t *first_made) {
    char path[PATH_MAX];
    size_t length = strlen(folder);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && folder[end] != '/') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        if (access(path, F_OK) == 0) continue;
        if (mkdir(path, 0777) != 0) return fail_on_file(path, "create");
        if (*first_made == 0) *first_made = end;
    }
    return EXIT_DONE;
}

static void remove_folders(const char *folder, size_t first_made) {
    char path[PATH_MAX];
    for (size_t end = strlen(folder); first_made > 0 && end >= first_made; end--) {
        if (folder[end] != '\0' && folder[end] != '/') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        rmdir(path);
    }
}

static exit_status copy_file(const char *source, FILE *to) {
    FILE *from = fopen(source, "rb");
    if (!from) return fail_on_file(source, "read");
    char block[1 << 16];
    while (!feof(from) && !ferror(from) && !ferror(to))
        fwrite(block, 1, fread(block, 1, sizeof block, from), to);
    exit_status status = ferror(from) ? fail_on_file(source, "read") : EXIT_DONE;
    fclose(from);
    return status;
}

/* A write error stays in the stream, where output_finish finds it. */
static void write_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void write_png_rows(png_structp png, png_infop info, const island *isle) {
    png_set_IHDR(png, info, isle->side, isle->side, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(png);
    for (size_t row = 0; row < isle->side; row++)
        png_write_row(png, (png_const_bytep)(isle->pixels + row * isle->side));
    png_write_end(png, NULL);
}

static exit_status write_png(const island *isle, FILE *to) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            png_set_write_fn(png, to, write_png_bytes, NULL);
            write_png_rows(png, info, isle);
            png_destroy_write_struct(&png, &info);
            return EXIT_DONE;
        }
    }
    png_destroy_write_struct(&png, &info);
    return fail_memory();
}

static exit_status write_files(const destination *where, const level_plan *plan,
                               output_file *heightmap, output_file *scenario) {
    TRY(output_open(scenario, where->scenario));
    plan_write(plan, scenario->stream);
    TRY(output_finish(scenario));
    if (where->heightmap_in_place) return output_commit(scenario);

    TRY(output_open(heightmap, where->heightmap));
    TRY(where->source ? copy_file(where->source, heightmap->stream)
                      : write_png(plan->isle, heightmap->stream));
    TRY(output_commit(heightmap));
    exit_status status = output_commit(scenario);
    if (status != EXIT_DONE) unlink(where->heightmap);
    return status;
}

exit_status save_level(const destination *where, const level_plan *plan) {
    output_file heightmap = {0}, scenario = {0};
    size_t first_made = 0;
    exit_status status = make_folders(where->folder, &first_made);
    if (status == EXIT_DONE) status = write_files(where, plan, &heightmap, &scenario);
    output_discard(&heightmap);
    output_discard(&scenario);
    if (status != EXIT_DONE) remove_folders(where->folder, first_made);
    return status;
}
