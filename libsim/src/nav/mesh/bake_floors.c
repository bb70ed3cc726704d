/* Halves a tile again and again round its solids, so that work goes by the length of their outlines
 * where they are plain, and by their area elsewhere. */
#include "nav/mesh/bake_tile.h"

static bool is_near(const sim_kiln *kiln, const sim_solid *solid, sim_square square) {
    sim_xz middle = sim_kiln_middle(kiln, square);
    float reach = sim_profile_girth(&kiln->plan->body) + sim_kiln_spread(kiln, square);
    if (sim_solid_is_far(solid, middle, reach)) return false;
    if (solid->shape != SIM_SHAPE_MESH)
        return solid->shape == SIM_SHAPE_CONVEX ||
               sim_solid_footprint(solid, middle, -FLT_MAX, FLT_MAX).distance < reach;
    sim_bounds column = {{middle.x - reach, -FLT_MAX, middle.z - reach},
                         {middle.x + reach, FLT_MAX, middle.z + reach}};
    uint32_t cursor = 0, triangle;
    return sim_bvh_next_in(&solid->mesh->tree, &cursor, &column, &triangle);
}

/* Whether a solid is a sheer wall to the terrain of a square, with a level top out of reach. */
static bool is_plain_block(const sim_kiln *kiln, const sim_solid *solid, sim_square square) {
    const sim_terrain *terrain = &kiln->plan->scene->terrain;
    const sim_profile *body = &kiln->plan->body;
    float top = solid->centre.y + solid->half.y;
    if ((solid->shape != SIM_SHAPE_BOX && solid->shape != SIM_SHAPE_CYLINDER) || solid->rise != 0 ||
        top <= terrain->sea_level)
        return false;
    if (!terrain->heights) return true;
    sim_xz middle = sim_kiln_middle(kiln, square);
    if (!sim_terrain_covers(terrain, middle)) return false;
    float spread = sim_kiln_spread(kiln, square);
    float ground = sim_terrain_surface(terrain, middle).height;
    float unevenness = spread * sim_steepest_ground(terrain, middle, spread);
    return top > ground + unevenness + body->step + sim_profile_girth(body) * body->gradient &&
           solid->centre.y - solid->half.y < ground - unevenness + body->height;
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
    sim_floor_patch roof = {.square = square, .floor.height = solid->centre.y + solid->half.y};
    if (on_top) SIM_LIST_ADD(&kiln->pool, kiln->patches, roof);
}

/* The solids from `first` on are those near the square's parent. Ten levels deep at most. */
static void explore(sim_kiln *kiln, sim_square square, uint32_t first) {
    const sim_solid *solids = kiln->plan->scene->solids;
    uint32_t end = kiln->solids.count;
    for (uint32_t i = first; i < end; i++)
        if (is_near(kiln, &solids[kiln->solids.at[i]], square))
            SIM_LIST_ADD(&kiln->pool, kiln->solids, kiln->solids.at[i]);
    sim_solid_list near = {kiln->solids.at + end, kiln->solids.count - end};
    if (near.count == 0) return;
    if (near.count == 1 && is_plain_block(kiln, &solids[near.indices[0]], square))
        skirt_block(kiln, &solids[near.indices[0]], square);
    else if ((float)square.size * kiln->cell > kiln->plan->widest_square ||
             !sim_kiln_judge(kiln, square, near))
        for (uint32_t i = 0; i < 4; i++) explore(kiln, quarter_of(square, i), end);
    kiln->solids.count = end;
}

void sim_kiln_find_floors(sim_kiln *kiln) {
    kiln->patches.count = 0;
    if (kiln->solids.count > 0) explore(kiln, (sim_square){0, 0, kiln->ground.side}, 0);
}
