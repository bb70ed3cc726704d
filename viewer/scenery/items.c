#include "scenery/items.h"

#include "command.h"

static const placing AS_IS = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void box(sculpture *onto, uint32_t paint, sim_vec3 at, float x, float y, float z) {
    onto->paint = rgb(paint);
    sculpt_box(onto, placing_at(at, x, y, z));
}

static void fruit(sculpture *onto) {
    static const ring body[] = {{0, 0.04f},     {0.24f, 0},    {0.46f, 0.24f}, {0.52f, 0.56f},
                                {0.42f, 0.82f}, {0.2f, 0.92f}, {0, 0.82f}};
    onto->smooth = true;
    sculpt_lathe(onto, AS_IS, body, COUNT_OF(body), 9);
    for (size_t i = 0; i < onto->vertices.count; i++) {
        vertex *one = &onto->vertices.items[i];
        float blush = clamped(one->position.y * 0.5f + one->position.x * 0.7f - 0.15f, 0, 1);
        one->colour = colour_mix(rgba(0xff2d3c, 190), rgba(0xffb02e, 190), blush);
    }
    onto->smooth = false;
    onto->paint = rgb(0x6b4226);
    sculpt_rod(onto, vec(0, 0.8f, 0), 0.04f, vec(-0.05f, 1.1f, 0), 0.05f, 3);
    onto->paint = rgb(0x2f9e3c);
    sculpt_ball(onto, placing_make(vec(0.24f, 1.04f, 0), vec(0.28f, 0.04f, 0.15f), 0, 0, 0.35f), 4);
}

static void medkit(sculpture *onto) {
    box(onto, 0xffffff, vec(0, 0.42f, 0), 0.46f, 0.42f, 0.2f);
    box(onto, 0x1fb85a, vec(0, 0.42f, 0), 0.2f, 0.1f, 0.21f);
    box(onto, 0x1fb85a, vec(0, 0.42f, 0), 0.068f, 0.3f, 0.21f);
    box(onto, 0x1fb85a, vec(0, 0.42f, 0), 0.47f, 0.43f, 0.025f);
    box(onto, 0x4a4f5c, vec(0, 0.99f, 0), 0.17f, 0.035f, 0.035f);
    for (int i = -1; i <= 1; i += 2)
        box(onto, 0x4a4f5c, vec(0.145f * (float)i, 0.9f, 0), 0.025f, 0.07f, 0.035f);
}

static void ammo(sculpture *onto) {
    box(onto, 0x5f7a34, vec(0, 0.26f, 0), 0.45f, 0.26f, 0.24f);
    box(onto, 0xffcf3a, vec(0, 0.26f, 0), 0.46f, 0.07f, 0.25f);
    box(onto, 0x435824, vec(0, 0.51f, 0), 0.48f, 0.04f, 0.27f);
    for (int i = -1; i <= 1; i++) {
        float x = 0.27f * (float)i;
        onto->paint = rgb(0xffcf4a);
        sculpt_rod(onto, vec(x, 0.5f, 0), 0.1f, vec(x, 0.86f, 0), 0.1f, 6);
        onto->paint = rgb(0xd8703a);
        sculpt_rod(onto, vec(x, 0.86f, 0), 0.085f, vec(x, 1.1f, 0), 0.02f, 6);
    }
}

static void logs(sculpture *onto) {
    for (uint32_t i = 0; i < 10; i++) {
        sim_vec3 way = vec_facing(TURN * (float)i / 10, 0);
        sim_vec3 at = vec_add(vec_scale(way, 0.44f), vec(0, 0.04f, 0));
        sculpt_lump(onto, placing_make(at, vec(0.1f, 0.1f, 0.075f), TURN * (float)i / 10, 0, 0),
                    false, 0.15f, i, rgb(0x77726e), rgb(0xb3aea8));
        onto->paint = rgb(i % 4 ? 0x5a3a24 : 0x7a4e2c);
        if (i % 2 == 0) sculpt_rod(onto, vec_scale(way, 0.34f), 0.05f, vec(0, 0.38f, 0), 0.035f, 5);
    }
    sculpt_lump(onto, placing_at(vec(0, 0, 0), 0.34f, 0.08f, 0.34f), false, 0.1f, 1,
                rgba(0x4a1408, 0), rgba(0xe0501a, 0));
}

static void cairn(sculpture *onto) {
    for (uint32_t i = 0; i < 3; i++) {
        float size = 0.5f - 0.13f * (float)i;
        sculpt_lump(onto, placing_at(vec(0, 0.18f + 0.32f * (float)i, 0), size, 0.22f, size), false,
                    0.1f, i, rgb(0x8d8a88), rgb(0xcfc9bf));
    }
}

/* Seen from both sides, and lit like the ground that it grows from. */
static void blade(sculpture *onto, sim_vec3 root, sim_vec3 tip, float width, colour low,
                  colour high) {
    sim_vec3 across = vec_scale(vec_unit(vec_cross(vec_sub(tip, root), vec(0, 1, 0))), width);
    onto->paint = low;
    uint32_t first = sculpt_vertex(onto, vec_sub(root, across), vec(0, 1, 0));
    sculpt_vertex(onto, vec_add(root, across), vec(0, 1, 0));
    onto->paint = high;
    sculpt_vertex(onto, tip, vec(0, 1, 0));
    sculpt_join(onto, first, first + 1, first + 2);
    sculpt_join(onto, first, first + 2, first + 1);
}

