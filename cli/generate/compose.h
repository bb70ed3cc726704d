/* Fills in a plan. Every choice is tried on a real level, and nothing is written to disk. */
#ifndef CLI_GENERATE_COMPOSE_H
#define CLI_GENERATE_COMPOSE_H

#include "command.h"
#include "generate/plan.h"

#define ISLAND_HEIGHTMAP "island.png"

typedef struct composition {
    point extent; /* m */
    double land;  /* m², the largest that is connected and walkable */
} composition;

/* Both print their errors. The caller has set the plan's seed, creatures and terrain. */

/* Generates `isle`, to which the plan then points. The caller frees its pixels, also on failure. */
exit_status compose_island(level_plan *plan, island *isle, composition *out);
/* `path` leads to the file that the plan's terrain names. */
exit_status compose_on_heightmap(level_plan *plan, const char *path, composition *out);

#endif
