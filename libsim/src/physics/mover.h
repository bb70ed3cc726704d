/* The one mover of every walker: an upright cylinder or box with a flat base.
 *
 * It rests on the highest top that its base touches, with ground close under its axis, and every
 * other solid at its height is a wall. gait.h adds jumping, falling and flying. */
#ifndef SIM_PHYSICS_MOVER_H
#define SIM_PHYSICS_MOVER_H

#include "physics/column.h"

/* m that a scene's margin must exceed the widest walker's radius by. */
#define SIM_MOVER_MARGIN 0.5f

typedef struct sim_stance {
    sim_vec3 at;
    sim_xz gradient; /* of the ground under it */
} sim_stance;

/* The highest surface at or below `ceiling` over a point. False if there is none. */
bool sim_surface_below(const sim_scene *scene, sim_xz at, float ceiling, sim_surface *surface);

/* Whether a body can stand within a step of `at`, and exactly where. */
bool sim_mover_stand(const sim_scene *scene, const sim_profile *profile, sim_vec3 at,
                     sim_stance *stance);

/* Walks by `by`, sliding along walls and edges. It never covers more ground than asked. */
sim_stance sim_mover_walk(const sim_scene *scene, const sim_profile *profile, sim_stance from,
                          sim_xz by);

/* Whether walking in a straight line, touching no wall, brings a body to within `within` metres of
 * `to` on the map, and to its floor. */
bool sim_mover_reaches(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                       sim_vec3 to, float within);

/* What a straight walk over bare terrain asks of a body. */
typedef struct sim_passage {
    float clearance;  /* m to the nearest solid; the terrain alone decides for a narrower body */
    bool needs_steps; /* for a wider one: what it meets is not plainly a wall */
    bool dry;         /* it stays out of the sea */
    float gradient2;  /* the square of the steepest gradient on the way */
} sim_passage;

/* `bulk` is the largest body that the answer must hold for. A walk that does not start on the
 * terrain, or that leaves the map, has no clearance. */
sim_passage sim_mover_survey(const sim_scene *scene, const sim_profile *bulk, sim_vec3 from,
                             sim_xz to);

/* Quicker, for one body: it leaves `dry` and `gradient2` at their best wherever the terrain plainly
 * lets that body pass, and wherever a solid leaves it no room. */
sim_passage sim_mover_survey_for(const sim_scene *scene, const sim_profile *body, sim_vec3 from,
                                 sim_xz to);

/* The height at which a falling body at `at` comes to rest; its own if nothing is under it. */
float sim_mover_landing(const sim_scene *scene, const sim_profile *profile, sim_vec3 at);

/* How deep a body is in the solid that it is deepest in, in metres; 0 if in none. */
float sim_mover_depth(const sim_scene *scene, const sim_profile *profile, sim_vec3 at);

/* The same for one solid, whatever it is made of and whether or not it is an open door. */
float sim_mover_depth_in(const sim_solid *solid, const sim_profile *profile, sim_vec3 at);

/* The rest is shared by the ways of moving. */

enum { SIM_MOVER_PUSHES = 3, SIM_MOVER_SWERVES = 7 };

/* Whether a body can stand on a floor, walls aside. */
bool sim_floor_bears(const sim_scene *scene, const sim_profile *profile, const sim_floor *floor);

/* One step of `length` metres, swerving if it must. False leaves *stance alone. */
bool sim_mover_slide(const sim_scene *scene, const sim_profile *profile, sim_stance *stance,
                     sim_xz by, float length);

static inline bool sim_gradient_is_level(sim_xz gradient) {
    return gradient.x == 0 && gradient.z == 0;
}

static inline bool sim_mover_within_a_step(const sim_profile *profile, const sim_stance *from,
                                           sim_surface to, float travel) {
    if (sim_gradient_is_level(from->gradient) && sim_gradient_is_level(to.gradient)) travel = 0;
    return fabsf(to.height - from->at.y) <=
           profile->step + travel * profile->gradient + SIM_MOVER_SKIN;
}

/* Whether a step may end on bare terrain. */
static inline bool sim_mover_takes_ground(const sim_scene *scene, const sim_profile *profile,
                                          const sim_stance *from, sim_surface ground,
                                          float travel) {
    return ground.height > scene->terrain.sea_level &&
           sim_profile_walks_on(profile, ground.gradient) &&
           sim_mover_within_a_step(profile, from, ground, travel);
}

/* All that a body with its feet at `y` could fall on, with room for rounding. */
static inline sim_reach sim_reach_down(const sim_profile *profile, float y) {
    return (sim_reach){-FLT_MAX, y + sim_min(0.05f, profile->height / 2), 0, true};
}

/* Steps of half a radius cannot carry the axis past a wall's face, however thin the wall. */
static inline uint32_t sim_mover_steps(const sim_profile *profile, float length) {
    return (uint32_t)(length / (0.5f * profile->radius)) + 1;
}

/* An edge of walkable ground has no one normal, so ever sharper turns are tried, each as short as
 * the slide along an edge at that angle: 0, 25, 50 and 75 degrees. */
static inline sim_xz sim_mover_swerve(sim_xz by, uint32_t attempt) {
    static const sim_xz turns[SIM_MOVER_SWERVES] = {
        {0, 1},          {0.383f, 0.821f}, {-0.383f, 0.821f}, {0.492f, 0.413f}, {-0.492f, 0.413f},
        {0.25f, 0.067f}, {-0.25f, 0.067f}};
    return sim_xz_turn(by, turns[attempt]);
}

/* A move counts if it is no longer than asked and loses no ground, so a cornered body comes to
 * rest. */
static inline bool sim_mover_gains(sim_xz moved, sim_xz by, float length) {
    float longest = length + SIM_MOVER_SKIN;
    return sim_xz_dot(moved, by) >= 0 && sim_xz_dot(moved, moved) <= longest * longest;
}

#endif
