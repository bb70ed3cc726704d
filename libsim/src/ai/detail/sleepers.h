/* What the files of level of detail share. */
#ifndef SIM_AI_DETAIL_SLEEPERS_H
#define SIM_AI_DETAIL_SLEEPERS_H

#include "ai/detail/plan.h"
#include "ai/detail/travel.h"

#include <stdatomic.h>

typedef enum sim_manner {
    SIM_STEPPING, /* by ordinary ticks, as all do that are not far */
    SIM_RESTING,
    SIM_HOPPING_BARE, /* over terrain alone */
    SIM_HOPPING_BUILT,
    SIM_HOPPING_ALOFT
} sim_manner;

/* Its times count moves: at time n, those of all ticks before n have been made. */
typedef struct sim_hop {
    uint32_t manner;
    sim_vec3 from; /* where it fell asleep; or where a player was when she last woke sleepers */
    sim_vec3 to;   /* or where one that overlaps another is stepping to */
    uint32_t began;
    uint32_t ends;    /* or, for one that is stepping, the first time at which it may hop */
    uint32_t placed;  /* the time that `position` is of */
    uint32_t purpose; /* a digest of the route that it follows */
} sim_hop;

typedef struct sim_detail_standing {
    uint32_t due;   /* sim_detail: its level, but for any overlap that keeps it from full detail */
    uint32_t until; /* the first tick at which it may be demoted */
} sim_detail_standing;

typedef struct sim_watcher sim_watcher;

typedef struct sim_travel {
    const sim_detail_plan *plan;
    const sim_bounds *areas; /* whose edges no hop goes past */
    uint32_t area_count;
    float near[SIM_MAX_SPECIES], far[SIM_MAX_SPECIES], farthest; /* m */
    float widest;                                                /* m, the greatest girth */
    sim_species_set
        sense_afar; /* those that while far could sense a player or her trail, or she them */
    sim_xz origin;  /* of the grid of sleepers */
    uint32_t columns, rows;

    sim_hop *hops;
    sim_detail_standing *standings;
    sim_lens *host_lens;
    const sim_lens *still_lens; /* NULL in a level with no cut-scene */

    /* Scratch. */
    uint32_t moved; /* one more than the last tick whose moves have been made; or 0 */
    atomic_uint_least64_t *roused; /* a bit for each slot */
    sim_chains occupants;          /* bodies at full detail, by a hash of their cell */
    sim_watcher *watchers;
    size_t watcher_room;
    uint32_t watcher_count; /* when levels were last chosen */
    uint32_t *landers;      /* the slots whose hops end in this tick */
    bool any_parting;
} sim_travel;

enum { SIM_WHEEL_TICKS = 512, SIM_SLEEPER_CELL = 16 /* m */ };

static inline bool sim_hop_is_under_way(const sim_hop *hop) {
    return hop->manner >= SIM_HOPPING_BARE;
}

static inline uint32_t sim_travel_now(const sim_ai *ai) {
    return sim_max_u32(ai->in.entities->clock->tick, ai->travel->moved);
}

static inline uint32_t sim_detail_end_of_delay(const sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    return entities->clock->tick + sim_ticks_of(entities->catalog, ai->travel->plan->delay);
}

/* Brings the roster into line with an entity's level and manner. */
void sim_travel_file(sim_ai *ai, uint32_t slot);

typedef void sim_sleeper_fn(sim_ai *ai, uint32_t slot, const void *context);
/* Visits, in no set order, each that fell asleep within `range` metres of a segment on the map. The
 * visit may wake it. */
void sim_travel_visit_sleepers(sim_ai *ai, sim_segment line, float range, sim_sleeper_fn *visit,
                               const void *context);
/* The square of the distance on the map. */
float sim_travel_distance2(sim_segment line, sim_vec3 point);

/* Where the mover takes a body that walks or flies by `by` at once. A walker ignores `by.y`. */
sim_stance sim_travel_stride(const sim_ai *ai, uint32_t slot, sim_vec3 from, sim_vec3 by);

/* Decides whether a far entity rests, hops or steps. It writes that entity's own state alone.
 * `widest_fire` is from sim_fires_gather. */
void sim_hop_plan(const sim_ai *ai, uint32_t slot, float widest_fire);
/* Ends a hop that is due, and passes any plain turn there. False if an ordinary tick must follow.
 */
bool sim_hop_land(const sim_ai *ai, uint32_t slot);
/* After sim_hop_land: starts the next hop at once, if it can. */
void sim_hop_go_on(const sim_ai *ai, uint32_t slot, float widest_fire);
/* Whether a sleeper's rest or hop is still what its brain wants. */
bool sim_hop_still_serves(const sim_ai *ai, uint32_t slot);
/* Puts one that is hopping where it is at a time. */
void sim_hop_advance(const sim_ai *ai, uint32_t slot, uint32_t time);

/* Whether an entity is far from all that watched when levels were last chosen. */
bool sim_detail_is_remote(const sim_ai *ai, uint32_t slot);

/* Gives full detail to all who are due for it and overlap nobody who has it. One that was far is
 * first put on free ground, and any other is told where to step to. */
void sim_detail_admit(sim_ai *ai);

#endif
