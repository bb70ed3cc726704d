/* Avoidance by forces: cheap, and blind to walls and to where others are going. */
#include "ai/going/crowd.h"

static const float STRENGTH = 1.5f;    /* of a touching body, against a wish of 1 */
static const float CLOSE = 0.4f;       /* m between two bodies */
static const float IN_LINE = 0.98481f; /* the cosine of 10 degrees */

sim_xz sim_repulsion_move(const sim_company *company) {
    sim_xz way = company->self->way, sum = way;
    bool close = false;
    for (const sim_near *near = company->near; near < company->near + company->count; near++) {
        if (near->gap >= SIM_AVOIDANCE_GAP) break;
        float urgency = 1 - sim_max(near->gap, 0) / SIM_AVOIDANCE_GAP;
        sum = sim_xz_advance(sum, near->toward, -STRENGTH * urgency * urgency);
        close |= near->gap < CLOSE;
    }
    /* Forces along its own line cannot get it past, so it steps to its left, as the other does. */
    if (close && fabsf(sim_xz_dot(sum, way)) >= IN_LINE * sim_xz_length(sum))
        sum = sim_xz_advance(sum, sim_xz_right(way), -1);
    return sim_xz_scale(sum, company->speed / sim_max(sim_xz_length(sum), 1));
}
