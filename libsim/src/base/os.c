#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double sim_os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The address sanitizer guards only what comes from malloc. */
#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

void *sim_os_map_huge(size_t bytes, size_t lead, char **first_huge) {
#if defined(MADV_HUGEPAGE) && !defined(__SANITIZE_ADDRESS__) && !defined(SANITIZED)
    char *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    lead += -((uintptr_t)mapping + lead) % SIM_HUGE_PAGE;
    *first_huge = mapping + lead;
    (void)madvise(*first_huge, bytes - lead, MADV_HUGEPAGE); /* small pages will do */
    return mapping;
#else
    (void)bytes, (void)lead, (void)first_huge;
    return NULL;
#endif
}

void sim_os_unmap(void *mapping, size_t bytes) {
    munmap(mapping, bytes);
}

static void advise(char *memory, size_t bytes, int advice) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), lead = -(uintptr_t)memory % page;
    if (bytes >= lead + page) (void)madvise(memory + lead, (bytes - lead) / page * page, advice);
}

void sim_os_drop_pages(void *memory, size_t bytes) {
    advise(memory, bytes, MADV_DONTNEED);
}

void sim_os_keep_pages_small(void *memory, size_t bytes) {
#ifdef MADV_NOHUGEPAGE
    advise(memory, bytes, MADV_NOHUGEPAGE);
#else
    (void)memory, (void)bytes;
#endif
}

uint32_t sim_os_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

static size_t limit_of(unsigned resource, size_t otherwise) {
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? (size_t)limit.rlim_cur : otherwise;
}

/* A new thread reserves as much stack as the first may use. */
uint32_t sim_os_threads_that_fit(void) {
    enum { USUAL_STACK = 8 << 20, SHARE_FOR_STACKS = 8 };
    size_t stack = limit_of(RLIMIT_STACK, USUAL_STACK);
    size_t others = limit_of(RLIMIT_AS, SIZE_MAX) / SHARE_FOR_STACKS / (stack + 1);
    return others < UINT32_MAX ? (uint32_t)others + 1 : UINT32_MAX;
}

size_t sim_os_memory(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    size_t fitted = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
    size_t allowed = limit_of(RLIMIT_AS, SIZE_MAX);
    return allowed < fitted ? allowed : fitted;
}

sim_locale sim_os_enter_c_locale(void) {
    locale_t ours = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (sim_locale){ours, ours ? uselocale(ours) : NULL};
}

void sim_os_leave_c_locale(sim_locale locale) {
    if (!locale.ours) return;
    uselocale(locale.previous);
    freelocale(locale.ours);
}

static sim_status fail_errno(sim_error *err, const char *path, const char *verb) {
    int cause = errno;
    bool wrong_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ELOOP ||
                      cause == ENAMETOOLONG || cause == EACCES || cause == EPERM || cause == EROFS;
    sim_status status = wrong_path ? SIM_ERR_INVALID : SIM_ERR_SYSTEM;
    return sim_fail_in(err, status, path, 0, "cannot %s it: %s", verb, strerror(cause));
}

sim_status sim_os_open(const char *path, sim_file *file, sim_error *err) {
    *file = (sim_file){open(path, O_RDONLY | O_CLOEXEC), path};
    return file->descriptor < 0 ? fail_errno(err, path, "read") : SIM_OK;
}

sim_status sim_os_create(const char *path, sim_file *file, sim_error *err) {
    *file = (sim_file){open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), path};
    return file->descriptor < 0 ? fail_errno(err, path, "write") : SIM_OK;
}

sim_status sim_os_read(sim_file *file, void *buffer, size_t size, size_t *got, sim_error *err) {
    ssize_t count;
    do count = read(file->descriptor, buffer, size);
    while (count < 0 && errno == EINTR);
    *got = count < 0 ? 0 : (size_t)count;
    return count < 0 ? fail_errno(err, file->path, "read") : SIM_OK;
}

