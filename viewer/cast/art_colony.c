/* Half dalmatian and half kiwi, on the `pecker` skeleton. */
#include "cast/art.h"

typedef struct pecker {
    uint32_t coat, spots, beak, legs, collar; /* no collar if 0 */
    sim_vec3 body;                            /* m, its radii */
    float head, beak_length, ears;            /* m */
    int blotches;
    gaze eyes;
} pecker;

static const sim_vec3 BODY = {0, 0.66f, -0.03f};
static const uint32_t COAT = 0xfffdf6, AMBER = 0xffa826, ORANGE = 0xff8420;

static placing skull_of(const pecker *look) {
    return upright(vec(0, 0.9f + look->head, 0.04f),
                   vec(look->head * 1.04f, look->head, look->head));
}

/* On a golden spiral, which keeps them apart, and then jostled. */
static void add_blotches(clay *self, const pecker *look, placing body, uint32_t variant) {
    for (int i = 0; i < look->blotches; i++) {
        uint32_t draw = (uint32_t)i * 3;
        float yaw = 137.5f * (float)i + 97 * (float)variant + 14 * chance_of(variant, draw);
        float pitch = asinf(0.8f - 1.6f * ((float)i + 0.5f) / (float)look->blotches) / DEGREE;
        float size = chance_of(variant, draw + 1);
        clay_spot(self, look->spots, body, yaw, pitch, 6.5f + 9.5f * size, 0, 0.18f);
    }
}

static void add_body(clay *self, const pecker *look, uint32_t variant) {
    placing body = upright(BODY, look->body);
    clay_on(self, BELLY);
    clay_lump(self, look->coat, body);
    add_blotches(self, look, body, variant);
    if (look->collar) {
        float wide = look->body.x * 0.6f;
        clay_hoop(
            self, look->collar,
            tilted(vec(0, BODY.y + look->body.y * 0.85f, 0.01f), vec(wide, 0.04f, wide), 0, -7, 0));
        clay_lump(self, BRASS, tilted(vec(0, 0.885f, 0.315f), vec(0.05f, 0.05f, 0.018f), 0, 30, 0));
    }
    clay_seam(self, BELLY, HEAD, vec(0, 0.85f, 0), vec(0, 1.3f, 0));
    clay_seam(self, BELLY, TAIL, vec(0, 0, -0.3f), vec(0, 0, -0.8f));
    clay_on(self, TAIL);
    TUBE(self, look->coat, {0, 0.72f, -0.36f, 0.075f}, {0, 0.8f, -0.54f, 0.055f},
         {0, 0.94f, -0.63f, 0.045f});
    TUBE(self, look->spots, {0, 0.94f, -0.63f, 0.048f}, {0, 1.03f, -0.64f, 0.04f},
         {0, 1.11f, -0.6f, 0.015f});
    clay_seam(self, TAIL, BELLY, vec(0, 0, -0.52f), vec(0, 0, -0.3f));
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side);
        placing wing = tilted(vec((look->body.x - 0.01f) * out, 0.72f, -0.04f),
                              vec(0.055f, 0.19f, 0.125f), 0, -28, 10 * out);
        clay_on(self, WING + side);
        clay_lump(self, look->coat, wing);
        clay_spot(self, look->spots, wing, 90 * out, -35, 30, 0, 0.15f);
    }
}

static void add_legs(clay *self, const pecker *look) {
    for (int side = 0; side < SIDES; side++) {
        float x = rig_joint(self->rig, LEG + side).x;
        rig_add(self->rig, SHIN + side, LEG + side, vec(x, 0.24f, 0));
        rig_add(self->rig, FOOT + side, SHIN + side, vec(x, 0.045f, 0));
        clay_on(self, LEG + side);
        clay_lump(self, look->coat, upright(vec(x, 0.385f, 0), vec(0.095f, 0.11f, 0.095f)));
        TUBE(self, look->legs, {x, 0.36f, 0, 0.036f}, {x, 0.24f, 0, 0.043f}, {x, 0.05f, 0, 0.033f});
        clay_seam(self, LEG + side, SHIN + side, vec(0, 0.29f, 0), vec(0, 0.19f, 0));
        clay_on(self, FOOT + side);
        for (int toe = -1; toe <= 1; toe++)
            TUBE(self, look->legs, {x, 0.04f, -0.01f, 0.034f},
                 {x + 0.1f * (float)toe, 0.042f, toe ? 0.15f : 0.2f, 0.042f});
        TUBE(self, look->legs, {x, 0.035f, 0, 0.03f}, {x, 0.028f, -0.08f, 0.026f});
    }
}

