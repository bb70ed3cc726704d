/* The sound of standing, sneaking, walking and running. */
#include "rules/rules.h"

static const float PACE_ALLOWANCE = 1.02f; /* on the square of a stride, for rounding */

/* A player has chosen hers. Any other body's is the slowest that covers the ground. */
static sim_gait gait_of(const sim_entities *entities, uint32_t slot, float moved2) {
    const sim_controls *controls = &entities->controls[slot];
    if (sim_species_of(entities, slot)->role == SIM_ROLE_PLAYER && !controls->hosted)
        return (sim_gait)controls->gait;
    const sim_traits *traits = sim_traits_of(entities, slot);
    if (moved2 > PACE_ALLOWANCE * traits->stride * traits->stride) return SIM_GAIT_RUN;
    return moved2 > PACE_ALLOWANCE * traits->sneak_stride * traits->sneak_stride ? SIM_GAIT_WALK
                                                                                 : SIM_GAIT_SNEAK;
}

/* Within a gait, loudness goes with the square of speed, so half the pace carries half as far. */
void sim_rules_make_footstep(sim_rules *rules, uint32_t slot) {
    const sim_entities *entities = rules->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    uint32_t period = traits->step_ticks;
    if ((entities->clock->tick + entities->id[slot] % period) % period != 0) return;
    if (entities->footing[slot].shoved || entities->footing[slot].support == SIM_FELLED)
        return; /* the speed is not of its own making */
    const sim_loudness *loudness = &sim_species_of(entities, slot)->loudness;
    float moved2 = sim_xz_distance2(entities->last_position[slot], entities->position[slot]);
    sim_gait gait = gait_of(entities, slot, moved2);
    float stride2 = sim_gait_stride(traits, gait) * sim_gait_stride(traits, gait);
    float moving = stride2 > 0 ? moved2 / stride2 * loudness->gaits[gait] : 0;
    sim_sounds_emit(rules->sounds, slot,
                    sim_min(sim_max(moving, loudness->standing), SIM_MAX_LOUDNESS));
}
