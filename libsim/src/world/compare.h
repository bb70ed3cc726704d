/* Finds where two worlds' states differ. */
#ifndef SIM_WORLD_COMPARE_H
#define SIM_WORLD_COMPARE_H

#include <islesim/world.h>

typedef struct sim_state_difference {
    sim_id id;           /* 0 if it is the world's own state */
    const char *species; /* of that entity, or NULL */
    const char *name;    /* of that entity, or NULL */
    char field[64];      /* such as "position.x", "memory.2.at.1" or "exists" */
    char values[2][160]; /* a float reads back exactly; a species or a state is given by name */
} sim_state_difference;

/* False if the hashed states are the same. Otherwise it gives the lowest id that differs, and that
 * entity's first such field; the world's own state comes last. The levels may differ. */
bool sim_world_compare(const sim_world *a, const sim_world *b, sim_state_difference *difference);

#endif
