/* The stages that bake one tile:
 *
 *   ground     marks the cells of bare terrain that bear a body, from its triangles
 *   floors     asks the mover about squares near solids, halving those that it cannot settle
 *   sheets     sorts the squares into layers that cannot overlap themselves
 *   outlines   traces each sheet, and finds where two meet
 *   simplify   straightens the outlines, and only ever gives ground up
 *   polygons   triangulates each sheet and merges the triangles
 *
 * From the outlines on all is in whole units, so every test of a side or a circle is exact. */
#ifndef SIM_NAV_MESH_BAKE_TILE_H
#define SIM_NAV_MESH_BAKE_TILE_H

#include "nav/mesh/bake.h"
#include "nav/mesh/bake_bitmap.h"
#include "nav/mesh/bake_seams.h"

enum { SIM_TILE_UNITS = 4096 /* along a side */ };

/* Where the tiles lie. Corners are whole units from the origin, and so exact as floats. */
typedef struct sim_tile_grid {
    sim_xz origin;
    float side; /* m, a power of two */
    uint32_t columns, rows;
} sim_tile_grid;

typedef struct sim_mesh_tiling {
    sim_tile_grid grid;
    const uint32_t *first_polygon; /* one more than the tiles */
} sim_mesh_tiling;

/* All that follows from a recipe. Lengths are in metres. */
typedef struct sim_bake_plan {
    const sim_scene *scene;
    sim_profile body;
    sim_tile_grid grid;
    float cell, bare_cell; /* in tiles with solids and without; powers of two */
    float widest_square;   /* that the mover is asked about */
    float margin;          /* kept from all that stops a body */
    float tolerance;       /* the width of floor that a straighter outline may give up */
    float ground_tolerance, bare_tolerance; /* the same on terrain, with solids and without */
    float thickness; /* how far a floor may be over or under the plane of its sheet */
    float influence; /* no solid farther than this from a tile has a say in it */
} sim_bake_plan;

typedef struct sim_square {
    uint32_t x, z, size; /* in cells */
} sim_square;

/* A square that a body can cross in any way, on something other than the terrain. */
typedef struct sim_floor_patch {
    sim_square square;
    sim_surface floor; /* at its middle; at a step, the upper side */
    bool flat;         /* all of it is in one plane */
    uint32_t next;     /* of its sheet */
} sim_floor_patch;

/* The patches near one plane. The first sheet of a tile is the terrain instead. */
typedef struct sim_sheet {
    sim_xz anchor;
    sim_surface plane;  /* at the anchor */
    sim_cell_box cells; /* round a slope */
    uint32_t area;      /* cells of a slope; 0 for a level sheet */
    uint32_t first_patch;
    uint32_t begin, end; /* its knots */
} sim_sheet;

typedef struct sim_dot {
    int32_t x, z; /* in units */
} sim_dot;

/* A corner of an outline, and the edge to the next one, which has its sheet on the right. */
typedef struct sim_knot {
    sim_dot at;
    uint32_t previous, next; /* SIM_NONE once it is dropped */
    uint32_t twin;           /* the same edge in the sheet beyond, or SIM_NONE */
    uint32_t sheet;
} sim_knot;

/* A knot as it was traced, to measure what has been given up since. */
typedef struct sim_relic {
    sim_dot at;
    uint32_t next;
    float price; /* the least error, in units squared, for which the knot may go; 0 if not known */
} sim_relic;

typedef struct sim_dot_box {
    sim_dot low, high;
} sim_dot_box;

/* A side of a triangle; the three of one triangle are stored together. */
typedef struct sim_side {
    uint32_t from; /* a vertex */
    uint32_t twin; /* SIM_NONE on the hull */
    uint32_t knot; /* whose edge it is, or SIM_NONE */
    uint32_t previous,
        next; /* round its polygon; SIM_NONE outside the sheet, or once merged away */
    uint32_t polygon;
} sim_side;

typedef struct sim_vertex {
    sim_dot at;
    uint32_t side; /* one that starts here */
} sim_vertex;

/* A tile by itself: `beyond` counts its own polygons, and its borders lead nowhere. */
typedef struct sim_mesh_tile {
    uint32_t polygon_count;
    uint32_t *first_corner;
    sim_corner *corners;
    uint8_t *on_terrain;
} sim_mesh_tile;

/* One worker's memory, and the tile that it is at. Running out sets pool.failed. */
typedef struct sim_kiln {
    sim_pool pool;
    const sim_bake_plan *plan;
    sim_xz origin;
    float cell, unit; /* m */
    sim_bitmap ground, canvas, traced;
    SIM_LIST(uint32_t) solids, work, of_knot, corner_of_knot, first_corner;
    SIM_LIST(uint64_t) keys;
    SIM_LIST(sim_floor_patch) patches;
    SIM_LIST(sim_sheet) sheets;
    SIM_LIST(sim_knot) rough_knots, knots;
    SIM_LIST(sim_relic) relics;
    SIM_LIST(sim_dot_box) boxes, big_boxes;
    SIM_LIST(sim_vertex) vertices;
    SIM_LIST(sim_side) sides;
    SIM_LIST(sim_corner) corners;
    SIM_LIST(uint8_t) on_terrain;
    sim_seams seams;
} sim_kiln;

