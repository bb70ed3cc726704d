/* Ornament, which stands at most a few centimetres proud of its part. */
#include "scenery/carve.h"

static const uint32_t IRON = 0x3c404b, GOLD = 0xffcf4a, WHITE = 0xf7f3e6;

/* One upright side of a part: x runs across it, y up and z out, in metres from its middle. */
typedef struct side {
    sculpture *onto;
    placing frame;
    float wide, high; /* halves */
    colour paint;     /* the part's */
} side;

static placing on_side(const side *self, float x, float y, float out, sim_vec3 half, float roll) {
    placing where = placing_make(vec(x, y, out), half, 0, 0, roll);
    return placing_within(&self->frame, &where);
}

static void batten(const side *self, float x, float y, float wide, float high, float roll) {
    float proud = 0.03f + 0.004f * roll + (wide > high ? 0.004f : 0); /* so that none coincide */
    sculpt_box(self->onto, on_side(self, x, y, 0, vec(wide, high, proud), roll));
}

static void patch(const side *self, float x, float y, float wide, float high, float out) {
    placing where = on_side(self, x, y, out, vec(wide, high, 1), 0);
    sculpt_quad(self->onto, placing_apply(&where, vec(-1, -1, 0)),
                placing_apply(&where, vec(1, -1, 0)), placing_apply(&where, vec(1, 1, 0)),
                placing_apply(&where, vec(-1, 1, 0)));
}

static void spot(const side *self, float x, float y, float radius, float out) {
    sculpt_disc(self->onto, on_side(self, x, y, out, vec(radius, radius, 1), 0), 12, 1,
                self->onto->paint);
}

static void border(const side *self, float half) {
    for (int i = -1; i <= 1; i += 2) {
        batten(self, (float)i * (self->wide - half), 0, half, self->high, 0);
        batten(self, 0, (float)i * (self->high - half), self->wide, half, 0);
    }
}

static void braces(const side *self) {
    self->onto->paint = shaded(self->paint, 0.74f);
    border(self, 0.07f);
    batten(self, 0, 0, hypotf(self->wide, self->high) - 0.1f, 0.06f,
           atan2f(self->high, self->wide));
}

static void bands(const side *self) {
    self->onto->paint = rgb(IRON);
    for (int i = -1; i <= 1; i += 2)
        batten(self, 0, 0.6f * self->high * (float)i, self->wide, 0.09f, 0);
    batten(self, 0, 0, 0.025f, self->high, 0);
    self->onto->paint = rgb(GOLD);
    for (int i = -1; i <= 1; i += 2) spot(self, 0.22f * (float)i, -0.2f * self->high, 0.1f, 0.04f);
}

static void panes(const side *self) {
    self->onto->paint = rgb(WHITE);
    border(self, 0.05f);
    int count = (int)clamped(roundf(self->wide * 2.2f), 2, 12);
    for (int i = 1; i < count; i++)
        batten(self, self->wide * (2 * (float)i / (float)count - 1), 0, 0.025f, self->high, 0);
}

static void windows(const side *self) {
    int count = (int)clamped(floorf(self->wide / 1.6f), 1, 12);
    float radius = fminf(0.42f, self->wide * 0.45f), tall = fminf(0.6f, self->high * 0.2f);
    for (int i = 0; i < count; i++) {
        float x = self->wide * ((float)(2 * i + 1) / (float)count - 1), y = 0.2f * self->high;
        for (int layer = 0; layer < 2; layer++) {
            float margin = layer ? 0 : 0.11f, out = layer ? 0.055f : 0.04f;
            self->onto->paint = rgb(layer ? 0x33507d : WHITE);
            patch(self, x, y, radius + margin, tall + margin, out);
            spot(self, x, y + tall, radius + margin, out);
        }
    }
}

static void emblem(const side *self) {
    float radius = 0.6f * self->wide;
    self->onto->paint = rgb(GOLD);
    patch(self, 0, -0.88f * self->high, self->wide, 0.04f * self->high, 0.01f);
    sculpt_disc(self->onto, on_side(self, 0, 0.15f * self->high, 0.01f, vec(radius, radius, 1), 0),
                10, 0.45f, rgb(GOLD));
}

static void chalk(const side *self) {
    self->onto->paint = rgb(0xb07a45);
    border(self, 0.08f);
    self->onto->paint = rgb(WHITE);
    for (uint32_t line = 0; line < 5; line++)
        for (uint32_t word = 0; word < 6 - line % 3; word++) {
            float length = self->wide * (0.04f + 0.045f * chance_of(line, word));
            patch(self, self->wide * (0.2f * (float)word - 0.76f),
                  self->high * (0.64f - 0.3f * (float)line), length, 0.035f, 0.012f);
        }
    for (int circle = 0; circle < 5; circle++) { /* the worked example is a target */
        self->onto->paint = circle % 2 ? self->paint : rgb(WHITE);
        float share = circle % 2 ? 0.71f - 0.14f * (float)circle : 0.62f - 0.14f * (float)circle;
        spot(self, 0.65f * self->wide, 0, share * fminf(self->high, 0.45f * self->wide),
             0.012f + 0.005f * (float)circle);
    }
}

static void lamps(const side *self) {
    self->onto->paint = rgba(0xfff2b0, 0);
    for (int i = -1; i <= 1; i += 2)
        spot(self, 0.72f * self->wide * (float)i, -0.62f * self->high, 0.17f, 0.02f);
    self->onto->paint = rgb(IRON);
    patch(self, 0, -0.62f * self->high, 0.42f * self->wide, 0.16f, 0.02f);
}

