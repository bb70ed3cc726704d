#include "ai/agenda/agenda.h"
#include "ai/detail/sleepers.h"
#include "entity/steering.h"
#include "space/nearest.h"

enum { AHEAD = 24 /* entities by which memory is asked for */ };
static const float USUAL_RANGE = 16; /* m, of a search among fires or dozers */

void sim_finders_init(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    sim_finder *finders = ai->agenda->finders;
    float ranges[SIM_FINDER_COUNT] = {
        [SIM_FIND_FIRES] = USUAL_RANGE, [SIM_FIND_DOZERS] = USUAL_RANGE};
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_species *species = &catalog->species[i];
        for (uint32_t layer = 0; layer < SIM_SIGHT_LAYERS; layer++) {
            finders[layer].species = ai->eyes.layers[layer].species;
            if (finders[layer].species & catalog->traits[i].noticed)
                ranges[layer] = sim_max(
                    ranges[layer], sim_max(species->sight.range, species->sight.sweep.distance));
        }
        if (species->herding.range > 0) finders[SIM_FIND_ALLIES].species |= species->herding.allies;
        if (species->steering && species->steering->flock.weight > 0) {
            const sim_flocking *flock = &species->steering->flock;
            finders[SIM_FIND_FLOCKS].species |=
                flock->with & catalog->bodies & ~ai->agenda->players;
            ranges[SIM_FIND_FLOCKS] = sim_max(ranges[SIM_FIND_FLOCKS], flock->range);
        }
        if (species->scent.strength > 0)
            finders[SIM_FIND_SMELLS].species |= ai->scents.smelly & (sim_species_set)1 << i;
        ranges[SIM_FIND_ALLIES] = sim_max(ranges[SIM_FIND_ALLIES], species->herding.range);
        ranges[SIM_FIND_SMELLS] = sim_max(ranges[SIM_FIND_SMELLS], species->nose.range);
    }
    finders[SIM_FIND_FIRES].species = catalog->fires;
    finders[SIM_FIND_DOZERS].species = ~(sim_species_set)0;
    for (uint32_t kind = 0; kind < SIM_FINDER_COUNT; kind++) {
        sim_point_index_init(&finders[kind].index, entities->state->pool,
                             finders[kind].species ? entities->state->capacity : 0, ranges[kind],
                             ai->points, ai->in.simd);
        if (kind < SIM_SIGHT_LAYERS) finders[kind].species = 0;
    }
}

/* False if the finder does not hold that entity. */
static inline bool point_of(const sim_ai *ai, uint32_t kind, sim_species_set wanted, uint32_t slot,
                            sim_point *point) {
    const sim_entities *entities = ai->in.entities;
    if (!sim_species_in(wanted, entities->species[slot])) return false;
    *point = (sim_point){entities->position[slot], slot, entities->species[slot]};
    if (kind < SIM_SIGHT_LAYERS) {
        if (!sim_species_in(ai->agenda->finders[kind].even_far, point->kind) &&
            entities->detail[slot] == SIM_DETAIL_FAR)
            return false;
        point->at = sim_eyes_middle(&ai->eyes, entities, slot);
        return !sim_species_in(entities->catalog->food, point->kind) ||
               entities->life[slot].carrier == 0;
    }
    if (kind == SIM_FIND_FIRES) point->at.y = 0;
    return kind != SIM_FIND_DOZERS || !sim_bit_at(ai->agenda->lively, slot);
}

static inline void refile(const sim_ai *ai, uint32_t kind, uint32_t slot) {
    sim_finder *finder = &ai->agenda->finders[kind];
    sim_point point;
    if (slot < ai->in.entities->clock->count && point_of(ai, kind, finder->species, slot, &point))
        sim_point_index_set(&finder->index, point);
    else
        sim_point_index_drop(&finder->index, slot);
}

void sim_finders_refile(const sim_ai *ai, uint32_t slot) {
    for (uint32_t kind = 0; kind < SIM_FINDER_COUNT; kind++)
        if (ai->agenda->finders[kind].kept) refile(ai, kind, slot);
}