/* Twice the area of a triangle; positive if `c` is to the right of the way from `a` to `b`. */
static inline int32_t sim_dot_turn(sim_dot a, sim_dot b, sim_dot c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static inline bool sim_dot_same(sim_dot a, sim_dot b) {
    return a.x == b.x && a.z == b.z;
}

static inline bool sim_dots_straddle(sim_dot a, sim_dot b, sim_dot one, sim_dot other) {
    return (int64_t)sim_dot_turn(a, b, one) * sim_dot_turn(a, b, other) < 0;
}

static inline sim_xz sim_kiln_place(const sim_kiln *kiln, sim_dot dot) {
    return sim_xz_advance(kiln->origin, (sim_xz){(float)dot.x, (float)dot.z}, kiln->unit);
}

static inline sim_xz sim_kiln_middle(const sim_kiln *kiln, sim_square square) {
    float half = (float)square.size / 2;
    return sim_xz_advance(kiln->origin, (sim_xz){(float)square.x + half, (float)square.z + half},
                          kiln->cell);
}

/* m from a square's middle to its corners, and the margin. */
static inline float sim_kiln_spread(const sim_kiln *kiln, sim_square square) {
    return 0.7072f * (float)square.size * kiln->cell + kiln->plan->margin;
}

static inline sim_cell_box sim_square_cells(sim_square square) {
    return (sim_cell_box){square.x, square.z, square.x + square.size, square.z + square.size};
}

static inline float sim_sheet_height(const sim_sheet *sheet, sim_xz at) {
    return sheet->plane.height +
           sim_xz_dot(sheet->plane.gradient, sim_xz_advance(at, sheet->anchor, -1));
}

/* Where a body stands on a floor that is known to be near `guess`, or a step under it. */
sim_surface sim_bake_footing(const sim_bake_plan *plan, sim_xz at, float guess);

/* Whether two heights at which a body stands at one place are one floor. */
static inline bool sim_bake_same_floor(const sim_bake_plan *plan, float one, float other) {
    return fabsf(one - other) < plan->body.height / 2;
}

void sim_kiln_mark_ground(sim_kiln *kiln);
/* The steepest gradient of the terrain within `reach` metres of a place, along x and z. */
float sim_steepest_ground(const sim_terrain *terrain, sim_xz at, float reach);

/* Fills `solids` with those whose bounds meet a box. */
void sim_kiln_list_solids(sim_kiln *kiln, sim_bounds bounds);
/* Fills `patches`, and takes from `ground` what the solids cover. */
void sim_kiln_find_floors(sim_kiln *kiln);

/* The floors that are already on the mesh in a square, by the heights at which a body rests. */
typedef struct sim_settled {
    struct {
        float low, high;
        bool on_ground;
    } floors[8];
    uint32_t count;
} sim_settled;

/* Does so for one square, with the first `floors` of the solids as floors and all as walls. False
 * if its quarters must be asked about those floors that it has not added to *settled. */
bool sim_kiln_judge(sim_kiln *kiln, sim_square square, sim_solid_list near, uint32_t floors,
                    sim_settled *settled);

void sim_kiln_sort_into_sheets(sim_kiln *kiln);
void sim_kiln_trace_outlines(sim_kiln *kiln);
void sim_kiln_simplify(sim_kiln *kiln);

/* Fills `vertices` and `sides`. */
void sim_kiln_triangulate(sim_kiln *kiln, const sim_sheet *sheet);
/* The tile's arrays are in the kiln's pool. */
void sim_kiln_make_polygons(sim_kiln *kiln, sim_mesh_tile *tile);

/* Joins all the tiles of a grid into a mesh. `first_polygon` gets one more than the tiles. */
bool sim_tiles_join(sim_navmesh *mesh, uint32_t *first_polygon, sim_pool *pool, sim_pool *scratch,
                    const sim_bake_plan *plan, const sim_mesh_tile *tiles);
/* Undoes that for each tile whose `first_corner` is NULL. */
bool sim_tiles_part(sim_mesh_tile *tiles, sim_pool *scratch, const sim_tile_grid *grid,
                    const sim_navmesh *mesh, const uint32_t *first_polygon);

static inline sim_dot sim_side_start(const sim_kiln *kiln, uint32_t side) {
    return kiln->vertices.at[kiln->sides.at[side].from].at;
}

#endif
