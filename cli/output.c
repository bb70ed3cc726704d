#include "output.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

void output_prepare(void) {
    /* An output file would otherwise take the number of a closed stream, and receive its text. The
     * stand-in is read-only, so writing to it still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Unlike realpath, also follows a link to a file that does not exist yet. Sets errno on failure. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    const char *next = path;
    size_t kept = 0, length = strlen(path);
    for (int followed = 0; followed < MAX_LINKS; followed++) {
        if (kept + length >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(target + kept, next, length);
        target[kept + length] = '\0';
        ssize_t got = readlink(target, link, sizeof link);
        if (got <= 0) return true;
        next = link;
        length = (size_t)got;
        kept = link[0] == '/' ? 0 : folder_length(target);
    }
    errno = ELOOP;
    return false;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static exit_status abandon(output_file *file) {
    int cause = errno;
    exit_status status = fail_on_file(file->path, "write");
    output_discard(file);
    errno = cause;
    return status;
}

exit_status output_open(output_file *file, const char *path) {
    *file = (output_file){.path = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        file->stream = fopen(path, "w");
        return file->stream ? EXIT_DONE : abandon(file);
    }
    if ((exists && access(path, W_OK) != 0) || !follow_links(path, file->target))
        return abandon(file);

    snprintf(file->temporary, sizeof file->temporary, "%s.XXXXXX", file->target);
    int descriptor = mkstemp(file->temporary);
    if (descriptor < 0) {
        file->temporary[0] = '\0';
        return abandon(file);
    }
    fchmod(descriptor, exists ? old.st_mode & 0777 : new_file_mode());
    file->stream = fdopen(descriptor, "w");
    if (file->stream) return EXIT_DONE;
    close(descriptor);
    return abandon(file);
}

exit_status output_finish(output_file *file) {
    FILE *stream = file->stream;
    if (!stream) return EXIT_DONE;
    if (fflush(stream) != 0 || ferror(stream)) return abandon(file);
    if (file->temporary[0] && fsync(fileno(stream)) != 0 && errno != EINVAL) return abandon(file);
    file->stream = NULL;
    return fclose(stream) == 0 ? EXIT_DONE : abandon(file);
}

exit_status output_commit(output_file *file) {
    TRY(output_finish(file));
    if (file->temporary[0] && rename(file->temporary, file->target) != 0) return abandon(file);
    file->temporary[0] = '\0';
    return EXIT_DONE;
}

void output_discard(output_file *file) {
    if (file->stream) fclose(file->stream);
    if (file->temporary[0]) unlink(file->temporary);
    file->stream = NULL;
    file->temporary[0] = '\0';
}

exit_status output_check(const char *path) {
    struct stat old;
    /* Opening a pipe and closing it again would end its reader's input. */
    if (stat(path, &old) == 0 && S_ISFIFO(old.st_mode))
        return access(path, W_OK) == 0 ? EXIT_DONE : fail_on_file(path, "write");
    output_file file;
    TRY(output_open(&file, path));
    output_discard(&file);
    return EXIT_DONE;
}

static bool same_node(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Where a file would be created. */
typedef struct location {
    struct stat folder;
    char name[PATH_MAX];
} location;

static bool locate(const char *path, location *place) {
    char target[PATH_MAX];
    if (!follow_links(path, target)) return false;
    size_t length = folder_length(target);
    snprintf(place->name, sizeof place->name, "%s", target + length);
    target[length] = '\0';
    return stat(length > 0 ? target : ".", &place->folder) == 0;
}

bool output_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0)
        return S_ISREG(first.st_mode) && stat(b, &second) == 0 && same_node(&first, &second);
    location here, there;
    return locate(a, &here) && locate(b, &there) && same_node(&here.folder, &there.folder) &&
           strcmp(here.name, there.name) == 0;
}

bool output_is_behind(const char *path, int descriptor) {
    struct stat named, behind;
    return stat(path, &named) == 0 && S_ISREG(named.st_mode) && fstat(descriptor, &behind) == 0 &&
           same_node(&named, &behind);
}
