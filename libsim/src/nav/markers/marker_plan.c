#include "nav/markers/marker_plan.h"

#include "base/hash.h"

uint64_t sim_marker_plan_hash(const sim_marker_plan *plan, uint64_t seed) {
    float measures[] = {plan->spacing, plan->tick_seconds};
    uint32_t counts[] = {plan->generate, plan->placed_count, plan->link_count, plan->unlink_count,
                         plan->region_count};
    uint64_t hash = sim_hash(counts, sizeof counts, sim_hash(measures, sizeof measures, seed));
    for (uint32_t i = 0; i < plan->placed_count; i++) {
        const sim_placed_marker *marker = &plan->placed[i];
        uint32_t traits[] = {marker->place.on_terrain, marker->tags, marker->by_hand,
                             marker->boundary, marker->jump_to};
        hash = sim_hash(&marker->place.at, sizeof marker->place.at, hash);
        hash = sim_hash(traits, sizeof traits, hash);
    }
    hash = sim_hash(plan->links, plan->link_count * sizeof *plan->links, hash);
    hash = sim_hash(plan->unlinks, plan->unlink_count * sizeof *plan->unlinks, hash);
    return sim_hash(plan->regions, plan->region_count * sizeof *plan->regions, hash);
}
