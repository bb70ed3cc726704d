/* Heat: one that has learned to fear fire feels the nearest fires, whichever way it
 * faces. That keeps them in its memory, however many others it sees. */
#include "ai/senses/fires.h"

#include "ai/senses/senses.h"

enum { GRAIN = 512, MOST_FELT = 4 };
static const float HEAT = 2; /* m from a fire's edge to a body's side */

static bool any_burns(const sim_entities *entities) {
    for (sim_species_set left = entities->catalog->fires; left; left &= left - 1)
        if (entities->census[__builtin_ctzll(left)].alive > 0) return true;
    return false;
}

float sim_fires_gather(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    if (!any_burns(entities)) return 0;
    float widest = 0;
    for (sim_species_set left = entities->catalog->fires; left; left &= left - 1)
        if (entities->census[__builtin_ctzll(left)].alive > 0)
            widest = sim_max(widest, entities->catalog->species[__builtin_ctzll(left)].radius);
    ai->grid = sim_ai_find(ai, SIM_FIND_FIRES, entities->catalog->fires);
    return widest;
}

static void feel(const sim_ai *ai, uint32_t slot, float widest) {
    const sim_entities *entities = ai->in.entities;
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    sim_vec3 at = entities->position[slot];
    sim_recall recall = sim_ai_recall(ai, slot);
    sim_view view = sim_fires_near(ai, slot, widest + HEAT);
    uint32_t fires[SIM_MAX_NEAREST];
    uint32_t count = sim_point_grid_nearest(ai->grid, &view, SIM_MAX_NEAREST, fires);
    for (uint32_t i = 0, felt = 0; i < count && felt < MOST_FELT; i++) {
        const sim_species *fire = sim_species_of(entities, fires[i]);
        sim_vec3 hearth = entities->position[fires[i]];
        float range = fire->radius + sim_profile_girth(body) + HEAT;
        if (sim_xz_distance2(at, hearth) > range * range || at.y > hearth.y + fire->height + HEAT ||
            hearth.y > at.y + body->height + HEAT)
            continue;
        sim_memory *memory =
            sim_recall_admit(&recall, entities->id[fires[i]], entities->species[fires[i]]);
        if (!memory) continue;
        if (!memory->in_sight) sim_recall_locate(&recall, memory, SIM_SENSE_TOUCH, hearth, 0);
        memory->sensed_at = recall.now;
        felt++;
    }
}

typedef struct warming {
    const sim_ai *ai;
    float widest;
} warming;

static void feel_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const warming *work = context;
    const sim_ai *ai = work->ai;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = ai->agenda->roll[i];
        if (ai->tempers[slot].lessons & SIM_LESSON_FIRE) feel(ai, slot, work->widest);
    }
}

void sim_ai_feel_heat(sim_ai *ai) {
    warming work = {ai, sim_fires_gather(ai)};
    if (work.widest > 0)
        sim_parallel_for(ai->in.threads, ai->agenda->roll_count, GRAIN, feel_range, &work);
}
