/* Builds low-poly meshes from simple shapes. Fronts are counter-clockwise. */
#ifndef VIEW_CORE_SCULPT_H
#define VIEW_CORE_SCULPT_H

#include "core/list.h"
#include "core/vec.h"

typedef struct vertex {
    sim_vec3 position, normal;
    colour colour;                /* alpha is how far light and shade apply: 0 glows */
    uint8_t bones[4], weights[4]; /* the weights add up to 255 */
} vertex;

/* A place, a turn and a stretch: where the origin and the three unit axes go. */
typedef struct placing {
    sim_vec3 at, x, y, z;
} placing;

static inline sim_vec3 placing_turn(const placing *self, sim_vec3 way) {
    return vec_along(vec_along(vec_scale(self->x, way.x), self->y, way.y), self->z, way.z);
}

/* Turned as a scenario's part is: by roll, then pitch, then yaw, in radians. */
placing placing_make(sim_vec3 at, sim_vec3 stretch, float yaw, float pitch, float roll);
/* With its y axis from one point to another, and `radius` m across it. */
placing placing_between(sim_vec3 from, sim_vec3 to, float radius);
sim_vec3 placing_apply(const placing *self, sim_vec3 point);
/* `inner`, and then `outer`. */
placing placing_within(const placing *outer, const placing *inner);

/* An empty one is all zeros. */
typedef struct sculpture {
    LIST(vertex) vertices;
    LIST(uint32_t) indices; /* three for each triangle */
    /* For what is added next. */
    colour paint;
    uint8_t bone;
    bool smooth; /* round shapes share their vertices and normals, and show no facets */
} sculpture;

void sculpture_release(sculpture *self);

uint32_t sculpt_vertex(sculpture *self, sim_vec3 position, sim_vec3 normal);
void sculpt_join(sculpture *self, uint32_t a, uint32_t b, uint32_t c);
/* Flat. One with no area is left out. */
void sculpt_triangle(sculpture *self, sim_vec3 a, sim_vec3 b, sim_vec3 c);
void sculpt_quad(sculpture *self, sim_vec3 a, sim_vec3 b, sim_vec3 c, sim_vec3 d);

typedef struct ring {
    float radius, y;
} ring;

/* Spins a profile, given from the bottom up, about y. A radius of 0 closes an end. */
void sculpt_lathe(sculpture *self, placing where, const ring *profile, size_t rings, int sides);
/* From -1 to 1 on each axis. */
void sculpt_box(sculpture *self, placing where);
void sculpt_ball(sculpture *self, placing where, int sides);
/* A closed cylinder or cone. */
void sculpt_rod(sculpture *self, sim_vec3 from, float from_radius, sim_vec3 to, float to_radius,
                int sides);
/* Adds a copy of another, with its own colours and bones. */
void sculpt_copy(sculpture *self, const sculpture *other, placing where);

#endif
