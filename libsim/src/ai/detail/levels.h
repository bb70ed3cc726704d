/* Chooses each entity's level of detail, from the players and the cameras. */
#ifndef SIM_AI_DETAIL_LEVELS_H
#define SIM_AI_DETAIL_LEVELS_H

#include "ai/ai.h"
#include "ai/detail/plan.h"

/* Gives `ai` its `travel`. It borrows the plan and the areas of triggers. A failure shows in the
 * state's pool. */
void sim_detail_init(sim_ai *ai, const sim_detail_plan *plan, const sim_bounds *areas,
                     uint32_t area_count);

/* For the rules, on one thread: promotes to full detail all that is truly within `radius` metres
 * of a segment on the map, which may be a point. Call it before working out what is hit there. */
void sim_detail_promote(sim_ai *ai, sim_segment line, float radius);

/* Borrows the camera of the level's cut-scenes, which is off while its `fov` is 0. */
void sim_detail_heed_stills(sim_ai *ai, const sim_lens *lens);
/* On one thread: promotes at once what the host's or a cut-scene's camera has come to show. */
void sim_detail_cut_to(sim_ai *ai, const sim_lens *lens);

/* Keeps one that is at full detail there through the coming tick, wherever it is. */
void sim_detail_hold(sim_ai *ai, uint32_t slot);

/* The rest needs `ai->travel`. */

/* May be called more than once for a tick. Running out of memory shows in the state's pool. */
void sim_detail_choose(sim_ai *ai);
/* Whether a player has come too far from where she was when levels were last chosen to wait. */
bool sim_detail_has_jumped(const sim_ai *ai, uint32_t player);
typedef struct sim_detail_poll {
    uint32_t species;
    const sim_vec3 *places;
    sim_detail *levels;
    size_t count;
} sim_detail_poll;

/* Fills in the level that one of a species would be due at each place, and changes nothing. */
void sim_detail_take_poll(const sim_ai *ai, const sim_detail_poll *poll);
/* Sets the host's camera. */
void sim_detail_use_lens(sim_ai *ai, const sim_lens *lens);
/* After steering: those that must step clear of others do that instead. */
void sim_detail_part(sim_ai *ai);

#endif
