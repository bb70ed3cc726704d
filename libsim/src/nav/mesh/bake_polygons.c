/* Merges triangles into convex polygons, across the longest diagonals first so that they come out
 * fat (Hertel and Mehlhorn, 1983). */
#include "nav/mesh/bake_tile.h"

#include <stdlib.h>
#include <string.h>

/* Whether the corner at which a diagonal starts is convex without it. */
static bool can_spare(const sim_kiln *kiln, uint32_t side) {
    const sim_side *sides = kiln->sides.at;
    uint32_t onward = sides[sides[side].twin].next;
    return sim_dot_turn(sim_side_start(kiln, sides[side].previous), sim_side_start(kiln, side),
                        sim_side_start(kiln, sides[onward].next)) >= 0;
}

static void remove_diagonal(sim_side *sides, uint32_t side) {
    sim_side *both[2] = {&sides[side], &sides[sides[side].twin]};
    for (int i = 0; i < 2; i++) {
        sides[both[i]->previous].next = both[!i]->next;
        sides[both[!i]->next].previous = both[i]->previous;
    }
    both[0]->next = both[1]->next = SIM_NONE;
}

static int by_falling_key(const void *a, const void *b) {
    uint64_t one = *(const uint64_t *)a, other = *(const uint64_t *)b;
    return (one < other) - (one > other);
}

static void merge(sim_kiln *kiln) {
    sim_side *sides = kiln->sides.at;
    kiln->keys.count = 0;
    for (uint32_t i = 0; i < kiln->sides.count; i++) {
        if (sides[i].next == SIM_NONE || sides[i].knot != SIM_NONE || sides[i].twin < i) continue;
        sim_dot from = sim_side_start(kiln, i), to = sim_side_start(kiln, sides[i].twin);
        int32_t length2 = (to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z);
        SIM_LIST_ADD(&kiln->pool, kiln->keys, (uint64_t)length2 << 32 | i);
    }
    if (kiln->keys.count > 1)
        qsort(kiln->keys.at, kiln->keys.count, sizeof(uint64_t), by_falling_key);
    for (uint32_t i = 0; i < kiln->keys.count; i++) {
        uint32_t side = (uint32_t)kiln->keys.at[i];
        if (can_spare(kiln, side) && can_spare(kiln, sides[side].twin))
            remove_diagonal(sides, side);
    }
}

/* At the very edge of a step a corner keeps to its own sheet, so as not to tilt its polygon. */
static sim_vec3 corner_at(const sim_kiln *kiln, uint32_t sheet, sim_dot dot) {
    const sim_bake_plan *plan = kiln->plan;
    sim_xz at = sim_kiln_place(kiln, dot);
    if (sheet == 0)
        return (sim_vec3){at.x, sim_terrain_surface(&plan->scene->terrain, at).height, at.z};
    float plane = sim_sheet_height(&kiln->sheets.at[sheet], at);
    sim_surface footing = sim_bake_footing(plan, at, plane);
    float slope = sim_min(sim_xz_length(footing.gradient), plan->body.gradient);
    float lowest = plane - plan->thickness - slope * plan->widest_square;
    return (sim_vec3){at.x, sim_max(footing.height, lowest), at.z};
}

/* Until link_seams, the `beyond` of each edge of an outline is its own polygon. */
static void add_polygons(sim_kiln *kiln, uint32_t sheet) {
    sim_side *sides = kiln->sides.at;
    uint32_t count = kiln->on_terrain.count;
    for (uint32_t i = 0; i < kiln->sides.count; i++) {
        if (sides[i].next == SIM_NONE || sides[i].polygon != SIM_NONE) continue;
        for (uint32_t j = i; sides[j].polygon == SIM_NONE; j = sides[j].next)
            sides[j].polygon = count;
        count++;
    }
    for (uint32_t i = 0; i < kiln->sides.count && !kiln->pool.failed; i++) {
        if (sides[i].polygon != kiln->on_terrain.count) continue;
        uint32_t j = i;
        do {
            bool outer = sides[j].knot != SIM_NONE;
            if (outer) kiln->corner_of_knot.at[sides[j].knot] = kiln->corners.count;
            sim_corner corner = {corner_at(kiln, sheet, sim_side_start(kiln, j)),
                                 sides[outer ? j : sides[j].twin].polygon};
            SIM_LIST_ADD(&kiln->pool, kiln->corners, corner);
            j = sides[j].next;
        } while (j != i);
        SIM_LIST_ADD(&kiln->pool, kiln->first_corner, kiln->corners.count);
        SIM_LIST_ADD(&kiln->pool, kiln->on_terrain, (uint8_t)(sheet == 0));
    }
}

static void link_seams(sim_kiln *kiln) {
    for (uint32_t i = 0; i < kiln->knots.count; i++) {
        const sim_knot *knot = &kiln->knots.at[i];
        if (knot->next == SIM_NONE || knot->twin < i) continue;
        uint32_t *beyond = &kiln->corners.at[kiln->corner_of_knot.at[i]].beyond, own = *beyond;
        *beyond = SIM_NO_POLYGON;
        if (knot->twin == SIM_NONE) continue;
        uint32_t *back = &kiln->corners.at[kiln->corner_of_knot.at[knot->twin]].beyond;
        *beyond = *back;
        *back = own;
    }
}

static void *copy_of(sim_pool *pool, const void *items, size_t count, size_t size) {
    void *copy = sim_pool_alloc(pool, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

void sim_kiln_make_polygons(sim_kiln *kiln, sim_mesh_tile *tile) {
    sim_pool *pool = &kiln->pool;
    kiln->corners.count = kiln->first_corner.count = kiln->on_terrain.count = 0;
    SIM_LIST_ADD(pool, kiln->first_corner, 0);
    if (!SIM_LIST_HOLD(pool, kiln->corner_of_knot, kiln->knots.count)) return;
    for (uint32_t i = 0; i < kiln->sheets.count; i++) {
        if (kiln->sheets.at[i].end == 0) continue;
        sim_kiln_triangulate(kiln, &kiln->sheets.at[i]);
        if (pool->failed) return;
        merge(kiln);
        add_polygons(kiln, i);
    }
    if (pool->failed) return;
    link_seams(kiln);
    *tile = (sim_mesh_tile){
        kiln->on_terrain.count,
        copy_of(pool, kiln->first_corner.at, kiln->first_corner.count, sizeof(uint32_t)),
        copy_of(pool, kiln->corners.at, kiln->corners.count, sizeof(sim_corner)),
        copy_of(pool, kiln->on_terrain.at, kiln->on_terrain.count, 1)};
}
