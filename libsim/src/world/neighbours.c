/* Boxes each body by all that it may come near in a tick, and lists those whose boxes meet. */
#include "ai/going/avoidance.h"
#include "physics/tumble.h"
#include "world/boxes.h"
#include "world/focus.h"

enum { GRAIN = 512 };

typedef struct boxing {
    const sim_world *world;
    float gap;
    sim_slots full;
    bool any_shoved;
} boxing;

/* m that a body may rise or sink in the coming tick. */
static float vertical_reach(const sim_entities *entities, uint32_t slot) {
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_profile *body = &traits->profile;
    if (traits->run_stride == 0) return 0;
    if (body->flies) return traits->run_stride;
    float walked = body->step + traits->run_stride * body->gradient;
    const sim_footing *footing = &entities->footing[slot];
    if (footing->support == SIM_STANDING && body->jump == 0 && body->drop == 0) return walked;
    float seconds = 1 / (float)entities->catalog->tick_rate;
    float speed = sim_max(fabsf(footing->climb), sqrtf(2 * SIM_GRAVITY * body->jump));
    return walked + (speed + SIM_GRAVITY * seconds) * seconds;
}

/* One who avoids reciprocally needs to know early of those whom it is about to meet. */
static void look_ahead(const sim_entities *entities, uint32_t slot, sim_bounds *box) {
    const sim_species *species = sim_species_of(entities, slot);
    if (species->avoidance != SIM_AVOID_RECIPROCAL || species->role != SIM_ROLE_CREATURE) return;
    sim_xz ahead = sim_xz_scale(sim_last_stride(entities, slot),
                                SIM_AVOIDANCE_LOOKAHEAD * (float)entities->catalog->tick_rate);
    /* Exactly the lesser and the greater of it and 0, with no branch on the way that it walks. */
    box->low.x += (ahead.x - fabsf(ahead.x)) / 2;
    box->low.z += (ahead.z - fabsf(ahead.z)) / 2;
    box->high.x += (ahead.x + fabsf(ahead.x)) / 2;
    box->high.z += (ahead.z + fabsf(ahead.z)) / 2;
}

static inline void box_body(const sim_entities *entities, uint32_t slot, float gap, bool any_shoved,
                            sim_bounds *box) {
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_profile *body = &traits->profile;
    sim_vec3 at = entities->position[slot];
    float reach = sim_profile_girth(body) + traits->run_stride + gap / 2;
    float climb = vertical_reach(entities, slot);
    if (any_shoved && traits->solid) {
        float flung =
            sim_tumble_reach(&entities->footing[slot], 1 / (float)entities->catalog->tick_rate);
        reach += flung;
        climb += flung * (1 + body->gradient);
    }
    bool blocks = traits->solid && entities->footing[slot].support != SIM_FELLED;
    if (!blocks) reach = -1;
    *box = (sim_bounds){{at.x - reach, at.y - climb, at.z - reach},
                        {at.x + reach, at.y + body->height + climb, at.z + reach}};
    if (blocks && gap > 0) look_ahead(entities, slot, box);
}

sim_bounds sim_world_box_of(const sim_world *world, uint32_t slot) {
    sim_bounds box;
    box_body(&world->entities, slot, SIM_AVOIDANCE_GAP, *world->rules.shoved_count > 0, &box);
    return box;
}

static void box_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const boxing *work = context;
    for (uint32_t i = begin; i < end; i++)
        box_body(&work->world->entities, work->full.slots[i], work->gap, work->any_shoved,
                 &work->world->boxes[i]);
}

sim_status sim_world_neighbours(sim_world *world, float gap, sim_neighbours *neighbours,
                                sim_error *err) {
    boxing work = {world, gap, sim_entities_minded_roll(&world->entities, SIM_ROLL_FULL),
                   *world->rules.shoved_count > 0};
    uint32_t count = work.full.count;
    sim_parallel_for(&world->def.threads, count, GRAIN, box_range, &work);
    SIM_TRY(sim_broadphase_neighbours(world->broadphase, world->boxes, count, neighbours, err));
    SIM_TRY(sim_broadphase_add_loners(world->broadphase, count,
                                      sim_entities_roll(&world->entities, SIM_ROLL_FULL).count,
                                      neighbours, err));
    return world->focus ? sim_focus_list_by_slot(world, neighbours, err) : SIM_OK;
}
