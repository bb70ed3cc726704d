/* The parts of a look. */
#ifndef SIM_AI_SENSES_SIGHT_H
#define SIM_AI_SENSES_SIGHT_H

#include "ai/senses/senses.h"

/* The `point` of a line whose target the swept capsule touched. */
enum { SIM_BY_SWEEP = SIM_SIGHT_POINTS };

/* A memory's worth for each entry of `notices`: by rays and by the capsule, of players and others.
 */
enum { SIM_MOST_SIGHTINGS = SIM_MAX_NOTICES * 4 * SIM_MAX_MEMORIES };

/* One creature's settled lines. */
typedef struct sim_look {
    sim_gaze gaze;               /* at its level of detail */
    sim_gaze keen;               /* at full detail, which is how it looks for players */
    sim_sightline *lines;        /* whose targets are slots, the most important first */
    const sim_sightline *ghosts; /* whose targets are entries of its memory */
    uint32_t line_count, ghost_count;
    sim_species_set looked_for; /* all that it notices, but for what memory has no room for */
} sim_look;

static inline const sim_gaze *sim_look_gaze_for(const sim_ai *ai, const sim_look *look,
                                                uint32_t species) {
    return sim_species_in(ai->agenda->players, species) ? &look->keen : &look->gaze;
}

static inline sim_cover sim_sight_cover(const sim_ai *ai) {
    return (sim_cover){ai->in.rays, ai->in.simd, sim_scene_filter(ai->in.scene, SIM_AGENCY_SIGHT)};
}

/* A capsule's way ahead, as far as the level lets it go. */
typedef struct sim_swath {
    sim_convex capsule;
    sim_vec3 by;
} sim_swath;

/* False if it has no capsule, or that has no room where it starts. */
bool sim_swath_of(const sim_ai *ai, const sim_gaze *gaze, sim_swath *swath);
bool sim_swath_touches(const sim_ai *ai, const sim_swath *swath, uint32_t target);

/* False if the looker plays fair, and the target is a body that could not see it. */
bool sim_sight_is_fair(const sim_ai *ai, const sim_gaze *gaze, uint32_t target);

/* Finds the look's targets in its memory. Then aims a line at each remembered item that is in view
 * and is no longer there, and returns how many. */
uint32_t sim_sight_aim_at_ghosts(const sim_ai *ai, const sim_look *look, sim_sightline *lines);
/* Writes a look into memory, and raises its events. */
void sim_sight_take_in(const sim_ai *ai, const sim_look *look);
/* NULL unless it has that body in sight and has yet to remember it as such. */
const sim_glimpse *sim_sight_glimpse(const sim_ai *ai, uint32_t slot, sim_id id);

/* Explains a look that has been taken in. */
void sim_sight_testify(const sim_ai *ai, const sim_look *look, sim_witness *witness);

#endif
