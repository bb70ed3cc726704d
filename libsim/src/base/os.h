/* All that the library asks of the operating system. */
#ifndef SIM_BASE_OS_H
#define SIM_BASE_OS_H

#include "base/error.h"
#include "base/pool.h"

/* A monotonic clock, for timings alone. */
double sim_os_seconds(void);
/* The cores that this process may use. */
uint32_t sim_os_cores(void);
/* How many threads leave most of the address space for data, where `ulimit -v` bounds that. */
uint32_t sim_os_threads_that_fit(void);
/* The bytes that this process could hold at most. */
size_t sim_os_memory(void);

enum { SIM_HUGE_PAGE = 2 << 20 /* bytes */ };

/* Zeroed memory straight from the system, which is asked to use huge pages from the first multiple
 * of SIM_HUGE_PAGE that is at least `lead` bytes in. NULL if it has no such pages or no memory. */
void *sim_os_map_huge(size_t bytes, size_t lead, char **first_huge);
void sim_os_unmap(void *mapping, size_t bytes);
/* Advice about the whole pages within some private memory, which a system may ignore. After the
 * first they hold anything, and cost nothing until they are next written. */
void sim_os_drop_pages(void *memory, size_t bytes);
void sim_os_keep_pages_small(void *memory, size_t bytes);

/* Between these calls, this thread reads and prints numbers with a decimal point, whatever locale
 * the host has set. They nest. */
typedef struct sim_locale {
    void *ours, *previous;
} sim_locale;
sim_locale sim_os_enter_c_locale(void);
void sim_os_leave_c_locale(sim_locale locale);

typedef struct sim_bytes {
    const uint8_t *data;
    size_t size;
} sim_bytes;

/* A path that is wrong (missing, a folder, forbidden) is SIM_ERR_INVALID; a device that fails is
 * SIM_ERR_SYSTEM. */
typedef struct sim_file {
    int descriptor;
    const char *path; /* borrowed, for errors */
} sim_file;

sim_status sim_os_open(const char *path, sim_file *file, sim_error *err);
/* Creates the file or empties it. */
sim_status sim_os_create(const char *path, sim_file *file, sim_error *err);
/* *got is 0 only at the end of the file. */
sim_status sim_os_read(sim_file *file, void *buffer, size_t size, size_t *got, sim_error *err);
sim_status sim_os_write(sim_file *file, const void *bytes, size_t size, sim_error *err);
sim_status sim_os_close(sim_file *file, sim_error *err);
/* False for a pipe, a device, a folder or nothing. */
bool sim_os_is_regular_file(const char *path);
/* True for a pipe, a device or a socket, which may never open and never end. */
bool sim_os_is_stream(const char *path);
bool sim_os_is_link(const char *path);
/* In bytes; 0 if it is not known. */
uint64_t sim_os_file_size(const char *path);
/* The path of an existing file with its links followed, in the pool. */
sim_status sim_os_real_path(sim_pool *pool, const char *path, const char **real, sim_error *err);
sim_status sim_os_rename(const char *from, const char *to, sim_error *err);
void sim_os_remove(const char *path);

/* Writes beside the file, and puts that in its place once it is on the disk. Those who read or
 * replace it meanwhile never meet a part of either. */
sim_status sim_os_replace_whole(sim_pool *pool, const char *path, sim_bytes bytes, sim_error *err);

/* Reads a file of at most `limit` bytes into the pool, with a NUL after it. */
sim_status sim_os_read_whole(sim_pool *pool, const char *path, size_t limit, sim_bytes *bytes,
                             sim_error *err);

#endif
