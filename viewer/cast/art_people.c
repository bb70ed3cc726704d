/* Those who are built on a person's skeleton, 1.8 m tall. */
#include "cast/art.h"

typedef struct person {
    uint32_t skin, top, trousers, boots, gloves;
    float chest, waist, hips; /* m, half of each one's width */
    float depth;              /* as a share of the width */
    float limbs;              /* m, the radius of an upper arm */
    bool short_sleeves, shorts;
    gaze eyes;
} person;

static const placing SKULL = {{0, 1.675f, 0.02f}, {0.2f, 0, 0}, {0, 0.195f, 0}, {0, 0, 0.19f}};
static const uint32_t ROT = 0x8fcb5e, GULLET = 0x4a1020, IVORY = 0xfffbe8;

static void add_torso(clay *self, const person *look) {
    placing body = upright(vec(0, 0, 0), vec(1, 1, look->depth));
    clay_on(self, TRUNK);
    TURNED(self, look->top, body, {look->waist, 1}, {look->waist * 1.02f, 1.12f},
           {look->chest, 1.3f}, {look->chest * 0.9f, 1.45f}, {0.07f, 1.53f});
    TURNED(self, look->trousers, body, {0, 0.78f}, {look->hips * 0.85f, 0.82f}, {look->hips, 0.92f},
           {look->waist, 1.01f});
    clay_hoop(self, LEATHER,
              upright(vec(0, 1.01f, 0), vec(look->waist, 0.033f, look->waist * look->depth)));
    clay_block(
        self, BRASS,
        upright(vec(0, 1.01f, look->waist * look->depth + 0.02f), vec(0.045f, 0.038f, 0.014f)));
    clay_seam(self, TRUNK, HIPS, vec(0, 1.34f, 0), vec(0, 0.86f, 0));
    for (int side = 0; side < SIDES; side++)
        clay_seam(self, HIPS, LEG + side, vec(0, 0.97f, 0), vec(0.3f * outward(side), 0.75f, 0));
}

static void add_arm(clay *self, const person *look, int side) {
    float out = outward(side), x = rig_joint(self->rig, ARM + side).x, size = look->limbs;
    float cuff = look->short_sleeves ? 1.22f : 0.95f;
    clay_on(self, ARM + side);
    TUBE(self, look->top, {(look->chest - 0.07f) * out, 1.42f, 0, size * 1.2f},
         {x - 0.015f * out, 1.39f, 0, size * 1.25f},
         {x, mixed(1.39f, cuff, 0.55f), 0, size * 1.08f}, {x, cuff, 0, size});
    if (look->short_sleeves) {
        clay_hoop(self, look->top, upright(vec(x, cuff, 0), vec(size, 0.026f, size)));
        TUBE(self, look->skin, {x, cuff, 0, size * 0.8f}, {x, 1.08f, 0, size * 0.88f},
             {x, 0.92f, 0, size * 0.7f});
    }
    clay_seam(self, ARM + side, FOREARM + side, vec(0, 1.22f, 0), vec(0, 1.08f, 0));
    clay_seam(self, ARM + side, TRUNK, vec(x, 1.3f, 0), vec(x - 0.14f * out, 1.44f, 0));
    uint32_t hand = look->gloves ? look->gloves : look->skin;
    clay_on(self, HAND + side);
    clay_lump(self, hand,
              upright(vec(x, 0.855f, 0), vec(size * 0.95f, size * 1.25f, size * 1.15f)));
    TUBE(self, hand, {x, 0.88f, 0.03f, 0.03f}, {x - 0.03f * out, 0.85f, size * 1.45f, 0.026f});
}

