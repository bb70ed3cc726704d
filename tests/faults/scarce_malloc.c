/* Preloaded into a program, this fails one call of malloc, calloc or realloc, whoever makes it: the
 * program, cJSON, libpng, zlib or the C library. SCARCE_AT says which. Only the first few calls
 * from each place count, since tests/faults/memory.c covers the many that libislesim makes from
 * one. The file SCARCE_NOTE is created when the call is refused. It needs glibc, and one thread. */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's names for what these replace */
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t bytes);
/* NOLINTEND(bugprone-reserved-identifier) */

enum { PLACES = 4096, CALLS_A_PLACE = 12 };

static long countdown;
static const char *note;

/* Runs after the libraries have started, and spares the programs that this one starts. */
__attribute__((constructor)) static void arm(void) {
    const char *at = getenv("SCARCE_AT");
    note = getenv("SCARCE_NOTE");
    unsetenv("LD_PRELOAD");
    if (at && note) countdown = strtol(at, NULL, 10);
}

static bool refuses(const void *caller) {
    static struct place {
        const void *caller;
        int calls;
    } places[PLACES];
    if (countdown <= 0) return false;
    struct place *place = places;
    while (place->caller && place->caller != caller && place < places + PLACES - 1) place++;
    place->caller = caller;
    if (place->calls++ >= CALLS_A_PLACE || --countdown > 0) return false;
    close(open(note, O_WRONLY | O_CREAT, 0600));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return refuses(__builtin_return_address(0)) ? NULL : __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return refuses(__builtin_return_address(0)) ? NULL : __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return refuses(__builtin_return_address(0)) ? NULL : __libc_realloc(ptr, size);
}
