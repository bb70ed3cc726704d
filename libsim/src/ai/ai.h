/* The creatures' side of a tick. It reads the entities and writes its own tables, intents and
 * deeds; the mover and the rules decide what comes of them. */
#ifndef SIM_AI_AI_H
#define SIM_AI_AI_H

#include "ai/senses/eyes.h"
#include "ai/senses/hearing_tree.h"
#include "ai/senses/herd.h"
#include "ai/senses/scent.h"
#include "ai/temper.h"
#include "ai/witness.h"
#include "ai/words/host_words.h"
#include "base/prefetch.h"
#include "entity/events.h"
#include "entity/sounds.h"
#include "geometry/convex.h"
#include "nav/guide/navigator.h"
#include "nav/guide/turns.h"
#include "nav/markers/signposts.h"
#include "space/broadphase.h"
#include "space/point_grid.h"
#include "space/rays.h"

/* When each phase next has work for an entity. Apart from the rest, so that a scan is short. */
typedef struct sim_schedule {
    uint32_t look, think;
    /* 0 unless it dozes. Then this is the first tick at which a walk prompts a look, and `look` is
     * from when it uses all its senses before a thought. */
    uint32_t dozes;
} sim_schedule;

/* How far an action has come. All zero at its start. */
typedef struct sim_task {
    uint32_t stage;
    sim_id target;
    uint32_t until; /* a tick, or 0; put off by any time for which the action is suspended */
} sim_task;

/* The rest of what a brain keeps is in its frames (ai/brains/frames.h). */
typedef struct sim_thought {
    uint32_t state;  /* the node that stands for what it does; SIM_NONE until the brain starts */
    uint32_t walker; /* of the actions that run side by side, the one that has the route; or 0 */
} sim_thought;

typedef enum sim_route_status {
    SIM_ROUTE_NONE,
    SIM_ROUTE_WAITING, /* for a search */
    SIM_ROUTE_WALKING,
    SIM_ROUTE_ARRIVED,
    SIM_ROUTE_BLOCKED
} sim_route_status;

/* A walk along the edge of the fires that lie across a route. All zero if there is none. */
typedef struct sim_detour {
    float side; /* 1 if it turned left at the edge, and -1 if right */
    sim_xz heading;
    sim_xz aim;    /* the turn of the route that it is trying to get to */
    float met_at;  /* m from that, where it met the edge */
    float winding; /* full turns that it has made since it met the edge, or last turned back */
    uint32_t turns_back;
    uint32_t off_route;        /* it has passed over a turn that was on fire */
    uint32_t lost;             /* ticks since it last had an edge beside it */
    float walked, along_walls; /* m */
} sim_detour;

#define SIM_DETOUR_LAYOUT                                                                          \
    "side:f heading:f2 aim:f2 met_at:f winding:f turns_back:u off_route:u lost:u walked:f "        \
    "along_walls:f "

/* Where a creature last made no progress. */
typedef struct sim_stall {
    sim_vec3 at;
    sim_xz heading;
    float left; /* m of its route, which it must shorten to be clear of the place */
} sim_stall;

typedef struct sim_route {
    uint32_t status;
    sim_vec3 to;
    float within; /* m */
    uint32_t run;
    float slack;   /* the share of its speed that it does not use */
    sim_id touch;  /* whom it means to meet, and so does not step round */
    sim_xz face;   /* where it turns while it stands; zero to stay */
    uint32_t next; /* into the turns */
    float nearest; /* m from the next turn at the last reckoning; FLT_MAX calls for another */
    float least;   /* m, the record for the length that is left */
    uint32_t gained_at;
    uint32_t stalls, retreats_until;
    uint32_t backs_off; /* its one turn is behind it, and is not to be cut */
    uint32_t flowed[2]; /* when the queue last moved, as known in even ticks and in odd ones */
    uint32_t lends;     /* its turns are its own search's, since the last change in the way */
    sim_xz set_out;     /* where the first leg starts */
    sim_xz haunt;       /* a place that it has not got far from */
    uint32_t haunts_since;
    sim_stall stall;
    sim_detour detour;
    sim_turns turns;
} sim_route;

/* Leg n leads to turn n, and the one after the last turn to the goal, if the route goes that far.
 */
