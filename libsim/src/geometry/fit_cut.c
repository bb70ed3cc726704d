/* Cuts the most wasteful piece in two, again and again, by planes square to the field's axes. */
#include "geometry/fit_pieces.h"

enum { CUTS = 12 /* tried along each axis */, SLABS = 13 };
static const float on_plane = 0.02f; /* cells */

/* A 26-DOP stands in for a piece's hull while cuts are compared; its first three slabs are a box.
 */
static const sim_vec3 slab_normals[SLABS] = {
    {1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {1, 1, 0},  {1, -1, 0}, {1, 0, 1},  {1, 0, -1},
    {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

typedef struct extent {
    float low[SLABS], high[SLABS];
} extent;

static extent no_extent(void) {
    extent none;
    for (int i = 0; i < SLABS; i++) {
        none.low[i] = FLT_MAX;
        none.high[i] = -FLT_MAX;
    }
    return none;
}

static void extend(const sim_fit_work *work, extent *all, sim_vec3 point) {
    for (int i = 0; i < (work->hulls ? SLABS : 3); i++) {
        float reach = sim_vec3_dot(point, slab_normals[i]);
        all->low[i] = sim_min(all->low[i], reach);
        all->high[i] = sim_max(all->high[i], reach);
    }
}

static extent joined(extent a, const extent *b) {
    for (int i = 0; i < SLABS; i++) {
        a.low[i] = sim_min(a.low[i], b->low[i]);
        a.high[i] = sim_max(a.high[i], b->high[i]);
    }
    return a;
}

static float waste_of(const sim_fit_work *work, const extent *all) {
    sim_plane planes[2 * SLABS];
    uint32_t count = 0;
    for (int i = 3; work->hulls && i < SLABS; i++) {
        float unit = 1 / sim_vec3_length(slab_normals[i]);
        planes[count++] = (sim_plane){sim_vec3_scale(slab_normals[i], unit), all->high[i] * unit};
        planes[count++] = (sim_plane){sim_vec3_scale(slab_normals[i], -unit), -all->low[i] * unit};
    }
    sim_bounds bounds = {{all->low[0], all->low[1], all->low[2]},
                         {all->high[0], all->high[1], all->high[2]}};
    return sim_fit_field_waste(&work->field, bounds, planes, count);
}

static void measure(const sim_fit_work *work, sim_fit_piece *piece) {
    extent all = no_extent();
    for (uint32_t i = 0; i < piece->corner_count; i++) extend(work, &all, piece->corners[i]);
    piece->bounds = sim_fit_bounds(piece->corners, piece->corner_count);
    piece->waste = waste_of(work, &all);
}

/* A triangle as seen along one axis. */
typedef struct span {
    float at[3], low, high;
    float facing; /* its area across the axis; negative if it faces down the axis */
} span;

static span span_of(const sim_vec3 *corners, uint32_t axis) {
    span seen = {.low = FLT_MAX, .high = -FLT_MAX};
    for (int i = 0; i < 3; i++) {
        seen.at[i] = sim_fit_along(corners[i], axis);
        seen.low = sim_min(seen.low, seen.at[i]);
        seen.high = sim_max(seen.high, seen.at[i]);
    }
    seen.facing = sim_fit_along(sim_fit_normal(corners), axis) / 2;
    return seen;
}

typedef enum side { BELOW, ABOVE, ACROSS } side;

/* A face in the plane goes with the solid behind it. */
static side side_of(const span *seen, float at) {
    bool below = seen->low<at - on_plane, above = seen->high> at + on_plane;
    if (below) return above ? ACROSS : BELOW;
    return above || seen->facing < 0 ? ABOVE : BELOW;
}

/* Whether the edge from corner i to the next crosses the plane, and where. */
static bool crossing(const sim_vec3 *corners, const span *seen, int i, float at, sim_vec3 *point) {
    int next = (i + 1) % 3;
    if ((seen->at[i] < at) == (seen->at[next] < at)) return false;
    *point = sim_vec3_advance(corners[i], sim_vec3_sub(corners[next], corners[i]),
                              (at - seen->at[i]) / (seen->at[next] - seen->at[i]));
    return true;
}

typedef struct cut {
    uint32_t axis;
    float at, score;
} cut;

/* One place in each stretch of the piece: in front of the face most square to the axis, if any. */
static void choose_places(const sim_fit_piece *piece, uint32_t axis, float places[CUTS]) {
    float low = sim_fit_along(piece->bounds.low, axis), best[CUTS] = {0};
    float stretch = sim_max(sim_fit_along(piece->bounds.high, axis) - low, on_plane) / CUTS;
    for (int k = 0; k < CUTS; k++) places[k] = low + ((float)k + 0.5f) * stretch;
    for (uint32_t i = 0; i < piece->corner_count; i += 3) {
        span seen = span_of(piece->corners + i, axis);
        float front = seen.facing > 0 ? seen.high : seen.low;
        float behind = seen.facing > 0 ? low + CUTS * stretch - front : front - low;
        float merit = fabsf(seen.facing) / (seen.high - seen.low + 0.1f);
        uint32_t k = sim_cell_index((front - low) / stretch, CUTS);
        if (behind <= on_plane || merit <= best[k]) continue; /* an outer face parts nothing */
        best[k] = merit;
        places[k] = front;
    }
}

/* Adds a triangle to the layers between the places, and to the area that lies in each place. */
static void deal(const sim_fit_work *work, const sim_vec3 *corners, uint32_t axis,
                 const float places[CUTS], extent layers[CUTS + 1], float areas[CUTS]) {
    span seen = span_of(corners, axis);
    int first = 0;
    while (first < CUTS && side_of(&seen, places[first]) == ABOVE) first++;
    int last = first;
    for (; last < CUTS && side_of(&seen, places[last]) == ACROSS; last++)
        for (int i = 0; i < 3; i++) {
            sim_vec3 point;
            if (!crossing(corners, &seen, i, places[last], &point)) continue;
            extend(work, &layers[last], point);
            extend(work, &layers[last + 1], point);
        }
    for (int i = 0; i < 3; i++) {
        int layer = first;
        while (layer < last && seen.at[i] >= places[layer]) layer++;
        extend(work, &layers[layer], corners[i]);
    }
    int front = seen.facing > 0 ? last : first - 1;
    if (front >= 0 && front < CUTS && fabsf(seen.low - places[front]) <= on_plane &&
        fabsf(seen.high - places[front]) <= on_plane)
        areas[front] += fabsf(seen.facing);
}

/* No one cut frees a doorway or a room, so beside the waste saved a cut earns a little for running
 * along faces, and less for being central: those lead to the cuts that do. */
static void try_axis(const sim_fit_work *work, const sim_fit_piece *piece, uint32_t axis,
                     cut *best) {
    float places[CUTS], areas[CUTS] = {0};
    extent layers[CUTS + 1], above[CUTS + 1], below = no_extent();
    for (int k = 0; k <= CUTS; k++) layers[k] = below;
    choose_places(piece, axis, places);
    for (uint32_t i = 0; i < piece->corner_count; i += 3)
        deal(work, piece->corners + i, axis, places, layers, areas);
    above[CUTS] = layers[CUTS];
    for (int k = CUTS; k-- > 0;) above[k] = joined(layers[k], &above[k + 1]);
    sim_vec3 size = sim_vec3_sub(piece->bounds.high, piece->bounds.low);
    float section =
        (sim_fit_along(size, (axis + 1) % 3) + 1) * (sim_fit_along(size, (axis + 2) % 3) + 1);
    for (int k = 0; k < CUTS; k++) {
        below = joined(below, &layers[k]);
        if (below.low[0] == FLT_MAX || above[k + 1].low[0] == FLT_MAX) continue;
        float left = (waste_of(work, &below) + waste_of(work, &above[k + 1])) / piece->waste;
        float inset = sim_min(places[k] - sim_fit_along(piece->bounds.low, axis),
                              sim_fit_along(piece->bounds.high, axis) - places[k]);
        float score = 0.4f * sim_min(areas[k] / section, 1) +
                      0.2f * inset / (sim_vec3_length(size) + 1) - left;
        if (score > best->score) *best = (cut){axis, places[k], score};
    }
}

static void add_triangle(sim_fit_piece *piece, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    piece->corners[piece->corner_count++] = a;
    piece->corners[piece->corner_count++] = b;
    piece->corners[piece->corner_count++] = c;
}

static void add_clipped(sim_fit_piece *piece, const sim_vec3 *corners, const span *seen, float at,
                        side kept) {
    sim_vec3 outline[6];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        if ((seen->at[i] < at) == (kept == BELOW)) outline[count++] = corners[i];
        if (crossing(corners, seen, i, at, &outline[count])) count++;
    }
    for (int i = 2; i < count; i++) add_triangle(piece, outline[0], outline[i - 1], outline[i]);
}

/* Where a piece's corner is deep in the solid, the piece must reach it, or it would be hollow. */
static void add_solid_corners(const sim_fit_work *work, sim_fit_piece *piece) {
    sim_bounds box = sim_fit_bounds(piece->corners, piece->corner_count);
    for (int i = 0; i < 8; i++) {
        sim_vec3 corner = {i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                           i & 4 ? box.high.z : box.low.z};
        if (sim_fit_field_distance(&work->field, corner) < -1.2f)
            add_triangle(piece, corner, corner, corner);
    }
}

static sim_fit_piece half_of(const sim_fit_work *work, const sim_fit_piece *piece, cut by,
                             side kept) {
    size_t room = 8;
    for (uint32_t i = 0; i < piece->corner_count; i += 3) {
        span seen = span_of(piece->corners + i, by.axis);
        side where = side_of(&seen, by.at);
        room += where == ACROSS ? 2 : where == kept;
    }
    sim_fit_piece half = {.corners = SIM_ALLOC(work->pool, sim_vec3, 3 * room)};
    if (!half.corners) return half;
    for (uint32_t i = 0; i < piece->corner_count; i += 3) {
        const sim_vec3 *corners = piece->corners + i;
        span seen = span_of(corners, by.axis);
        side where = side_of(&seen, by.at);
        if (where == kept) add_triangle(&half, corners[0], corners[1], corners[2]);
        if (where == ACROSS) add_clipped(&half, corners, &seen, by.at, kept);
    }
    if (half.corner_count == 0) return half;
    add_solid_corners(work, &half);
    measure(work, &half);
    return half;
}

static void split(sim_fit_work *work, sim_fit_piece *piece) {
    cut best = {.score = -FLT_MAX};
    for (uint32_t axis = 0; axis < 3; axis++) try_axis(work, piece, axis, &best);
    piece->waste = 0; /* if it cannot be cut, it is not tried again */
    if (best.score == -FLT_MAX) return;
    sim_fit_piece below = half_of(work, piece, best, BELOW);
    sim_fit_piece above = half_of(work, piece, best, ABOVE);
    if (below.corner_count == 0 || above.corner_count == 0) return;
    sim_pool_free(work->pool, piece->corners);
    *piece = below;
    work->pieces[work->count++] = above;
}

void sim_fit_cut(sim_fit_work *work, uint32_t most) {
    const sim_triangles *mesh = &work->field.mesh;
    sim_fit_piece whole = {.corners = SIM_ALLOC(work->pool, sim_vec3, 3 * (size_t)mesh->count),
                           .corner_count = 3 * mesh->count};
    work->pieces = SIM_ALLOC(work->pool, sim_fit_piece, most);
    if (!whole.corners || !work->pieces) return;
    for (size_t i = 0; i < mesh->count; i++) sim_fit_corners(mesh, i, whole.corners + 3 * i);
    measure(work, &whole);
    work->pieces[work->count++] = whole;
    while (work->count < most && !work->pool->failed) {
        sim_fit_piece *worst = work->pieces;
        for (uint32_t i = 1; i < work->count; i++)
            if (work->pieces[i].waste > worst->waste) worst = &work->pieces[i];
        if (worst->waste < work->worthwhile / 4) return;
        split(work, worst);
    }
}
