#include "cast/clay.h"

enum { MOST_SIDES = 40, MOST_STEPS = 96 };
static const uint32_t INK = 0x16121c;

void clay_on(clay *self, int which) {
    self->mesh.bone = self->rig->bone[which];
    self->mark = self->mesh.vertices.count;
}

static void hand_over(vertex *one, uint8_t from, uint8_t to, float share) {
    int giver = -1, taker = -1;
    for (int i = 4; i-- > 0;)
        if (one->weights[i] == 0) taker = i;
    for (int i = 0; i < 4; i++) {
        if (one->weights[i] && one->bones[i] == from) giver = i;
        if (one->weights[i] && one->bones[i] == to) taker = i;
    }
    if (giver < 0 || taker < 0 || giver == taker) return;
    uint8_t moved = (uint8_t)lroundf((float)one->weights[giver] * share);
    one->weights[giver] -= moved;
    one->weights[taker] += moved;
    one->bones[taker] = to;
}

void clay_seam(clay *self, int from, int to, sim_vec3 start, sim_vec3 end) {
    sim_vec3 way = vec_sub(end, start);
    for (size_t i = self->mark; i < self->mesh.vertices.count; i++) {
        vertex *one = &self->mesh.vertices.items[i];
        float along =
            clamped(vec_dot(vec_sub(one->position, start), way) / vec_dot(way, way), 0, 1);
        hand_over(one, self->rig->bone[from], self->rig->bone[to], along * along * (3 - 2 * along));
    }
}

void clay_paint(clay *self, uint32_t paint) {
    self->mesh.paint = rgba(paint, paint & GLOWING ? 0 : paint & DYED ? DYED_ALPHA : 255);
    self->mesh.smooth = true;
}

/* A chord of a circle with n sides is r (pi / n)^2 / 2 inside it. */
static int sides_for(const clay *self, float radius) {
    return (int)clamped(roundf(TURN / 2 * sqrtf(radius / (2 * self->grain))), 3, MOST_SIDES);
}

static float widest(const placing *where) {
    return fmaxf(vec_length(where->x), vec_length(where->z));
}

/* The middle one of its three radii. */
static float girth(const placing *where) {
    float x = vec_length(where->x), y = vec_length(where->y), z = vec_length(where->z);
    return fmaxf(fminf(x, y), fminf(fmaxf(x, y), z));
}

static bool too_small(const clay *self, float radius) {
    return radius < self->grain * 2.2f;
}

void clay_dome(clay *self, uint32_t paint, placing where, float reach) {
    if (too_small(self, girth(&where))) return;
    ring profile[MOST_SIDES + 2] = {{0, cosf(reach * DEGREE)}};
    int sides = sides_for(self, girth(&where)), count = reach < 180;
    int bands = (int)fmaxf(roundf((float)sides * reach / 360 + 0.1f), reach < 180 ? 1 : 2);
    for (int i = bands; i >= 0; i--) {
        float angle = reach * DEGREE * (float)i / (float)bands;
        profile[count++] = (ring){sinf(angle) > 1e-3f ? sinf(angle) : 0, cosf(angle)};
    }
    clay_paint(self, paint);
    sculpt_lathe(&self->mesh, where, profile, (size_t)count, sides);
}

void clay_lump(clay *self, uint32_t paint, placing where) {
    clay_dome(self, paint, where, 180);
}

void clay_ball(clay *self, uint32_t paint, sim_vec3 at, float radius) {
    clay_lump(self, paint, upright(at, vec(radius, radius, radius)));
}

void clay_block(clay *self, uint32_t paint, placing where) {
    if (too_small(self, girth(&where))) return;
    clay_paint(self, paint);
    sim_vec3 half = vec(vec_length(where.x), vec_length(where.y), vec_length(where.z));
    float bevel = fminf(fminf(half.x, half.y), half.z) * 0.45f;
    if (bevel < self->grain * 2) {
        sculpt_box(&self->mesh, where);
        return;
    }
    /* A ball with no vertex on a plane of its axes, whose eighths are then moved apart. */
    static const ring profile[] = {{0, -1},       {0.3f, -0.96f}, {0.98f, -0.2f},
                                   {0.98f, 0.2f}, {0.3f, 0.96f},  {0, 1}};
    size_t first = self->mesh.vertices.count;
    sculpt_lathe(&self->mesh, tilted(vec(0, 0, 0), vec(1, 1, 1), 22.5f, 0, 0), profile, 6, 8);
    placing axes = {.x = vec_unit(where.x), .y = vec_unit(where.y), .z = vec_unit(where.z)};
    for (size_t i = first; i < self->mesh.vertices.count; i++) {
        vertex *one = &self->mesh.vertices.items[i];
        sim_vec3 way = one->position;
        sim_vec3 corner = vec(copysignf(half.x - bevel, way.x), copysignf(half.y - bevel, way.y),
                              copysignf(half.z - bevel, way.z));
        if (way.x == 0 && way.z == 0) corner.x = corner.z = 0;
        one->position = vec_add(where.at, placing_apply(&axes, vec_along(corner, way, bevel)));
        one->normal = placing_apply(&axes, vec_unit(way));
    }
}

