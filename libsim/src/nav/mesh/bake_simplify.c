/* Straightens outlines by small changes, the least costly first. A wall only ever moves into its
 * own sheet, and no change sweeps over another knot, so what was joined stays joined. */
#include "nav/mesh/bake_tile.h"

enum { RUN = 16 /* knots whose edges share a box */, ROUNDS = 4, MOST_SWEEPS = 16 };

/* The path through `old` becomes one from its first point by way of `apex` to its last. */
typedef struct change {
    sim_dot old[4], apex;
    uint32_t count;
} change;

static sim_dot_box box_with(sim_dot_box box, sim_dot dot) {
    return (sim_dot_box){
        {dot.x < box.low.x ? dot.x : box.low.x, dot.z < box.low.z ? dot.z : box.low.z},
        {dot.x > box.high.x ? dot.x : box.high.x, dot.z > box.high.z ? dot.z : box.high.z}};
}

static bool boxes_meet(sim_dot_box a, sim_dot_box b) {
    return ((b.high.x - a.low.x) | (a.high.x - b.low.x) | (b.high.z - a.low.z) |
            (a.high.z - b.low.z)) >= 0;
}

static void cover_edge(sim_kiln *kiln, uint32_t knot) {
    const sim_knot *knots = kiln->knots.at;
    sim_dot_box *box = &kiln->boxes.at[knot / RUN];
    *box = box_with(box_with(*box, knots[knot].at), knots[knots[knot].next].at);
}

static bool triangle_holds(sim_dot a, sim_dot b, sim_dot c, sim_dot dot) {
    int32_t ab = sim_dot_turn(a, b, dot), bc = sim_dot_turn(b, c, dot),
            ca = sim_dot_turn(c, a, dot);
    return ((ab | bc | ca) >= 0 || (ab <= 0 && bc <= 0 && ca <= 0)) &&
           boxes_meet(box_with(box_with((sim_dot_box){a, a}, b), c), (sim_dot_box){dot, dot});
}

static bool edges_cross(sim_dot a, sim_dot b, sim_dot c, sim_dot d) {
    return sim_dots_straddle(a, b, c, d) && sim_dots_straddle(c, d, a, b);
}

static bool is_in_the_way(const change *move, sim_dot from, sim_dot to) {
    sim_dot first = move->old[0], last = move->old[move->count - 1];
    bool own = false, swept = false;
    for (uint32_t i = 0; i < move->count; i++) own |= sim_dot_same(from, move->old[i]);
    if (move->count == 3)
        return own ? (sim_dot_same(from, first) && sim_dot_same(to, last)) ||
                         (sim_dot_same(from, last) && sim_dot_same(to, first))
                   : triangle_holds(first, move->old[1], last, from);
    for (uint32_t i = 0; i < 3 && !own; i++)
        swept |= triangle_holds(move->old[i], move->old[i + 1], move->apex, from);
    return swept || triangle_holds(from, to, to, move->apex) ||
           edges_cross(first, move->apex, from, to) || edges_cross(move->apex, last, from, to);
}

/* `first` is the knot at which the old path starts. */
static bool has_room(const sim_kiln *kiln, const change *move, uint32_t first) {
    const sim_knot *knots = kiln->knots.at;
    const sim_sheet *sheet = &kiln->sheets.at[knots[first].sheet];
    uint32_t second = knots[first].next, third = move->count == 4 ? knots[second].next : second;
    sim_dot_box box = {move->apex, move->apex};
    for (uint32_t i = 0; i < move->count; i++) box = box_with(box, move->old[i]);
    for (uint32_t run = sheet->begin / RUN; run * RUN < sheet->end; run++) {
        if (!boxes_meet(box, kiln->boxes.at[run])) continue;
        uint32_t end = sim_min_u32(run * RUN + RUN, sheet->end);
        for (uint32_t i = sim_max_u32(run * RUN, sheet->begin); i < end; i++) {
            if (knots[i].next == SIM_NONE || i == first || i == second || i == third) continue;
            sim_dot from = knots[i].at, to = knots[knots[i].next].at;
            if (boxes_meet(box, box_with((sim_dot_box){from, from}, to)) &&
                is_in_the_way(move, from, to))
                return false;
        }
    }
    return true;
}

static float distance2_to_edge(sim_dot dot, sim_dot from, sim_dot to) {
    sim_xz along = {(float)(to.x - from.x), (float)(to.z - from.z)};
    sim_xz offset = {(float)(dot.x - from.x), (float)(dot.z - from.z)};
    float share = sim_xz_dot(offset, along) / sim_max(sim_xz_dot(along, along), 1);
    offset = sim_xz_advance(offset, along, -sim_min(sim_max(share, 0), 1));
    return sim_xz_dot(offset, offset);
}

