#include "base/denormals.h"

#include <float.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "fast math and excess precision change results: see overruling_args in meson.build"
#endif

#if defined(__SSE__)
#include <xmmintrin.h>

enum { FLUSHING = 0x8040 }; /* of results and of operands, in MXCSR */

static uint64_t read_mode(void) {
    return _mm_getcsr();
}

static void write_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}
#elif defined(__aarch64__)
enum { FLUSHING = 1 << 24 }; /* in FPCR */

static uint64_t read_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#else
enum { FLUSHING = 0 };

static uint64_t read_mode(void) {
    return 0;
}

static void write_mode(uint64_t mode) {
    (void)mode;
}
#endif

uint64_t sim_denormals_keep(void) {
    uint64_t mode = read_mode(), flushing = mode & FLUSHING;
    if (flushing) write_mode(mode ^ flushing);
    return flushing;
}

void sim_denormals_restore(const uint64_t *flushing) {
    if (*flushing) write_mode(read_mode() | *flushing);
}
