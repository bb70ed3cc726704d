/* The events that reach those who doze. */
#include "ai/agenda/agenda.h"

void sim_ai_alert(const sim_ai *ai, uint32_t slot) {
    sim_entities *entities = ai->in.entities;
    sim_schedule *schedule = &ai->schedule[slot];
    sim_entities_stir(entities, slot);
    if (!schedule->dozes) return;
    /* No sooner than it would think at full detail, so that no timer ends early. */
    uint32_t tick = entities->clock->tick, from = tick + (ai->agenda->called_at == tick + 1);
    schedule->look = sim_min_u32(schedule->look, tick);
    schedule->think = sim_min_u32(
        schedule->think, sim_next_thought(sim_traits_of(entities, slot), entities->id[slot], from));
}

static float reach_of_senses(const sim_species *watcher, const sim_species *other) {
    return sim_max(sim_max(watcher->sight.range, watcher->sight.sweep.distance),
                   watcher->nose.range * other->scent.strength) +
           other->radius;
}

void sim_ai_announce(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    const sim_species *own = sim_species_of(entities, slot);
    sim_species_set watchers = 0;
    float range = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        if (!sim_species_in(catalog->traits[i].noticed, entities->species[slot]) ||
            entities->census[i].alive == 0)
            continue;
        watchers |= (sim_species_set)1 << i;
        range = sim_max(range, reach_of_senses(&catalog->species[i], own));
    }
    if (!(watchers &= ~ai->agenda->inert & ~ai->agenda->players)) return;
    sim_vec3 at = entities->position[slot];
    sim_point_walk near = sim_ai_dozers_near(ai, at, range, watchers);
    for (uint32_t other; (other = sim_point_walk_next(&near)) != SIM_NONE;) {
        float reach = reach_of_senses(sim_species_of(entities, other), own);
        if (other != slot && sim_xz_distance2(at, entities->position[other]) <= reach * reach &&
            sim_ai_route(ai, other)->status !=
                SIM_ROUTE_WALKING) /* a walker looks at its next hop */
            sim_ai_alert(ai, other);
    }
}

void sim_ai_summon(const sim_ai *ai, sim_vec3 at, float range, sim_species_set species,
                   sim_id except) {
    const sim_entities *entities = ai->in.entities;
    sim_agenda *agenda = ai->agenda;
    if (!(species &= agenda->dozers & ~agenda->inert)) return;
    sim_point_walk near = sim_ai_dozers_near(ai, at, range, species);
    for (uint32_t slot; (slot = sim_point_walk_next(&near)) != SIM_NONE;) {
        if (entities->id[slot] == except ||
            sim_xz_distance2(at, entities->position[slot]) > range * range)
            continue;
        if (!sim_bit_at(agenda->called, slot)) agenda->roll[agenda->roll_count++] = slot;
        sim_bit_set(agenda->called, slot, true);
        sim_bit_set(agenda->sensing, slot, true);
        sim_ai_alert(ai, slot);
    }
}
