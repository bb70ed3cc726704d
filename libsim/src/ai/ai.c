#include "ai/ai.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/travel.h"
#include "ai/going/avoidance.h"
#include "ai/going/sharing.h"
#include "ai/going/traffic.h"
#include "ai/going/visits.h"
#include "ai/helm/helm.h"
#include "ai/senses/senses.h"

#include <string.h>

static void add_state(sim_ai *ai, sim_state *state) {
    ai->schedule = SIM_COLUMN(state, sim_schedule, "schedule", "look:u think:u dozes:u");
    ai->rows = state->annex.rows;
    ai->memory_rows = SIM_ANNEX(state, sim_memory, ai->memories_each, "memory", SIM_MEMORY_LAYOUT);
    ai->tempers = SIM_COLUMN(state, sim_temper, "temper", SIM_TEMPER_LAYOUT);
    ai->thoughts = SIM_COLUMN(state, sim_thought, "brain", "state:u walker:u");
    ai->frame_rows = SIM_ANNEX(state, uint32_t, ai->frame_words_each, "frames", ":u");
    ai->variables = SIM_COLUMNS(state, float, ai->variables_each, "variables", ":f");
    if (ai->in.lexicon->state_words > 0)
        ai->host_states =
            SIM_COLUMNS(state, uint32_t, ai->in.lexicon->state_words, "host_state", ":u");
    ai->route_rows =
        SIM_ANNEX(state, sim_route, 1, "route",
                  "status:u to:f3 within:f run:u slack:f touch:u face:f2 next:u nearest:f least:f "
                  "gained_at:u stalls:u retreats_until:u backs_off:u flowed:u2 lends:u "
                  "set_out:f2 haunt:f2 haunts_since:u stalled:f3 stalled_heading:f2 "
                  "stalled_left:f " SIM_DETOUR_LAYOUT "turns:u cut_short:u leaps:u at:f96");
    ai->refusal_rows =
        SIM_ANNEX(state, sim_refusal, 1, "refusal", "holds:u from:f3 to:f3 within:f cut_off:u");
    ai->heeded_stamp = SIM_GLOBAL(state, uint32_t, 2, "heeded_stamp", ":u");
    ai->visits = SIM_COLUMN(state, sim_visit, "visit", "marker:u stage:u until:u via:u");
    ai->search_cursor = SIM_GLOBAL(state, uint32_t, 1, "search_cursor", ":u");
}

sim_status sim_ai_init(sim_ai *ai, const sim_ai_setting *setting, sim_error *err) {
    *ai = (sim_ai){.in = *setting};
    const sim_catalog *catalog = setting->entities->catalog;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        ai->memories_each = sim_max_u32(ai->memories_each, catalog->species[i].memory_size);
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->species[i].brain != SIM_NONE)
            ai->frame_words_each = sim_max_u32(
                ai->frame_words_each, setting->brains[catalog->species[i].brain].frame_words);
    for (uint32_t i = 0; i < setting->brain_count; i++)
        ai->variables_each = sim_max_u32(ai->variables_each, setting->brains[i].variable_count);

    sim_state *state = setting->entities->state;
    add_state(ai, state);
    ai->points = SIM_ALLOC(state->pool, sim_point, state->capacity);
    sim_eyes_init(&ai->eyes, setting->entities);
    ai->wanted = SIM_ALLOC(state->pool, sim_xz, state->capacity);
    ai->wanted_rise = SIM_ALLOC(state->pool, float, state->capacity);
    sim_noise_tree_init(&ai->noises, state->pool);
    sim_traffic_init(ai);
    sim_avoidance_init(ai);
    sim_sharing_init(ai);
    sim_scents_init(&ai->scents, setting->entities, setting->markers);
    sim_herds_init(ai);
    sim_helms_init(ai);
    sim_agenda_init(ai);
    sim_ai_find_tagged(ai, state->pool);
    return state->pool->failed ? sim_fail_memory(err) : SIM_OK;
}

void sim_ai_awaken(sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_brain *brain = sim_ai_brain(ai, slot);
    uint32_t tick = entities->clock->tick;
    /* Looks are staggered by id, which spreads their cost over the ticks. */
    uint32_t first_look = tick + entities->id[slot] % sim_traits_of(entities, slot)->look_ticks;
    ai->schedule[slot] = (sim_schedule){
        .look = sim_sight_is_on(&sim_species_of(entities, slot)->sight) ? first_look : UINT32_MAX,
        .think = brain ? tick : UINT32_MAX,
    };
    ai->thoughts[slot] = (sim_thought){.state = SIM_NONE};
    if (ai->host_states)
        memset(sim_ai_host_state(ai, slot), 0, ai->in.lexicon->state_words * sizeof(uint32_t));
    sim_state_blank(&ai->tempers[slot], sizeof(sim_temper));
    sim_herds_awaken(ai, slot);
    sim_state_blank(&ai->visits[slot], sizeof(sim_visit));
    sim_travel_greet(ai, slot);
    ai->in.deeds->verdict[slot] = SIM_RULING_NONE;
    sim_state_blank(sim_eyes_glimpses(&ai->eyes, slot),
                    ai->eyes.glimpses_each * sizeof(sim_glimpse));
    for (uint32_t i = 0; i < ai->variables_each; i++)
        sim_ai_variables(ai, slot)[i] =
            brain && i < brain->variable_count ? brain->variable_starts[i] : 0;
}

const char *sim_ai_state_name(const sim_ai *ai, uint32_t slot) {
    const sim_brain *brain = sim_ai_brain(ai, slot);
    return brain ? brain->nodes[sim_ai_state(ai, slot)].path : NULL;
}
