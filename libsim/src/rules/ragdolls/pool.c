#include "rules/ragdolls/pool.h"

#include <string.h>

enum { MOST_LANES = 8 };
static const sim_vec3 BESIDE = {0.1f, 0.1f, 0.1f}; /* m within which it may lean on something */

void sim_ragdolls_init(sim_entities *entities, uint32_t capacity, uint32_t threads) {
    const sim_catalog *catalog = entities->catalog;
    sim_state *state = entities->state;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->species[i].ragdoll)
            largest = sim_max_u32(largest, catalog->species[i].ragdoll->rig.body_count);
    if (largest == 0 || capacity == 0) return;
    sim_ragdolls *all = SIM_ALLOC(state->pool, sim_ragdolls, 1);
    if (!all) return;
    *all = (sim_ragdolls){
        .catalog = catalog, .capacity = capacity, .lane_count = sim_min_u32(threads, MOST_LANES)};
    all->used =
        SIM_GLOBAL(state, struct sim_ragdoll_counts, 1, "ragdoll_counts", "ragdolls:u bodies:u");
    all->solvers = SIM_ALLOC(state->pool, sim_rigid_solver *, all->lane_count);
    if (!all->used || !all->solvers) return;
    all->each = SIM_LIST(state, sim_ragdoll, capacity, &all->used->ragdolls, "ragdolls",
                         "id:u species:u stage:u first:u fell_at:u until:u remains:u fell_from:f "
                         "low:f3 high:f3 marked_low:f3 marked_high:f3");
    all->bodies = SIM_LIST(state, sim_rigid_body, capacity * largest, &all->used->bodies,
                           "ragdoll_bodies", SIM_RIGID_BODY_LAYOUT);
    all->joints = SIM_LIST(state, sim_joint, capacity * largest, &all->used->bodies,
                           "ragdoll_joints", SIM_JOINT_LAYOUT);
    for (uint32_t i = 0; i < all->lane_count; i++)
        all->solvers[i] = sim_rigid_solver_create(state->pool, largest, largest);
    entities->ragdolls = all;
}

static sim_ragdoll *least_missed(const sim_ragdolls *all) {
    sim_ragdoll *oldest = NULL;
    for (sim_ragdoll *each = all->each; each < all->each + all->used->ragdolls; each++) {
        if (each->stage != SIM_RAGDOLL_DEAD) continue;
        if (sim_ragdoll_sleeps(all, each)) return each;
        if (!oldest) oldest = each;
    }
    return oldest;
}

sim_ragdoll *sim_ragdolls_add(sim_ragdolls *all, sim_id id, uint32_t species,
                              const sim_posture *posture, sim_vec3 velocity) {
    if (all->used->ragdolls == all->capacity) {
        sim_ragdoll *spare = least_missed(all);
        if (!spare) return NULL;
        sim_ragdolls_remove(all, spare);
    }
    const sim_rig *rig = &all->catalog->species[species].ragdoll->rig;
    uint32_t first = all->used->bodies;
    sim_ragdoll_make(rig, posture, velocity, all->bodies + first, all->joints + first);
    all->used->bodies += rig->body_count;
    all->joints[all->used->bodies - 1] = (sim_joint){0};
    sim_ragdoll *ragdoll = &all->each[all->used->ragdolls++];
    *ragdoll = (sim_ragdoll){.id = id,
                             .species = species,
                             .stage = SIM_RAGDOLL_DOWN,
                             .first = first,
                             .fell_from = posture->root.origin.y,
                             .bounds = sim_ragdoll_bounds(rig, all->bodies + first)};
    return ragdoll;
}

void sim_ragdolls_remove(sim_ragdolls *all, sim_ragdoll *ragdoll) {
    uint32_t count = sim_ragdoll_rig(all, ragdoll)->body_count, first = ragdoll->first;
    all->used->bodies -= count;
    size_t after = all->used->bodies - first;
    memmove(all->bodies + first, all->bodies + first + count, after * sizeof *all->bodies);
    memmove(all->joints + first, all->joints + first + count, after * sizeof *all->joints);
    all->used->ragdolls--;
    for (; ragdoll < all->each + all->used->ragdolls; ragdoll++) {
        *ragdoll = ragdoll[1];
        ragdoll->first -= count;
    }
}

sim_ragdoll *sim_ragdolls_find(const sim_ragdolls *all, sim_id id) {
    for (uint32_t i = 0; all && i < all->used->ragdolls; i++)
        if (all->each[i].id == id) return &all->each[i];
    return NULL;
}

void sim_ragdoll_wake(const sim_ragdolls *all, const sim_ragdoll *ragdoll) {
    for (uint32_t i = 0; i < sim_ragdoll_rig(all, ragdoll)->body_count; i++)
        sim_rigid_wake(&sim_ragdoll_bodies(all, ragdoll)[i]);
}

void sim_ragdolls_wake_in(const sim_ragdolls *all, const sim_bounds *box) {
    sim_bounds near = sim_bounds_grow(*box, BESIDE);
    for (uint32_t i = 0; all && i < all->used->ragdolls; i++)
        if (sim_bounds_overlap(&near, &all->each[i].bounds)) sim_ragdoll_wake(all, &all->each[i]);
}
