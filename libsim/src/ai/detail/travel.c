#include "ai/detail/travel.h"

sim_vec3 sim_travel_position(const sim_ai *ai, uint32_t slot) {
    return ai->in.entities->position[slot];
}

void sim_travel_rouse_sleeper(const sim_ai *ai, uint32_t slot) {
    sim_ai_wake((sim_ai *)ai, slot);
}

void sim_ai_wake(sim_ai *ai, uint32_t slot) {
    if (sim_ai_is_asleep(ai, slot)) sim_roster_rank(&ai->in.entities->roster, slot, SIM_ROLL_AWAKE);
}
