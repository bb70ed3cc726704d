#include "ai/agenda/heed.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/sleepers.h"
#include "ai/senses/smell.h"

/* m to which the shortest of the senses that find things reaches; or its herd sense, or 0. */
static float reach_of(const sim_species *species) {
    float sight = sim_max(species->sight.range, species->sight.sweep.distance);
    float nose = species->nose.range;
    if (sight > 0 && nose > 0) return sim_min(sight, nose);
    return sight + nose > 0 ? sight + nose : species->herding.range;
}

uint32_t sim_heed_next_look(const sim_ai *ai, uint32_t slot, sim_species_set awaited,
                            uint32_t blind_until) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    const sim_traits *traits = sim_traits_of(entities, slot);
    float stride = sim_ai_route(ai, slot)->run ? traits->run_stride : traits->stride;
    if (!ai->travel || stride == 0 || species->steering) return 1; /* its helm reads its memory */
    if (!sim_species_in(ai->travel->sense_afar, entities->species[slot]))
        awaited &= ~ai->agenda->players;
    if (awaited & traits->noticed) return 1;
    uint32_t ticks = (uint32_t)sim_clamp(reach_of(species) / stride, 0, 1e6f);
    return sim_max_u32(sim_min_u32(entities->clock->tick + ticks, blind_until), 1);
}

bool sim_heed_is_due(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_schedule *schedule = &ai->schedule[slot];
    uint32_t tick = entities->clock->tick;
    /* Fire is felt, and learned from, whatever a brain asks. */
    return schedule->look <= tick &&
           schedule->think > tick + sim_traits_of(entities, slot)->think_ticks &&
           (schedule->dozes <= tick || sim_living_among(entities, entities->catalog->fires) != 0);
}
