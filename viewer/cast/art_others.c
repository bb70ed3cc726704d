/* The wasp, the conductor, the target, and those who have no model. */
#include "cast/art.h"

static const uint32_t OWN = 0xffffff | DYED, IVORY = 0xfffbe8, GLASS = 0x2a4a73;

void sculpt_wasp(clay *self, uint32_t variant) {
    (void)variant;
    const uint32_t yellow = 0xffcf14;
    rig_add(self->rig, HEAD, THORAX, vec(0, 0.125f, 0.06f));
    clay_on(self, THORAX);
    clay_ball(self, SOOT, vec(0, 0.12f, 0.015f), 0.048f);
    clay_on(self, TAIL);
    placing belly = tilted(vec(0, 0.085f, -0.08f), vec(0.064f, 0.09f, 0.064f), 0, 120, 0);
    clay_lump(self, yellow, belly);
    for (int i = -1; i <= 1; i++) {
        float y = 0.48f * (float)i, wide = sqrtf(1 - y * y) * 0.95f;
        placing band = upright(vec(0, y, 0), vec(wide, 0.11f, wide));
        clay_hoop(self, SOOT, placing_within(&belly, &band));
    }
    clay_rod(self, 0xf0261f, placing_apply(&belly, vec(0, 0.9f, 0)), 0.016f,
             placing_apply(&belly, vec(0, 1.8f, 0)), 0);
    clay_eyes(self, (gaze){.at = {0.024f, 0.14f, 0.118f},
                           .radius = 0.025f,
                           .pupil = 0.009f,
                           .droop = 62,
                           .scowl = 28,
                           .white = 0xffffff,
                           .lid = SOOT});
    clay_lump(self, yellow, upright(vec(0, 0.125f, 0.088f), vec(0.048f, 0.042f, 0.04f)));
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side);
        clay_on(self, HEAD);
        TUBE(self, SOOT, {0.014f * out, 0.16f, 0.09f, 0.003f}, {0.026f * out, 0.205f, 0.1f, 0.003f},
             {0.04f * out, 0.215f, 0.13f, 0.007f});
        clay_on(self, THORAX);
        for (int leg = 0; leg < 3; leg++) {
            float z = 0.04f - 0.022f * (float)leg;
            TUBE(self, SOOT, {0.02f * out, 0.09f, z, 0.004f}, {0.045f * out, 0.065f, z, 0.004f},
                 {0.035f * out, 0.025f, z - 0.015f, 0.004f});
        }
        clay_on(self, WING + side);
        clay_lump(self, 0xd5f2ff,
                  tilted(vec(0.025f * out, 0.225f, -0.015f), vec(0.005f, 0.08f, 0.036f), 0, 20, 0));
    }
}

