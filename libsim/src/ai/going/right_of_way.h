/* Who goes first in a press. One who is held up takes a ticket, those who follow it join its
 * ticket, and one who makes way borrows the rank of the one for whom it does. So the stream that
 * has waited longest can always clear its way, however deep the crowd before it. */
#ifndef SIM_AI_GOING_RIGHT_OF_WAY_H
#define SIM_AI_GOING_RIGHT_OF_WAY_H

#include "ai/going/crowd.h"

/* Whether rank, and not halves, settles what these two do about each other. */
static inline bool sim_rank_decides(const sim_peer *own, const sim_peer *other) {
    return other->gives_way && (own->rank != SIM_NO_RANK || other->rank != SIM_NO_RANK);
}

/* Sets `leads` for all who are near, joins the ticket of the stream ahead, and picks a lane. */
void sim_right_of_way_settle(sim_company *company);

/* Records what it claims and what it gets. `pusher` is the highest for whom it makes way, or NULL.
 */
void sim_right_of_way_record(const sim_company *company, const sim_near *pusher, sim_xz claim,
                             sim_xz move);

#endif