static void add_leg(clay *self, const person *look, int side) {
    float x = rig_joint(self->rig, LEG + side).x, size = look->limbs * 1.45f;
    clay_on(self, LEG + side);
    if (look->shorts) {
        TUBE(self, look->trousers, {x * 0.8f, 0.88f, 0, size}, {x, 0.7f, 0, size * 1.02f});
        clay_hoop(self, look->trousers,
                  upright(vec(x, 0.66f, 0), vec(size * 0.92f, 0.028f, size * 0.92f)));
        TUBE(self, look->skin, {x, 0.68f, 0, size * 0.78f}, {x, 0.48f, 0, size * 0.66f},
             {x, 0.14f, 0, size * 0.5f});
    } else {
        TUBE(self, look->trousers, {x * 0.8f, 0.88f, 0, size}, {x, 0.48f, 0, size * 0.8f},
             {x, 0.15f, 0, size * 0.68f});
    }
    clay_seam(self, LEG + side, SHIN + side, vec(0, 0.56f, 0), vec(0, 0.4f, 0));
    clay_seam(self, LEG + side, HIPS, vec(0, 0.8f, 0), vec(0, 1.05f, 0));
    clay_on(self, FOOT + side);
    clay_dome(self, look->boots, upright(vec(x, 0.03f, 0.065f), vec(0.1f, 0.14f, 0.19f)), 92);
    clay_lump(self, SOOT, upright(vec(x, 0.028f, 0.065f), vec(0.11f, 0.03f, 0.2f)));
}

static void add_person(clay *self, const person *look) {
    add_torso(self, look);
    for (int side = 0; side < SIDES; side++) {
        add_arm(self, look, side);
        add_leg(self, look, side);
    }
    clay_eyes(self, look->eyes);
    clay_on(self, HEAD);
    clay_lump(self, look->skin, SKULL);
    for (int side = 0; side < SIDES; side++)
        clay_lump(self, look->skin,
                  upright(vec(0.2f * outward(side), 1.66f, 0.01f), vec(0.03f, 0.05f, 0.035f)));
}

/* A curve across the face whose corners are `sag` m below its middle. */
static void add_bow(clay *self, uint32_t paint, float y, float z, float width, float sag,
                    float radius) {
    TUBE(self, paint, {-width, y - sag, z - width * 0.45f, radius * 0.6f},
         {-width / 2, y - sag * 0.2f, z - width * 0.1f, radius}, {0, y, z, radius},
         {width / 2, y - sag * 0.2f, z - width * 0.1f, radius},
         {width, y - sag, z - width * 0.45f, radius * 0.6f});
}

static void add_hunters_kit(clay *self) {
    const uint32_t canvas = 0xd9b56a;
    clay_on(self, TRUNK);
    clay_block(self, LEATHER, upright(vec(0, 1.27f, -0.2f), vec(0.15f, 0.15f, 0.085f)));
    clay_block(self, canvas, upright(vec(0, 1.23f, -0.29f), vec(0.09f, 0.07f, 0.03f)));
    clay_rod(self, 0x2aa7a0, vec(-0.21f, 1.08f, -0.22f), 0.065f, vec(0.21f, 1.08f, -0.22f), 0.065f);
    placing sash = tilted(vec(0, 1.29f, 0), vec(0.27f, 0.03f, 0.175f), 0, 0, 42);
    clay_hoop(self, LEATHER, sash);
    for (int i = -2; i <= 2; i++) {
        sim_vec3 at = placing_apply(&sash, vec_scale(vec_facing(0.27f * (float)i, 0), 1.13f));
        clay_rod(self, BRASS, vec_along(at, sash.y, -1.5f), 0.021f, vec_along(at, sash.y, 1.7f),
                 0.016f);
    }
    clay_hoop(self, 0xffe04d, upright(vec(0, 1.5f, 0.01f), vec(0.1f, 0.035f, 0.1f)));
    for (int side = 0; side < SIDES; side++) {
        float x = rig_joint(self->rig, LEG + side).x;
        clay_on(self, SHIN + side);
        clay_rod(self, LEATHER, vec(x, 0.07f, 0), 0.08f, vec(x, 0.34f, 0), 0.092f);
        clay_hoop(self, IVORY, upright(vec(x, 0.355f, 0), vec(0.08f, 0.028f, 0.08f)));
    }
}

