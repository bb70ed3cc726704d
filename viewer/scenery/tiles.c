/* Covers a flat face in bricks, planks or slates. They are geometry, since under software rendering
 * a triangle is far cheaper than a texture. */
#include "scenery/carve.h"

enum { MOST_CORNERS = 12 };
static const float MOST_TILES = 3000; /* on a face; beyond that they grow */
static const float SPARSE = 0.3f;     /* the share of them that stands for all */

typedef struct polygon {
    float at[MOST_CORNERS][2];
    int count;
} polygon;

typedef struct face {
    sim_vec3 origin, across, up, normal;
    polygon outline;
    float low[2], high[2];
} face;

/* Keeps what lies on one side of a line: above it for a `side` of 1, and below it for -1. */
static polygon clipped(const polygon *from, int axis, float line, float side) {
    polygon kept = {.count = 0};
    for (int i = 0; i < from->count && kept.count + 2 <= MOST_CORNERS; i++) {
        const float *a = from->at[i], *b = from->at[(i + 1) % from->count];
        float over_a = (a[axis] - line) * side, over_b = (b[axis] - line) * side;
        if (over_a >= 0) memcpy(kept.at[kept.count++], a, sizeof kept.at[0]);
        if (over_a * over_b >= 0) continue;
        float share = over_a / (over_a - over_b), *cut = kept.at[kept.count++];
        cut[0] = mixed(a[0], b[0], share);
        cut[1] = mixed(a[1], b[1], share);
    }
    return kept;
}

static polygon between(const polygon *from, int axis, float low, float high) {
    polygon above = clipped(from, axis, low, 1);
    return clipped(&above, axis, high, -1);
}

static void fill(sculpture *onto, const face *on, const polygon *shape, float lift) {
    if (shape->count < 3) return;
    uint32_t first = (uint32_t)onto->vertices.count;
    sim_vec3 origin = vec_along(on->origin, on->normal, lift);
    for (int i = 0; i < shape->count; i++) {
        sim_vec3 at = vec_along(origin, on->across, shape->at[i][0]);
        uint32_t last = sculpt_vertex(onto, vec_along(at, on->up, shape->at[i][1]), on->normal);
        if (i >= 2) sculpt_join(onto, first, last - 1, last);
    }
}

static face face_of(const carving *self, const sim_vec3 *corners, int count, sim_vec3 origin,
                    sim_vec3 normal) {
    face on = {.normal = normal,
               .outline.count = count,
               .low = {INFINITY, INFINITY},
               .high = {-INFINITY, -INFINITY}};
    bool level = fabsf(vec_dot(normal, self->frame.y)) > 0.999f;
    sim_vec3 longer = self->half.x >= self->half.z ? self->frame.x : self->frame.z;
    on.across = vec_unit(level ? vec_along(longer, normal, -vec_dot(longer, normal))
                               : vec_cross(self->frame.y, normal));
    on.up = vec_cross(normal, on.across);
    on.origin = vec_along(origin, normal, vec_dot(vec_sub(corners[0], origin), normal));
    for (int i = 0; i < count; i++) {
        sim_vec3 offset = vec_sub(corners[i], on.origin);
        for (int axis = 0; axis < 2; axis++) {
            float at = on.outline.at[i][axis] = vec_dot(offset, axis ? on.up : on.across);
            on.low[axis] = fminf(on.low[axis], at);
            on.high[axis] = fmaxf(on.high[axis], at);
        }
    }
    return on;
}

/* Masonry is paved on top, and a vast part has larger tiles. */
static tiling tiling_on(const carving *self, const face *on) {
    tiling tiles = *self->finish.tiles;
    bool level = fabsf(vec_dot(on->normal, self->frame.y)) > 0.999f;
    if (level && self->finish.trim == TRIM_COPING) tiles.height = tiles.width;
    float wide = 2 * fmaxf(self->half.x, self->half.z);
    float high = 2 * (level ? fminf(self->half.x, self->half.z) : self->half.y);
    wide = fmaxf(wide, on->high[0] - on->low[0]);
    high = fmaxf(high, on->high[1] - on->low[1]);
    while ((wide / tiles.width + 1) * (high / tiles.height + 1) > MOST_TILES) {
        tiles.width *= 1.5f;
        tiles.height *= 1.5f;
    }
    return tiles;
}

static void lay_row(carving *self, const face *on, const tiling *tiles, int row, bool dense) {
    sculpture *onto = &self->onto->solid;
    float lift = self->grain == GRAIN_NEAR ? 0.008f : 0.03f; /* m, to win the depth test */
    float bottom = (float)row * tiles->height, edge = tiles->gap / 2;
    polygon strip = between(&on->outline, 1, bottom + edge, bottom + tiles->height - edge);
    if (strip.count < 3 || (tiles->accent && row % 2 == 0)) return;
    float shift = row % 2 ? tiles->stagger : 0;
    uint32_t seed = self->seed + (uint32_t)row * 7919u;
    int last = (int)floorf(on->high[0] / tiles->width - shift);
    for (int column = (int)floorf(on->low[0] / tiles->width - shift); column <= last; column++) {
        uint32_t name = (uint32_t)column * 4;
        if (!dense && !tiles->accent && chance_of(seed, name) > SPARSE) continue;
        float left = ((float)column + shift) * tiles->width;
        polygon tile = between(&strip, 0, left + edge, left + tiles->width - edge);
        if (tiles->speck > 0) {
            float x = left + chance_of(seed, name + 2) * (tiles->width - tiles->speck);
            float y = bottom + chance_of(seed, name + 3) * (tiles->height - tiles->speck);
            tile = between(&tile, 0, x, x + tiles->speck);
            tile = between(&tile, 1, y, y + tiles->speck * 0.7f);
        }
        float tone = wobble_of(seed, name + 1);
        if (!dense) tone += copysignf(0.6f, tone);
        onto->paint = tiles->accent ? rgb(tiles->accent)
                                    : shaded(rgb(self->finish.colour), 1 + tiles->variety * tone);
        fill(onto, on, &tile, lift);
    }
}

void carve_face(carving *self, const sim_vec3 *corners, int count, sim_vec3 origin) {
    sim_vec3 area = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
    if (vec_length(area) < 1e-10f) return;
    face on = face_of(self, corners, count, origin, vec_unit(area));
    sculpture *onto = &self->onto->solid;
    bool narrow = fminf(on.high[0] - on.low[0], on.high[1] - on.low[1]) < 0.13f;
    bool tiled = self->finish.tiles && (!narrow || self->finish.tiles->accent) &&
                 self->grain <= (self->lavish ? GRAIN_MIDDLE : GRAIN_NEAR);
    bool dense = tiled && self->lavish && self->grain == GRAIN_NEAR;
    onto->paint = rgba(self->finish.colour, self->finish.glows ? 0 : 255);
    if (dense && self->finish.tiles->gap > 0) onto->paint = shaded(onto->paint, 0.76f);
    fill(onto, &on, &on.outline, 0);
    if (!tiled) return;
    tiling tiles = tiling_on(self, &on);
    int last = (int)floorf(on.high[1] / tiles.height);
    for (int row = (int)floorf(on.low[1] / tiles.height); row <= last; row++)
        lay_row(self, &on, &tiles, row, dense);
}
