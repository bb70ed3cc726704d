/* Where a remembered thing is likely to be, from nothing but the memory. */
#ifndef SIM_AI_HELM_QUARRY_H
#define SIM_AI_HELM_QUARRY_H

#include "ai/helm/kinematics.h"
#include "ai/memory.h"

#define SIM_RECKONING_SECONDS 2.0f /* for which it is taken to keep going after it was seen */
#define SIM_LONGEST_LEAD 10.0f     /* s */

typedef struct sim_quarry {
    sim_vec3 at;
    sim_vec3 velocity; /* m a tick */
} sim_quarry;

static inline sim_quarry sim_quarry_of(const sim_recall *recall, const sim_memory *memory) {
    float rate = (float)recall->catalog->tick_rate;
    float age = (float)(recall->now - memory->sensed_at), longest = SIM_RECKONING_SECONDS * rate;
    sim_vec3 velocity = sim_vec3_level(sim_xz_scale(memory->heading, 1 / rate));
    return (sim_quarry){sim_vec3_advance(memory->at, velocity, sim_min(age, longest)),
                        age < longest ? velocity : (sim_vec3){0, 0, 0}};
}

/* Where one who covers `stride` metres a tick should head to meet it. */
static inline sim_vec3 sim_quarry_meeting(const sim_recall *recall, sim_quarry quarry,
                                          sim_vec3 from, float stride) {
    float ticks = sim_intercept_ticks(sim_vec3_sub(quarry.at, from), quarry.velocity, stride);
    float longest = SIM_LONGEST_LEAD * (float)recall->catalog->tick_rate;
    return sim_vec3_advance(quarry.at, quarry.velocity, sim_min(ticks, longest));
}

/* m above a remembered thing's feet at which a flyer's own are when it is level with it. */
static inline float sim_quarry_level(const sim_recall *recall, const sim_memory *memory) {
    if (!recall->species->flies || memory->species == SIM_NONE) return 0;
    float spare = recall->catalog->species[memory->species].height - recall->species->height;
    return 0.75f * sim_max(spare, 0);
}

#endif
