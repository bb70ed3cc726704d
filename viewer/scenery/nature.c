/* What grows or is weathered: leaves, bark, boulders and twigs. */
#include "scenery/carve.h"

static const uint32_t MOSS = 0x7fbf45;

static void leaves(carving *self) {
    /* What a variant leans toward, and how far: most are green, and the last ones in flower. */
    static const struct {
        uint32_t colour;
        float share;
    } hues[VARIANTS] = {{0, 0},           {0x9fd435, 0.6f}, {0x1f9550, 0.6f},  {0x86cc3a, 0.4f},
                        {0x2fa85a, 0.5f}, {0xc2d93a, 0.6f}, {0xffa62e, 0.95f}, {0xffa3c8, 1}};
    colour leaf = colour_mix(rgb(self->finish.colour), rgb(hues[self->variant].colour),
                             hues[self->variant].share);
    colour dark =
        colour_mix(shaded(leaf, 0.88f), rgb(self->variant < 6 ? 0x1d6a58 : 0xe8483a), 0.18f);
    colour light = colour_mix(shaded(leaf, 1.08f), rgb(0xfff6a0), 0.15f);
    sculpture *onto = &self->onto->solid;
    placing crown = carving_extent(self);
    bool near = self->grain == GRAIN_NEAR;
    int clumps = near ? 13 : self->grain == GRAIN_MIDDLE ? 7 : 0;
    float core = clumps == 0 ? 1.08f : near ? 0.87f : 0.95f;
    onto->bone = 1;
    sculpt_lump(onto, placing_scaled(crown, core, core, core), near, 0.04f, self->seed, dark,
                clumps ? leaf : light);
    for (int i = 0; i < clumps; i++) {
        uint32_t seed = self->seed + 31 * (uint32_t)i;
        float height = 0.95f - 1.55f * (float)i / (float)(clumps - 1);
        float size = (near ? 0.44f : 0.64f) + 0.07f * wobble_of(seed, 1);
        sim_vec3 way = vec_facing(2.4f * (float)i + (float)self->variant, asinf(height));
        placing clump =
            placing_turned(vec_scale(way, (near ? 1.11f : 1.08f) - size), size, (float)i);
        sculpt_lump(onto, placing_within(&crown, &clump), near && self->lavish, 0.05f, seed,
                    colour_mix(dark, leaf, 0.3f + 0.3f * height),
                    colour_mix(leaf, light, 0.6f + 0.4f * height));
    }
    onto->bone = 0;
}

/* Tiers of the hull itself, each shrunk toward its top and flared. */
static void needles(carving *self, const sim_piece *piece) {
    static const float tiers[][2] = {{1, 1}, {0.72f, 0.85f}, {0.42f, 0.56f}}; /* high, wide */
    sim_vec3 top = piece_point(piece, 0);
    for (uint32_t i = 1; i < piece->limb.point_count; i++)
        if (piece_point(piece, i).y > top.y) top = piece_point(piece, i);
    sculpture *onto = &self->onto->solid;
    colour green =
        colour_mix(rgb(self->finish.colour), rgb(0x6cb83f), 0.06f * (float)self->variant);
    onto->bone = 1;
    for (int tier = 0; tier < (self->grain == GRAIN_FAR ? 1 : 3); tier++) {
        placing shrunk = placing_at(top, tiers[tier][1], tiers[tier][0], tiers[tier][1]);
        for (uint32_t i = 0; i < piece->triangle_count; i++) {
            sim_vec3 at[3];
            for (uint32_t k = 0; k < 3; k++)
                at[k] = placing_apply(
                    &shrunk, vec_sub(piece_point(piece, piece->triangles[3 * i + k]), top));
            onto->paint = shaded(green, 0.9f + 0.11f * (float)tier + 0.05f * wobble_of(i, 3));
            sculpt_triangle(onto, at[0], at[1], at[2]);
        }
    }
    onto->bone = 0;
}