static void cab_window(const side *self) {
    self->onto->paint = rgb(0xa8dcf2);
    patch(self, 0, 0.3f * self->high, 0.65f * self->wide, 0.42f * self->high, 0.02f);
}

/* Turned by `yaw` from the part's +z. */
static side side_of(carving *self, float yaw, float out, float wide) {
    placing turn = placing_turned(vec_scale(vec_facing(yaw, 0), out), 1, yaw);
    return (side){&self->onto->solid, placing_within(&self->frame, &turn), wide, self->half.y,
                  rgb(self->finish.colour)};
}

static void block(carving *self, uint32_t paint, sim_vec3 at, sim_vec3 half, float yaw) {
    placing where = placing_make(at, half, yaw, 0, 0);
    self->onto->solid.paint = rgb(paint);
    sculpt_box(&self->onto->solid, placing_within(&self->frame, &where));
}

static void papers(carving *self) {
    float top = self->half.y, wide = self->half.x;
    block(self, WHITE, vec(-0.4f * wide, top, 0), vec(0.16f, 0.012f, 0.22f), 0.3f);
    block(self, WHITE, vec(0.1f * wide, top, 0.1f), vec(0.16f, 0.008f, 0.22f), -0.2f);
    block(self, 0x3a72c0, vec(0.6f * wide, top + 0.03f, 0), vec(0.17f, 0.04f, 0.23f), 0.5f);
    block(self, 0xd8433a, vec(0.6f * wide, top + 0.1f, 0), vec(0.14f, 0.03f, 0.2f), 0.1f);
}

static void trim_box(carving *self) {
    static void (*const on_sides[])(const side *) = {
        [TRIM_BRACES] = braces,   [TRIM_BANDS] = bands,   [TRIM_PANES] = panes,
        [TRIM_WINDOWS] = windows, [TRIM_EMBLEM] = emblem, [TRIM_CHALK] = chalk,
        [TRIM_LAMPS] = lamps};
    trim is = self->finish.trim;
    sim_vec3 half = self->half;
    if (is == TRIM_PAPERS) papers(self);
    if (is == TRIM_COPING && half.y > 0.45f && fminf(half.x, half.z) < 0.7f)
        block(self, 0xe9e0cc, vec(0, half.y - 0.07f + 0.0007f * fminf(half.x, 20), 0),
              vec(half.x + 0.06f, 0.09f, half.z + 0.06f), 0);
    for (int i = 0; i < 4 && on_sides[is]; i++) {
        side one =
            side_of(self, TURN / 4 * (float)i, i % 2 ? half.x : half.z, i % 2 ? half.z : half.x);
        if (one.wide < 0.25f) continue;
        (is == TRIM_LAMPS && i > 0 ? cab_window : on_sides[is])(&one);
    }
}

static void hoops(carving *self, bool ball) {
    self->onto->solid.paint = shaded(rgb(self->finish.colour), 0.62f);
    for (int i = -1; i <= 1; i++) {
        float y = (ball ? 0.5f : 0.7f) * (float)i, radius = ball ? sqrtf(1 - y * y) : 1;
        ring hoop[] = {{radius * 0.95f, y - 0.09f},
                       {radius + 0.04f / self->half.x, y},
                       {radius * 0.95f, y + 0.09f}};
        sculpt_lathe(&self->onto->solid, carving_extent(self), hoop, 3, carving_sides(self));
    }
}

static void ends(carving *self) {
    float radius = self->half.x;
    for (int i = -1; i <= 1; i += 2) {
        sim_vec3 out = vec_scale(self->frame.y, (float)i);
        placing frame = {vec_along(self->frame.at, out, self->half.y), self->frame.x,
                         vec_cross(out, self->frame.x), out};
        side end = {.onto = &self->onto->solid, .frame = frame};
        bool clock = self->finish.trim == TRIM_CLOCK;
        end.onto->paint = rgb(clock ? WHITE : 0xc9ced6);
        spot(&end, 0, 0, radius * (clock ? 0.88f : 0.55f), 0.015f);
        end.onto->paint = rgb(IRON);
        spot(&end, 0, 0, radius * 0.14f, 0.03f);
        if (!clock) continue;
        batten(&end, 0, 0.35f * radius, 0.04f * radius, 0.38f * radius, 0);
        batten(&end, 0.2f * radius, 0.1f * radius, 0.26f * radius, 0.05f * radius, 0.46f);
    }
}

void carve_trim(carving *self, const sim_piece *piece) {
    trim is = self->finish.trim;
    bool cylinder = piece_is(piece, "cylinder");
    if (piece_is(piece, "box")) trim_box(self);
    if (is == TRIM_HOOPS && (cylinder || piece_is(piece, "sphere"))) hoops(self, !cylinder);
    if ((is == TRIM_WHEELS || is == TRIM_CLOCK) && cylinder) ends(self);
    for (int i = 0; i < 4 && is == TRIM_WINDOWS && cylinder; i++) {
        side one = side_of(self, TURN / 4 * ((float)i + 0.5f), self->half.x - 0.02f, 0.6f);
        one.frame.at = vec_along(one.frame.at, self->frame.y, 0.2f * self->half.y);
        windows(&one);
    }
}
