/* The one mover of every walker: an upright cylinder on the terrain and on the tops of solids.
 *
 * The ground under its axis must be walkable and within a step. It rests on the highest top that
 * its base touches, and every other solid at its height is a wall. */
#ifndef SIM_PHYSICS_MOVER_H
#define SIM_PHYSICS_MOVER_H

#include "physics/profile.h"
#include "space/scene.h"

/* m that a scene's margin must exceed the widest walker's radius by. */
#define SIM_MOVER_MARGIN 0.5f
/* m by which a body may touch what it stands against; two steps of a float at a far corner. */
#define SIM_MOVER_SKIN 0.002f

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

static inline bool sim_profile_climbs(const sim_profile *profile, float gradient2) {
    return gradient2 <= profile->gradient * profile->gradient;
}

/* The height at which a falling body at `at` comes to rest; its own if nothing is under it. */
float sim_mover_landing(const sim_scene *scene, const sim_profile *profile, sim_vec3 at);

/* How deep a body is in the solid that it is deepest in, in metres; 0 if in none. */
float sim_mover_depth(const sim_scene *scene, const sim_profile *profile, sim_vec3 at);

#endif
