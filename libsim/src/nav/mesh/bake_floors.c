/* Halves a tile again and again round its solids, so that work goes by the length of their outlines
 * where they are plain, and by their area elsewhere. */
#include "nav/mesh/bake_tile.h"

#include <stdlib.h>

static const float WIDEST_CROWN = 6; /* m of radius */

/* A ball that hangs over the terrain, like the crown of a tree, is a wall and a ceiling but no
 * floor. A wood's crowns would take more polygons than all else, and nothing can get there. */
static bool is_crown(const sim_scene *scene, const sim_solid *solid) {
    sim_xz at = sim_xz_of(solid->centre);
    return solid->shape == SIM_SOLID_SPHERE && solid->half.y <= WIDEST_CROWN &&
           sim_terrain_covers(&scene->terrain, at) &&
           solid->centre.y - solid->half.y > sim_terrain_surface(&scene->terrain, at).height + 0.5f;
}

static int by_index(const void *a, const void *b) {
    uint32_t one = *(const uint32_t *)a, other = *(const uint32_t *)b;
    return (one > other) - (one < other);
}

/* Crowns go last, and each kind in rising order so that the shape of the scene's tree has no say.
 */
void sim_kiln_list_solids(sim_kiln *kiln, sim_bounds bounds) {
    const uint32_t late = 1u << 31;
    const sim_scene *scene = kiln->plan->scene;
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_WALKING);
    kiln->solids.count = 0;
    for (uint32_t cursor = 0, i; sim_bvh_next_in(&scene->tree, &cursor, &bounds, &i);)
        if (sim_solid_stops(&scene->solids[i], &filter))
            SIM_LIST_ADD(&kiln->pool, kiln->solids,
                         is_crown(scene, &scene->solids[i]) ? i | late : i);
    if (kiln->solids.count > 1)
        qsort(kiln->solids.at, kiln->solids.count, sizeof(uint32_t), by_index);
    for (uint32_t i = 0; i < kiln->solids.count; i++) kiln->solids.at[i] &= ~late;
}

static bool is_near(const sim_kiln *kiln, const sim_solid *solid, sim_square square) {
    sim_xz middle = sim_kiln_middle(kiln, square);
    float reach = sim_profile_girth(&kiln->plan->body) + sim_kiln_spread(kiln, square);
    if (sim_solid_is_far(solid, middle, reach)) return false;
    if (solid->shape != SIM_SOLID_MESH)
        return solid->shape == SIM_SOLID_CONVEX ||
               sim_solid_footprint(solid, middle, -FLT_MAX, FLT_MAX).distance < reach;
    sim_bounds column = {{middle.x - reach, -FLT_MAX, middle.z - reach},
                         {middle.x + reach, FLT_MAX, middle.z + reach}};
    uint32_t cursor = 0, triangle;
    return sim_bvh_next_in(&solid->mesh->tree, &cursor, &column, &triangle);
}

typedef struct height_range {
    float low, high; /* m */
} height_range;

/* Holds the terrain of a square. */
static height_range ground_of(const sim_kiln *kiln, sim_square square) {
    const sim_terrain *terrain = &kiln->plan->scene->terrain;
    sim_xz middle = sim_kiln_middle(kiln, square);
    if (!terrain->heights) return (height_range){FLT_MAX, -FLT_MAX};
    if (!sim_terrain_covers(terrain, middle)) return (height_range){-FLT_MAX, FLT_MAX};
    float spread = sim_kiln_spread(kiln, square);
    float ground = sim_terrain_surface(terrain, middle).height;
    float unevenness = spread * sim_steepest_ground(terrain, middle, spread);
    return (height_range){ground - unevenness, ground + unevenness};
}

