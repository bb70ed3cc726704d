/* A kernel is a function that is written once and compiled for each instruction set, with the
 * set's name as a suffix. Its header declares it with SIM_KERNELS, its file defines
 * SIM_KERNEL(name), and callers go through SIM_KERNEL_FOR. */
#ifndef SIM_BASE_KERNEL_H
#define SIM_BASE_KERNEL_H

#include "base/simd.h"

/* Kernels read and write whole vectors, so their arrays end in this many spare items. */
enum { SIM_MAX_LANES = 16 };

#if defined(__x86_64__)
#define SIM_KERNELS(name) name##_scalar, name##_sse2, name##_avx2, name##_avx512
#define SIM_KERNEL_FOR(simd, name)                                                                 \
    ((simd) == SIM_SIMD_AVX512 ? name##_avx512                                                     \
     : (simd) == SIM_SIMD_AVX2 ? name##_avx2                                                       \
     : (simd) == SIM_SIMD_SSE2 ? name##_sse2                                                       \
                               : name##_scalar)
#elif defined(__aarch64__)
#define SIM_KERNELS(name) name##_scalar, name##_neon
#define SIM_KERNEL_FOR(simd, name) ((simd) == SIM_SIMD_NEON ? name##_neon : name##_scalar)
#else
#define SIM_KERNELS(name) name##_scalar
#define SIM_KERNEL_FOR(simd, name) ((void)(simd), name##_scalar)
#endif

#define SIM_KERNEL_JOIN(name, isa) name##_##isa
#define SIM_KERNEL_EXPAND(name, isa) SIM_KERNEL_JOIN(name, isa)
#define SIM_KERNEL(name) SIM_KERNEL_EXPAND(name, SIM_ISA)

#endif
