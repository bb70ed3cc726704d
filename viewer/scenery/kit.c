#include "scenery/kit.h"

mould_id kit_add(kit *self) {
    *LIST_ADD(self->moulds) = (mould){0};
    return (mould_id)self->moulds.count;
}

mould *kit_mould(const kit *self, mould_id id) {
    return &self->moulds.items[id - 1];
}

void kit_show(kit *self, mould_id id, placing where, colour tint) {
    mould *one = kit_mould(self, id);
    if (one->shown.count == 0) *LIST_ADD(self->in_use) = id;
    *LIST_ADD(one->shown) = (instance){where, tint};
    self->triangles += (one->solid.indices.count + one->clear.indices.count) / 3;
}

void kit_hide_all(kit *self) {
    for (size_t i = 0; i < self->in_use.count; i++)
        kit_mould(self, self->in_use.items[i])->shown.count = 0;
    self->in_use.count = self->triangles = 0;
}

void kit_release(kit *self) {
    for (size_t i = 0; i < self->moulds.count; i++) {
        sculpture_release(&self->moulds.items[i].solid);
        sculpture_release(&self->moulds.items[i].clear);
        free(self->moulds.items[i].shown.items);
    }
    free(self->moulds.items);
    free(self->in_use.items);
    *self = (kit){0};
}

typedef struct lump {
    sculpture *onto;
    placing where;
    float rough;
    uint32_t seed;
    colour below, above;
} lump;

/* The same for a corner from every facet that shares it. */
static uint32_t name_of(sim_vec3 way) {
    return (uint32_t)lroundf(way.x * 31 + 32) << 12 | (uint32_t)lroundf(way.y * 31 + 32) << 6 |
           (uint32_t)lroundf(way.z * 31 + 32);
}

static sim_vec3 on_lump(const lump *self, sim_vec3 way) {
    float radius = 1 + self->rough * wobble_of(self->seed, name_of(way));
    return placing_apply(&self->where, vec_scale(way, radius));
}

static void lump_facet(const lump *self, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    sim_vec3 middle = vec_unit(vec_add(a, vec_add(b, c)));
    float height = 0.5f + 0.5f * middle.y + 0.07f * wobble_of(self->seed, name_of(middle));
    self->onto->paint = colour_mix(self->below, self->above, clamped(height, 0, 1));
    sculpt_triangle(self->onto, on_lump(self, a), on_lump(self, b), on_lump(self, c));
}

static void lump_face(const lump *self, bool fine, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    if (!fine) {
        lump_facet(self, a, b, c);
        return;
    }
    sim_vec3 ab = vec_unit(vec_add(a, b)), bc = vec_unit(vec_add(b, c));
    sim_vec3 ca = vec_unit(vec_add(c, a));
    lump_facet(self, a, ab, ca);
    lump_facet(self, b, bc, ab);
    lump_facet(self, c, ca, bc);
    lump_facet(self, ab, bc, ca);
}

/* Of the ten round an icosahedron's waist, which are above and below it by turns. */
static sim_vec3 waist_corner(int i) {
    return vec_facing(TURN * (float)(i % 10) / 10, i % 2 ? -0.463648f : 0.463648f);
}

void sculpt_lump(sculpture *self, placing where, bool fine, float rough, uint32_t seed,
                 colour below, colour above) {
    lump one = {self, where, rough, seed, below, above};
    for (int i = 0; i < 10; i += 2) {
        sim_vec3 a = waist_corner(i), b = waist_corner(i + 1);
        sim_vec3 c = waist_corner(i + 2), d = waist_corner(i + 3);
        lump_face(&one, fine, vec(0, 1, 0), a, c);
        lump_face(&one, fine, a, b, c);
        lump_face(&one, fine, c, b, d);
        lump_face(&one, fine, vec(0, -1, 0), d, b);
    }
}

void sculpt_disc(sculpture *self, placing where, int corners, float notch, colour rim) {
    sim_vec3 normal = vec_unit(vec_cross(where.x, where.y));
    uint32_t middle = sculpt_vertex(self, where.at, normal);
    colour paint = self->paint;
    self->paint = rim;
    for (int i = 0; i < corners; i++) {
        float angle = TURN * (float)i / (float)corners, radius = i % 2 ? notch : 1;
        sim_vec3 corner = vec(-sinf(angle) * radius, cosf(angle) * radius, 0);
        sculpt_vertex(self, placing_apply(&where, corner), normal);
        sculpt_join(self, middle, middle + 1 + (uint32_t)i,
                    middle + 1 + (uint32_t)((i + 1) % corners));
    }
    self->paint = paint;
}