/* Ginger plaits, a pith helmet, boots made for kicking, and no patience. */
void sculpt_hunter(clay *self, uint32_t variant) {
    (void)variant;
    const uint32_t ginger = 0xe8651a, khaki = 0xf2dca0;
    add_person(self, &(person){HUNTER_SKIN,
                               0xffffff | DYED,
                               0xc9a55c,
                               LEATHER,
                               LEATHER,
                               0.215f,
                               0.155f,
                               0.215f,
                               0.72f,
                               0.068f,
                               true,
                               true,
                               {.at = {0.078f, 1.695f, 0.16f},
                                .radius = 0.066f,
                                .pupil = 0.019f,
                                .droop = 68,
                                .scowl = 24,
                                .white = 0xffffff,
                                .iris = 0x2a9d4a,
                                .lid = 0xf0a880,
                                .brow = 0x7a2a0c,
                                .lashes = true}});
    clay_lump(self, 0xffa383, upright(vec(0, 1.64f, 0.215f), vec(0.03f, 0.026f, 0.032f)));
    add_bow(self, 0xb3182b, 1.58f, 0.188f, 0.062f, 0.03f, 0.014f);
    for (int side = 0; side < SIDES; side++)
        clay_spot(self, 0xff8f7d, SKULL, 42 * outward(side), -18, 13, 0, 0);
    clay_dome(self, ginger, tilted(SKULL.at, vec(0.218f, 0.215f, 0.215f), 0, 62, 0), 88);
    placing helmet = tilted(vec(0, 1.795f, -0.005f), vec(1, 1, 1.1f), 0, 13, -4);
    TURNED(self, khaki, helmet, {0, 0}, {0.29f, -0.035f}, {0.3f, -0.022f}, {0.2f, 0.02f},
           {0.175f, 0.11f}, {0.1f, 0.18f}, {0, 0.195f});
    placing band = upright(vec(0, 0.045f, 0), vec(0.185f, 0.027f, 0.185f));
    clay_hoop(self, 0xffffff | DYED, placing_within(&helmet, &band));
    clay_ball(self, khaki, placing_apply(&helmet, vec(0, 0.2f, 0)), 0.025f);
    rig_add(self->rig, PLUME, HEAD, vec(0, 1.68f, -0.1f));
    clay_on(self, PLUME);
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side);
        TUBE(self, ginger, {0.16f * out, 1.66f, -0.08f, 0.055f},
             {0.25f * out, 1.62f, -0.11f, 0.035f}, {0.33f * out, 1.6f, -0.14f, 0.066f},
             {0.43f * out, 1.66f, -0.17f, 0.012f});
        clay_ball(self, 0xffe04d, vec(0.245f * out, 1.62f, -0.11f), 0.045f);
    }
    clay_seam(self, PLUME, HEAD, vec(0, 0, -0.14f), vec(0, 0, -0.05f));
    add_hunters_kit(self);
}

static person undead(uint32_t skin, uint32_t top, uint32_t trousers) {
    return (person){skin,
                    top,
                    trousers,
                    0x4a3b35,
                    0,
                    0.215f,
                    0.18f,
                    0.2f,
                    0.68f,
                    0.06f,
                    true,
                    false,
                    {.at = {0.082f, 1.715f, 0.16f},
                     .radius = 0.082f,
                     .splay = 14,
                     .pupil = 0.016f,
                     .odd = 0.32f,
                     .white = 0xfff59a | GLOWING}};
}

/* It leaves the clay on the head. */
static void add_zombie(clay *self, const person *look) {
    add_person(self, look);
    rig_add(self->rig, JAW, HEAD, vec(0, 1.6f, 0.02f));
    clay_on(self, JAW);
    clay_lump(self, look->skin,
              tilted(vec(0.01f, 1.495f, 0.12f), vec(0.125f, 0.045f, 0.11f), 0, -12, 6));
    for (int i = -1; i <= 1; i += 2)
        clay_block(self, IVORY,
                   upright(vec(0.055f * (float)i, 1.53f, 0.2f), vec(0.016f, 0.024f, 0.01f)));
    clay_on(self, HEAD);
    clay_spot(self, GULLET, SKULL, 0, -38, 25, 0, 0.1f);
    clay_block(self, IVORY, tilted(vec(-0.012f, 1.6f, 0.2f), vec(0.02f, 0.025f, 0.01f), 0, 0, 10));
    for (int side = 0; side < SIDES; side++)
        clay_spot(self, 0x4d6b4a, SKULL, 29 * outward(side), 9, side == LEFT ? 29 : 22, 0, 0);
}

