#include "core/sculpt.h"

enum { MOST_SIDES = 64 };

static sim_vec3 turned(sim_vec3 v, float yaw, float pitch, float roll) {
    v = vec(v.x * cosf(roll) - v.y * sinf(roll), v.x * sinf(roll) + v.y * cosf(roll), v.z);
    v = vec(v.x, v.y * cosf(pitch) + v.z * sinf(pitch), v.z * cosf(pitch) - v.y * sinf(pitch));
    return vec(v.x * cosf(yaw) + v.z * sinf(yaw), v.y, v.z * cosf(yaw) - v.x * sinf(yaw));
}

placing placing_make(sim_vec3 at, sim_vec3 stretch, float yaw, float pitch, float roll) {
    return (placing){at, turned(vec(stretch.x, 0, 0), yaw, pitch, roll),
                     turned(vec(0, stretch.y, 0), yaw, pitch, roll),
                     turned(vec(0, 0, stretch.z), yaw, pitch, roll)};
}

placing placing_between(sim_vec3 from, sim_vec3 to, float radius) {
    sim_vec3 y = vec_sub(to, from), along = vec_unit(y);
    sim_vec3 x = vec_unit(vec_cross(along, fabsf(along.z) < 0.9f ? vec(0, 0, 1) : vec(0, -1, 0)));
    return (placing){from, vec_scale(x, radius), y, vec_scale(vec_cross(x, along), radius)};
}

sim_vec3 placing_apply(const placing *self, sim_vec3 point) {
    return vec_add(self->at, placing_turn(self, point));
}

placing placing_within(const placing *outer, const placing *inner) {
    return (placing){placing_apply(outer, inner->at), placing_turn(outer, inner->x),
                     placing_turn(outer, inner->y), placing_turn(outer, inner->z)};
}

/* By the cofactors, which keep a normal square to a stretched surface. */
static sim_vec3 normal_after(const placing *where, sim_vec3 normal) {
    placing cofactors = {.x = vec_cross(where->y, where->z),
                         .y = vec_cross(where->z, where->x),
                         .z = vec_cross(where->x, where->y)};
    return vec_unit(placing_turn(&cofactors, normal));
}

void sculpture_release(sculpture *self) {
    free(self->vertices.items);
    free(self->indices.items);
    *self = (sculpture){0};
}

uint32_t sculpt_vertex(sculpture *self, sim_vec3 position, sim_vec3 normal) {
    *LIST_ADD(self->vertices) = (vertex){position, normal, self->paint, {self->bone}, {255}};
    return (uint32_t)self->vertices.count - 1;
}

void sculpt_join(sculpture *self, uint32_t a, uint32_t b, uint32_t c) {
    *LIST_ADD(self->indices) = a;
    *LIST_ADD(self->indices) = b;
    *LIST_ADD(self->indices) = c;
}

void sculpt_triangle(sculpture *self, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    sim_vec3 area = vec_cross(vec_sub(b, a), vec_sub(c, a));
    if (vec_length(area) < 1e-10f) return;
    sim_vec3 normal = vec_unit(area);
    uint32_t first = sculpt_vertex(self, a, normal);
    sculpt_vertex(self, b, normal);
    sculpt_vertex(self, c, normal);
    sculpt_join(self, first, first + 1, first + 2);
}

void sculpt_quad(sculpture *self, sim_vec3 a, sim_vec3 b, sim_vec3 c, sim_vec3 d) {
    sculpt_triangle(self, a, b, c);
    sculpt_triangle(self, a, c, d);
}

static sim_vec3 on_ring(ring one, int side, int sides) {
    float angle = TURN * (float)(side % sides) / (float)sides;
    return vec(one.radius * sinf(angle), one.y, one.radius * cosf(angle));
}

static void lathe_facets(sculpture *self, const placing *where, ring low, ring high, int sides) {
    for (int side = 0; side < sides; side++)
        sculpt_quad(self, placing_apply(where, on_ring(low, side, sides)),
                    placing_apply(where, on_ring(low, side + 1, sides)),
                    placing_apply(where, on_ring(high, side + 1, sides)),
                    placing_apply(where, on_ring(high, side, sides)));
}

static void lathe_smooth(sculpture *self, const placing *where, const ring *profile, size_t rings,
                         int sides) {
    uint32_t across = (uint32_t)sides;
    for (size_t i = 0; i < rings; i++) {
        ring below = profile[i ? i - 1 : 0], above = profile[i + 1 < rings ? i + 1 : i];
        ring outward = {profile[i].radius > 0 ? above.y - below.y : 0, below.radius - above.radius};
        uint32_t first = (uint32_t)self->vertices.count;
        for (int side = 0; side < sides; side++)
            sculpt_vertex(self, placing_apply(where, on_ring(profile[i], side, sides)),
                          normal_after(where, on_ring(outward, side, sides)));
        for (uint32_t side = 0; i > 0 && side < across; side++) {
            uint32_t here = first + side, next = first + (side + 1) % across;
            if (below.radius > 0) sculpt_join(self, here - across, next - across, next);
            if (profile[i].radius > 0) sculpt_join(self, here - across, next, here);
        }
    }
}

void sculpt_lathe(sculpture *self, placing where, const ring *profile, size_t rings, int sides) {
    if (self->smooth)
        lathe_smooth(self, &where, profile, rings, sides);
    else
        for (size_t i = 1; i < rings; i++)
            lathe_facets(self, &where, profile[i - 1], profile[i], sides);
}

void sculpt_box(sculpture *self, placing where) {
    /* A corner's bits are its x, y and z. */
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    sim_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = placing_apply(&where, vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    for (int i = 0; i < 6; i++)
        sculpt_quad(self, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]],
                    corners[faces[i][3]]);
}

void sculpt_ball(sculpture *self, placing where, int sides) {
    ring profile[MOST_SIDES / 2 + 1];
    int bands = sides < 4 ? 2 : sides > MOST_SIDES ? MOST_SIDES / 2 : (sides + 1) / 2;
    for (int i = 0; i <= bands; i++) {
        float angle = TURN / 2 * (float)i / (float)bands;
        profile[i] = (ring){i % bands ? sinf(angle) : 0, -cosf(angle)};
    }
    sculpt_lathe(self, where, profile, (size_t)bands + 1, sides);
}

void sculpt_rod(sculpture *self, sim_vec3 from, float from_radius, sim_vec3 to, float to_radius,
                int sides) {
    placing where = placing_between(from, to, 1);
    ring profile[] = {{0, 0}, {from_radius, 0}, {to_radius, 1}, {0, 1}};
    lathe_facets(self, &where, profile[0], profile[1], sides);
    sculpt_lathe(self, where, profile + 1, 2, sides);
    lathe_facets(self, &where, profile[2], profile[3], sides);
}

void sculpt_copy(sculpture *self, const sculpture *other, placing where) {
    uint32_t first = (uint32_t)self->vertices.count;
    for (size_t i = 0; i < other->vertices.count; i++) {
        vertex one = other->vertices.items[i];
        one.position = placing_apply(&where, one.position);
        one.normal = normal_after(&where, one.normal);
        *LIST_ADD(self->vertices) = one;
    }
    for (size_t i = 0; i < other->indices.count; i++)
        *LIST_ADD(self->indices) = first + other->indices.items[i];
}
