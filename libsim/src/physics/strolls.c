#include "physics/strolls.h"

/* With copies of the last, so that every lane has a patch to read. */
static void fill_last_vector(sim_strolls *strolls) {
    uint32_t count = strolls->count, last = count - 1;
    sim_stance stance = sim_strolls_stance(strolls, last);
    while (strolls->count % SIM_MAX_LANES != 0)
        sim_strolls_add(strolls, strolls->bodies[last], strolls->patches[last], &stance.at,
                        &stance.gradient, &(sim_xz){0, 0});
    strolls->count = count;
}

void sim_strolls_walk(sim_strolls *strolls, const sim_scene *scene, sim_patch *patches,
                      sim_simd simd) {
    uint32_t rest[SIM_MOST_STROLLS + SIM_MAX_LANES], count = strolls->count;
    if (count == 0) return;
    if (scene->terrain.heights) {
        fill_last_vector(strolls);
        count = SIM_KERNEL_FOR(simd, sim_stroll)(strolls, scene, patches, rest);
    } else {
        for (uint32_t i = 0; i < count; i++) rest[i] = i;
    }
    if (count == 0) return;
    uint32_t indices[SIM_MOST_STROLLS];
    sim_xz places[SIM_MOST_STROLLS];
    for (uint32_t n = 0; n < count; n++) {
        uint32_t i = rest[n];
        indices[n] = strolls->patches[i];
        places[n] = (sim_xz){strolls->x[i] + strolls->by_x[i], strolls->z[i] + strolls->by_z[i]};
    }
    sim_patches_renew(scene, patches, indices, places, count);
    for (uint32_t n = 0; n < count; n++) {
        uint32_t i = rest[n];
        sim_stance stance = sim_strolls_stance(strolls, i);
        sim_patch_walk(scene, strolls->bodies[i], &patches[indices[n]], &stance,
                       (sim_xz){strolls->by_x[i], strolls->by_z[i]});
        strolls->x[i] = stance.at.x;
        strolls->y[i] = stance.at.y;
        strolls->z[i] = stance.at.z;
        strolls->gradient_x[i] = stance.gradient.x;
        strolls->gradient_z[i] = stance.gradient.z;
    }
}
