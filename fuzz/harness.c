#include "harness.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ALIGNMENT = 64, LARGEST_ALLOCATION = 4 << 20, BYTES_AN_INPUT = 48 << 20 };

static int reports = STDERR_FILENO;
static char folder[256];

_Noreturn void fuzz_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dprintf(reports, "FINDING: ");
    vdprintf(reports, format, arguments);
    dprintf(reports, "\n");
    va_end(arguments);
    abort();
}

void fuzz_expect(sim_status status, const sim_error *err) {
    if (status != SIM_OK) fuzz_fail("%s: %s: %s", err->file, err->json_path, err->message);
}

uint8_t fuzz_take_byte(sim_bytes *input) {
    if (input->size == 0) return 0;
    input->size--;
    return *input->data++;
}

uint32_t fuzz_take_word(sim_bytes *input) {
    uint32_t word = 0;
    for (int shift = 0; shift < 32; shift += 8) word |= (uint32_t)fuzz_take_byte(input) << shift;
    return word;
}

sim_bytes fuzz_take_until(sim_bytes *input, char mark) {
    sim_bytes taken = {input->data, 0};
    while (input->size > 0 && fuzz_take_byte(input) != (uint8_t)mark) taken.size++;
    return taken;
}

/* A pool asks for `overhead` bytes more than an array needs, and aligns the array within them. It
 * leaves nothing over at the end if the allocation starts `lead` bytes past a boundary. */
static size_t overhead, lead, bytes_left;

static void *note_overhead(size_t bytes, void *user) {
    (void)user;
    overhead = bytes;
    return NULL;
}

static void *allocate(size_t bytes, void *user) {
    (void)user;
    void *memory = NULL;
    if (bytes > LARGEST_ALLOCATION || bytes > bytes_left ||
        posix_memalign(&memory, ALIGNMENT, lead + bytes) != 0)
        return NULL;
    bytes_left -= bytes;
    return (char *)memory + lead;
}

static void release(void *memory, void *user) {
    (void)user;
    free((char *)memory - lead);
}

sim_allocator fuzz_begin(void) {
    if (!overhead) sim_pool_alloc(&(sim_pool){.allocator.allocate = note_overhead}, 0, 1);
    lead = (ALIGNMENT - overhead % ALIGNMENT) % ALIGNMENT;
    bytes_left = BYTES_AN_INPUT;
    return (sim_allocator){allocate, release, NULL};
}

static void remove_folder(void) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(folder);
}

const char *fuzz_path(const char *name) {
    static char paths[4][2 * sizeof folder];
    static unsigned turn;
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/islesim-fuzz-XXXXXX", parent ? parent : "/tmp");
        if (!mkdtemp(folder)) fuzz_fail("cannot make %s", folder);
        atexit(remove_folder);
    }
    char *path = paths[turn++ % SIM_COUNT(paths)];
    snprintf(path, sizeof *paths, "%s/%s", folder, name);
    return path;
}

const char *fuzz_write(const char *name, sim_bytes bytes) {
    const char *path = fuzz_path(name);
    unlink(path); /* to empty a file in place makes some file systems write it out */
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    if (file < 0 || write(file, bytes.data, bytes.size) != (ssize_t)bytes.size || close(file) != 0)
        fuzz_fail("cannot write %s", path);
    return path;
}

/* libFuzzer counts wall time alone. This lets `ulimit -S -t` end a run in good order. */
static void stop_fuzzing(int number) {
    (void)number;
    raise(SIGUSR1);
}

__attribute__((constructor)) static void prepare(void) {
    reports = dup(STDERR_FILENO); /* which -close_fd_mask leaves open */
    sigaction(SIGXCPU, &(struct sigaction){.sa_handler = stop_fuzzing, .sa_flags = SA_RESTART},
              NULL);
}