void sculpt_zombie(clay *self, uint32_t variant) {
    static const uint32_t skins[] = {ROT, 0x7cc9a0, 0xb4cc5c},
                          trousers[] = {0x3a4a7a, 0x6b4a35, 0x4a4a55};
    person look = undead(skins[variant], 0xffffff | DYED, trousers[variant]);
    look.shorts = variant == 1;
    look.waist = variant == 2 ? 0.24f : look.waist;
    add_zombie(self, &look);
    for (int i = 0; variant == 0 && i < 5; i++) /* its brain */
        clay_lump(
            self, 0xff8fb0,
            tilted(vec(0.04f * (float)i - 0.07f, 1.85f - 0.008f * (float)((i - 2) * (i - 2)), 0),
                   vec(0.036f, 0.065f, 0.11f), 9 * (float)(i % 2), 0, 0));
    for (int i = 0; variant == 1 && i < 7; i++) {
        sim_vec3 way = vec_facing(2.4f * (float)i, 0.9f + 0.09f * (float)i);
        clay_rod(self, 0x3b2a4a, vec_along(SKULL.at, way, 0.16f), 0.06f,
                 vec_along(SKULL.at, way, 0.33f), 0);
    }
    if (variant == 2) { /* a traffic cone */
        placing cone = tilted(vec(0.02f, 1.82f, -0.01f), vec(1, 1, 1), 20, 12, -14);
        placing base = upright(vec(0, 0, 0), vec(0.18f, 0.018f, 0.18f));
        clay_block(self, 0xff6a1f, placing_within(&cone, &base));
        clay_rod(self, 0xff6a1f, cone.at, 0.14f, placing_apply(&cone, vec(0, 0.36f, 0)), 0.025f);
        clay_rod(self, IVORY, placing_apply(&cone, vec(0, 0.14f, 0)), 0.1f,
                 placing_apply(&cone, vec(0, 0.23f, 0)), 0.072f);
    }
    clay_on(self, TRUNK); /* its ribs show through a tear */
    clay_lump(self, GULLET, upright(vec(0.08f, 1.28f, 0.118f), vec(0.075f, 0.085f, 0.03f)));
    for (int i = -1; i <= 1; i++)
        TUBE(self, IVORY, {0.03f, 1.28f + 0.042f * (float)i, 0.148f, 0.011f},
             {0.13f, 1.27f + 0.042f * (float)i, 0.132f, 0.011f});
}

void sculpt_jogger(clay *self, uint32_t variant) {
    (void)variant;
    person look = undead(0xa5d67a, 0xffffff | DYED, 0xf0382b);
    look.shorts = true;
    look.boots = IVORY;
    look.chest = 0.18f, look.waist = 0.14f, look.limbs = 0.052f;
    add_zombie(self, &look);
    clay_hoop(self, 0xf0382b, tilted(vec(0, 1.8f, 0.005f), vec(0.155f, 0.032f, 0.155f), 0, 14, 0));
    clay_on(self, TRUNK); /* its race number, 1 */
    clay_block(self, IVORY, upright(vec(0, 1.27f, 0.122f), vec(0.085f, 0.075f, 0.008f)));
    clay_block(self, SOOT, upright(vec(0, 1.27f, 0.13f), vec(0.013f, 0.055f, 0.006f)));
}

