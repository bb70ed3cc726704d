/* Checks the invariants of a world's ragdolls. */
#include "rules/ragdolls/pool.h"
#include "world/world.h"

static const float UNDER_GROUND = 0.05f; /* m, of a body's centre */
static const float LOOSEST = 0.1f;       /* of its height, between the two sides of a joint */

static sim_status check_ragdoll(const sim_world *world, const sim_ragdoll *ragdoll,
                                sim_error *err) {
    const sim_ragdolls *all = world->entities.ragdolls;
    const sim_species *species = &all->catalog->species[ragdoll->species];
    const sim_rigid_body *bodies = sim_ragdoll_bodies(all, ragdoll);
    const sim_terrain *terrain = &world->scene.terrain;
    float depth = 0, gap = 0;
    for (uint32_t i = 0; i < species->ragdoll->rig.body_count; i++) {
        sim_xz at = sim_xz_of(bodies[i].at);
        bool is_over_the_edge = sim_min(sim_min(at.x, terrain->extent.x - at.x),
                                        sim_min(at.z, terrain->extent.z - at.z)) < species->height;
        if (sim_terrain_covers(terrain, at) && !is_over_the_edge)
            depth = sim_max(depth, sim_terrain_surface(terrain, at).height - bodies[i].at.y);
        if (i == 0) continue;
        sim_joint_reading joint = sim_joint_read(&all->joints[ragdoll->first + i - 1], bodies);
        gap = sim_max(gap, sim_vec3_distance(joint.on_a, joint.on_b));
    }
    bool is_buried = depth > UNDER_GROUND;
    if (!is_buried && gap <= LOOSEST * species->height) return SIM_OK;
    return sim_fail(err, SIM_ERR_CHECK,
                    "at tick %u, the ragdoll of %s %u at [%.2f, %.2f, %.2f] is %.2f m %s",
                    world->entities.clock->tick, species->name, ragdoll->id, (double)bodies->at.x,
                    (double)bodies->at.y, (double)bodies->at.z, (double)(is_buried ? depth : gap),
                    is_buried ? "under ground" : "apart at a joint");
}

sim_status sim_world_verify_ragdolls(const sim_world *world, sim_error *err) {
    const sim_ragdolls *all = world->entities.ragdolls;
    for (uint32_t i = 0; all && i < all->used->ragdolls; i++)
        if (all->each[i].stage != SIM_RAGDOLL_RISING)
            SIM_TRY(check_ragdoll(world, &all->each[i], err));
    return SIM_OK;
}
