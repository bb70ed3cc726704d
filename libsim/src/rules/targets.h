/* Finds what a shot or a blow meets. A search costs what lies near its line, after one sorting of
 * the lively in each phase that has a search. For one thread. */
#ifndef SIM_RULES_TARGETS_H
#define SIM_RULES_TARGETS_H

#include "geometry/compound.h"
#include "rules/rules.h"

typedef struct sim_targets {
    float reach;          /* m from its feet that no body's limb passes */
    sim_point_grid *grid; /* of the lively */
    uint64_t sorted_at;   /* one more than the agenda's `turnover` then; 0 if it is out of date */
    uint32_t *found;
    uint64_t *ranks; /* scratch for putting those in order */
} sim_targets;

typedef enum sim_contact_kind {
    SIM_MET_NOTHING,
    SIM_MET_GROUND,
    SIM_MET_SOLID,
    SIM_MET_RIGID,
    SIM_MET_BODY
} sim_contact_kind;

typedef struct sim_shot_contact {
    sim_contact_kind kind;
    uint32_t index;       /* of the scene's solid or the rigid body, or the body's slot */
    const sim_part *limb; /* or NULL */
    float fraction;       /* of the line; 1 if it met nothing */
    sim_vec3 point, normal;
} sim_shot_contact;

/* A failure shows in the state's pool. */
void sim_targets_init(sim_targets *targets, const sim_ai *ai);
/* Call before the first search after bodies have moved or changed slots. */
void sim_targets_forget(sim_rules *rules);

/* The living bodies that may come within `radius` metres of a line, in no set order. It promotes
 * them to full detail. The list holds until the next search. */
sim_slots sim_targets_near(sim_rules *rules, sim_segment line, float radius);

/* The first thing on a line that stops bullets, but for the body with the id `except`. The level
 * wins a tie, and then the lowest id. */
sim_shot_contact sim_targets_first(sim_rules *rules, sim_segment line, sim_id except);
/* The same for one who only watches: it promotes nobody, and so looks at every body. */
sim_shot_contact sim_targets_peek(const sim_rules *rules, sim_segment line, sim_id except);
/* The same, blind to the living. */
sim_shot_contact sim_targets_in_level(const sim_rules *rules, sim_segment line);
/* The contact for a hit on the scene. */
sim_shot_contact sim_targets_contact(const sim_scene *scene, sim_segment line, sim_ray_hit hit);

static inline bool sim_is_target(const sim_entities *entities, uint32_t slot) {
    return sim_traits_of(entities, slot)->solid && !entities->life[slot].leaving;
}

static inline sim_vec3 sim_segment_at(sim_segment line, float fraction) {
    return sim_vec3_mix(line.from, line.to, fraction);
}

#endif
