/* What a creature does at a placed waymarker: it reports, faces, puts down and jumps, in that
 * order. */
#ifndef SIM_AI_GOING_VISITS_H
#define SIM_AI_GOING_VISITS_H

#include "ai/mind.h"

/* For a creature that is walking a route. True if a visit keeps it from walking in this tick. */
bool sim_visit_detains(const sim_ai *ai, uint32_t slot);

/* As sim_mind_go. A walk to a placed waymarker ends within its radius, and only once its
 * instructions have been carried out. */
sim_progress sim_mind_visit(sim_mind *mind, sim_vec3 to, float within, bool run);

/* Builds the signposts that the brains' go_to_waymarker actions need; a failure shows in the pool.
 */
void sim_ai_find_tagged(sim_ai *ai, sim_pool *pool);

#endif