static inline uint32_t sim_route_legs(const sim_route *route) {
    return route->turns.count + !route->turns.cut_short;
}

static inline sim_vec3 sim_route_turn(const sim_route *route, uint32_t leg) {
    return leg < route->turns.count ? route->turns.at[leg] : route->to;
}

/* The last goal that a creature found out of reach. It outlasts the route, so that asking again
 * from the same place costs nothing and raises no event. */
typedef struct sim_refusal {
    uint32_t holds;
    sim_vec3 from, to;
    float within;     /* m */
    uint32_t cut_off; /* as a journey's, from `from` */
} sim_refusal;

/* Its dealings with placed waymarkers, which outlast a route. */
typedef struct sim_visit {
    uint32_t marker; /* one more than the one that it is at; 0 if none */
    uint32_t stage, until;
    uint32_t via; /* how many places of its `via` it has passed */
} sim_visit;

static inline bool sim_route_is_there(const sim_profile *profile, sim_vec3 at, sim_vec3 to,
                                      float within) {
    if (profile->flies) return sim_vec3_distance2(at, to) <= within * within;
    return sim_xz_distance2(at, to) <= within * within &&
           sim_profile_shares_floor(profile, to.y - at.y, within);
}

/* What the caller provides. All of it must stay where it is. */
typedef struct sim_ai_setting {
    sim_entities *entities;
    const sim_deeds *deeds;
    const sim_sounds *sounds;
    const sim_brain *brains;
    uint32_t brain_count;
    const sim_doings *doings;
    const sim_lexicon *lexicon;
    const char *const *group_names;
    uint32_t group_count;
    const sim_scene *scene; /* with this world's doors */
    const sim_rays *rays;
    const sim_waymarkers *markers;
    sim_navigator *navigator;
    const sim_places_in_order *vias; /* for each group */
    const sim_threads *threads;
    sim_simd simd;
} sim_ai_setting;

/* A rigid body that lies still, of which routes know nothing. */
typedef struct sim_hindrance {
    sim_convex shape;
    float reach;  /* m from its centre to its farthest point */
    float pusher; /* kg above which a walker can shift it */
} sim_hindrance;

typedef struct sim_hindrances {
    const sim_hindrance *each;
    uint32_t count;
    sim_bounds bounds; /* round them all */
} sim_hindrances;

typedef struct sim_ai {
    sim_ai_setting in;

    sim_schedule *schedule;
    const uint32_t *rows; /* by slot, into each `..._rows`: the annex, in which food has none */
    sim_memory *memory_rows;
    sim_temper *tempers;
    sim_herds herds;
    sim_thought *thoughts;
    uint32_t *frame_rows, frame_words_each;
    float *variables;
    uint32_t *host_states; /* NULL unless a host's word in use has state */
    sim_route *route_rows;
    sim_refusal *refusal_rows;
    sim_visit *visits;
    struct sim_helm *helms; /* ai/helm/helm.h; NULL unless a species has `steering` */
    sim_scents scents;
    uint32_t *search_cursor; /* the slot whose turn it is for a search */
    uint32_t *heeded_stamp;  /* the navigator's, in two words, when routes were last checked */
    uint32_t memories_each, variables_each;
    const sim_signpost *signposts[SIM_MAX_PROFILES][SIM_TAG_COUNT]; /* those that brains ask for */

    sim_eyes eyes;
    struct sim_agenda *agenda; /* ai/agenda/agenda.h */
    struct sim_travel *travel; /* NULL if everyone is always at full detail */
    struct sim_crowd *crowd;   /* ai/going/crowd.h */

    sim_witness *witness; /* may be NULL */

    /* Scratch. */
    sim_hindrances hindrances; /* set before steering */
    sim_noise_tree noises;
    sim_point *points;
    const sim_point_grid *grid; /* of the sense or the rule that is at work */
    struct sim_sharing *sharing;
    sim_traffic traffic; /* with no cells unless a species weighs congestion */
    sim_xz *wanted;      /* m on the map: each entity's intended move */
    float *wanted_rise;  /* m, of a flyer */
} sim_ai;

sim_status sim_ai_init(sim_ai *ai, const sim_ai_setting *setting, sim_error *err);
/* Gives an entity that has just joined a species the blank mind of that species. */
void sim_ai_awaken(sim_ai *ai, uint32_t slot);

