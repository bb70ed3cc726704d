/* The constrained Delaunay triangulation of a sheet: points go in one by one (Lawson, 1977), and
 * then each edge of the outlines is freed by flipping those that cross it (Sloan, 1993). */
#include "nav/mesh/bake_tile.h"

enum { FRAME = 3 /* the first vertices, of a triangle round the tile */ };

static uint32_t after(uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

static uint32_t before(uint32_t side) {
    return side % 3 == 0 ? side + 2 : side - 1;
}

static void put(sim_kiln *kiln, uint32_t index, sim_side side) {
    kiln->sides.at[index] = side;
    kiln->vertices.at[side.from].side = index;
    if (side.twin != SIM_NONE) kiln->sides.at[side.twin].twin = index;
}

static sim_side new_side(uint32_t from, uint32_t twin) {
    return (sim_side){from, twin, SIM_NONE, SIM_NONE, SIM_NONE, SIM_NONE};
}

/* Turns the diagonal of two triangles. It keeps its two numbers, and `side` then starts at the
 * corner that was opposite it. */
static void flip(sim_kiln *kiln, uint32_t side) {
    const sim_side *sides = kiln->sides.at;
    uint32_t twin = sides[side].twin;
    sim_side near[2] = {sides[after(side)], sides[before(side)]};
    sim_side far[2] = {sides[after(twin)], sides[before(twin)]};
    put(kiln, side, new_side(near[1].from, twin));
    put(kiln, twin, new_side(far[1].from, side));
    put(kiln, after(side), far[1]);
    put(kiln, before(side), near[0]);
    put(kiln, after(twin), near[1]);
    put(kiln, before(twin), far[0]);
}

/* Whether the corner opposite a side is inside the circle round the triangle beyond. */
static bool wants_flip(const sim_kiln *kiln, uint32_t side) {
    uint32_t twin = kiln->sides.at[side].twin;
    if (twin == SIM_NONE || (kiln->sides.at[side].knot & kiln->sides.at[twin].knot) != SIM_NONE)
        return false;
    sim_dot dot = sim_side_start(kiln, before(side));
    sim_dot round[3] = {sim_side_start(kiln, twin), sim_side_start(kiln, side),
                        sim_side_start(kiln, before(twin))};
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        int64_t x = round[i].x - dot.x, z = round[i].z - dot.z;
        sum += (x * x + z * z) * sim_dot_turn(dot, round[(i + 1) % 3], round[(i + 2) % 3]);
    }
    return sum > 0;
}

/* Flips the sides in `work` and, as need be, those round them. */
static void relax(sim_kiln *kiln) {
    while (kiln->work.count > 0) {
        uint32_t side = kiln->work.at[--kiln->work.count];
        if (!wants_flip(kiln, side)) continue;
        flip(kiln, side);
        uint32_t twin = kiln->sides.at[side].twin;
        uint32_t round[4] = {after(side), before(side), after(twin), before(twin)};
        for (int i = 0; i < 4; i++) SIM_LIST_ADD(&kiln->pool, kiln->work, round[i]);
    }
}

/* The first side of a triangle that holds a point. */
static uint32_t locate(const sim_kiln *kiln, sim_dot dot) {
    uint32_t side = kiln->vertices.at[kiln->vertices.count - 1].side;
    for (int passed = 0; passed < 3; side = after(side), passed++) {
        if (sim_dot_turn(sim_side_start(kiln, side), sim_side_start(kiln, after(side)), dot) >= 0)
            continue;
        side = kiln->sides.at[side].twin;
        passed = 0;
    }
    return side - side % 3;
}

/* A point on a side leaves a triangle with no area, which the first flip removes. */
static uint32_t insert(sim_kiln *kiln, sim_dot dot) {
    uint32_t first = locate(kiln, dot), vertex = kiln->vertices.count;
    sim_side old[3];
    for (uint32_t i = 0; i < 3; i++) {
        old[i] = kiln->sides.at[first + i];
        if (sim_dot_same(sim_side_start(kiln, first + i), dot)) return old[i].from;
    }
    kiln->vertices.at[kiln->vertices.count++].at = dot;
    uint32_t triangles[3] = {first, kiln->sides.count, kiln->sides.count + 3};
    kiln->sides.count += 6;
    for (uint32_t i = 0; i < 3; i++) {
        put(kiln, triangles[i], old[i]);
        put(kiln, triangles[i] + 1, new_side(old[(i + 1) % 3].from, triangles[(i + 1) % 3] + 2));
        put(kiln, triangles[i] + 2, new_side(vertex, triangles[(i + 2) % 3] + 1));
    }
    for (uint32_t i = 0; i < 3; i++) {
        if (sim_dot_turn(sim_side_start(kiln, triangles[i]), sim_side_start(kiln, triangles[i] + 1),
                         dot) != 0)
            continue;
        uint32_t twin = old[i].twin;
        flip(kiln, triangles[i]);
        SIM_LIST_ADD(&kiln->pool, kiln->work, after(triangles[i]));
        SIM_LIST_ADD(&kiln->pool, kiln->work, before(twin));
    }
    for (uint32_t i = 0; i < 3; i++) SIM_LIST_ADD(&kiln->pool, kiln->work, triangles[i]);
    relax(kiln);
    return vertex;
}

