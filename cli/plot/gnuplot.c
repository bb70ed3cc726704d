#include "gnuplot.h"

#include "interrupt.h"
#include "output.h"
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_START = 126, NOT_FOUND = 127 }; /* as a shell has them */

static exit_status copy_to(FILE *from, const char *path) {
    output_file file;
    TRY(output_open(&file, path));
    rewind(from);
    char bytes[1 << 14];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, from)) > 0;)
        fwrite(bytes, 1, count, file.stream);
    if (!ferror(from)) return output_commit(&file);
    exit_status status = fail_on_file(path, "write");
    output_discard(&file);
    return status;
}

/* No shell takes part, and the user's ~/.gnuplot is not read. */
static _Noreturn void become_gnuplot(const char *folder, int picture, int messages) {
    int nothing = open("/dev/null", O_RDONLY);
    if (dup2(nothing, STDIN_FILENO) < 0 || dup2(picture, STDOUT_FILENO) < 0 ||
        dup2(messages, STDERR_FILENO) < 0 || chdir(folder) != 0)
        _exit(CANNOT_START);
    setenv("LC_ALL", "C.UTF-8", 1); /* as the script is; in an ASCII locale gnuplot warns */
    execlp("gnuplot", "gnuplot", "--default-settings", FIGURE_SCRIPT, (char *)NULL);
    _exit(errno == ENOENT || errno == EACCES ? NOT_FOUND : CANNOT_START);
}

/* gnuplot exits with 0 even when the disk fills, so look for the format's last words. */
static bool is_whole(FILE *picture, bool svg) {
    char tail[16];
    const char *ending = svg ? "</svg>" : "IEND";
    if (fseek(picture, -(long)sizeof tail, SEEK_END) != 0 ||
        fread(tail, 1, sizeof tail, picture) != sizeof tail)
        return false;
    for (size_t i = 0; i + strlen(ending) <= sizeof tail; i++)
        if (memcmp(tail + i, ending, strlen(ending)) == 0) return true;
    return false;
}

static void relay(FILE *messages) {
    rewind(messages);
    char line[512];
    for (int shown = 0; shown < 8 && fgets(line, sizeof line, messages); shown++) {
        line[strcspn(line, "\n")] = '\0';
        if (line[strspn(line, " \t^")]) warn("gnuplot: %s", line + strspn(line, " \t"));
    }
}

static exit_status run(const figure *drawing, FILE *picture, FILE *messages, bool *missing) {
    pid_t child = fork();
    if (child == 0) become_gnuplot(drawing->folder, fileno(picture), fileno(messages));
    int ending = 0;
    if (child < 0 || waitpid(child, &ending, 0) < 0)
        return fail(EXIT_SYSTEM_FAILED, "cannot run gnuplot: %s", strerror(errno));
    if (interrupt_requested()) return EXIT_CHECK_FAILED; /* the program then dies of the signal */
    relay(messages);
    *missing = WIFEXITED(ending) && WEXITSTATUS(ending) == NOT_FOUND;
    if (*missing) return EXIT_SYSTEM_FAILED;
    if (WIFSIGNALED(ending))
        return fail(EXIT_SYSTEM_FAILED, "gnuplot died of signal %d", WTERMSIG(ending));
    if (WEXITSTATUS(ending) != 0)
        return fail(EXIT_SYSTEM_FAILED,
                    "gnuplot failed with status %d; plots need 5.4 or later, built with cairo",
                    WEXITSTATUS(ending));
    if (!is_whole(picture, drawing->svg))
        return fail(EXIT_SYSTEM_FAILED, "gnuplot left the picture unfinished; is the disk full?");
    return EXIT_DONE;
}

/* A file without a name, which goes when it is closed. */
static FILE *open_scratch(const figure *drawing) {
    char path[PATH_MAX];
    figure_path(drawing, "scratch", path);
    FILE *stream = fopen(path, "w+");
    if (stream) unlink(path);
    return stream;
}

/* If there is no gnuplot it sets *missing and fails without a word. */
static exit_status gnuplot_draw(const figure *drawing, const char *out, bool *missing) {
    FILE *picture = open_scratch(drawing), *messages = picture ? open_scratch(drawing) : NULL;
    exit_status status = messages ? run(drawing, picture, messages, missing)
                                  : fail_on_file(drawing->folder, "write");
    if (status == EXIT_DONE) status = copy_to(picture, out);
    if (picture) fclose(picture);
    if (messages) fclose(messages);
    return status;
}

/* The user named none of these paths, and a folder from someone else may have links there. */
static exit_status refuse_unless(const char *path, mode_t type) {
    struct stat info;
    if (lstat(path, &info) != 0 || (info.st_mode & S_IFMT) == type) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "%s: is in the way, and is not a plain %s", path,
                type == S_IFDIR ? "folder" : "file");
}

static exit_status gnuplot_keep(const figure *drawing, const char *folder) {
    TRY(refuse_unless(folder, S_IFDIR));
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) return fail_on_file(folder, "make the folder");
    for (size_t i = 0; i < drawing->file_count; i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, drawing->files[i].name);
        TRY(refuse_unless(path, S_IFREG));
        TRY(copy_to(drawing->files[i].stream, path));
    }
    return EXIT_DONE;
}

data_folder gnuplot_folder_of(const char *out) {
    data_folder folder;
    snprintf(folder.text, sizeof folder.text, "%s.data", out);
    return folder;
}

exit_status gnuplot_deliver(figure *drawing, const char *out, bool keep_data) {
    TRY(figure_flush(drawing));
    data_folder data = gnuplot_folder_of(out);
    if (keep_data) TRY(gnuplot_keep(drawing, data.text));
    bool missing = false;
    exit_status status = gnuplot_draw(drawing, out, &missing);
    if (!missing) return status;
    if (!keep_data) TRY(gnuplot_keep(drawing, data.text));
    return fail(status,
                "there is no picture, since gnuplot is not on the PATH. Install it (gnuplot-nox on "
                "Debian and Ubuntu, gnuplot elsewhere). The script and its data are in '%s'",
                data.text);
}
