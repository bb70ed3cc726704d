/* Weapons, and the other things that figures hold. */
#include "cast/art.h"

static const uint32_t STEEL = 0x56627a, BRIGHT = 0xd5dfeb, WALNUT = 0xa85a28,
                      LENS = 0x7fe3ff | GLOWING;

/* With its y axis along a barrel that is `height` m above the grip. */
static placing along_barrel(float height, float z, float radius, float half_length) {
    return tilted(vec(0, height, z), vec(radius, half_length, radius), 0, -90, 0);
}

static void add_scope(clay *self, float y, float from, float to, float radius) {
    clay_rod(self, SOOT, vec(0, y, from), radius * 0.8f, vec(0, y, to), radius);
    clay_hoop(self, BRASS, along_barrel(y, to, radius, radius * 0.3f));
    clay_hoop(self, BRASS, along_barrel(y, from, radius * 0.8f, radius * 0.25f));
    clay_lump(self, LENS, along_barrel(y, to, radius * 0.85f, radius * 0.3f));
    clay_lump(self, LENS, along_barrel(y, from, radius * 0.68f, radius * 0.25f));
    clay_block(self, STEEL,
               upright(vec(0, y - radius * 1.4f, (from + to) / 2), vec(0.014f, radius, 0.04f)));
}

/* Part blunderbuss, part field gun, and as long as she is tall. */
static void sculpt_gun(clay *self) {
    const float y = gear_muzzle(GEAR_GUN).y;
    placing barrel = along_barrel(y, 0, 1, 1);
    clay_block(self, WALNUT, tilted(vec(0, 0.1f, -0.24f), vec(0.045f, 0.085f, 0.19f), 0, 14, 0));
    clay_block(self, WALNUT, tilted(vec(0, 0.01f, 0), vec(0.028f, 0.09f, 0.038f), 0, -14, 0));
    TURNED(self, STEEL, barrel, {0, -0.12f}, {0.085f, -0.09f}, {0.12f, 0.02f}, {0.115f, 0.4f},
           {0.1f, 0.75f}, {0.105f, 1.02f});
    TURNED(self, BRASS, barrel, {0.108f, 0.98f}, {0.125f, 1.12f}, {0.18f, 1.25f}, {0.255f, 1.33f});
    clay_hoop(self, BRASS, along_barrel(y, 1.33f, 0.245f, 0.026f));
    TURNED(self, 0x5a3a14, barrel, {0.24f, 1.33f}, {0.16f, 1.26f}, {0.11f, 1.18f});
    clay_rod(self, 0x0c0a10, vec(0, y, 1.17f), 0.115f, vec(0, y, 1.19f), 0.115f);
    for (int i = 0; i < 3; i++)
        clay_hoop(
            self, BRASS,
            along_barrel(y, i ? 0.48f + 0.24f * (float)i : 0.03f, i ? 0.104f : 0.118f, 0.022f));
    clay_rod(self, 0xd92b1f, vec(0, y - 0.03f, 0.24f), 0.185f, vec(0, y - 0.03f, 0.5f), 0.185f);
    for (int i = 0; i < 8; i++) {
        sim_vec3 at = vec(0.165f * sinf(TURN * (float)i / 8),
                          y - 0.03f + 0.165f * cosf(TURN * (float)i / 8), 0.21f);
        clay_rod(self, BRASS, at, 0.034f, vec(at.x, at.y, 0.54f), 0.03f);
    }
    sim_vec3 handle = gear_foregrip(GEAR_GUN);
    TUBE(self, WALNUT, {0.08f, handle.y, handle.z, 0.026f},
         {handle.x + 0.07f, handle.y, handle.z, 0.032f});
    add_scope(self, y + 0.24f, 0.3f, 0.48f, 0.036f);
    clay_rod(self, 0xd92b1f, vec(0, y + 0.1f, 0.86f), 0.025f, vec(0, y + 0.19f, 0.86f), 0.006f);
}

