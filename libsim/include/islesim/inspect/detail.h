/* Levels of detail.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_DETAIL_H
#define ISLESIM_INSPECT_DETAIL_H

#include <islesim/world.h>

/* How closely an entity is simulated, from the most to the least. */
typedef enum sim_detail_level {
    SIM_LEVEL_FULL,
    SIM_LEVEL_CONE,
    SIM_LEVEL_RANGE,
    SIM_LEVEL_FAR
} sim_detail_level;

SIM_API sim_status sim_inspect_detail(const sim_world *world, sim_id id, sim_detail_level *level,
                                      sim_error *err);

/* The level that the players and cameras would give an entity at each of some places. False, with
 * nothing written, also if the scenario keeps all at full detail. */
SIM_API bool sim_inspect_detail_at(const sim_world *world, sim_id id, const sim_vec3 *places,
                                   size_t count, sim_detail_level *levels);

#endif
