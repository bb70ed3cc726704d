#include "ai/senses/eyes.h"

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

void sim_eyes_init(sim_eyes *eyes, const sim_entities *entities, sim_simd simd) {
    sim_state *state = entities->state;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++) {
        const sim_species *species = &entities->catalog->species[i];
        eyes->builds[i] = sim_build_of(species);
        if (species->sight.recognition > 0)
            eyes->glimpses_each = sim_max_u32(eyes->glimpses_each, species->memory_size);
    }
    eyes->glimpses =
        SIM_COLUMNS(state, sim_glimpse, eyes->glimpses_each, "glimpses", "id:u since:u");
    divide_into_layers(eyes->layers, entities->catalog);
    for (sim_sight_layer *layer = eyes->layers; layer < eyes->layers + SIM_SIGHT_LAYERS; layer++)
        if (layer->species) layer->grid = sim_point_grid_create(state->pool, state->capacity, simd);
}

static void fill_layer(const sim_eyes *eyes, const sim_entities *entities, sim_sight_layer *layer,
                       float range, sim_point *points) {
    uint32_t left = 0, count = 0;
    layer->spread = layer->girth = layer->bulk = 0;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++) {
        if (!sim_species_in(layer->in_view, i)) continue;
        left += entities->census[i].alive;
        layer->spread = sim_max(layer->spread, eyes->builds[i].spread);
        layer->girth = sim_max(layer->girth, eyes->builds[i].girth);
        layer->bulk = sim_max(layer->bulk, eyes->builds[i].bulk);
    }
    for (uint32_t slot = 0; left > 0 && slot < entities->clock->count; slot++) {
        uint32_t species = entities->species[slot];
        if (!sim_species_in(layer->in_view, species)) continue;
        left--;
        if (entities->life[slot].carrier == 0)
            points[count++] = (sim_point){sim_eyes_middle(eyes, entities, slot), slot, species};
    }
    sim_point_grid_fill(layer->grid, points, count, range);
}

void sim_eyes_gather(sim_eyes *eyes, const sim_entities *entities, sim_species_set lookers,
                     sim_point *points) {
    const sim_catalog *catalog = entities->catalog;
    sim_species_set noticed = 0, alive = 0;
    float range = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        alive |= (sim_species_set)(entities->census[i].alive > 0) << i;
        if (!sim_species_in(lookers, i)) continue;
        const sim_sight *sight = &catalog->species[i].sight;
        noticed |= catalog->traits[i].noticed;
        range = sim_max(range, sim_max(sight->range, sight->sweep.distance));
    }
    for (sim_sight_layer *layer = eyes->layers; layer < eyes->layers + SIM_SIGHT_LAYERS; layer++) {
        layer->in_view = layer->species & noticed & alive;
        if (layer->in_view) fill_layer(eyes, entities, layer, range, points);
    }
}
