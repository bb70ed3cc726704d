/* How far a run has got toward its triggers and endings. */
#include "world/world.h"

#include <islesim/inspect.h>

bool sim_inspect_trigger_count(const sim_world *world, size_t index, uint64_t *count, bool *fired) {
    if (index >= world->triggers.trigger_count) return false;
    *count = world->triggers.progress[index].events;
    *fired = world->triggers.progress[index].fired != 0;
    return true;
}

bool sim_inspect_ending_count(const sim_world *world, size_t index, uint64_t *count) {
    if (index >= world->level->blueprint.ending_count) return false;
    *count = sim_total_value(world->ending_matches[index].count);
    return true;
}