/* The phases, in order. */
void sim_ai_sense(sim_ai *ai);
void sim_ai_think(sim_ai *ai);
/* Tells the navigator what is in the way, and replans the routes that a change has broken. */
void sim_ai_heed_blockade(sim_ai *ai, const sim_blockade *blockade);
/* Asks afresh for the routes of those whose `replan` is due. */
void sim_ai_replan(sim_ai *ai);
/* Lays trails and spreads scent, past what sim_ai_heed_blockade has just found in the way. */
void sim_ai_leave_scent(sim_ai *ai);
sim_status sim_ai_find_routes(sim_ai *ai, sim_error *err);
void sim_ai_steer(sim_ai *ai, sim_neighbours neighbours);

/* A creature has survived a hit. `attacker` is a slot, or SIM_NONE. */
void sim_ai_feel_blow(sim_ai *ai, uint32_t slot, uint32_t attacker);

/* m between two bodies at which they start to step round each other. */
#define SIM_AVOIDANCE_GAP 0.6f

/* Those whose species is not `minded` share blank ones of these, which must not be written. */
static inline sim_route *sim_ai_route(const sim_ai *ai, uint32_t slot) {
    return &ai->route_rows[ai->rows[slot]];
}
static inline sim_refusal *sim_ai_refusal(const sim_ai *ai, uint32_t slot) {
    return &ai->refusal_rows[ai->rows[slot]];
}
static inline sim_herd *sim_ai_herd(const sim_ai *ai, uint32_t slot) {
    return &ai->herds.herd_rows[ai->rows[slot]];
}

static inline const sim_brain *sim_ai_brain(const sim_ai *ai, uint32_t slot) {
    uint32_t brain = sim_species_of(ai->in.entities, slot)->brain;
    return brain == SIM_NONE ? NULL : &ai->in.brains[brain];
}
static inline sim_places_in_order sim_ai_via(const sim_ai *ai, uint32_t slot) {
    uint32_t group = ai->in.entities->group[slot];
    return group == SIM_NONE ? (sim_places_in_order){0} : ai->in.vias[group];
}
/* The node that stands for what one with a brain does, or that it will start in. */
static inline uint32_t sim_ai_state(const sim_ai *ai, uint32_t slot) {
    uint32_t state = ai->thoughts[slot].state;
    if (state != SIM_NONE) return state;
    const sim_node *nodes = sim_ai_brain(ai, slot)->nodes;
    for (state = 0; nodes[state].initial;) state = nodes[state].initial;
    return state;
}
/* Such as "forage/search"; NULL without a brain. */
const char *sim_ai_state_name(const sim_ai *ai, uint32_t slot);

static inline sim_witness *sim_ai_witness_of(const sim_ai *ai, uint32_t slot) {
    return ai->witness && ai->witness->id == ai->in.entities->id[slot] ? ai->witness : NULL;
}

static inline float *sim_ai_variables(const sim_ai *ai, uint32_t slot) {
    return ai->variables + (size_t)slot * ai->variables_each;
}

static inline uint32_t *sim_ai_host_state(const sim_ai *ai, uint32_t slot) {
    return ai->host_states ? ai->host_states + (size_t)slot * ai->in.lexicon->state_words : NULL;
}

static inline sim_neighbour *sim_ai_neighbours(const sim_ai *ai, uint32_t slot) {
    return ai->herds.neighbour_rows + (size_t)ai->rows[slot] * ai->herds.room;
}

static inline sim_recall sim_ai_recall(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    return (sim_recall){ai->memory_rows + (size_t)ai->rows[slot] * ai->memories_each,
                        entities->catalog, sim_species_of(entities, slot),
                        entities->clock->tick + 1, sim_traits_of(entities, slot)->memory_ticks};
}

SIM_PREFETCHER sim_ai_prefetch_memories(const sim_ai *ai, uint32_t slot) {
    sim_prefetch(ai->memory_rows + (size_t)ai->rows[slot] * ai->memories_each,
                 ai->memories_each * sizeof(sim_memory));
}

/* The point of a body that others look for and aim at. */
static inline sim_vec3 sim_sight_point(sim_vec3 feet, const sim_species *species) {
    return sim_vec3_raise(feet, 0.85f * species->height);
}

#endif