static void add_head(clay *self, const pecker *look, uint32_t variant) {
    placing skull = skull_of(look);
    float y = skull.at.y - 0.04f, z = skull.at.z + look->head - 0.04f, length = look->beak_length;
    clay_on(self, HEAD);
    clay_lump(self, look->coat, skull);
    clay_spot(self, look->spots, skull, variant == 1 ? -36 : 36, 16, 33, 0, 0.08f);
    clay_spot(self, look->spots, skull, 165, 30, 17, 0, 0.2f);
    clay_spot(self, look->spots, skull, -140, -5, 12, 0, 0.2f);
    for (int side = 0; side < SIDES; side++)
        clay_spot(self, 0xffa3a8, skull, 46 * outward(side), -19, 12, 1, 0);
    gaze eyes = look->eyes;
    eyes.rim = eyes.lid ? 0 : look->spots;
    clay_eyes(self, eyes);
    clay_on(self, BEAK);
    TUBE(self, look->beak, {0, y, z, 0.078f}, {0, y - 0.012f, z + length * 0.45f, 0.048f},
         {0, y - length * 0.17f, z + length, 0.026f});
    clay_lump(self, SOOT,
              upright(vec(0, y - length * 0.17f + 0.008f, z + length), vec(0.05f, 0.04f, 0.044f)));
    rig_add(self->rig, JAW, BEAK, vec(0, y - 0.04f, z));
    clay_on(self, JAW);
    TUBE(self, look->legs, {0, y - 0.045f, z - 0.01f, 0.056f},
         {0, y - 0.05f, z + length * 0.42f, 0.032f},
         {0, y - 0.025f - length * 0.15f, z + length * 0.86f, 0.014f});
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side), top = skull.at.y + look->head * 0.72f;
        clay_on(self, EAR + side);
        clay_lump(self, look->spots,
                  tilted(vec((look->head + 0.035f) * out, top - look->ears * 0.8f, -0.01f),
                         vec(0.05f, look->ears, look->ears * 0.62f), 0, 0, 22 * out));
        clay_seam(self, EAR + side, HEAD, vec(0, top - 0.12f, 0), vec(0, top + 0.04f, 0));
    }
    rig_add(self->rig, PLUME, HEAD, vec(0, skull.at.y + look->head, 0.02f));
}

static void add_pecker(clay *self, const pecker *look, uint32_t variant) {
    add_body(self, look, variant);
    add_legs(self, look);
    add_head(self, look, variant);
}

void sculpt_spawn(clay *self, uint32_t variant) {
    static const uint32_t collars[] = {0xf0382b, 0x1f9df0, 0x18bfa0};
    pecker look = {COAT,
                   0xffffff | DYED,
                   AMBER,
                   ORANGE,
                   collars[variant],
                   {0.42f, 0.39f, 0.44f},
                   0.25f,
                   0.5f,
                   0.18f,
                   22,
                   {.at = {0.1f, 1.26f, 0.2f},
                    .radius = 0.105f,
                    .splay = variant == 2 ? 20 : 3,
                    .pupil = 0.043f,
                    .odd = variant ? 0.14f : 0,
                    .white = 0xffffff}};
    add_pecker(self, &look, variant);
    clay_on(self, PLUME);
    for (int i = -1; i <= 1; i++)
        TUBE(self, look.spots, {0, 1.38f, 0.02f, 0.02f}, {0.03f * (float)i, 1.46f, 0.01f, 0.017f},
             {0.08f * (float)i, i ? 1.49f : 1.53f, -0.04f, 0.006f});
}

/* Yellow down, a head too big for it, and half of its shell for a hat. */
void sculpt_baby(clay *self, uint32_t variant) {
    pecker look = {0xffe04d,
                   0xd9862b,
                   ORANGE,
                   ORANGE,
                   0,
                   {0.37f, 0.35f, 0.38f},
                   0.36f,
                   0.32f,
                   0.17f,
                   9,
                   {.at = {0.155f, 1.34f, 0.27f},
                    .radius = 0.155f,
                    .splay = 6,
                    .pupil = 0.088f,
                    .white = 0xffffff}};
    add_pecker(self, &look, variant);
    placing shell = tilted(vec(0.02f, 1.52f, -0.04f), vec(0.27f, 0.3f, 0.27f), 0, 20, -12);
    clay_on(self, PLUME);
    clay_dome(self, COAT, shell, 85);
    for (int i = 0; i < 9; i++) {
        sim_vec3 rim = vec_facing(TURN * (float)i / 9, 0);
        clay_rod(self, COAT, placing_apply(&shell, vec(rim.x * 0.72f, 0.25f, rim.z * 0.72f)),
                 0.075f, placing_apply(&shell, vec(rim.x * 1.1f, -0.22f, rim.z * 1.1f)), 0);
        if (i % 2) clay_spot(self, SOOT, shell, 77 * (float)i, 25 + 5 * (float)i, 13, 0, 0.2f);
    }
}

