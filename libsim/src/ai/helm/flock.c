/* Boids. Each heeds a fixed number of its nearest mates, so a dense flock costs no more a head. */
#include "ai/agenda/finders.h"
#include "ai/helm/pilot.h"

static const float SEPARATION = 3; /* shares of its speed, from a mate on the very same spot */

void sim_flocks_gather(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    sim_species_set mates = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_steering *steering = catalog->species[i].steering;
        if (!steering || steering->flock.weight == 0 || entities->census[i].alive == 0) continue;
        mates |= steering->flock.with;
    }
    if (mates) ai->grid = sim_ai_find(ai, SIM_FIND_FLOCKS, mates);
}

sim_vec3 sim_pilot_flock(const sim_pilot *pilot, bool settled) {
    static const sim_vec3 nothing = {0, 0, 0};
    const sim_entities *entities = pilot->ai->in.entities;
    const sim_flocking *flock = &pilot->steering->flock;
    sim_view view = {.eye = pilot->at,
                     .facing = {0, 1},
                     .cos_half = -1,
                     .range = flock->range,
                     .kinds = flock->with,
                     .own_key = pilot->slot};
    uint32_t mates[SIM_MAX_FLOCKMATES];
    uint32_t count = sim_point_grid_nearest(pilot->ai->grid, &view, flock->neighbours, mates);
    if (count == 0) return nothing;

    sim_vec3 apart = nothing, centre = nothing, heading = pilot->velocity;
    for (uint32_t i = 0; i < count; i++) {
        sim_vec3 there = entities->position[mates[i]], offset = sim_pilot_offset(pilot, there);
        centre = sim_vec3_add(centre, offset);
        heading = sim_vec3_add(heading, sim_vec3_sub(there, entities->last_position[mates[i]]));
        float distance = sim_vec3_length(offset);
        if (distance < flock->spacing && distance > 1e-6f)
            apart = sim_vec3_advance(apart, offset, (distance / flock->spacing - 1) / distance);
    }
    sim_vec3 sum = sim_vec3_scale(apart, SEPARATION * flock->separation);
    if (settled) return sum;
    if (!pilot->species->flies) heading.y = 0;
    sum = sim_vec3_advance(sum, sim_vec3_unit(heading, nothing), flock->alignment);
    return sim_vec3_advance(sum, centre, flock->cohesion / ((float)count * flock->range));
}