/* A long thing stays in sight when it is thinner than the grain. */
static bool too_slight(const clay *self, float radius, float length) {
    return radius < self->grain * 0.6f || (too_small(self, radius) && length < self->grain * 7);
}

void clay_rod(clay *self, uint32_t paint, sim_vec3 from, float from_radius, sim_vec3 to,
              float to_radius) {
    float radius = fmaxf(from_radius, to_radius);
    if (too_slight(self, radius, vec_distance(from, to))) return;
    clay_paint(self, paint);
    sculpt_rod(&self->mesh, from, from_radius, to, to_radius, sides_for(self, radius));
}

void clay_hoop(clay *self, uint32_t paint, placing where) {
    float thickness = vec_length(where.y), share = thickness / widest(&where);
    if (too_small(self, thickness * 1.6f)) return;
    ring profile[] = {{1 - share, -0.8f},
                      {1 + share * 0.4f, -0.9f},
                      {1 + share, 0},
                      {1 + share * 0.4f, 0.9f},
                      {1 - share, 0.8f}};
    clay_paint(self, paint);
    sculpt_lathe(&self->mesh, where, profile, 5, sides_for(self, widest(&where)));
}

static uint32_t on_lump(clay *self, const placing *on, sim_vec3 way, float lift) {
    sim_vec3 normal = vec_scale(on->x, way.x / vec_dot(on->x, on->x));
    normal = vec_along(normal, on->y, way.y / vec_dot(on->y, on->y));
    normal = vec_unit(vec_along(normal, on->z, way.z / vec_dot(on->z, on->z)));
    return sculpt_vertex(&self->mesh, vec_along(placing_apply(on, way), normal, lift), normal);
}

void clay_spot(clay *self, uint32_t paint, placing on, float yaw, float pitch, float radius,
               int layer, float ragged) {
    float angle = radius * DEGREE, size = girth(&on);
    if (size * angle < self->grain * (size < 0.13f ? 1.3f : 2)) return;
    clay_paint(self, paint);
    uint32_t sides = (uint32_t)sides_for(self, size * angle * 1.5f) + 1;
    uint32_t rings = 1 + (uint32_t)(angle / sqrtf(6 * self->grain / size));
    float step = angle * (1 + ragged) / (float)rings, sag = size * step * step / 6;
    float lift = sag + (float)(layer + 1) * (0.0005f + self->grain * 0.3f);
    placing facing = tilted(vec(0, 0, 0), vec(1, 1, 1), yaw, pitch, 0);
    uint32_t middle = on_lump(self, &on, facing.z, lift);
    for (uint32_t row = 0; row < rings; row++)
        for (uint32_t side = 0; side < sides; side++) {
            float round = TURN * (float)side / (float)sides;
            float wander = 0.7f * sinf(2 * round + yaw) + 0.3f * sinf(3 * round + pitch);
            float out = angle * (1 + ragged * wander) * (float)(row + 1) / (float)rings;
            sim_vec3 way = vec(sinf(out) * cosf(round), sinf(out) * sinf(round), cosf(out));
            uint32_t here = on_lump(self, &on, placing_apply(&facing, way), lift);
            uint32_t next = here - side + (side + 1) % sides;
            sculpt_join(&self->mesh, row ? here - sides : middle, here, next);
            if (row) sculpt_join(&self->mesh, here - sides, next, next - sides);
        }
}

