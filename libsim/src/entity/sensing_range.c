#include "entity/sensing_range.h"

#include "entity/weapon.h"

static float earshot(const sim_catalog *catalog, const sim_species *ears,
                     const sim_species *source) {
    if (ears->hearing.threshold == 0) return 0;
    float loudest = sim_max(source->loudness.standing, source->loudness.steady);
    for (uint32_t gait = 0; gait < SIM_GAIT_COUNT; gait++)
        loudest = sim_max(loudest, source->loudness.gaits[gait]);
    for (uint32_t i = 0; i < source->weapon_count; i++)
        loudest = sim_max(loudest, catalog->weapons[source->weapons[i]].loudness);
    return sqrtf(sim_min(loudest / ears->hearing.threshold, 1e9f));
}

float sim_sensing_range(const sim_catalog *catalog, const sim_species *own,
                        const sim_species *other) {
    float range = sim_max(own->sight.range, own->sight.sweep.distance + own->sight.sweep.radius);
    range = sim_max(range, sim_min(own->nose.range * other->scent.strength, 3e4f));
    return sim_max(range, earshot(catalog, own, other)) + own->radius + other->radius;
}