/* Far too tall, with nothing under his cap but eyes and a grin. */
void sculpt_conductor(clay *self, uint32_t variant) {
    (void)variant;
    const uint32_t coat = 0xb01f3c, iron = 0x454a5c, ghastly = 0x9dffd0 | GLOWING;
    placing skull = upright(vec(0, 2.9f, 0.12f), vec(0.25f, 0.28f, 0.24f));
    clay_on(self, TRUNK);
    clay_block(self, iron, upright(vec(0, 0.32f, 0), vec(0.6f, 0.13f, 0.6f)));
    TURNED(self, coat, upright(vec(0, 0, 0), vec(1, 1, 0.8f)), {0.56f, 0.44f}, {0.42f, 1},
           {0.3f, 1.7f}, {0.46f, 2.3f}, {0.44f, 2.58f}, {0.1f, 2.72f});
    clay_hoop(self, BRASS, upright(vec(0, 1.7f, 0), vec(0.3f, 0.05f, 0.24f)));
    clay_rod(self, coat, vec(0, 2.6f, -0.04f), 0.2f, vec(0, 2.86f, -0.1f), 0.33f);
    for (int i = -2; i <= 2; i++)
        clay_rod(self, 0xd01f3c, vec(0.24f * (float)i, 0.42f, 0.58f), 0.05f,
                 vec(0.2f * (float)i, 0.08f, 0.95f - 0.08f * fabsf((float)i)), 0.03f);
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side), x = 0.56f * out;
        clay_on(self, TRUNK);
        for (int i = 0; i < 3; i++)
            clay_ball(self, BRASS | GLOWING,
                      vec((0.11f + 0.03f * (float)i) * out, 1.95f + 0.2f * (float)i,
                          0.27f + 0.04f * (float)i),
                      0.036f);
        for (int axle = -1; axle <= 1; axle += 2) {
            sim_vec3 hub = vec(0.6f * out, 0.25f, 0.38f * (float)axle);
            clay_rod(self, SOOT, hub, 0.25f, vec_add(hub, vec(0.09f * out, 0, 0)), 0.22f);
            clay_rod(self, 0xd01f3c, hub, 0.16f, vec_add(hub, vec(0.12f * out, 0, 0)), 0.12f);
        }
        clay_lump(self, BRASS,
                  tilted(vec(0.5f * out, 2.66f, 0), vec(0.2f, 0.06f, 0.15f), 0, 0, -14 * out));
        sim_vec3 hand = side == LEFT ? vec(x, 1.15f, 0.05f) : vec(x, 2.25f, 1.05f);
        sim_vec3 elbow = side == LEFT ? vec(x + 0.08f, 1.85f, -0.08f) : vec(x - 0.1f, 2.1f, 0.5f);
        clay_on(self, ARM + side);
        TUBE(self, coat, {x * 0.9f, 2.53f, 0, 0.12f}, {elbow.x, elbow.y, elbow.z, 0.08f},
             {hand.x, hand.y, hand.z, 0.1f});
        for (int finger = -1; finger <= 1; finger++) {
            float spread = (float)finger * 0.07f, fall = side == LEFT ? 0.45f : 0.16f;
            TUBE(self, IVORY, {hand.x, hand.y, hand.z + 0.04f, 0.05f},
                 {hand.x + spread, hand.y - fall * 0.5f, hand.z + 0.12f, 0.032f},
                 {hand.x + spread * 1.2f, hand.y - fall, hand.z + 0.05f, 0.012f});
        }
    }
    clay_ball(self, 0xffe27a | GLOWING, vec(-0.56f, 1.93f, 1.08f), 0.17f);
    clay_rod(self, BRASS, vec(-0.56f, 2.05f, 1.08f), 0.19f, vec(-0.56f, 2.21f, 1.08f), 0.02f);
    clay_rod(self, BRASS, vec(-0.56f, 1.75f, 1.08f), 0.17f, vec(-0.56f, 1.81f, 1.08f), 0.13f);
    clay_eyes(self, (gaze){.at = {0.1f, 2.95f, 0.3f},
                           .radius = 0.085f,
                           .pupil = 0.012f,
                           .droop = 62,
                           .scowl = 26,
                           .white = ghastly,
                           .lid = 0x14121c});
    clay_lump(self, 0x14121c, skull);
    for (int i = -4; i <= 4; i++) {
        sim_vec3 at =
            placing_apply(&skull, vec_facing(0.22f * (float)i, -0.42f + 0.018f * (float)(i * i)));
        clay_rod(self, ghastly, at, 0.027f, vec_add(at, vec(0, -0.1f + 0.01f * fabsf((float)i), 0)),
                 0);
    }
    clay_rod(self, coat, vec(0, 3.07f, 0.12f), 0.23f, vec(0, 3.26f, 0.13f), 0.33f);
    clay_hoop(self, BRASS, upright(vec(0, 3.1f, 0.12f), vec(0.24f, 0.025f, 0.24f)));
    clay_lump(self, SOOT, tilted(vec(0, 3.07f, 0.33f), vec(0.22f, 0.022f, 0.17f), 0, -10, 0));
}

void sculpt_target(clay *self, uint32_t variant) {
    (void)variant;
    clay_on(self, ROOT);
    clay_block(self, 0xb9803f, upright(vec(0, 0.6f, -0.04f), vec(0.05f, 0.6f, 0.05f)));
    clay_block(self, LEATHER, upright(vec(0, 0.04f, -0.04f), vec(0.26f, 0.04f, 0.16f)));
    for (int i = 0; i < 5; i++) {
        float radius = 0.4f - 0.08f * (float)i, proud = 0.03f + 0.008f * (float)i;
        clay_rod(self,
                 i == 4  ? BRASS
                 : i % 2 ? IVORY
                         : 0xf0261f,
                 vec(0, 1.4f, -proud), radius, vec(0, 1.4f, proud), radius);
    }
}