static void bark(carving *self) {
    static const ring flared[] = {{1.6f, -1},   {1.45f, -0.7f}, {1.05f, -0.5f},
                                  {0.9f, 0.2f}, {0.8f, 0.9f},   {0, 1}};
    static const ring plain[] = {{1.25f, -1}, {0.9f, 1}};
    sculpture *onto = &self->onto->solid;
    size_t first = onto->vertices.count;
    onto->paint = rgb(self->finish.colour);
    if (self->grain == GRAIN_NEAR)
        sculpt_lathe(onto, carving_extent(self), flared, 6, 7);
    else
        sculpt_lathe(onto, carving_extent(self), plain, 2, self->grain == GRAIN_FAR ? 3 : 5);
    for (size_t i = first; i < onto->vertices.count; i++)
        onto->vertices.items[i].colour =
            shaded(onto->paint, 1 + 0.1f * wobble_of(self->seed, (uint32_t)((i - first) / 6 % 7)));
}

typedef struct stone {
    sculpture *onto;
    uint32_t seed;
    colour paint;
    float mossy; /* the share of its top */
    sim_vec3 centre;
} stone;

static void stone_facet(stone *self, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    sim_vec3 normal = vec_unit(vec_cross(vec_sub(b, a), vec_sub(c, a)));
    bool inward = vec_dot(normal, vec_sub(a, self->centre)) < 0;
    bool moss = (inward ? -normal.y : normal.y) > 0.6f && chance_of(self->seed, 5) < self->mossy;
    self->onto->paint =
        shaded(moss ? rgb(MOSS) : self->paint, 1 + 0.04f * wobble_of(self->seed++, 7));
    sculpt_triangle(self->onto, a, inward ? c : b, inward ? b : c);
}

/* A box with its edges knocked off, by about `bevel` m. */
static void hewn(stone *self, const placing *frame, sim_vec3 half, float bevel) {
    const float extent[3] = {half.x, half.y, half.z};
    sim_vec3 at[8][3]; /* by corner, and by the axis of the face that it is on */
    self->centre = frame->at;
    for (uint32_t corner = 0; corner < 8; corner++)
        for (uint32_t face = 0; face < 3; face++) {
            float place[3];
            for (uint32_t axis = 0; axis < 3; axis++) {
                float luck = chance_of(self->seed, corner * 9 + face * 3 + axis);
                float cut = axis == face ? 0.35f * luck - 0.2f : 0.55f + 0.65f * luck;
                place[axis] = (extent[axis] - fminf(bevel, 0.6f * extent[axis]) * cut) *
                              (corner >> axis & 1 ? 1.0f : -1.0f);
            }
            at[corner][face] = placing_apply(frame, vec(place[0], place[1], place[2]));
        }
    for (int corner = 0; corner < 8; corner++) {
        stone_facet(self, at[corner][0], at[corner][1], at[corner][2]);
        for (int axis = 0; axis < 3; axis++) {
            int second = (axis + 1) % 3, third = (axis + 2) % 3, next = corner | 1 << axis;
            if (next != corner) {
                stone_facet(self, at[corner][second], at[next][second], at[next][third]);
                stone_facet(self, at[corner][second], at[next][third], at[corner][third]);
            }
            if (corner & (1 << second | 1 << third)) continue;
            sim_vec3 opposite = at[corner | 1 << second | 1 << third][axis];
            stone_facet(self, at[corner][axis], at[corner | 1 << second][axis], opposite);
            stone_facet(self, at[corner][axis], opposite, at[corner | 1 << third][axis]);
        }
    }
}

static void boulder(carving *self) {
    colour paint = colour_mix(rgb(self->finish.colour), rgb(0xc9b295), 0.1f * (float)self->variant);
    stone one = {&self->onto->solid, self->seed, paint, .mossy = self->variant % 2 ? 0.8f : 0};
    hewn(&one, &self->frame, self->half, 0.42f);
}

