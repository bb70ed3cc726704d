/* What the parts of avoidance share. Velocities are metres a tick. */
#ifndef SIM_AI_GOING_CROWD_H
#define SIM_AI_GOING_CROWD_H

#include "ai/ai.h"
#include "physics/patch.h"
#include "physics/spacing.h"

enum { SIM_MOST_NEAR = 12 };
#define SIM_PRESS_GAP 0.8f /* m between two bodies within which rank counts */

/* A place in the order of right of way: who was first held up, and when. The earlier goes first. */
typedef struct sim_ticket {
    uint32_t tick;
    sim_id id;
} sim_ticket;

/* A body's dealings with the crowd. Each part lapses by itself, so one who is alone pays nothing.
 */
typedef struct sim_standing {
    sim_ticket ticket;
    uint32_t ticket_until;
    sim_ticket lent;      /* by the one for whom it makes way, so that it can clear its own way */
    uint32_t lent_depth;  /* bodies between it and the lender, plus one; 0 if none is lent */
    sim_xz claim;         /* the move that it would make if all below it gave way */
    uint32_t claim_for;   /* the tick in which those three hold */
    uint32_t stalled;     /* ticks without headway */
    uint32_t alone_until; /* it joins no other's ticket */
    uint32_t lane_until;  /* it keeps left */
    uint32_t skirt_until; /* it goes round a body that will not move */
    float skirt_side;     /* 1 is by its right, and -1 by its left */
} sim_standing;

/* Where an idle body stood before it made way. */
typedef struct sim_post {
    sim_xz at, facing;
    uint32_t left_at;   /* when it last made way */
    uint32_t holds_for; /* a tick; renewed for as long as the body stays idle */
} sim_post;

#define SIM_NO_RANK UINT64_MAX

/* All that its neighbours read of a body, as it was before any of them chose. */
typedef struct sim_peer {
    sim_vec3 at;
    float radius, height;
    sim_xz velocity;
    sim_xz way; /* that it wants to go, of length 1; zero if it is idle */
    sim_id id, touch;
    bool is_box, shares_gap;
    bool swerves;   /* it does its half of missing others */
    bool gives_way; /* to a higher rank */
    uint16_t depth; /* as `lent_depth` */
    uint64_t rank;  /* of the better of its own ticket and one lent; lower is higher */
    sim_xz claim;
    uint32_t lane_until;
    sim_ticket ticket; /* its own; of id 0 if it has none */
    sim_xz errand;     /* from it to its goal, or its way if it has no route */
    float way_left;    /* m to its goal or its take-off, or FLT_MAX if that is over one leg away */
} sim_peer;

/* The little that tells whether two bodies concern each other, which most neighbours do not. */
typedef struct sim_course {
    sim_xz at, velocity;
    sim_xz faced; /* before steering */
    float girth;  /* m */
    bool is_player;
    bool engaged; /* some neighbour concerns it */
} sim_course;

typedef struct sim_crowd {
    /* These three go by rows of the annex. */
    sim_standing *standings;
    sim_post *posts;
    sim_patch *patches; /* derived */
    /* Scratch. */
    sim_course *courses;
    sim_xz *wishes;  /* of those with steering, before their limits; NULL if no species has it */
    sim_peer *peers; /* only of the engaged */
} sim_crowd;

typedef struct sim_near {
    const sim_peer *peer;
    uint32_t slot;
    sim_xz toward;       /* of length 1 */
    float distance, gap; /* m between the centres, and between the sides */
    bool leads;          /* it has the right of way */
} sim_near;

/* One body's view of the crowd in one tick. */
typedef struct sim_company {
    const sim_ai *ai;
    uint32_t slot, tick;
    float tick_rate;
    const sim_peer *self;
    sim_standing *standing;
    sim_xz wanted;
    float speed; /* the length of that */
    uint32_t count;
    sim_near near[SIM_MOST_NEAR]; /* the nearest first */
} sim_company;

static inline bool sim_peer_is_going(const sim_peer *peer) {
    return peer->way.x != 0 || peer->way.z != 0;
}

static inline uint64_t sim_ticket_rank(sim_ticket ticket) {
    return (uint64_t)ticket.tick << 32 | ticket.id;
}

static inline uint32_t sim_company_after(const sim_company *company, float seconds) {
    return company->tick + 1 + (uint32_t)(seconds * company->tick_rate);
}

/* The move that each kind of avoidance makes of the wanted one. */
sim_xz sim_repulsion_move(const sim_company *company);
sim_xz sim_reciprocal_move(sim_company *company);

#endif
