/* Finds entities by place, at a cost in each tick that goes with the lively alone. */
#ifndef SIM_AI_AGENDA_FINDERS_H
#define SIM_AI_AGENDA_FINDERS_H

#include "ai/ai.h"
#include "space/point_index.h"

/* The first are the layers of sight, which hold the middles of all that is not carried. */
typedef enum sim_finder_kind {
    SIM_FIND_ALLIES = SIM_SIGHT_LAYERS, /* by their feet */
    SIM_FIND_SMELLS,                    /* likewise */
    SIM_FIND_FLOCKS, /* likewise; never players, whom only the senses may tell of */
    SIM_FIND_FIRES,  /* on the map */
    SIM_FIND_DOZERS, /* by their feet, and none of the lively */
    SIM_FINDER_COUNT
} sim_finder_kind;

typedef struct sim_finder {
    sim_species_set species;  /* a layer of sight has only those that have been looked for so far */
    sim_species_set even_far; /* and of the others it leaves out those that are far */
    sim_point_index index;
    bool kept; /* the index follows the dozers; if not, its grid is scratch */
} sim_finder;

void sim_finders_init(sim_ai *ai);
/* Brings a slot up to date in the finders that are kept. It may be past the last entity. */
void sim_finders_refile(const sim_ai *ai, uint32_t slot);
/* Asks for the memory that refiling a slot will need, if it has moved. */
void sim_finders_prefetch(const sim_ai *ai, uint32_t slot);
bool sim_finders_agree(const sim_ai *ai, uint32_t slot);

/* A grid of all of a finder's entities that are of the `wanted` species, and perhaps of its others,
 * by slot. It holds until one of them moves or is stirred. */
const sim_point_grid *sim_ai_find(const sim_ai *ai, uint32_t kind, sim_species_set wanted);
/* As that, for a layer of sight. It may leave out far creatures that only players look for, since
 * no player can see so far. */
const sim_point_grid *sim_ai_find_sights(const sim_ai *ai, uint32_t layer, sim_species_set wanted,
                                         sim_species_set by_creatures);
/* The dozers of some species whose feet are in a box on the map. */
sim_point_walk sim_ai_dozers_in(const sim_ai *ai, sim_xz low, sim_xz high, sim_species_set species);

static inline sim_point_walk sim_ai_dozers_near(const sim_ai *ai, sim_vec3 at, float range,
                                                sim_species_set species) {
    range += 0.01f; /* for rounding */
    return sim_ai_dozers_in(ai, (sim_xz){at.x - range, at.z - range},
                            (sim_xz){at.x + range, at.z + range}, species);
}

#endif
