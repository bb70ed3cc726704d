#include "odometer.h"

#include "ai/detail/travel.h"
#include "world/world.h"

/* A far creature is part of the way through its hop. */
static bool locate(const sim_world *world, sim_id id, sim_vec3 *at) {
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot != SIM_NONE) *at = sim_ai_position_now(&world->ai, slot);
    return slot != SIM_NONE;
}

bool odometer_start(odometer *meter, sim_pool *pool, const sim_world *world) {
    const sim_entities *entities = &world->entities;
    sim_id *ids = SIM_ALLOC(pool, sim_id, entities->clock->count);
    *meter = (odometer){.ids = ids, .at = SIM_ALLOC(pool, sim_vec3, entities->clock->count)};
    if (!ids || !meter->at) return false;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (sim_species_of(entities, slot)->role != SIM_ROLE_CREATURE ||
            sim_traits_of(entities, slot)->nav_profile == SIM_NONE)
            continue;
        ids[meter->count] = entities->id[slot];
        meter->count += locate(world, entities->id[slot], &meter->at[meter->count]);
    }
    return true;
}

void odometer_note(odometer *meter, uint32_t agent, sim_vec3 at) {
    meter->metres += sqrtf(sim_xz_distance2(meter->at[agent], at));
    meter->at[agent] = at;
}

void odometer_read(odometer *meter, const sim_world *world, uint32_t ticks) {
    sim_vec3 at;
    for (uint32_t i = 0; i < meter->count; i++)
        if (locate(world, meter->ids[i], &at)) odometer_note(meter, i, at);
    meter->seconds += (double)ticks / world->entities.catalog->tick_rate;
}