/* Whether a solid is a sheer wall to the terrain of a square, with a level top out of reach. */
static bool is_plain_block(const sim_kiln *kiln, const sim_solid *solid, sim_square square) {
    const sim_profile *body = &kiln->plan->body;
    float top = solid->centre.y + solid->half.y;
    if ((solid->shape != SIM_SOLID_BOX && solid->shape != SIM_SOLID_CYLINDER) || solid->rise != 0 ||
        top <= kiln->plan->scene->terrain.sea_level)
        return false;
    height_range ground = ground_of(kiln, square);
    return top - body->step - sim_profile_girth(body) * body->gradient > ground.high &&
           solid->centre.y - solid->half.y - body->height < ground.low;
}

static bool are_overhead(const sim_kiln *kiln, sim_solid_list crowns, sim_square square) {
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < crowns.count; i++) {
        const sim_solid *crown = &kiln->plan->scene->solids[crowns.indices[i]];
        lowest = sim_min(lowest, crown->centre.y - crown->half.y);
    }
    return lowest - kiln->plan->body.height > ground_of(kiln, square).high;
}

static sim_square quarter_of(sim_square square, uint32_t quarter) {
    uint32_t half = square.size / 2;
    return (sim_square){square.x + (quarter & 1) * half, square.z + (quarter >> 1) * half, half};
}

/* By a plain block alone, the distance to its outline says all that the mover would. */
static void skirt_block(sim_kiln *kiln, const sim_solid *solid, sim_square square) {
    float spread = sim_kiln_spread(kiln, square), girth = sim_profile_girth(&kiln->plan->body);
    float apart =
        sim_solid_footprint(solid, sim_kiln_middle(kiln, square), -FLT_MAX, FLT_MAX).distance;
    if (apart >= girth + spread) return;
    bool on_top = apart <= -spread;
    float within = spread - 2 * kiln->plan->margin;
    if (!on_top && square.size > 1 && (apart < within || apart > girth - within)) {
        for (uint32_t i = 0; i < 4; i++) skirt_block(kiln, solid, quarter_of(square, i));
        return;
    }
    sim_bitmap_paint(&kiln->ground, sim_square_cells(square), false);
    sim_floor_patch roof = {
        .square = square, .floor.height = solid->centre.y + solid->half.y, .flat = true};
    if (on_top) SIM_LIST_ADD(&kiln->pool, kiln->patches, roof);
}

/* The solids from `first` on are those near the square's parent, and from `first_crown` on they are
 * crowns. Ten levels deep at most. */
static void explore(sim_kiln *kiln, sim_square square, uint32_t first, uint32_t first_crown,
                    sim_settled settled) {
    const sim_solid *solids = kiln->plan->scene->solids;
    uint32_t end = kiln->solids.count, floors = 0;
    for (uint32_t i = first; i < end; i++) {
        if (!is_near(kiln, &solids[kiln->solids.at[i]], square)) continue;
        SIM_LIST_ADD(&kiln->pool, kiln->solids, kiln->solids.at[i]);
        floors += i < first_crown;
    }
    sim_solid_list near = {kiln->solids.at + end, kiln->solids.count - end};
    bool open =
        kiln->pool.failed || near.count == 0 || (floors == 0 && are_overhead(kiln, near, square));
    if (!open && settled.count == 0 && near.count == 1 &&
        is_plain_block(kiln, &solids[near.indices[0]], square))
        skirt_block(kiln, &solids[near.indices[0]], square);
    else if (!open && ((float)square.size * kiln->cell > kiln->plan->widest_square ||
                       !sim_kiln_judge(kiln, square, near, floors, &settled)))
        for (uint32_t i = 0; i < 4; i++)
            explore(kiln, quarter_of(square, i), end, end + floors, settled);
    kiln->solids.count = end;
}

void sim_kiln_find_floors(sim_kiln *kiln) {
    const sim_scene *scene = kiln->plan->scene;
    uint32_t floors = 0;
    while (floors < kiln->solids.count && !is_crown(scene, &scene->solids[kiln->solids.at[floors]]))
        floors++;
    kiln->patches.count = 0;
    if (kiln->solids.count > 0)
        explore(kiln, (sim_square){0, 0, kiln->ground.side}, 0, floors, (sim_settled){0});
}