void sculpt_foreman(clay *self, uint32_t variant) {
    (void)variant;
    person look = undead(0x74b356, 0xff7a14, 0x2f4a8a);
    look.chest = 0.34f, look.waist = 0.33f, look.hips = 0.3f, look.limbs = 0.1f;
    look.eyes.lid = 0x4d6b4a, look.eyes.brow = SOOT, look.eyes.droop = 58, look.eyes.scowl = 20;
    add_zombie(self, &look);
    placing hat = tilted(vec(0, 1.8f, 0), vec(1, 1, 1.1f), 0, 12, 0);
    TURNED(self, 0xffd21f, hat, {0, 0}, {0.24f, -0.01f}, {0.24f, 0.01f}, {0.18f, 0.025f},
           {0.14f, 0.12f}, {0, 0.16f});
    clay_ball(self, 0xfffbd0 | GLOWING, vec(0, 1.91f, 0.16f), 0.042f);
    clay_on(self, TRUNK);
    for (int i = 0; i < 2; i++)
        clay_hoop(self, 0xf2f7d0 | GLOWING,
                  upright(vec(0, 1.17f + 0.13f * (float)i, 0), vec(0.335f, 0.022f, 0.232f)));
    clay_seam(self, TRUNK, HIPS, vec(0, 1.34f, 0), vec(0, 0.86f, 0));
    float x = rig_joint(self->rig, HAND + RIGHT).x;
    clay_on(self, HAND + RIGHT);
    clay_rod(self, 0xc98f4a, vec(x, 0.85f, -0.2f), 0.025f, vec(x, 0.85f, 0.7f), 0.025f);
    clay_lump(self, 0xaab6c4, upright(vec(x, 0.85f, 0.8f), vec(0.14f, 0.025f, 0.2f)));
}

static void add_shirt_front(clay *self, float depth, uint32_t tie) {
    clay_on(self, TRUNK);
    clay_lump(self, IVORY,
              tilted(vec(0, 1.36f, depth - 0.025f), vec(0.075f, 0.13f, 0.03f), 0, 12, 0));
    clay_lump(self, tie, tilted(vec(0, 1.3f, depth + 0.008f), vec(0.03f, 0.14f, 0.016f), 0, 8, 0));
}

void sculpt_commuter(clay *self, uint32_t variant) {
    (void)variant;
    person look = undead(0xa9c9b4, 0x66708f, 0x66708f);
    look.short_sleeves = false;
    look.chest = 0.2f, look.waist = 0.15f, look.hips = 0.17f, look.limbs = 0.052f;
    add_zombie(self, &look);
    TURNED(self, 0x34303f, tilted(vec(0, 1.82f, 0), vec(1, 1, 1), 0, 14, 9), {0, 0}, {0.23f, 0},
           {0.23f, 0.02f}, {0.16f, 0.025f}, {0.14f, 0.13f}, {0, 0.18f});
    add_shirt_front(self, 0.136f, 0xffffff | DYED);
    float x = rig_joint(self->rig, HAND).x;
    clay_on(self, HAND);
    clay_block(self, LEATHER, upright(vec(x, 0.63f, 0), vec(0.05f, 0.16f, 0.22f)));
    clay_block(self, BRASS, upright(vec(x, 0.74f, 0), vec(0.056f, 0.025f, 0.03f)));
}

void sculpt_watchman(clay *self, uint32_t variant) {
    (void)variant;
    const uint32_t serge = 0x2f4bb0;
    add_person(self, &(person){0xf5b390,
                               serge,
                               0x232f6b,
                               SOOT,
                               IVORY,
                               0.3f,
                               0.32f,
                               0.28f,
                               0.72f,
                               0.08f,
                               false,
                               false,
                               {.at = {0.075f, 1.71f, 0.165f},
                                .radius = 0.06f,
                                .pupil = 0.02f,
                                .droop = 80,
                                .scowl = 6,
                                .white = 0xffffff | GLOWING,
                                .lid = 0xd9906e,
                                .brow = 0x5a3520}});
    clay_ball(self, 0xf0705f, vec(0, 1.645f, 0.225f), 0.048f);
    add_bow(self, 0x5a3520, 1.595f, 0.205f, 0.14f, 0.06f, 0.038f);
    TURNED(self, serge, tilted(vec(0, 1.78f, 0.01f), vec(1, 1, 1.05f), 0, 8, 0), {0, 0},
           {0.23f, -0.01f}, {0.23f, 0.01f}, {0.175f, 0.04f}, {0.15f, 0.2f}, {0.08f, 0.3f},
           {0, 0.32f});
    clay_lump(self, BRASS | GLOWING,
              tilted(vec(0, 1.93f, 0.155f), vec(0.05f, 0.06f, 0.018f), 0, 18, 0));
    clay_ball(self, BRASS, vec(0, 2.11f, -0.035f), 0.03f);
    clay_on(self, TRUNK);
    for (int i = 0; i < 3; i++)
        clay_ball(self, BRASS, vec(0, 1.17f + 0.1f * (float)i, 0.235f - 0.012f * (float)i), 0.024f);
    float x = rig_joint(self->rig, HAND + RIGHT).x;
    clay_on(self, HAND + RIGHT);
    clay_rod(self, SOOT, vec(x, 0.85f, -0.08f), 0.03f, vec(x, 0.85f, 0.22f), 0.055f);
    clay_ball(self, 0xfff3b0 | GLOWING, vec(x, 0.85f, 0.215f), 0.048f);
}

