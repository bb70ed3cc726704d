#include "address_space.h"

#include <stdbool.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { BYTES_A_JOB = 128 << 20 };

static uint64_t allowed_bytes(void) {
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}

/* glibc would reserve a heap of 64 MB for each thread that allocates. */
void address_space_prepare(void) {
#ifdef M_ARENA_MAX
    if (allowed_bytes() != UINT64_MAX) mallopt(M_ARENA_MAX, 1);
#endif
}

uint64_t address_space_jobs(uint64_t wanted) {
    uint64_t fitting = allowed_bytes() / BYTES_A_JOB;
    return wanted <= fitting ? wanted : fitting > 0 ? fitting : 1;
}
