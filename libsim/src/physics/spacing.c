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
    float length = sim_xz_length(wanted), share = length > longest ? longest / length : 1;
    for (uint32_t i = 0; i < count && changed; i++) { /* wedged: take what there is room for */
        float asked = sim_xz_dot(wanted, limits[i].toward), room = sim_max(limits[i].room, 0);
        if (asked * share > room + ROUNDING / 2) share = room / asked;
    }
    return sim_xz_scale(wanted, share);
}

bool sim_spacing_allows(const sim_limit *limits, uint32_t count, sim_xz move) {
    for (uint32_t i = 0; i < count; i++)
        if (sim_xz_dot(move, limits[i].toward) > sim_max(limits[i].room + ROUNDING, 0))
            return false;
    return true;
}