static float spline(float a, float b, float c, float d, float t) {
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

/* Catmull-Rom. Where the grain is coarse it skips knots, but never the ends. */
static size_t smoothed(const clay *self, const knot *knots, size_t count, knot *steps) {
    size_t made = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        knot a = knots[i ? i - 1 : 0], b = knots[i], c = knots[i + 1];
        knot d = knots[i + 2 < count ? i + 2 : i + 1];
        float length = vec_distance(vec(b.x, b.y, b.z), vec(c.x, c.y, c.z));
        int pieces = count == 2 ? 1 : (int)clamped(sqrtf(length / self->grain) / 3, 1, 4);
        if (i % 2 && self->grain > 0.035f) continue;
        for (int piece = 0; piece < pieces && made + 3 < MOST_STEPS; piece++) {
            float t = (float)piece / (float)pieces;
            steps[made++] = (knot){spline(a.x, b.x, c.x, d.x, t), spline(a.y, b.y, c.y, d.y, t),
                                   spline(a.z, b.z, c.z, d.z, t),
                                   fmaxf(spline(a.radius, b.radius, c.radius, d.radius, t), 0)};
        }
    }
    steps[made] = knots[count - 1];
    return made + 1;
}

void clay_turn(clay *self, uint32_t paint, placing where, const ring *profile, size_t count) {
    knot knots[MOST_STEPS], steps[MOST_STEPS];
    ring rings[MOST_STEPS];
    float radius = 0;
    for (size_t i = 0; i < count; i++) {
        knots[i] = (knot){.x = profile[i].radius, .y = profile[i].y};
        radius = fmaxf(radius, profile[i].radius * widest(&where));
    }
    if (too_small(self, radius)) return;
    count = smoothed(self, knots, count, steps);
    for (size_t i = 0; i < count; i++) rings[i] = (ring){fmaxf(steps[i].x, 0), steps[i].y};
    clay_paint(self, paint);
    sculpt_lathe(&self->mesh, where, rings, count, sides_for(self, radius));
}

static sim_vec3 middle_of(knot one) {
    return vec(one.x, one.y, one.z);
}

typedef struct sweep {
    sculpture *mesh;
    uint32_t sides, last; /* `last` begins the ring before */
    sim_vec3 across;
    bool begun, pointed;
} sweep;

/* `lean` is the sine by which its normals tip along the tube; at 1 or -1 the ring is one point. */
static void sweep_ring(sweep *self, sim_vec3 at, sim_vec3 along, float radius, float lean) {
    self->across = vec_unit(vec_along(self->across, along, -vec_dot(self->across, along)));
    sim_vec3 beside = vec_cross(along, self->across);
    bool pointed = fabsf(lean) == 1;
    uint32_t first = (uint32_t)self->mesh->vertices.count;
    for (uint32_t side = 0; side < (pointed ? 1 : self->sides); side++) {
        float round = TURN * (float)side / (float)self->sides;
        sim_vec3 out = vec_along(vec_scale(self->across, cosf(round)), beside, sinf(round));
        out = vec_along(vec_scale(out, sqrtf(1 - lean * lean)), along, lean);
        sculpt_vertex(self->mesh, vec_along(at, out, radius), out);
    }
    for (uint32_t side = 0; self->begun && side < self->sides; side++) {
        uint32_t next = (side + 1) % self->sides, last = self->last;
        if (!self->pointed)
            sculpt_join(self->mesh, last + side, last + next, first + (pointed ? 0 : next));
        if (!pointed)
            sculpt_join(self->mesh, last + (self->pointed ? 0 : side), first + next, first + side);
    }
    self->last = first;
    self->begun = true;
    self->pointed = pointed;
}

void clay_tube(clay *self, uint32_t paint, const knot *knots, size_t count) {
    float radius = 0, length = 0;
    for (size_t i = 0; i < count; i++) {
        radius = fmaxf(radius, knots[i].radius);
        if (i) length += vec_distance(middle_of(knots[i - 1]), middle_of(knots[i]));
    }
    if (too_slight(self, radius, length)) return;
    knot steps[MOST_STEPS];
    count = smoothed(self, knots, count, steps);
    clay_paint(self, paint);
    sweep tube = {&self->mesh, (uint32_t)sides_for(self, radius), .across = {0.8f, 0.36f, 0.48f}};
    for (size_t i = 0; i < count; i++) {
        sim_vec3 at = middle_of(steps[i]);
        sim_vec3 along = vec_unit(
            vec_sub(middle_of(steps[i + 1 < count ? i + 1 : i]), middle_of(steps[i ? i - 1 : 0])));
        float size = steps[i].radius + self->grain * 0.3f; /* for what its flat sides lose */
        int shoulders = size > self->grain * 25 ? 2 : size > self->grain * 7;
        for (int k = shoulders + 1; i == 0 && k > 0; k--)
            sweep_ring(&tube, at, along, size,
                       k > shoulders ? -1 : -sinf(TURN / 4 * (float)k / (float)(shoulders + 1)));
        sweep_ring(&tube, at, along, size, 0);
        for (int k = 1; i + 1 == count && k <= shoulders + 1; k++)
            sweep_ring(&tube, at, along, size,
                       k > shoulders ? 1 : sinf(TURN / 4 * (float)k / (float)(shoulders + 1)));
    }
}