sim_status sim_os_write(sim_file *file, const void *bytes, size_t size, sim_error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file->descriptor, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) return fail_errno(err, file->path, "write");
        if (count > 0) done += (size_t)count;
    }
    return SIM_OK;
}

sim_status sim_os_close(sim_file *file, sim_error *err) {
    int result = file->descriptor < 0 ? 0 : close(file->descriptor);
    file->descriptor = -1;
    return result < 0 ? fail_errno(err, file->path, "close") : SIM_OK;
}

bool sim_os_is_regular_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool sim_os_is_stream(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

bool sim_os_is_link(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

uint64_t sim_os_file_size(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) ? (uint64_t)info.st_size : 0;
}

sim_status sim_os_real_path(sim_pool *pool, const char *path, const char **real, sim_error *err) {
    char followed[PATH_MAX];
    if (!realpath(path, followed)) return fail_errno(err, path, "find");
    *real = sim_pool_string(pool, followed);
    return *real ? SIM_OK : sim_fail_memory(err);
}

sim_status sim_os_rename(const char *from, const char *to, sim_error *err) {
    return rename(from, to) < 0 ? fail_errno(err, to, "replace") : SIM_OK;
}

void sim_os_remove(const char *path) {
    unlink(path);
}

static sim_status create_beside(sim_pool *pool, const char *path, const char **draft,
                                sim_file *file, sim_error *err) {
    enum { NAMES = 1000, SUFFIX_BYTES = 48 };
    size_t size = strlen(path) + SUFFIX_BYTES;
    char *name = SIM_ALLOC(pool, char, size);
    if (!name) return sim_fail_memory(err);
    *draft = name;
    *file = (sim_file){-1, path};
    for (int i = 0; i < NAMES && file->descriptor < 0; i++) {
        snprintf(name, size, "%s.%ld-%d.partial", path, (long)getpid(), i);
        file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->descriptor < 0 && errno != EEXIST) break;
    }
    return file->descriptor < 0 ? fail_errno(err, path, "create") : SIM_OK;
}

sim_status sim_os_replace_whole(sim_pool *pool, const char *path, sim_bytes bytes, sim_error *err) {
    const char *draft = NULL;
    sim_file file;
    SIM_TRY(create_beside(pool, path, &draft, &file, err));
    sim_status status = sim_os_write(&file, bytes.data, bytes.size, err);
    if (status == SIM_OK && fsync(file.descriptor) < 0) status = fail_errno(err, path, "write");
    sim_status closed = sim_os_close(&file, status == SIM_OK ? err : NULL);
    if (status == SIM_OK) status = closed;
    if (status == SIM_OK) status = sim_os_rename(draft, path, err);
    if (status != SIM_OK) sim_os_remove(draft);
    return status;
}

static sim_status read_all(sim_pool *pool, sim_file *file, size_t limit, sim_bytes *bytes,
                           sim_error *err) {
    struct stat info;
    size_t claimed = fstat(file->descriptor, &info) == 0 ? (size_t)info.st_size : 0;
    uint8_t *data = NULL;
    size_t size = 0, capacity = 0, got = 1;
    while (got > 0) {
        size_t known = size > claimed ? size : claimed;
        if (known > limit)
            return sim_fail_in(err, SIM_ERR_INVALID, file->path, 0,
                               "the file is over the limit of %zu MiB", limit >> 20);
        if (!SIM_RESERVE(pool, data, capacity, known + 2)) return sim_fail_memory(err);
        SIM_TRY(sim_os_read(file, data + size, capacity - size - 1, &got, err));
        size += got;
    }
    *bytes = (sim_bytes){data, size};
    return SIM_OK;
}

sim_status sim_os_read_whole(sim_pool *pool, const char *path, size_t limit, sim_bytes *bytes,
                             sim_error *err) {
    sim_file file;
    SIM_TRY(sim_os_open(path, &file, err));
    sim_status status = read_all(pool, &file, limit, bytes, err);
    sim_os_close(&file, NULL);
    return status;
}
