/* The terrain as a quadtree of square chunks of triangles, finer toward the eye. The finest lie
 * exactly on the simulation's surface, and neighbours share the vertices of their edges. */
#ifndef VIEW_LAND_GROUND_H
#define VIEW_LAND_GROUND_H

#include "core/show.h"
#include "land/survey.h"

enum { NORTH, EAST, SOUTH, WEST, SIDES }; /* sets of these are bits */
enum { GROUND_TILES = 64 };

typedef struct height_range {
    float low, high; /* m */
} height_range;

typedef struct ground {
    const stage *stage;
    int side;             /* cells along a chunk */
    int cells_x, cells_z; /* at the finest; the heightmap's own are divided down to about 1 m */
    float step_x, step_z; /* m along such a cell */
    int top_level;        /* at which one chunk covers all */
    size_t most_chunks;   /* that are chosen at once */
    height_range all, tiles[GROUND_TILES][GROUND_TILES];
    field heights, shores; /* the shores have no values without a sea */
} ground;

typedef struct chunk {
    int level;        /* each of its cells is 2^level of the finest across */
    int column, row;  /* its north-west corner, in the finest cells */
    unsigned coarser; /* the sides where the neighbour's cells are twice as large */
    unsigned outer;   /* the sides at the terrain's edge */
} chunk;

typedef LIST(chunk) chunk_list;

typedef struct ground_vertex {
    sim_vec3 position, normal;
    float shore; /* m, as survey_shores gives */
    float bulge; /* -1 in a hollow to 1 on a ridge */
} ground_vertex;

/* The stage must have terrain, and outlive it. */
ground *ground_create(const stage *level, quality wanted);
void ground_destroy(ground *self);
/* m: the foot of the wall round the terrain. */
float ground_footing(const ground *self);

/* Those in view, roughly from the nearest on. */
void ground_choose(const ground *self, const lens *view, chunk_list *chosen);

size_t ground_vertex_count(const ground *self);
void ground_vertices(const ground *self, const chunk *piece, ground_vertex *vertices);
/* Both write three indices for each triangle and return their number, at most 6 * side * side. */
size_t ground_surface_indices(const ground *self, unsigned coarser, uint16_t *indices);
size_t ground_wall_indices(const ground *self, int outer_side, uint16_t *indices);

#endif