static void sculpt_rifle(clay *self) {
    clay_block(self, WALNUT, tilted(vec(0, 0.04f, -0.2f), vec(0.032f, 0.068f, 0.17f), 0, 10, 0));
    TUBE(self, WALNUT, {0, 0.04f, -0.04f, 0.036f}, {0, 0.07f, 0.15f, 0.052f},
         {0, 0.08f, 0.62f, 0.038f});
    clay_rod(self, STEEL, vec(0, 0.115f, 0), 0.036f, vec(0, 0.115f, 1.3f), 0.024f);
    clay_block(self, SOOT, upright(vec(0, 0.115f, 1.33f), vec(0.05f, 0.036f, 0.075f)));
    clay_block(self, SOOT, tilted(vec(0, -0.03f, 0.17f), vec(0.026f, 0.08f, 0.05f), 0, 10, 0));
    clay_hoop(self, BRASS, along_barrel(0.095f, 0.55f, 0.05f, 0.014f));
    TUBE(self, BRIGHT, {0, 0.12f, 0.06f, 0.009f}, {-0.09f, 0.1f, 0.05f, 0.018f});
    add_scope(self, 0.235f, 0.04f, 0.48f, 0.055f);
}

static void sculpt_machete(clay *self) {
    TUBE(self, WALNUT, {0, 0, -0.09f, 0.032f}, {0, 0, 0.08f, 0.026f});
    clay_block(self, BRASS, upright(vec(0, -0.01f, 0.1f), vec(0.028f, 0.07f, 0.015f)));
    TURNED(self, BRIGHT, tilted(vec(0, -0.01f, 0.1f), vec(0.16f, 1, 1), 0, -87, 0), {0.045f, 0},
           {0.06f, 0.3f}, {0.1f, 0.62f}, {0.07f, 0.78f}, {0, 0.88f});
}

static void sculpt_arm(clay *self, float out) {
    clay_lump(self, LEATHER, upright(vec(0, 0, 0), vec(0.06f, 0.062f, 0.07f)));
    for (int i = 0; i < 4; i++)
        TUBE(self, HUNTER_SKIN, {0.02f * out, 0.04f - 0.027f * (float)i, 0.05f, 0.018f},
             {-0.045f * out, 0.045f - 0.027f * (float)i, 0.045f, 0.016f});
    TUBE(self, LEATHER, {0, 0, -0.03f, 0.045f}, {0.03f * out, -0.035f, -0.1f, 0.054f});
    TUBE(self, HUNTER_SKIN, {0.03f * out, -0.035f, -0.1f, 0.046f},
         {0.11f * out, -0.14f, -0.28f, 0.06f});
    TUBE(self, 0xffffff | DYED, {0.11f * out, -0.14f, -0.28f, 0.074f},
         {0.24f * out, -0.34f, -0.65f, 0.085f});
}

static void sculpt_fruit_held(clay *self) {
    clay_lump(self, 0xff3b2f, upright(vec(0, -0.17f, 0), vec(0.19f, 0.17f, 0.19f)));
    TUBE(self, LEATHER, {0, -0.03f, 0, 0.014f}, {0, 0.06f, 0, 0.012f});
    clay_lump(self, 0x3fb53a, tilted(vec(0.09f, 0.02f, 0), vec(0.09f, 0.012f, 0.045f), 0, 0, 20));
}

static void sculpt_stars(clay *self) {
    for (int i = 0; i < 4; i++) {
        placing star = tilted(vec_scale(vec_facing(TURN * (float)i / 4, 0), 0.36f), vec(1, 1, 1),
                              90 * (float)i, 20, 17 * (float)i);
        for (int point = 0; point < 5; point++) {
            sim_vec3 tip = vec(sinf(TURN * (float)point / 5), cosf(TURN * (float)point / 5), 0);
            clay_rod(self, 0xffe22e | GLOWING, star.at, 0.045f,
                     placing_apply(&star, vec_scale(tip, 0.11f)), 0);
        }
    }
}

void sculpt_gear(clay *self, uint32_t variant) {
    clay_on(self, ROOT);
    if (variant == GEAR_GUN) sculpt_gun(self);
    if (variant == GEAR_RIFLE) sculpt_rifle(self);
    if (variant == GEAR_MACHETE) sculpt_machete(self);
    if (variant == GEAR_RIGHT_ARM) sculpt_arm(self, outward(RIGHT));
    if (variant == GEAR_LEFT_ARM) sculpt_arm(self, outward(LEFT));
    if (variant == GEAR_FRUIT) sculpt_fruit_held(self);
    if (variant == GEAR_STARS) sculpt_stars(self);
}

sim_vec3 gear_foregrip(gear weapon) {
    return weapon == GEAR_GUN ? vec(0.22f, 0.16f, 0.17f) : vec(0.03f, 0.02f, 0.33f);
}

sim_vec3 gear_muzzle(gear weapon) {
    return weapon == GEAR_GUN ? vec(0, 0.17f, 1.33f) : vec(0, 0.115f, 1.4f);
}
