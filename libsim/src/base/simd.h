/* Choosing an instruction set at run time. Every choice gives the same results. */
#ifndef SIM_BASE_SIMD_H
#define SIM_BASE_SIMD_H

#include "base/error.h"

typedef enum sim_simd {
    SIM_SIMD_SCALAR,
    SIM_SIMD_SSE2,
    SIM_SIMD_AVX2,
    SIM_SIMD_AVX512,
    SIM_SIMD_NEON,
    SIM_SIMD_COUNT
} sim_simd;

bool sim_simd_available(sim_simd simd);
sim_simd sim_simd_best(void);
const char *sim_simd_name(sim_simd simd);
/* NULL and "auto" give the best. Fails for a set that this machine lacks. */
sim_status sim_simd_choose(const char *name, sim_simd *simd, sim_error *err);

#endif
