#include "physics/spacing.h"

enum { PASSES = 4 };
static const float ROUNDING = 0.001f; /* m; a float's step at the far corner of a world */

sim_xz sim_spacing_fit(const sim_limit *limits, uint32_t count, sim_xz wanted, float longest) {
    bool changed = true;
    for (int pass = 0; pass < PASSES && changed; pass++) {
        changed = false;
        for (uint32_t i = 0; i < count; i++) {
            float excess = sim_xz_dot(wanted, limits[i].toward) - limits[i].room;
            if (excess <= 0) continue;
            wanted = sim_xz_advance(wanted, limits[i].toward, -excess);
            changed = true;
        }
    }
    float length = sim_xz_length(wanted);
    return length > longest ? sim_xz_scale(wanted, longest / length) : wanted;
}

bool sim_spacing_allows(const sim_limit *limits, uint32_t count, sim_xz move) {
    for (uint32_t i = 0; i < count; i++)
        if (sim_xz_dot(move, limits[i].toward) > sim_max(limits[i].room + ROUNDING, 0))
            return false;
    return true;
}