/* Great blocks in a row along its longest axis. */
static void blocks(carving *self) {
    sim_vec3 half = self->half;
    float *longest = half.y >= fmaxf(half.x, half.z) ? &half.y
                     : half.x >= half.z              ? &half.x
                                                     : &half.z;
    sim_vec3 way = longest == &half.y   ? self->frame.y
                   : longest == &half.x ? self->frame.x
                                        : self->frame.z;
    int count = (int)clamped(roundf(*longest / 0.8f), 1, 24);
    *longest /= (float)count;
    for (int i = 0; i < count; i++) {
        uint32_t seed = self->seed + 101 * (uint32_t)i;
        placing frame = self->frame;
        frame.at = vec_along(frame.at, way, *longest * (float)(2 * i + 1 - count));
        stone one = {&self->onto->solid, seed,
                     shaded(rgb(self->finish.colour), 1 + 0.09f * wobble_of(seed, 1)),
                     .mossy = 0.75f};
        hewn(&one, &frame, vec_add(half, vec(0.03f, 0.03f, 0.03f)), 0.2f);
    }
}

static void twigs(carving *self) {
    static const uint32_t woods[] = {0xf6cf72, 0xc4884a, 0xffe9a0, 0xe6b25c, 0xa66c3c};
    sculpture *onto = &self->onto->solid;
    stone core = {onto, self->seed, shaded(rgb(self->finish.colour), 0.92f), .mossy = 0};
    hewn(&core, &self->frame, self->half, 0.16f);
    placing extent = carving_extent(self);
    uint32_t count = self->grain != GRAIN_NEAR ? 10 : self->lavish ? 70 : 24;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t seed = self->seed + 17 * i;
        sim_vec3 ends[2];
        for (uint32_t end = 0; end < 2; end++) {
            /* Up one side, over the top and down the other. */
            float round =
                2.2f * (2 * ((float)i + 0.5f) / (float)count - 1) + 0.45f * wobble_of(seed, end);
            float along = (end ? 1.0f : -1.0f) * (0.45f + 0.75f * chance_of(seed, 2 + end));
            ends[end] = placing_apply(&extent, vec(along, fminf(2.05f - fabsf(round), 1.1f),
                                                   clamped(round * 1.6f, -1.25f, 1.25f)));
        }
        onto->paint = rgb(woods[i % 5]);
        sculpt_rod(onto, ends[0], 0.055f, ends[1], 0.03f, 3);
    }
}

static void headstone(carving *self) {
    sculpture *onto = &self->onto->solid;
    sim_vec3 half = self->half;
    float shoulder = half.y - half.x;
    placing slab = placing_at(vec(0, -half.x / 2, 0), half.x, half.y - half.x / 2, half.z);
    onto->paint = shaded(rgb(self->finish.colour), 1 + 0.1f * wobble_of(self->seed, 1));
    sculpt_box(onto, placing_within(&self->frame, &slab));
    sculpt_rod(onto, carving_point(self, 0, shoulder, -half.z), half.x,
               carving_point(self, 0, shoulder, half.z), half.x, 12);
    onto->paint = shaded(onto->paint, 0.55f);
    for (int line = 0; line < 4 && self->grain == GRAIN_NEAR; line++) {
        float wide = half.x * (line ? 0.6f - 0.1f * (float)line : 0.07f);
        float y = line ? shoulder + 0.26f - 0.15f * (float)(line + (line > 1)) : shoulder + 0.06f;
        placing cut = placing_at(vec(0, y, 0), wide, line ? 0.025f : 0.18f, half.z + 0.006f);
        sculpt_box(onto, placing_within(&self->frame, &cut));
    }
}

bool carve_natural(carving *self, const sim_piece *piece) {
    form is = self->finish.form;
    bool box = piece_is(piece, "box") && self->grain != GRAIN_FAR;
    if (is == FORM_LEAVES && piece_is(piece, "sphere"))
        leaves(self);
    else if (is == FORM_NEEDLES && piece->limb.points)
        needles(self, piece);
    else if (is == FORM_BARK && piece_is(piece, "cylinder"))
        bark(self);
    else if (is == FORM_BOULDER && box)
        boulder(self);
    else if (is == FORM_BLOCKS && box)
        blocks(self);
    else if (is == FORM_TWIGS && box)
        twigs(self);
    else if (is == FORM_HEADSTONE && box && self->half.y > self->half.x)
        headstone(self);
    else
        return false;
    return true;
}