static knot knot_on(const placing *frame, float x, float y, float z, float radius) {
    sim_vec3 at = placing_apply(frame, vec(x, y, z));
    return (knot){at.x, at.y, at.z, radius * vec_length(frame->x)};
}

static void add_eye(clay *self, const gaze *eyes, float out, float size) {
    sim_vec3 at = vec(eyes->at.x * out, eyes->at.y, eyes->at.z);
    placing ball = upright(at, vec(size, size * 1.15f, size));
    float yaw = eyes->splay * out, pupil = eyes->pupil / size / DEGREE;
    clay_on(self, EYES);
    clay_lump(self, eyes->white, ball);
    if (eyes->rim && !too_small(self, size / 2))
        clay_lump(self, eyes->rim,
                  upright(vec_along(at, vec(0.05f * out, 0, -0.25f), size),
                          vec_scale(vec(1.13f, 1.28f, 1), size)));
    clay_on(self, PUPILS);
    if (eyes->iris) clay_spot(self, eyes->iris, ball, yaw, -3, pupil * 1.45f, 0, 0);
    clay_spot(self, INK, ball, yaw, -3, pupil, 1, 0);
    clay_spot(self, 0xffffff | GLOWING, ball, yaw + pupil * 0.4f, pupil * 0.3f, pupil * 0.36f, 2,
              0);
    clay_on(self, CROSSES);
    placing front = tilted(at, vec(size, size, size), 15 * out, 0, 0);
    for (int stroke = -1; stroke <= 1; stroke += 2)
        TUBE(self, INK, knot_on(&front, -0.48f, -0.48f * (float)stroke, 0.78f, 0.13f),
             knot_on(&front, 0, 0, 1, 0.13f),
             knot_on(&front, 0.48f, 0.48f * (float)stroke, 0.78f, 0.13f));
    clay_on(self, HEAD);
    placing lid = tilted(at, vec_scale(vec(1.08f, 1.24f, 1.1f), size), 0, 0, eyes->scowl * out);
    if (eyes->lid) clay_dome(self, eyes->lid, lid, eyes->droop);
    float level = cosf(eyes->droop * DEGREE) + 0.16f, depth = sinf(eyes->droop * DEGREE) * 0.95f;
    if (eyes->brow)
        TUBE(self, eyes->brow, knot_on(&lid, -0.8f * out, level, depth * 0.8f, 0.24f),
             knot_on(&lid, 0.1f * out, level + 0.08f, depth, 0.22f),
             knot_on(&lid, 1.05f * out, level + 0.08f, depth * 0.45f, 0.13f));
    for (int i = 0; eyes->lashes && i < 3; i++) {
        float x = sinf(0.2f + 0.5f * (float)i) * out * depth,
              z = cosf(0.2f + 0.5f * (float)i) * depth;
        TUBE(self, INK, knot_on(&lid, x, level - 0.16f, z, 0.09f),
             knot_on(&lid, x * 1.4f, level - 0.08f, z * 1.4f, 0.07f),
             knot_on(&lid, x * 1.7f, level + 0.25f, z * 1.6f, 0.02f));
    }
}

void clay_eyes(clay *self, gaze eyes) {
    sim_vec3 between = vec(0, eyes.at.y, eyes.at.z);
    rig_add(self->rig, EYES, HEAD, between);
    rig_add(self->rig, PUPILS, EYES, between);
    rig_add(self->rig, CROSSES, EYES, between);
    add_eye(self, &eyes, 1, eyes.radius);
    add_eye(self, &eyes, -1, eyes.radius * (1 - eyes.odd));
}
