/* How bodies get past each other: the second pass of steering. */
#ifndef SIM_AI_GOING_AVOIDANCE_H
#define SIM_AI_GOING_AVOIDANCE_H

#include "ai/ai.h"

/* s of its last move by which the box of a body that avoids reciprocally reaches ahead. */
#define SIM_AVOIDANCE_LOOKAHEAD 0.5f

enum { SIM_STEERING_GRAIN = 256 };

void sim_avoidance_init(sim_ai *ai);
/* Says that few will be at full detail, which saves memory in a vast world. */
void sim_avoidance_expect_few(const sim_ai *ai);
/* Call when the scene's solids have changed. */
void sim_avoidance_forget_ground(const sim_ai *ai);

/* False of a player whom it neither sees nor touches: to react to her would give her away. */
bool sim_heeds(const sim_ai *ai, uint32_t slot, uint32_t other);
/* Whether a body that it knows of is close enough to jostle it. Call after the survey. */
bool sim_has_company(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot);
/* Whether other bodies have lately held it up. */
bool sim_is_in_press(const sim_ai *ai, uint32_t slot);

/* Between ticks: whether it would steer round a neighbour. It needs no survey. */
bool sim_avoidance_would_mind(const sim_ai *ai, uint32_t slot, uint32_t other);
/* Likewise: the move that a body's route, behaviours or controls ask for. */
sim_vec3 sim_steering_wish(const sim_ai *ai, uint32_t slot);

/* Before steering: notes how each body moves and faces. */
void sim_avoidance_survey(const sim_ai *ai);
/* While steering, for a species with `steering`: the move that its route asks for before its
 * limits, or zero if it has no route. */
void sim_avoidance_note_wish(const sim_ai *ai, uint32_t slot, sim_xz wish);
/* While steering, for each range of at most SIM_STEERING_GRAIN bodies that has been steered: notes
 * what their neighbours will read of them, while their routes are still in the cache. */
void sim_avoidance_describe(const sim_ai *ai, sim_neighbours neighbours, sim_slots steered);
/* After steering: bends each wanted move round other bodies, and turns the body to match. */
void sim_avoidance_steer(const sim_ai *ai, sim_neighbours neighbours);

/* A body's last move, or none if it was put there and did not walk. */
static inline sim_xz sim_last_stride(const sim_entities *entities, uint32_t slot) {
    sim_xz moved = sim_xz_between(entities->last_position[slot], entities->position[slot]);
    float most = 2 * sim_traits_of(entities, slot)->run_stride;
    return sim_xz_dot(moved, moved) <= most * most ? moved : (sim_xz){0, 0};
}

#endif
