#include "entity/tidying.h"

enum {
    SMALL = 1024, /* entities, which fit in a cache however they lie */
    BANDS = 16,
    LATITUDES = 4096
};
static const float LATITUDE = 4; /* m */

/* Both slots ascend, which keeps the minded in the order of their rows in the annex. */
static void put_minded_first(sim_entities *entities, uint32_t minded) {
    for (uint32_t early = 0, late = minded; early < minded; early++) {
        if (sim_is_minded(entities, early)) continue;
        while (!sim_is_minded(entities, late)) late++;
        sim_entities_swap(entities, early, late);
    }
}

static uint32_t latitude_of(const sim_entities *entities, uint32_t slot) {
    return sim_cell_index(entities->position[slot].z / LATITUDE + LATITUDES / 2.f, LATITUDES);
}

/* The bands hold about as many each. Every swap brings one to its band for good. */
static void sort_into_bands(sim_entities *entities, uint32_t count) {
    uint32_t band_at[LATITUDES] = {0}, next[BANDS] = {0}, end[BANDS] = {0};
    for (uint32_t slot = 0; slot < count; slot++) band_at[latitude_of(entities, slot)]++;
    for (uint32_t i = 0, before = 0; before < count; i++) {
        uint32_t band = (uint32_t)((uint64_t)before * BANDS / count);
        if (end[band] == 0) next[band] = before;
        end[band] = before += band_at[i];
        band_at[i] = band;
    }
    for (uint32_t band = 0; band < BANDS; band++) {
        while (next[band] < end[band]) {
            uint32_t own = band_at[latitude_of(entities, next[band])];
            if (own != band) {
                while (band_at[latitude_of(entities, next[own])] == own) next[own]++;
                sim_entities_swap(entities, next[band], next[own]);
            }
            next[own]++;
        }
    }
}

void sim_entities_tidy(sim_entities *entities) {
    uint32_t count = entities->clock->count, minded = 0;
    if (count <= SMALL || count == entities->state->capacity) return;
    for (sim_species_set left = entities->catalog->minded; left; left &= left - 1)
        minded += entities->census[__builtin_ctzll(left)].alive;
    put_minded_first(entities, minded);
    if (minded > SMALL && !sim_roster_has_levels(&entities->roster))
        sort_into_bands(entities, minded);
}
