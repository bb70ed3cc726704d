/* Straightens outlines by small changes, the least costly first. A wall only ever moves into its
 * own sheet, and no change sweeps over another knot, so what was joined stays joined. */
#include "nav/mesh/bake_tile.h"

enum { RUN = 16 /* edges in a box, and boxes in a big one */, ROUNDS = 4, MOST_SWEEPS = 16 };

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
    sim_dot_box *big = &kiln->big_boxes.at[knot / RUN / RUN];
    *big = box_with(box_with(*big, box->low), box->high);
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
    uint32_t second = knots[first].next, third = knots[second].next;
    if (move->count == 3 && knots[third].next != first) third = second;
    sim_dot_box box = {move->apex, move->apex};
    for (uint32_t i = 0; i < move->count; i++) box = box_with(box, move->old[i]);
    for (uint32_t run = sheet->begin / RUN; run * RUN < sheet->end; run++) {
        if (!boxes_meet(box, kiln->big_boxes.at[run / RUN])) run |= RUN - 1;
        if (run * RUN >= sheet->end || !boxes_meet(box, kiln->boxes.at[run])) continue;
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

/* The square of how far the new path and what was traced between two knots stray from each other.
 * It stops at the first that is over `enough`. */
static float error_of(const sim_kiln *kiln, const change *move, uint32_t first, uint32_t last,
                      float enough) {
    const sim_relic *relics = kiln->relics.at;
    const sim_knot *knots = kiln->knots.at;
    sim_dot behind = knots[knots[first].previous].at, ahead = knots[knots[last].next].at;
    bool bent = move->count == 4;
    float worst = 0, of_apex = bent ? FLT_MAX : 0;
    for (uint32_t i = first; i != last; i = relics[i].next) {
        sim_dot at = relics[i].at;
        float error = i == first ? 0 : distance2_to_edge(at, move->old[0], move->apex);
        if (bent && error > worst)
            error = sim_min(error, distance2_to_edge(at, move->apex, move->old[3]));
        /* A mitre may have slid either end past some of what was traced. */
        if (error > enough)
            error = sim_min(error, sim_min(distance2_to_edge(at, behind, move->old[0]),
                                           distance2_to_edge(at, knots[last].at, ahead)));
        worst = sim_max(worst, error);
        if (worst > enough) return worst;
        if (of_apex > worst)
            of_apex =
                sim_min(of_apex, distance2_to_edge(move->apex, at, relics[relics[i].next].at));
    }
    return sim_max(worst, of_apex);
}

/* What may be spent on one knot, and the least that a refused change asked. In units squared. */
typedef struct bid {
    float limit, price;
} bid;

static bool is_allowed(const sim_kiln *kiln, const change *move, uint32_t first, uint32_t last,
                       bid *offer) {
    float error = error_of(kiln, move, first, last, offer->limit);
    if (error <= offer->limit && has_room(kiln, move, first)) return true;
    offer->price = sim_min(offer->price, sim_max(error, offer->limit + 1));
    return false;
}

static void drop(sim_kiln *kiln, uint32_t index) {
    sim_knot *knots = kiln->knots.at, *knot = &knots[index];
    knots[knot->previous].next = knot->next;
    knots[knot->next].previous = knot->previous;
    cover_edge(kiln, knot->previous);
    /* From three knots back to two on, the changes on offer are now others. */
    uint32_t near = knots[knots[knot->previous].previous].previous;
    for (int i = 0; i < 5; i++, near = knots[near].next) kiln->relics.at[near].price = 0;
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

static bool cut_corner(sim_kiln *kiln, uint32_t knot, bid *offer) {
    const sim_knot *knots = kiln->knots.at;
    uint32_t before = knots[knot].previous;
    change move = shortcut_past(knots, knot);
    int32_t turn = sim_dot_turn(move.old[0], move.old[1], move.apex);
    if (turn < 0 || is_in_triangle(knots, knot)) return false;
    if (turn > 0 && !is_allowed(kiln, &move, before, knots[knot].next, offer)) return false;
    drop(kiln, knot);
    return true;
}

/* A seam may move either way, since there is floor on both sides. */
static bool straighten_seam(sim_kiln *kiln, uint32_t knot, bid *offer) {
    sim_knot *knots = kiln->knots.at;
    uint32_t before = knots[knot].previous, facing = knots[before].twin;
    if (facing == SIM_NONE || knots[facing].previous != knots[knot].twin ||
        is_in_triangle(knots, knot) || is_in_triangle(knots, facing))
        return false;
    uint32_t twin = knots[knot].twin;
    change move = shortcut_past(knots, knot);
    if (!is_allowed(kiln, &move, before, knots[knot].next, offer) || !has_room(kiln, &move, twin))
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
static bool mitre(sim_kiln *kiln, uint32_t knot, bid *offer) {
    sim_knot *knots = kiln->knots.at;
    uint32_t first = knots[knot].previous, after = knots[knot].next, last = knots[after].next;
    change move = {{knots[first].at, knots[knot].at, knots[after].at, knots[last].at}, {0, 0}, 4};
    if (last == first || !is_wall(knots, after) ||
        (sim_dot_turn(move.old[0], move.old[1], move.old[2]) >= 0 &&
         sim_dot_turn(move.old[1], move.old[2], move.old[3]) >= 0) ||
        !find_apex(&move) || !is_allowed(kiln, &move, first, last, offer))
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

/* m that a knot's edge may stray. Polygons on the terrain take its height, so their seams keep
 * close; on a slope, the others follow the widest squares. */
static float tolerance_at(const sim_kiln *kiln, const sim_knot *knot) {
    const sim_bake_plan *plan = kiln->plan;
    if (knot->twin == SIM_NONE)
        return knot->sheet != 0         ? plan->tolerance
               : kiln->solids.count > 0 ? plan->ground_tolerance
                                        : plan->bare_tolerance;
    bool by_terrain = knot->sheet == 0 || kiln->knots.at[knot->twin].sheet == 0;
    return sim_max(1.5f * kiln->cell, by_terrain ? 0 : plan->widest_square);
}

/* Tries each knot in `work`, which it rids of those dropped, with a share of the tolerance. True if
 * anything changed. */
static bool sweep(sim_kiln *kiln, float share) {
    const sim_knot *knots = kiln->knots.at;
    uint32_t kept = 0;
    bool changed = false;
    for (uint32_t i = 0; i < kiln->work.count; i++) {
        uint32_t knot = kiln->work.at[i];
        if (knots[knot].next == SIM_NONE) continue;
        kiln->work.at[kept++] = knot;
        float limit = share * tolerance_at(kiln, &knots[knot]) / kiln->unit;
        bid offer = {limit * limit, FLT_MAX};
        if (kiln->relics.at[knot].price > offer.limit) continue;
        if (knots[knot].twin != SIM_NONE
                ? straighten_seam(kiln, knot, &offer)
                : is_wall(knots, knot) && is_wall(knots, knots[knot].previous) &&
                      (cut_corner(kiln, knot, &offer) || mitre(kiln, knot, &offer)))
            changed = true;
        else
            kiln->relics.at[knot].price = offer.price;
    }
    kiln->work.count = kept;
    return changed;
}

/* An island that has shrunk to a triangle within the tolerance is of use to nobody. */
static void drop_if_speck(sim_kiln *kiln, uint32_t knot) {
    sim_knot *knots = kiln->knots.at;
    if (knots[knot].next == SIM_NONE || !is_in_triangle(knots, knot)) return;
    uint32_t three[3] = {knots[knot].previous, knot, knots[knot].next};
    change move = shortcut_past(knots, knot);
    float size = tolerance_at(kiln, &knots[knot]) / kiln->unit;
    int32_t turn = sim_dot_turn(move.old[0], move.old[1], move.apex);
    if (turn <= 0 || (float)turn > (knots[knot].sheet == 0 ? 2 : 0.25f) * size * size) return;
    for (int i = 0; i < 3; i++)
        if (!is_wall(knots, three[i])) return;
    if (!has_room(kiln, &move, three[0])) return;
    for (int i = 0; i < 3; i++) knots[three[i]].previous = knots[three[i]].next = SIM_NONE;
}

void sim_kiln_simplify(sim_kiln *kiln) {
    uint32_t count = kiln->knots.count;
    if (!SIM_LIST_HOLD(&kiln->pool, kiln->relics, count) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->work, count) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->boxes, count / RUN + 1) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->big_boxes, count / RUN / RUN + 1))
        return;
    for (uint32_t i = 0; i < count; i++) {
        const sim_knot *knot = &kiln->knots.at[i];
        sim_dot_box point = {knot->at, knot->at};
        if (i % RUN == 0) kiln->boxes.at[i / RUN] = point;
        if (i % (RUN * RUN) == 0) kiln->big_boxes.at[i / RUN / RUN] = point;
        cover_edge(kiln, i);
        kiln->relics.at[i] = (sim_relic){knot->at, knot->next, 0};
        kiln->work.at[i] = i;
    }
    kiln->work.count = count;
    for (uint32_t i = 0; i < count; i++)
        cut_stair(kiln, i, (int32_t)(SIM_TILE_UNITS / kiln->ground.side));
    for (int round = 1; round <= ROUNDS; round++)
        for (int i = 0; i < MOST_SWEEPS && sweep(kiln, (float)round / ROUNDS); i++) {
        }
    for (uint32_t i = 0; i < kiln->work.count; i++) drop_if_speck(kiln, kiln->work.at[i]);
}