/* A scarlet crest, a studded collar and a fan of a tail. */
void sculpt_alpha_male(clay *self, uint32_t variant) {
    const uint32_t scarlet = 0xf0261f, navy = 0x1d2a6b;
    pecker look = {COAT,
                   navy,
                   BRASS,
                   ORANGE,
                   SOOT,
                   {0.47f, 0.41f, 0.46f},
                   0.25f,
                   0.58f,
                   0.16f,
                   24,
                   {.at = {0.1f, 1.25f, 0.21f},
                    .radius = 0.092f,
                    .pupil = 0.028f,
                    .droop = 62,
                    .scowl = 24,
                    .white = 0xfff8d8,
                    .iris = scarlet,
                    .lid = navy,
                    .brow = SOOT}};
    add_pecker(self, &look, variant);
    clay_on(self, PLUME);
    for (int i = 0; i < 5; i++) {
        float lean = 28 * (float)i - 18, length = i == 0 || i == 4 ? 0.16f : 0.21f;
        sim_vec3 way = vec(0, cosf(lean * DEGREE), -sinf(lean * DEGREE));
        clay_lump(self, scarlet,
                  tilted(vec_along(vec(0, 1.17f, 0.03f), way, 0.12f + length),
                         vec(0.05f, length, 0.075f), 0, lean, 0));
    }
    clay_on(self, HEAD);
    for (int i = 0; i < 9; i++) {
        sim_vec3 way = vec_facing(TURN * ((float)i + 0.5f) / 9, 0);
        sim_vec3 at = vec_along(vec(0, 1.02f - way.z * 0.035f, 0.01f), way, 0.3f);
        clay_rod(self, 0xe4ecf5, at, 0.035f, vec_along(at, vec(way.x, 0.35f, way.z), 0.11f), 0);
    }
    clay_on(self, TAIL);
    for (int i = -3; i <= 3; i++) {
        placing root = tilted(vec(0, 0.72f, -0.42f - 0.012f * (float)(i & 1)), vec(1, 1, 1), 0, 22,
                              24 * (float)i);
        placing blade = upright(vec(0, 0.42f, 0), vec(0.115f, 0.38f, 0.025f));
        placing feather = placing_within(&root, &blade);
        clay_lump(self, i & 1 ? 0xff8a1f : scarlet, feather);
        for (int face = 0; face < 2; face++)
            clay_spot(self, i & 1 ? navy : 0xffe04d, feather, 180 * (float)face, 42, 22, 0, 0);
    }
}

/* Pink, plump, and crowned. */
void sculpt_alpha_female(clay *self, uint32_t variant) {
    const uint32_t magenta = 0xe02a8c;
    pecker look = {0xffd9e8,
                   magenta,
                   0xff7a59,
                   0xf2554a,
                   0,
                   {0.52f, 0.42f, 0.52f},
                   0.25f,
                   0.48f,
                   0.23f,
                   24,
                   {.at = {0.1f, 1.25f, 0.2f},
                    .radius = 0.1f,
                    .pupil = 0.034f,
                    .droop = 72,
                    .scowl = -8,
                    .white = 0xffffff,
                    .iris = 0x1fb5c9,
                    .lid = 0x9a5fe0,
                    .lashes = true}};
    add_pecker(self, &look, variant);
    clay_on(self, HEAD);
    for (int i = 0; i < 16; i++) {
        sim_vec3 way = vec_facing(TURN * (float)i / 16, 0);
        clay_ball(self, 0xffffff, vec_along(vec(0, 1.035f - way.z * 0.035f, 0), way, 0.315f),
                  0.047f);
    }
    clay_on(self, PLUME);
    clay_rod(self, BRASS, vec(0, 1.36f, 0), 0.125f, vec(0, 1.5f, -0.01f), 0.165f);
    clay_dome(self, 0xb01fd0, upright(vec(0, 1.5f, -0.01f), vec(0.12f, 0.08f, 0.12f)), 90);
    for (int i = 0; i < 6; i++) {
        sim_vec3 way = vec_facing(TURN * (float)i / 6, 0);
        sim_vec3 tip = vec_along(vec(0, 1.66f, -0.01f), way, 0.19f);
        clay_rod(self, BRASS, vec_along(vec(0, 1.48f, -0.01f), way, 0.115f), 0.055f, tip, 0.008f);
        clay_ball(self, BRASS, tip, 0.027f);
        clay_ball(self, i % 2 ? 0x1fb5c9 : 0xf0261f, vec_along(vec(0, 1.45f, -0.01f), way, 0.145f),
                  0.026f);
    }
    clay_on(self, TAIL);
    for (int side = 0; side < SIDES; side++)
        clay_lump(self, 0x1fb5c9,
                  tilted(vec(0.11f * outward(side), 0.92f, -0.63f), vec(0.12f, 0.075f, 0.04f), 0, 0,
                         22 * outward(side)));
}

void sculpt_egg(clay *self, uint32_t variant) {
    placing shell = upright(vec(0, 0.9f, 0), vec(0.4f, 0.9f, 0.4f));
    pecker look = {.spots = variant ? 0x17a8b8 : 0xe02a8c, .blotches = 17};
    clay_on(self, ROOT);
    clay_lump(self, 0xfff6dc, shell);
    add_blotches(self, &look, shell, variant);
    for (size_t i = 0; i < self->mesh.vertices.count; i++) {
        sim_vec3 *at = &self->mesh.vertices.items[i].position;
        float taper = 1.12f - 0.2f * at->y;
        *at = vec(at->x * taper, at->y, at->z * taper);
    }
}