void sim_finders_prefetch(const sim_ai *ai, uint32_t slot) {
    if (slot >= ai->in.entities->clock->count) return;
    for (uint32_t kind = 0; kind < SIM_FINDER_COUNT; kind++)
        if (ai->agenda->finders[kind].kept)
            sim_point_index_prefetch(&ai->agenda->finders[kind].index, slot,
                                     ai->in.entities->position[slot]);
}

bool sim_finders_agree(const sim_ai *ai, uint32_t slot) {
    for (uint32_t kind = 0; kind < SIM_FINDER_COUNT; kind++) {
        const sim_finder *finder = &ai->agenda->finders[kind];
        if (!finder->kept || sim_bit_at(ai->agenda->lively, slot)) continue;
        const sim_point_grid *grid = finder->index.grid;
        uint32_t place = finder->index.addresses[slot].place - 1;
        sim_point point;
        if (!point_of(ai, kind, finder->species, slot, &point)) {
            if (place != UINT32_MAX) return false;
        } else if (place == UINT32_MAX || grid->kind[place] != point.kind ||
                   grid->x[place] != point.at.x || grid->y[place] != point.at.y ||
                   grid->z[place] != point.at.z) {
            return false;
        }
    }
    return true;
}

const sim_point_grid *sim_ai_find(const sim_ai *ai, uint32_t kind, sim_species_set wanted) {
    sim_agenda *agenda = ai->agenda;
    sim_finder *finder = &agenda->finders[kind];
    sim_agenda_settle(ai);
    sim_slots lively = kind == SIM_FIND_DOZERS ? (sim_slots){0} : sim_agenda_lively(ai);
    uint32_t count = 0;
    if (kind < SIM_SIGHT_LAYERS && (wanted & ~finder->species)) {
        finder->species |= wanted;
        finder->kept = false;
    }
    if (finder->kept) {
        if (!(finder->species & ~(agenda->inert & ~ai->in.entities->catalog->bodies)))
            lively.count = 0; /* none of its species can be lively */
        for (uint32_t i = 0; i < lively.count; i++) {
            if (i + AHEAD < lively.count)
                __builtin_prefetch(&finder->index.addresses[lively.slots[i + AHEAD]]);
            if (sim_species_in(finder->species, ai->in.entities->species[lively.slots[i]]))
                refile(ai, kind, lively.slots[i]);
        }
    } else if (finder->species & wanted & agenda->dozers) {
        for (uint32_t slot = 0; slot < ai->in.entities->clock->count; slot++)
            count += point_of(ai, kind, finder->species, slot, &ai->points[count]);
        sim_point_index_fill(&finder->index, count);
        finder->kept = true;
    } else {
        for (uint32_t i = 0; i < lively.count; i++)
            count +=
                point_of(ai, kind, finder->species & wanted, lively.slots[i], &ai->points[count]);
        sim_point_grid_fill(finder->index.grid, ai->points, count, finder->index.range);
    }
    return finder->index.grid;
}

const sim_point_grid *sim_ai_find_sights(const sim_ai *ai, uint32_t layer, sim_species_set wanted,
                                         sim_species_set by_creatures) {
    sim_finder *finder = &ai->agenda->finders[layer];
    /* The inert are not refiled as their level changes. */
    sim_species_set even_far =
        ai->travel ? wanted & (by_creatures | ai->travel->sense_afar | ai->agenda->inert) : wanted;
    if (even_far & ~finder->even_far) {
        finder->even_far |= even_far;
        finder->kept = false;
    }
    return sim_ai_find(ai, layer, wanted);
}

sim_point_walk sim_ai_dozers_in(const sim_ai *ai, sim_xz low, sim_xz high,
                                sim_species_set species) {
    /* Each finder that is kept costs every hop a move, so that of allies serves where it can. */
    const sim_finder *allies = &ai->agenda->finders[SIM_FIND_ALLIES];
    sim_agenda_settle(ai);
    if (!allies->kept || (species & ai->agenda->dozers & ~allies->species))
        return sim_point_walk_in(sim_ai_find(ai, SIM_FIND_DOZERS, species), low, high, species);
    sim_point_walk walk = sim_point_walk_in(allies->index.grid, low, high, species);
    walk.skipped = ai->agenda->lively;
    return walk;
}
