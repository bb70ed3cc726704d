/* Nothing drowns or falls out of the world: a body that has lost the ground is put back on it. */
#include "physics/rings.h"
#include "physics/spacing.h"
#include "world/tumbling.h"

static const sim_rings RINGS = {.count = 16, .spokes = 16, .least_apart = 0.5f};

static bool is_vacant(const sim_entities *entities, uint32_t slot, sim_vec3 at) {
    sim_profile own = sim_profile_any_way(&sim_traits_of(entities, slot)->profile);
    for (uint32_t other = 0; other < entities->clock->count; other++) {
        const sim_traits *traits = sim_traits_of(entities, other);
        if (other == slot || !traits->solid) continue;
        sim_profile theirs = sim_profile_any_way(&traits->profile);
        if (sim_bodies_overlap(at, &own, entities->position[other], &theirs) > 0) return false;
    }
    return true;
}

/* The nearest free place round its refuge; if `on_foot`, one that it could walk to from there. */
static bool find_place(const sim_world *world, uint32_t slot, bool on_foot, sim_stance *place) {
    const sim_scene *scene = &world->scene;
    sim_profile body = sim_body_of(&world->entities, slot);
    sim_vec3 refuge = world->entities.footing[slot].refuge;
    for (uint32_t i = 0; i < sim_rings_spot_count(&RINGS); i++) {
        sim_ring_spot spot = sim_rings_spot(&RINGS, &body, sim_xz_of(refuge), i);
        sim_surface ground;
        if (sim_surface_below(scene, spot.at, refuge.y + spot.leeway + 0.01f, &ground) &&
            sim_mover_stand(scene, &body, (sim_vec3){spot.at.x, ground.height, spot.at.z}, place) &&
            (!on_foot || sim_mover_reaches(scene, &body, refuge, place->at, 0)) &&
            is_vacant(&world->entities, slot, place->at))
            return true;
    }
    return false;
}

bool sim_world_put_back(sim_world *world, uint32_t slot) {
    sim_entities *entities = &world->entities;
    sim_footing *footing = &entities->footing[slot];
    sim_stance place;
    if (!find_place(world, slot, true, &place) && !find_place(world, slot, false, &place))
        return false;
    entities->position[slot] = entities->last_position[slot] = place.at;
    sim_entities_stir(entities, slot);
    *footing = (sim_footing){.gradient = place.gradient, .heading = footing->heading};
    return true;
}

void sim_world_rescue(sim_world *world) {
    for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
        if (world->entities.footing[slot].support == SIM_LOST) sim_world_put_back(world, slot);
}
