#include "ai/words/lasting.h"

void sim_mind_watch_after(sim_mind *mind, float metres) {
    const sim_traits *traits = mind->traits;
    float stride = mind->route->run ? traits->run_stride : traits->stride;
    if (stride == 0) return;
    uint32_t ticks = (uint32_t)sim_clamp(metres / stride, 0, 1e6f);
    mind->walks_blind_until = sim_min_u32(mind->walks_blind_until, mind->tick + ticks);
}

uint32_t sim_stamp_lasts(const sim_mind *mind, uint32_t stamp, float seconds) {
    if (stamp == 0 || seconds < 0) return SIM_FOR_EVER;
    return sim_mind_upcoming(mind, stamp + sim_ticks_of(mind->catalog, seconds));
}

uint32_t sim_memories_last(sim_mind *mind, sim_species_set what, float seconds) {
    const sim_recall *recall = &mind->recall;
    uint32_t until = SIM_FOR_EVER;
    mind->awaited |= what;
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &recall->entries[i];
        if (!sim_recall_holds(recall, memory) ||
            !sim_recall_is_one_of(recall, memory->species, what))
            continue;
        sim_mind_keep_watch(mind); /* the word may go by how far off it is */
        until = sim_min_u32(until, sim_mind_upcoming(mind, memory->shunned_until));
        until = sim_min_u32(until, sim_stamp_lasts(mind, memory->heard_at, seconds));
        if (memory->in_sight) continue;
        until = sim_min_u32(until, memory->sensed_at + recall->span);
        until = sim_min_u32(until, sim_stamp_lasts(mind, memory->sensed_at, seconds));
    }
    return until;
}

uint32_t sim_lasts_for_ever(sim_mind *mind, const sim_argument *arguments) {
    (void)mind, (void)arguments;
    return SIM_FOR_EVER;
}

uint32_t sim_lasts_as_seen(sim_mind *mind, const sim_argument *arguments) {
    (void)sim_lasts_as_remembered(mind, arguments); /* only a look changes what is in sight */
    return SIM_FOR_EVER;
}

uint32_t sim_lasts_a_glance(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->next_glance;
}

uint32_t sim_lasts_as_remembered(sim_mind *mind, const sim_argument *arguments) {
    return sim_memories_last(mind, arguments[0].set, -1);
}

uint32_t sim_lasts_the_walk(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return sim_mind_walk_on(mind) == SIM_PROGRESS_RUNNING ? SIM_FOR_EVER : mind->tick;
}

uint32_t sim_lasts_the_pursuit(sim_mind *mind, const sim_argument *arguments) {
    return sim_min_u32(sim_lasts_the_walk(mind, arguments),
                       sim_lasts_as_remembered(mind, arguments));
}

uint32_t sim_lasts_a_thought(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->tick;
}