static void tuft(sculpture *onto) {
    onto->bone = 5;
    for (uint32_t i = 0; i < 7; i++) {
        sim_vec3 way = vec_facing(2.4f * (float)i, 0);
        sim_vec3 tip = vec_scale(way, 0.25f + 0.35f * chance_of(i, 1));
        tip.y = 0.55f + 0.45f * chance_of(i, 2);
        blade(onto, vec_scale(way, 0.13f), tip, 0.09f, rgb(0xb4c4b8), rgb(0xffffff));
    }
}

static void flowers(sculpture *onto, uint32_t petals, uint32_t heart) {
    onto->bone = 4;
    for (uint32_t i = 0; i < 3; i++) {
        sim_vec3 way = vec_facing(2.1f * (float)i, 0), head = vec_scale(way, 0.36f);
        head.y = 1 - 0.2f * (float)i;
        blade(onto, vec_scale(way, 0.1f), head, 0.04f, rgb(0x3f9636), rgb(0x5cb43c));
        placing bloom = placing_make(head, vec(0.22f, 0.22f, 0.22f), 2.1f * (float)i, 1.0f, 0);
        onto->paint = rgb(petals);
        sculpt_disc(onto, bloom, 12, 0.66f, rgb(petals));
        sculpt_disc(onto, placing_scaled(bloom, -1, 1, 1), 12, 0.66f, rgb(petals));
        onto->paint = rgb(heart);
        sculpt_ball(onto, placing_scaled(bloom, 0.38f, 0.38f, 0.25f), 4);
    }
}

static void toadstool(sculpture *onto) {
    static const ring cap[] = {{0, 0.55f}, {0.5f, 0.52f}, {0.38f, 0.84f}, {0, 1}};
    onto->paint = rgb(0xfff4dc);
    sculpt_rod(onto, vec(0, -0.1f, 0), 0.18f, vec(0, 0.6f, 0), 0.12f, 5);
    for (int i = 0; i < 5; i++) {
        sim_vec3 at = vec_scale(vec_facing(2.5f * (float)i, 0), i % 2 ? 0.22f : 0.38f);
        at.y = i % 2 ? 0.89f : 0.74f;
        sculpt_ball(onto, placing_at(at, 0.09f, 0.07f, 0.09f), 4);
    }
    onto->paint = rgb(0xf03a32);
    sculpt_lathe(onto, AS_IS, cap, COUNT_OF(cap), 8);
}

static void chain_link(sculpture *onto) {
    static const float loop[][2] = {{0, -0.14f}, {0.26f, 0.1f},  {0.26f, 0.9f},
                                    {0, 1.14f},  {-0.26f, 0.9f}, {-0.26f, 0.1f}};
    static const ring bar[] = {{1, -0.08f}, {1, 1.08f}};
    onto->paint = rgb(0x6d7686);
    for (int i = 0; i < 6; i++) {
        const float *from = loop[i], *to = loop[(i + 1) % 6];
        sculpt_lathe(onto, placing_between(vec(from[0], from[1], 0), vec(to[0], to[1], 0), 0.11f),
                     bar, 2, 4);
    }
}

static void barrier(sculpture *onto) {
    for (int i = 0; i < 5; i++)
        box(onto, i % 2 ? 0xfaf6ea : 0xf26a2a, vec(0, 0.4f * (float)(i - 2), 0), 1, 0.2f, 1);
}

static void glow(sculpture *onto) {
    onto->paint = UNTINTED;
    sculpt_disc(onto, placing_make(vec(0, 0, 0), vec(1, 1, 1), 0, TURN / 4, 0), 10, 1,
                rgba(0xffffff, 0));
}

static void sculpt_item(mould *into, item which) {
    sculpture *onto = &into->solid;
    onto->paint = UNTINTED;
    switch (which) {
    case ITEM_FRUIT: fruit(onto); break;
    case ITEM_PLAIN_FRUIT:
        onto->paint = rgba(0xff4234, 150);
        sculpt_ball(onto, placing_at(vec(0, 0.5f, 0), 0.6f, 0.55f, 0.6f), 4);
        break;
    case ITEM_MEDKIT: medkit(onto); break;
    case ITEM_AMMO: ammo(onto); break;
    case ITEM_LOGS: logs(onto); break;
    case ITEM_CAIRN: cairn(onto); break;
    case ITEM_TUFT: tuft(onto); break;
    case ITEM_DAISY: flowers(onto, 0xffffff, 0xffc21f); break;
    case ITEM_BUTTERCUP: flowers(onto, 0xffd52e, 0xf0781e); break;
    case ITEM_VIOLET: flowers(onto, 0xb48cff, 0xfff0a0); break;
    case ITEM_TOADSTOOL: toadstool(onto); break;
    case ITEM_LINK: chain_link(onto); break;
    case ITEM_ROD: sculpt_rod(onto, vec(0, 0, 0), 1, vec(0, 1, 0), 1, 5); break;
    case ITEM_BOX: sculpt_box(onto, AS_IS); break;
    case ITEM_CYLINDER: sculpt_rod(onto, vec(0, -1, 0), 1, vec(0, 1, 0), 1, 8); break;
    case ITEM_BALL: sculpt_ball(onto, AS_IS, 8); break;
    case ITEM_GLOW: glow(&into->clear); break;
    case ITEM_BARRIER: barrier(onto); break;
    case ITEMS: break;
    }
}

void items_make(kit *into) {
    for (int which = 0; which < ITEMS; which++)
        sculpt_item(kit_mould(into, kit_add(into)), (item)which);
}
