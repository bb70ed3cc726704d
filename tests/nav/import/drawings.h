/* Navmeshes drawn quad by quad, and the scenes that they are laid over. */
#ifndef TESTS_NAV_IMPORT_DRAWINGS_H
#define TESTS_NAV_IMPORT_DRAWINGS_H

#include "../anyangle/floorplans.h"
#include "nav/import/import.h"

enum { DRAWING_ROOM = 3 * 4 * PLAN_SIDE * PLAN_SIDE };

/* No two triangles share a vertex. */
typedef struct drawing {
    sim_vec3 vertices[DRAWING_ROOM];
    uint32_t count;
} drawing;

/* For a body 0.4 m in radius and 1.8 m tall, which steps 0.3 m and climbs 45 degrees. */
sim_mesh_recipe recipe_in(const sim_scene *scene);

void draw_triangle(drawing *sheet, sim_vec3 a, sim_vec3 b, sim_vec3 c);
/* Level along z, from `west` to `east`. */
void draw_strip(drawing *sheet, sim_vec3 west, sim_vec3 east, float depth);
/* As rectangles that meet at T-junctions, in either winding, some of them twice. */
void draw_floorplan(drawing *sheet, const floorplan *plan, sim_random *random);

sim_status import_drawing(sim_navmesh *mesh, sim_pool *pool, const drawing *sheet, sim_error *err);
/* Imported, checked, indexed and connected. */
sim_navmesh mesh_of_drawing(sim_pool *pool, const drawing *sheet);
/* Asserts that polygons are convex and that neighbours share whole edges. Returns the area. */
double check_mesh(const sim_navmesh *mesh);

#endif
