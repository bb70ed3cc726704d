/* All that a condition or an action can reach: one creature's own body, memory and route, and the
 * lie of the land. Other entities are not in here, so a brain cannot know what it has not sensed.
 */
#ifndef SIM_AI_MIND_H
#define SIM_AI_MIND_H

#include "ai/ai.h"

/* The state or the node on whose behalf a condition or a measure is asked. */
typedef struct sim_asker {
    uint32_t owner, rule;  /* these pick its draw from the thought's luck */
    uint32_t since;        /* the tick at which the state or the option began */
    uint32_t rested_at;    /* the tick at which the option round it last ran; or 0 */
    sim_progress progress; /* of the `do` that a transition follows */
} sim_asker;

struct sim_mind {
    const sim_catalog *catalog;
    const sim_species *species;
    const sim_traits *traits;
    const sim_scene *scene;
    const sim_rays *rays;
    const sim_waymarkers *markers;
    const sim_signpost *const (*signposts)[SIM_TAG_COUNT]; /* by profile */
    uint32_t tick;
    sim_random random;
    uint64_t luck; /* a seed that holds for the whole thought */
    /* For `lasts` alone: the seed of all its thoughts, and when it could next look unprompted. */
    uint64_t seed;
    uint32_t next_glance;
    /* What they answer besides: the species of which a sighting would matter, and the first tick at
     * which its own walk could. */
    sim_species_set awaited;
    uint32_t walks_blind_until;

    sim_id id;
    sim_vec3 position;
    sim_xz facing;
    bool leaping;
    float hunger;
    const sim_life *life;
    uint32_t *eats_until;
    const struct sim_arms_kit *kit; /* NULL if it has none */
    const sim_places *places;

    sim_recall recall;
    const sim_whiff *whiffs; /* of its last sniff */
    uint32_t whiff_count;
    sim_temper *temper;
    sim_herd *herd;
    uint32_t *cried_at;
    const sim_neighbour *neighbours;
    sim_task *task;       /* of the action that is running */
    sim_witness *witness; /* NULL unless this creature is being explained */
    sim_guest *guest;     /* NULL unless its brain has a host's words */
    sim_asker asker;
    float *variables;
    sim_route *route;
    sim_visit *visit;
    sim_places_in_order via;

    const sim_deeds *deeds;
    uint32_t slot; /* its outbox */
};

/* Which remembered things a word is about. A distance below 0 sets no limit. */
typedef struct sim_interest {
    sim_species_set what;
    float within;                 /* m from the creature */
    float near_home, beyond_home; /* m from its home */
} sim_interest;

static inline bool sim_is_within(sim_vec3 a, sim_vec3 b, float distance) {
    return sim_vec3_distance2(a, b) <= distance * distance;
}

static inline sim_interest sim_interest_in(sim_species_set what) {
    return (sim_interest){what, -1, -1, -1};
}

static inline bool sim_mind_cares(const sim_mind *mind, const sim_memory *memory,
                                  const sim_interest *interest) {
    const sim_vec3 *home = &mind->places->home;
    return sim_recall_is_one_of(&mind->recall, memory->species, interest->what) &&
           sim_recall_holds(&mind->recall, memory) &&
           (interest->within < 0 || sim_is_within(memory->at, mind->position, interest->within)) &&
           (interest->near_home < 0 || sim_is_within(memory->at, *home, interest->near_home)) &&
           (interest->beyond_home < 0 || !sim_is_within(memory->at, *home, interest->beyond_home));
}

/* Whether it has not given up on getting there, and its leash allows it. */
bool sim_mind_may_approach(const sim_mind *mind, const sim_memory *memory);
/* The nearest such thing, or NULL. With `approachable`, only one that it may approach. */
sim_memory *sim_mind_nearest(const sim_mind *mind, const sim_interest *interest, bool approachable);

/* Starts or goes on walking to within `within` metres of a place. */
sim_progress sim_mind_go(sim_mind *mind, sim_vec3 to, float within, bool run);
/* As sim_mind_go, to a remembered thing, which it shuns for a while if there is no way there. */
sim_progress sim_mind_approach(sim_mind *mind, sim_memory *memory, float within, bool run);
/* Starts for a random place up to `distance` from `from`: within `spread` radians of `heading` if
 * the land allows, and ever further aside and nearer if not. */
sim_progress sim_mind_set_off(sim_mind *mind, sim_vec3 from, sim_xz heading, float spread,
                              float distance, bool run);
/* Goes on with the walk that it has started. */
sim_progress sim_mind_walk_on(const sim_mind *mind);
/* Walks on in legs until it is `distance` from a place. It keeps 0 or 1 in `task->stage`. */
sim_progress sim_mind_get_away(sim_mind *mind, sim_vec3 place, float distance, bool run);
/* False if it could not stand at that spot on the map, or its leash forbids it. */
bool sim_mind_place_to_stand(const sim_mind *mind, sim_xz spot, sim_vec3 *place);
void sim_mind_stand(sim_mind *mind);
void sim_mind_face(sim_mind *mind, sim_vec3 toward);

/* Asks the rules for a deed. sim_mind_verdict gives their answer at the next thought. */
void sim_mind_attempt(sim_mind *mind, sim_deed deed);
sim_progress sim_mind_verdict(const sim_mind *mind);

/* A condition or a measure tells each value that it went by. `name` must outlive the world. */
static inline void sim_mind_note(const sim_mind *mind, const char *name, float value) {
    if (mind->witness) sim_readings_add(&mind->witness->noted, name, value);
}

static inline bool sim_mind_holds(sim_mind *mind, const sim_call *condition) {
    return condition->word->test(mind, condition->arguments) != condition->negated;
}

/* From 0 to the call's weight. */
static inline float sim_mind_measure(sim_mind *mind, const sim_call *call) {
    if (!call->word) return call->weight;
    float value = call->word->measure(mind, call->arguments);
    float share = (value - call->range[0]) / (call->range[1] - call->range[0]);
    return share > 0 ? call->weight * sim_min(share, 1) : 0;
}

static inline float sim_mind_seconds_since(const sim_mind *mind, uint32_t tick) {
    return (float)(mind->tick - tick) / (float)mind->catalog->tick_rate;
}

static inline bool sim_mind_has_waited(const sim_mind *mind, uint32_t since, float seconds) {
    return mind->tick - since >= sim_ticks_of(mind->catalog, seconds);
}

#endif