/* A mortarboard, a gown, whiskers, and a cane. */
void sculpt_examiner(clay *self, uint32_t variant) {
    (void)variant;
    const uint32_t gown = 0x3a2560, whiskers = 0xf2f2f7, crimson = 0xd01f3c;
    add_person(self, &(person){0xf0a58c,
                               gown,
                               0x55505f,
                               SOOT,
                               0,
                               0.33f,
                               0.31f,
                               0.29f,
                               0.68f,
                               0.09f,
                               false,
                               false,
                               {.at = {0.08f, 1.7f, 0.16f},
                                .radius = 0.066f,
                                .pupil = 0.013f,
                                .droop = 60,
                                .scowl = 28,
                                .white = 0xfff8d8 | GLOWING,
                                .iris = crimson,
                                .lid = 0xc9705f,
                                .brow = whiskers}});
    TUBE(self, 0xe8806b, {0, 1.69f, 0.2f, 0.022f}, {0, 1.655f, 0.27f, 0.034f},
         {0, 1.615f, 0.29f, 0.02f});
    add_bow(self, whiskers, 1.59f, 0.2f, 0.17f, 0.09f, 0.036f);
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side);
        clay_hoop(
            self, BRASS,
            tilted(vec(0.08f * out, 1.685f, 0.222f), vec(0.062f, 0.007f, 0.062f), 12 * out, 90, 0));
        for (int i = 0; i < 3; i++)
            clay_ball(self, whiskers,
                      vec((0.2f - 0.02f * (float)(i * i)) * out, 1.7f - 0.03f * (float)i,
                          -0.04f - 0.05f * (float)i),
                      0.075f);
    }
    clay_rod(self, SOOT, vec(0, 1.79f, 0.01f), 0.17f, vec(0, 1.88f, 0), 0.16f);
    clay_block(self, SOOT, tilted(vec(0, 1.89f, 0), vec(0.25f, 0.014f, 0.25f), 45, 0, 0));
    rig_add(self->rig, PLUME, HEAD, vec(0.33f, 1.9f, 0));
    clay_on(self, PLUME);
    TUBE(self, BRASS, {0.34f, 1.9f, 0, 0.009f}, {0.35f, 1.8f, 0, 0.012f},
         {0.35f, 1.71f, 0, 0.032f});
    add_shirt_front(self, 0.225f, crimson);
    clay_hoop(self, crimson, tilted(vec(0, 1.47f, -0.02f), vec(0.24f, 0.05f, 0.2f), 0, -8, 0));
    rig_add(self->rig, TAIL, TRUNK, vec(0, 1.4f, -0.15f));
    clay_on(self, TAIL);
    TURNED(self, gown, upright(vec(0, 0, -0.19f), vec(1, 1, 0.35f)), {0, 0.45f}, {0.46f, 0.42f},
           {0.43f, 0.8f}, {0.36f, 1.25f}, {0.15f, 1.48f});
    clay_seam(self, TAIL, TRUNK, vec(0, 0.7f, 0), vec(0, 1.45f, 0));
    float x = rig_joint(self->rig, HAND + RIGHT).x;
    clay_on(self, HAND + RIGHT);
    TUBE(self, 0xe0b060, {x, 0.74f, -0.1f, 0.022f}, {x, 0.79f, -0.17f, 0.022f},
         {x, 0.85f, -0.1f, 0.022f}, {x, 0.85f, 0.2f, 0.022f}, {x, 0.83f, 0.85f, 0.016f});
}
