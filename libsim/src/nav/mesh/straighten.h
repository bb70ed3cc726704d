/* Turns the gates that a search went through into the points of a route. */
#ifndef SIM_NAV_MESH_STRAIGHTEN_H
#define SIM_NAV_MESH_STRAIGHTEN_H

#include "nav/mesh/funnel.h"

/* Start one as `{.pool = ..., .mesh = ...}`. */
typedef struct sim_straightener {
    sim_pool *pool;
    const sim_navmesh *mesh;
    const sim_effort *tolls; /* NULL if there are none */
    sim_spot *spots;
    size_t capacity;
} sim_straightener;

/* The metres that traffic adds to a straight line. */
float sim_toll_between(const sim_effort *tolls, sim_xz from, sim_xz to);

/* Whether a straight line leads over the mesh, and meets no toll. */
bool sim_is_direct(const sim_straightener *self, sim_spot from, sim_spot to);

/* Adds a walk to the way, with both its ends. False if out of memory. */
bool sim_straighten(sim_straightener *self, sim_spot from, bool by_leap, const sim_gate *gates,
                    uint32_t count, sim_spot to, sim_way *way);

#endif