static void add_beans_face(clay *self, float droop) {
    const float y = 1.47f, z = 0.33f;
    clay_eyes(self, (gaze){.at = {0.125f, y, z - 0.075f},
                           .radius = 0.125f,
                           .splay = 2,
                           .pupil = 0.052f,
                           .droop = droop,
                           .white = 0xffffff,
                           .lid = droop > 0 ? 0xd9d9d9 | DYED : 0});
    float mouth = y - 0.22f;
    TUBE(self, SOOT, {-0.1f, mouth + (droop > 0 ? -0.01f : 0.04f), z, 0.014f},
         {0, mouth, z + 0.02f, 0.019f}, {0.1f, mouth + (droop > 0 ? -0.01f : 0.04f), z, 0.014f});
}

static void add_bean(clay *self, float droop) {
    rig_add(self->rig, TRUNK, ROOT, vec(0, 0.62f, 0));
    rig_add(self->rig, HEAD, TRUNK, vec(0, 1.1f, 0));
    clay_on(self, TRUNK);
    TURNED(self, OWN, upright(vec(0, 0, 0), vec(1, 1, 1)), {0, 0.48f}, {0.28f, 0.56f},
           {0.39f, 0.85f}, {0.35f, 1.25f}, {0.3f, 1.58f}, {0.17f, 1.76f}, {0, 1.8f});
    clay_seam(self, TRUNK, HEAD, vec(0, 0.75f, 0), vec(0, 1.25f, 0));
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side), x = 0.17f * out;
        rig_add(self->rig, ARM + side, TRUNK, vec(0.35f * out, 1.15f, 0));
        rig_add(self->rig, LEG + side, ROOT, vec(x, 0.64f, 0));
        rig_add(self->rig, SHIN + side, LEG + side, vec(x, 0.36f, 0));
        rig_add(self->rig, FOOT + side, SHIN + side, vec(x, 0.08f, 0));
        clay_on(self, ARM + side);
        TUBE(self, OWN, {0.33f * out, 1.15f, 0, 0.06f}, {0.44f * out, 0.98f, 0, 0.05f},
             {0.47f * out, 0.8f, 0.04f, 0.05f});
        clay_ball(self, IVORY, vec(0.47f * out, 0.75f, 0.05f), 0.085f);
        clay_on(self, LEG + side);
        TUBE(self, 0x3b3550, {x, 0.64f, 0, 0.07f}, {x, 0.36f, 0, 0.056f}, {x, 0.1f, 0, 0.052f});
        clay_seam(self, LEG + side, SHIN + side, vec(0, 0.44f, 0), vec(0, 0.28f, 0));
        clay_on(self, FOOT + side);
        clay_dome(self, LEATHER, upright(vec(x, 0.01f, 0.06f), vec(0.11f, 0.14f, 0.19f)), 92);
    }
    add_beans_face(self, droop);
}

void sculpt_bean(clay *self, uint32_t variant) {
    (void)variant;
    add_bean(self, 0);
}

/* A rambler, with a bobble hat and a rucksack. */
void sculpt_walker(clay *self, uint32_t variant) {
    sculpt_bean(self, variant);
    clay_dome(self, 0x2f5fc9, tilted(vec(0, 1.67f, -0.02f), vec(0.27f, 0.24f, 0.27f), 0, 12, 0),
              90);
    clay_hoop(self, IVORY, tilted(vec(0, 1.67f, -0.02f), vec(0.26f, 0.042f, 0.26f), 0, 12, 0));
    clay_ball(self, IVORY, vec(0, 1.95f, -0.08f), 0.075f);
    clay_on(self, TRUNK);
    clay_block(self, 0xd9b56a, upright(vec(0, 1.02f, -0.42f), vec(0.22f, 0.24f, 0.13f)));
    clay_rod(self, 0xf0382b, vec(-0.28f, 1.33f, -0.42f), 0.085f, vec(0.28f, 1.33f, -0.42f), 0.085f);
}

