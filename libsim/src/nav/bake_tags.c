#include "nav/bake.h"

sim_status sim_bake_tags(sim_baking *bake) {
    sim_waymarkers *markers = bake->markers;
    uint8_t *tags = SIM_ALLOC(bake->pool, uint8_t, markers->count);
    if (!tags) return sim_fail_memory(bake->err);
    for (uint32_t i = 0; i < markers->placed_count; i++)
        tags[markers->placings[i].marker] = (uint8_t)markers->plan->placed[i].tags;
    markers->tags = tags;
    return SIM_OK;
}
