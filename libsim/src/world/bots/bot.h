/* A bot's mind, all of which is state. A time is a tick. */
#ifndef SIM_WORLD_BOTS_BOT_H
#define SIM_WORLD_BOTS_BOT_H

#include "entity/species.h"
#include "nav/guide/turns.h"

enum { SIM_BOT_CONTACTS = 32, SIM_BOT_MAP_SIDE = 32, SIM_BOT_FALLEN = 8 };

typedef enum sim_bot_mode {
    SIM_BOT_WAIT,
    SIM_BOT_ADVANCE,
    SIM_BOT_EXPLORE,
    SIM_BOT_HUNT,
    SIM_BOT_FIGHT,
    SIM_BOT_GATHER,
    SIM_BOT_RETREAT,
    SIM_BOT_SNEAK,
    SIM_BOT_UNSTICK,
    SIM_BOT_MODES
} sim_bot_mode;

/* What it makes of something that its player has sensed. It outlasts her memory. */
typedef struct sim_bot_contact {
    sim_id id; /* 0 in an empty entry */
    uint32_t species;
    sim_vec3 at, footing; /* where it was sensed, and where it last stood */
    sim_xz facing;        /* as last seen; zero if it never was */
    sim_xz velocity;      /* m/s */
    float doubt;          /* m */
    uint32_t sensed_at;
    uint32_t in_sight;
    uint32_t hostile;       /* it has come for the player */
    uint32_t dropped_until; /* it is not worth going to before then */
    uint32_t missed;        /* ticks for which it has stood by `at` and faced it in vain */
} sim_bot_contact;

#define SIM_CONTACT_LAYOUT                                                                         \
    "id:u species:u at:f3 footing:f3 facing:f2 velocity:f2 doubt:f sensed_at:u in_sight:u "        \
    "hostile:u dropped_until:u missed:u"

typedef struct sim_legs {
    uint32_t planned; /* it has a route */
    sim_vec3 wanted;  /* where it was asked to go */
    sim_vec3 to;      /* where the route ends, which on a way round is short of that */
    uint32_t planned_at, next;
    uint32_t falls_short; /* there is no way to `wanted` */
    uint32_t flown;       /* it has taken off for the next turn */
    sim_vec3 anchor;      /* where it last made headway */
    uint32_t pushed;      /* ticks of trying to move since */
    uint32_t waited;      /* ticks of keeping out of view */
    uint32_t stalls;
    sim_vec3 stalled_at;
    sim_xz shake; /* the way that it goes to get free */
    uint32_t shakes_until;
    sim_turns turns;
} sim_legs;

static inline uint32_t sim_legs_count(const sim_legs *legs) {
    return legs->turns.count + !legs->turns.cut_short;
}

static inline sim_vec3 sim_legs_turn(const sim_legs *legs, uint32_t index) {
    return index < legs->turns.count ? legs->turns.at[index] : legs->to;
}

typedef struct sim_bot {
    sim_id id;
    uint32_t group;
    uint32_t relieved; /* the host has the controls */
    uint32_t mode;     /* sim_bot_mode */
    sim_id subject;    /* what it hunts, gathers or retreats from */
    sim_id target;     /* what it aims at */
    uint32_t engaged_at, reacts_at;
    uint32_t objective; /* how many it has reached */
    uint32_t barred_until;
    uint32_t hurt_at; /* as in sim_life, when it last took note */
    uint32_t retreats_until, rallied_until;
    uint32_t has_spot;
    sim_vec3 spot; /* that it explores or retreats to */
    float strafe;  /* 1 to the right, -1 to the left, or 0 */
    uint32_t strafes_until;
    float tremor[2]; /* radians of yaw and pitch */
    sim_vec3 haunt;  /* where it has been for `lingered` ticks */
    uint32_t lingered;
    sim_id fallen[SIM_BOT_FALLEN]; /* the last that it saw go, which her memory still holds */
    sim_legs legs;
} sim_bot;

#define SIM_BOT_LAYOUT                                                                             \
    "id:u group:u relieved:u mode:u subject:u target:u engaged_at:u reacts_at:u "                  \
    "objective:u barred_until:u hurt_at:u retreats_until:u rallied_until:u has_spot:u "            \
    "spot:f3 strafe:f strafes_until:u tremor:f2 haunt:f3 lingered:u fallen:u8 planned:u "          \
    "wanted:f3 to:f3 "                                                                             \
    "planned_at:u next:u falls_short:u flown:u anchor:f3 pushed:u waited:u stalls:u "              \
    "stalled_at:f3 shake:f2 shakes_until:u turns:u cut_short:u leaps:u at:f96"

#endif
