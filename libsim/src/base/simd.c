#include "base/simd.h"

#include <stdio.h>
#include <string.h>

bool sim_simd_available(sim_simd simd) {
    switch (simd) {
#if defined(__x86_64__)
    case SIM_SIMD_AVX2: return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    case SIM_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    case SIM_SIMD_SSE2:
#elif defined(__aarch64__)
    case SIM_SIMD_NEON:
#endif
    case SIM_SIMD_SCALAR: return true;
    default: return false;
    }
}

sim_simd sim_simd_best(void) {
    sim_simd best = SIM_SIMD_SCALAR;
    for (sim_simd simd = 0; simd < SIM_SIMD_COUNT; simd++)
        if (sim_simd_available(simd)) best = simd;
    return best;
}

const char *sim_simd_name(sim_simd simd) {
    static const char *const names[SIM_SIMD_COUNT] = {"scalar", "sse2", "avx2", "avx512", "neon"};
    return names[simd];
}

sim_status sim_simd_choose(const char *name, sim_simd *simd, sim_error *err) {
    *simd = sim_simd_best();
    if (!name || strcmp(name, "auto") == 0) return SIM_OK;
    char offered[64] = "auto";
    for (sim_simd each = 0; each < SIM_SIMD_COUNT; each++) {
        if (!sim_simd_available(each)) continue;
        if (strcmp(name, sim_simd_name(each)) == 0) {
            *simd = each;
            return SIM_OK;
        }
        size_t used = strlen(offered);
        snprintf(offered + used, sizeof offered - used, ", %s", sim_simd_name(each));
    }
    return sim_fail(err, SIM_ERR_INVALID, "no instruction set \"%s\" on this machine; it has %s",
                    name, offered);
}