/* SIM_NONE if there is none. `from` must not be of the frame. */
static uint32_t side_between(const sim_kiln *kiln, uint32_t from, uint32_t to) {
    const sim_side *sides = kiln->sides.at;
    uint32_t first = kiln->vertices.at[from].side, side = first;
    do {
        if (sides[after(side)].from == to) return side;
        side = sides[before(side)].twin;
    } while (side != first);
    return SIM_NONE;
}

/* Flips renumber sides, so the queue holds pairs of vertices, the higher first. */
static void enqueue(sim_kiln *kiln, uint32_t side) {
    uint32_t from = kiln->sides.at[side].from, to = kiln->sides.at[after(side)].from;
    SIM_LIST_ADD(&kiln->pool, kiln->keys,
                 (uint64_t)sim_max_u32(from, to) << 32 | sim_min_u32(from, to));
}

/* No vertex lies on an edge of an outline, between its ends. */
static void enqueue_crossings(sim_kiln *kiln, uint32_t from, uint32_t to) {
    const sim_side *sides = kiln->sides.at;
    sim_dot a = kiln->vertices.at[from].at, b = kiln->vertices.at[to].at;
    uint32_t side = kiln->vertices.at[from].side;
    while (sim_dot_turn(a, b, sim_side_start(kiln, after(side))) > 0 ||
           sim_dot_turn(a, b, sim_side_start(kiln, before(side))) <= 0)
        side = sides[before(side)].twin;
    for (side = after(side);;) {
        enqueue(kiln, side);
        side = sides[side].twin;
        if (sides[before(side)].from == to) return;
        side =
            sim_dot_turn(a, b, sim_side_start(kiln, before(side))) > 0 ? after(side) : before(side);
    }
}

static void free_edge(sim_kiln *kiln, uint32_t from, uint32_t to) {
    if (side_between(kiln, from, to) != SIM_NONE) return;
    sim_dot a = kiln->vertices.at[from].at, b = kiln->vertices.at[to].at;
    kiln->keys.count = 0;
    enqueue_crossings(kiln, from, to);
    for (uint32_t i = 0; i < kiln->keys.count; i++) {
        uint64_t ends = kiln->keys.at[i];
        uint32_t side = side_between(kiln, (uint32_t)(ends >> 32), (uint32_t)ends);
        sim_dot near = sim_side_start(kiln, before(side));
        sim_dot far = sim_side_start(kiln, before(kiln->sides.at[side].twin));
        bool convex = sim_dots_straddle(near, far, sim_side_start(kiln, side),
                                        sim_side_start(kiln, after(side)));
        if (convex) flip(kiln, side);
        if (!convex || sim_dots_straddle(a, b, near, far)) enqueue(kiln, side);
    }
}

/* Rings each triangle that is inside the outlines. */
static void flood(sim_kiln *kiln) {
    sim_side *sides = kiln->sides.at;
    for (uint32_t i = 0; i < kiln->sides.count; i++)
        if (sides[i].knot != SIM_NONE) SIM_LIST_ADD(&kiln->pool, kiln->work, i);
    while (kiln->work.count > 0) {
        uint32_t side = kiln->work.at[--kiln->work.count];
        for (; sides[side].next == SIM_NONE; side = after(side)) {
            sides[side].previous = before(side);
            sides[side].next = after(side);
            if (sides[side].knot == SIM_NONE)
                SIM_LIST_ADD(&kiln->pool, kiln->work, sides[side].twin);
        }
    }
}

void sim_kiln_triangulate(sim_kiln *kiln, const sim_sheet *sheet) {
    static const sim_dot frame[FRAME] = {
        {-8, -8}, {2 * SIM_TILE_UNITS + 32, -8}, {-8, 2 * SIM_TILE_UNITS + 32}};
    const sim_knot *knots = kiln->knots.at;
    size_t most = FRAME;
    for (uint32_t i = sheet->begin; i < sheet->end; i++) most += knots[i].next != SIM_NONE;
    if (!SIM_LIST_HOLD(&kiln->pool, kiln->vertices, most) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->sides, 6 * most) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->of_knot, sheet->end))
        return;
    for (uint32_t i = 0; i < FRAME; i++) {
        kiln->vertices.at[i].at = frame[i];
        put(kiln, i, new_side(i, SIM_NONE));
    }
    kiln->vertices.count = kiln->sides.count = FRAME;
    kiln->work.count = 0;
    uint32_t *vertex_of = kiln->of_knot.at;
    for (uint32_t i = sheet->begin; i < sheet->end && !kiln->pool.failed; i++)
        if (knots[i].next != SIM_NONE) vertex_of[i] = insert(kiln, knots[i].at);
    for (uint32_t i = sheet->begin; i < sheet->end && !kiln->pool.failed; i++)
        if (knots[i].next != SIM_NONE) free_edge(kiln, vertex_of[i], vertex_of[knots[i].next]);
    if (kiln->pool.failed) return;
    for (uint32_t i = sheet->begin; i < sheet->end; i++)
        if (knots[i].next != SIM_NONE)
            kiln->sides.at[side_between(kiln, vertex_of[i], vertex_of[knots[i].next])].knot = i;
    for (uint32_t i = 0; i < kiln->sides.count; i++) SIM_LIST_ADD(&kiln->pool, kiln->work, i);
    relax(kiln);
    flood(kiln);
}