/* Whether all that was traced between two knots is near the new path, and its apex near that. */
static bool stays_close(const sim_kiln *kiln, const change *move, uint32_t first, uint32_t last,
                        float limit) {
    const sim_relic *relics = kiln->relics.at;
    float limit2 = limit * limit;
    bool apex_close = move->count == 3;
    for (uint32_t i = first; i != last; i = relics[i].next) {
        sim_dot at = relics[i].at;
        apex_close =
            apex_close || distance2_to_edge(move->apex, at, relics[relics[i].next].at) <= limit2;
        if (i != first && distance2_to_edge(at, move->old[0], move->apex) > limit2 &&
            distance2_to_edge(at, move->apex, move->old[move->count - 1]) > limit2)
            return false;
    }
    return apex_close;
}

static void drop(sim_kiln *kiln, uint32_t index) {
    sim_knot *knots = kiln->knots.at, *knot = &knots[index];
    knots[knot->previous].next = knot->next;
    knots[knot->next].previous = knot->previous;
    cover_edge(kiln, knot->previous);
    knot->previous = knot->next = SIM_NONE;
}

/* An edge with nothing beyond it, either in this tile or perhaps in the next. */
static bool is_wall(const sim_knot *knots, uint32_t edge) {
    sim_dot from = knots[edge].at, to = knots[knots[edge].next].at;
    return knots[edge].twin == SIM_NONE && !(from.x == to.x && from.x % SIM_TILE_UNITS == 0) &&
           !(from.z == to.z && from.z % SIM_TILE_UNITS == 0);
}

static change shortcut_past(const sim_knot *knots, uint32_t knot) {
    sim_dot last = knots[knots[knot].next].at;
    return (change){{knots[knots[knot].previous].at, knots[knot].at, last}, last, 3};
}

static bool is_in_triangle(const sim_knot *knots, uint32_t knot) {
    return knots[knots[knot].next].next == knots[knot].previous;
}

/* The corner of a stair of cells. Its triangle is one cell wide, so no knot can be in it. */
static void cut_stair(sim_kiln *kiln, uint32_t knot, int32_t cell) {
    const sim_knot *knots = kiln->knots.at;
    change move = shortcut_past(knots, knot);
    int32_t x = move.apex.x - move.old[0].x, z = move.apex.z - move.old[0].z;
    int32_t turn = sim_dot_turn(move.old[0], move.old[1], move.apex);
    bool square = (move.old[1].x == move.old[0].x && move.old[1].z == move.apex.z) ||
                  (move.old[1].z == move.old[0].z && move.old[1].x == move.apex.x);
    if (square && turn > 0 && (x * x == cell * cell || z * z == cell * cell) &&
        is_wall(knots, knot) && is_wall(knots, knots[knot].previous) &&
        !is_in_triangle(knots, knot))
        drop(kiln, knot);
}

static bool cut_corner(sim_kiln *kiln, uint32_t knot, float limit) {
    const sim_knot *knots = kiln->knots.at;
    uint32_t before = knots[knot].previous;
    change move = shortcut_past(knots, knot);
    int32_t turn = sim_dot_turn(move.old[0], move.old[1], move.apex);
    if (turn < 0 || is_in_triangle(knots, knot)) return false;
    if (turn > 0 && !(stays_close(kiln, &move, before, knots[knot].next, limit) &&
                      has_room(kiln, &move, before)))
        return false;
    drop(kiln, knot);
    return true;
}

/* A seam may move either way, since there is floor on both sides. */
static bool straighten_seam(sim_kiln *kiln, uint32_t knot, float limit) {
    sim_knot *knots = kiln->knots.at;
    uint32_t before = knots[knot].previous, facing = knots[before].twin;
    if (facing == SIM_NONE || knots[facing].previous != knots[knot].twin ||
        is_in_triangle(knots, knot) || is_in_triangle(knots, facing))
        return false;
    uint32_t twin = knots[knot].twin;
    change move = shortcut_past(knots, knot);
    if (!stays_close(kiln, &move, before, knots[knot].next, limit) ||
        !has_room(kiln, &move, before) || !has_room(kiln, &move, twin))
        return false;
    drop(kiln, knot);
    drop(kiln, facing);
    knots[before].twin = twin;
    knots[twin].twin = before;
    return true;
}

