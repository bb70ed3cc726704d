#include "ai/senses/eyes.h"

#include "ai/agenda/agenda.h"

static void divide_into_layers(sim_sight_layer *layers, const sim_catalog *catalog) {
    sim_species_set players = 0, noticed = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        players |= (sim_species_set)(catalog->species[i].role == SIM_ROLE_PLAYER) << i;
        noticed |= catalog->traits[i].noticed;
    }
    sim_species_set creatures = catalog->bodies & ~players, items = ~catalog->bodies;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_species *species = &catalog->species[i];
        for (uint32_t rank = 0; rank < species->notice_count; rank++) {
            if (!(species->notices[rank] & creatures && species->notices[rank] & items)) continue;
            creatures |= items; /* they share attention, nearest first */
            items = 0;
        }
    }
    layers[SIM_SIGHT_OF_PLAYERS].species = players & noticed;
    layers[SIM_SIGHT_OF_CREATURES].species = creatures & noticed;
    layers[SIM_SIGHT_OF_ITEMS].species = items & noticed;
}

void sim_eyes_init(sim_eyes *eyes, const sim_entities *entities) {
    sim_state *state = entities->state;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++) {
        const sim_species *species = &entities->catalog->species[i];
        eyes->builds[i] = sim_build_of(species);
        sim_build_crouch(species, &eyes->builds[i], &eyes->sneaking[i]);
        if (species->sight.recognition > 0)
            eyes->glimpses_each = sim_max_u32(eyes->glimpses_each, species->memory_size);
    }
    eyes->glimpses =
        SIM_COLUMNS(state, sim_glimpse, eyes->glimpses_each, "glimpses", "id:u since:u");
    divide_into_layers(eyes->layers, entities->catalog);
}

static void measure_layer(const sim_eyes *eyes, sim_sight_layer *layer) {
    layer->spread = layer->girth = layer->bulk = 0;
    for (sim_species_set left = layer->in_view; left; left &= left - 1) {
        const sim_build *build = &eyes->builds[__builtin_ctzll(left)];
        layer->spread = sim_max(layer->spread, build->spread);
        layer->girth = sim_max(layer->girth, build->girth);
        layer->bulk = sim_max(layer->bulk, build->bulk);
    }
}

void sim_eyes_gather(sim_ai *ai, sim_species_set lookers) {
    const sim_entities *entities = ai->in.entities;
    sim_species_set noticed = 0, by_creatures = 0, alive = 0;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++) {
        alive |= (sim_species_set)(entities->census[i].alive > 0) << i;
        if (sim_species_in(lookers, i)) noticed |= entities->catalog->traits[i].noticed;
        if (sim_species_in(lookers & ~ai->agenda->players, i))
            by_creatures |= entities->catalog->traits[i].noticed;
    }
    for (uint32_t kind = 0; kind < SIM_SIGHT_LAYERS; kind++) {
        sim_sight_layer *layer = &ai->eyes.layers[kind];
        layer->in_view = layer->species & noticed & alive;
        if (!layer->in_view) continue;
        measure_layer(&ai->eyes, layer);
        layer->grid = sim_ai_find_sights(ai, kind, layer->in_view, by_creatures);
    }
}