/* A guardsman in a bearskin, and bored. */
void sculpt_sentry(clay *self, uint32_t variant) {
    (void)variant;
    add_bean(self, 70);
    TUBE(self, SOOT, {0, 1.82f, -0.03f, 0.3f}, {0, 2.04f, -0.05f, 0.29f});
    TUBE(self, IVORY, {0.3f, 1.75f, 0, 0.025f}, {0.32f, 2.05f, 0, 0.055f});
    clay_on(self, TRUNK);
    clay_hoop(self, IVORY, upright(vec(0, 0.82f, 0), vec(0.375f, 0.045f, 0.375f)));
    for (int i = 0; i < 3; i++)
        clay_ball(self, BRASS, vec(0, 0.82f + 0.14f * (float)i, 0.415f - 0.022f * (float)i), 0.04f);
}

void sculpt_drifter(clay *self, uint32_t variant) {
    (void)variant;
    rig_add(self->rig, HEAD, ROOT, vec(0, 0.9f, 0));
    clay_on(self, HEAD);
    clay_lump(self, OWN, upright(vec(0, 0.9f, 0), vec(0.4f, 0.8f, 0.44f)));
    clay_rod(self, BRASS, vec(0, 0.85f, 0.38f), 0.13f, vec(0, 0.8f, 0.7f), 0);
    for (int side = 0; side < SIDES; side++) {
        float x = 0.3f * outward(side);
        rig_add(self->rig, WING + side, HEAD, vec(x, 1.1f, 0));
        clay_on(self, WING + side);
        clay_lump(self, IVORY, upright(vec(x, 1.5f, -0.05f), vec(0.04f, 0.45f, 0.22f)));
    }
    clay_eyes(
        self,
        (gaze){.at = {0.15f, 1.15f, 0.33f}, .radius = 0.15f, .pupil = 0.06f, .white = 0xffffff});
}

/* Two crossed bones. A corpse is wide and low, so they are made tall to come out round. */
void sculpt_remains(clay *self, uint32_t variant) {
    (void)variant;
    clay_on(self, ROOT);
    for (int i = 0; i < 2; i++) {
        sim_vec3 way = vec_facing(0.5f + 1.3f * (float)i, 0), aside = vec(way.z, 0, -way.x);
        sim_vec3 middle = vec(0, 0.28f + 0.3f * (float)i, 0);
        clay_lump(self, IVORY,
                  placing_make(middle, vec(0.045f, 0.24f, 0.36f), atan2f(way.x, way.z), 0, 0));
        for (int knob = 0; knob < 4; knob++)
            clay_lump(self, IVORY,
                      upright(vec_along(vec_along(middle, way, 0.3f * outward(knob / 2)), aside,
                                        0.04f * outward(knob % 2)),
                              vec(0.055f, 0.3f, 0.055f)));
    }
}

/* For a body that is a box. */
void sculpt_cart(clay *self, uint32_t variant) {
    (void)variant;
    clay_on(self, ROOT);
    clay_block(self, OWN, upright(vec(0, 0.98f, 0), vec(0.38f, 0.82f, 0.39f)));
    clay_block(self, IVORY, upright(vec(0, 0.45f, 0), vec(0.4f, 0.1f, 0.41f)));
    for (int i = 0; i < 4; i++)
        clay_lump(self, SOOT,
                  upright(vec(0.37f * outward(i % 2), 0.3f, 0.24f * outward(i / 2)),
                          vec(0.06f, 0.3f, 0.12f)));
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side);
        clay_block(self, 0xfff3b0 | GLOWING,
                   upright(vec(0.25f * out, 0.78f, 0.39f), vec(0.07f, 0.13f, 0.01f)));
        for (int pane = -1; pane <= 1; pane++)
            clay_block(
                self, GLASS,
                upright(vec(0.38f * out, 1.28f, 0.2f * (float)pane), vec(0.01f, 0.22f, 0.08f)));
    }
    clay_block(self, GLASS, upright(vec(0, 1.28f, 0.39f), vec(0.27f, 0.22f, 0.01f)));
}