/* The nearest whole point to where the outer edges of a path meet, on the inside of all three. */
static bool find_apex(change *move) {
    const sim_dot *old = move->old;
    int32_t before = sim_dot_turn(old[2], old[3], old[0]),
            at = sim_dot_turn(old[2], old[3], old[1]);
    if (before == at) return false;
    double share = (double)before / ((double)before - at), best = DBL_MAX;
    double x = old[0].x + share * (old[1].x - old[0].x),
           z = old[0].z + share * (old[1].z - old[0].z);
    if (!(share > 0 && x >= 0 && z >= 0 && x <= SIM_TILE_UNITS && z <= SIM_TILE_UNITS))
        return false;
    for (int32_t i = 0; i < 16; i++) {
        sim_dot dot = {(int32_t)x - 1 + i % 4, (int32_t)z - 1 + i / 4};
        double off = (dot.x - x) * (dot.x - x) + (dot.z - z) * (dot.z - z);
        if (off >= best || sim_dot_turn(old[1], old[2], dot) <= 0 ||
            (sim_dot_turn(old[0], old[1], dot) | sim_dot_turn(old[2], old[3], dot)) < 0)
            continue;
        best = off;
        move->apex = dot;
    }
    return best < DBL_MAX && !sim_dot_same(move->apex, old[0]) && !sim_dot_same(move->apex, old[3]);
}

/* Does away with a knot's edge by running those on either side of it on until they meet. */
static bool mitre(sim_kiln *kiln, uint32_t knot, float limit) {
    sim_knot *knots = kiln->knots.at;
    uint32_t first = knots[knot].previous, after = knots[knot].next, last = knots[after].next;
    change move = {{knots[first].at, knots[knot].at, knots[after].at, knots[last].at}, {0, 0}, 4};
    if (last == first || !is_wall(knots, after) ||
        (sim_dot_turn(move.old[0], move.old[1], move.old[2]) >= 0 &&
         sim_dot_turn(move.old[1], move.old[2], move.old[3]) >= 0) ||
        !find_apex(&move) || !stays_close(kiln, &move, first, last, limit) ||
        !has_room(kiln, &move, first))
        return false;
    /* The knot that stays is the one whose place in the traced outline is nearer. */
    bool keep_first = distance2_to_edge(move.apex, move.old[1], move.old[1]) <
                      distance2_to_edge(move.apex, move.old[2], move.old[2]);
    uint32_t kept = keep_first ? knot : after;
    knots[kept].at = move.apex;
    drop(kiln, keep_first ? after : knot);
    cover_edge(kiln, first);
    cover_edge(kiln, kept);
    return true;
}

/* Tries each knot in `work`, which it rids of those dropped. True if anything changed. */
static bool sweep(sim_kiln *kiln, float limit, bool mitres) {
    const sim_knot *knots = kiln->knots.at;
    float seam_limit = sim_min(limit, 2 * kiln->cell / kiln->unit);
    uint32_t kept = 0;
    bool changed = false;
    for (uint32_t i = 0; i < kiln->work.count; i++) {
        uint32_t knot = kiln->work.at[i];
        if (knots[knot].next == SIM_NONE) continue;
        kiln->work.at[kept++] = knot;
        if (knots[knot].twin != SIM_NONE)
            changed |= straighten_seam(kiln, knot, seam_limit);
        else if (is_wall(knots, knot) && is_wall(knots, knots[knot].previous))
            changed |= cut_corner(kiln, knot, limit) || (mitres && mitre(kiln, knot, limit));
    }
    kiln->work.count = kept;
    return changed;
}

void sim_kiln_simplify(sim_kiln *kiln) {
    uint32_t count = kiln->knots.count;
    if (!SIM_LIST_HOLD(&kiln->pool, kiln->relics, count) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->work, count) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->boxes, count / RUN + 1))
        return;
    for (uint32_t i = 0; i < count; i++) {
        const sim_knot *knot = &kiln->knots.at[i];
        if (i % RUN == 0) kiln->boxes.at[i / RUN] = (sim_dot_box){knot->at, knot->at};
        cover_edge(kiln, i);
        kiln->relics.at[i] = (sim_relic){knot->at, knot->next};
        kiln->work.at[i] = i;
    }
    kiln->work.count = count;
    for (uint32_t i = 0; i < count; i++)
        cut_stair(kiln, i, (int32_t)(SIM_TILE_UNITS / kiln->ground.side));
    float cell = kiln->cell / kiln->unit;
    float most = sim_max(kiln->plan->tolerance / kiln->unit, 2 * cell);
    for (int round = 0; round < ROUNDS; round++) {
        float limit = cell + (most - cell) * (float)round / (ROUNDS - 1);
        for (int i = 0; i < MOST_SWEEPS && sweep(kiln, limit, round > 0); i++) {
        }
    }
}
