/* What the solids of a scene put under, beside and over an upright body at one place. */
#ifndef SIM_PHYSICS_COLUMN_H
#define SIM_PHYSICS_COLUMN_H

#include "physics/profile.h"
#include "space/scene.h"

/* m by which a body may touch what it stands against; two steps of a float at a far corner. */
#define SIM_MOVER_SKIN 0.002f

typedef struct sim_column {
    const sim_scene *scene;
    const sim_profile *body;
    sim_xz at;
    sim_solid_list near;
} sim_column;

static inline sim_column sim_column_at(const sim_scene *scene, const sim_profile *body, sim_xz at) {
    return (sim_column){scene, body, at, sim_scene_solids_near(scene, at)};
}

static inline bool sim_profile_walks_on(const sim_profile *profile, sim_xz gradient) {
    return sim_profile_climbs(profile, sim_xz_dot(gradient, gradient));
}

/* Which tops may bear a body. */
typedef struct sim_reach {
    float low, high; /* m; what is under `low` may be left out */
    float travel;    /* m just walked, over which a walkable slope may have risen beyond `high` */
    bool falling;    /* any steep face bears it, and not only one that ends below `high` */
} sim_reach;

/* A height of -FLT_MAX means that there is none. */
typedef struct sim_floor {
    sim_surface under; /* the highest surface at the axis; over a crack, the same as `rest` */
    sim_surface rest;  /* the highest that the base touches; the terrain counts at the axis alone */
} sim_floor;

static inline sim_floor sim_floor_of_terrain(const sim_terrain *terrain, sim_xz at) {
    sim_surface ground = {.height = -FLT_MAX};
    if (sim_terrain_covers(terrain, at)) ground = sim_terrain_surface(terrain, at);
    return (sim_floor){ground, ground};
}

/* Includes the terrain, however high it is. */
sim_floor sim_column_floor(const sim_column *column, sim_reach reach);

/* The depth of the deepest wall in a body whose feet are at `y`, and the way out of it. */
float sim_column_wall(const sim_column *column, float y, sim_xz *outward);

/* The lowest underside over a head at height `head`, or `limit` if none is lower. */
float sim_column_ceiling(const sim_column *column, float head, float limit);

sim_convex sim_body_convex(const sim_profile *body, sim_vec3 feet);

#endif
