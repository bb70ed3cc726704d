#include "hud/comic.h"

#include <string.h>

static const float EDGE = 2.5f; /* points of ink round things */

static area grown(area box, float by) {
    return (area){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

void comic_panel(canvas *onto, area box, float corner_radius, uint32_t fill) {
    area shadowed = grown(box, EDGE);
    shadowed.height += 3;
    canvas_box(onto, shadowed, corner_radius + EDGE, rgb(INK));
    canvas_box(onto, box, corner_radius, rgb(fill));
}

void comic_bar(canvas *onto, area box, float share, float lost, uint32_t fill) {
    float radius = fminf(box.height / 3, 5);
    canvas_box(onto, grown(box, 2), radius + 2, rgb(INK));
    canvas_box(onto, box, radius, rgb(0x55476a));
    area part = box;
    part.width = box.width * fminf(share + lost, 1);
    if (lost > 0) canvas_box(onto, part, radius, rgb(WHITE));
    part.width = box.width * share;
    canvas_box(onto, part, radius, rgb(fill));
    canvas_box(onto, (area){box.x + 3, box.y + box.height * 0.15f, part.width - 6, box.height / 5},
               0, rgba(WHITE, 110));
}

/* A stroke with round ends, in tenths of an icon's radius from its middle. Those of the silhouette
 * are inked round. */
typedef struct stroke {
    float x0, y0, x1, y1, radius;
    uint32_t paint;
    bool silhouette;
} stroke;

enum { SKIN = 0xffc599, KHAKI = 0xf7e8bb, STEEL = 0x9fb2c8, WOOD = 0xb5682e, HAIR = 0xd9502b };

static const stroke icons[ICONS][14] = {
    [ICON_HEART] = {{-4, -3, 0, 3, 4.6f, RED, true},
                    {4, -3, 0, 3, 4.6f, RED, true},
                    {-5.4f, -3.6f, -4.2f, -4.8f, 1, WHITE, false}},
    [ICON_FRUIT] = {{1, -7, 5, -8, 1.8f, GREEN, true},
                    {-1, 1.5f, 1, 1.5f, 7, ORANGE, true},
                    {0, -4, -0.6f, -8, 0.9f, INK, false},
                    {-5, 0, -3.5f, -2, 1.1f, WHITE, false}},
    [ICON_BIRD] = {{-4, 5, -4.5f, 9, 0.7f, ORANGE, true},
                   {0, 5, 0.5f, 9, 0.7f, ORANGE, true},
                   {5, -4, 11, 0, 0.9f, ORANGE, true},
                   {-3, 0.5f, -3, 0.5f, 6.3f, WHITE, true},
                   {3, -4.5f, 3, -4.5f, 3.5f, WHITE, true},
                   {3.8f, -5, 3.8f, -5, 0.9f, INK, false},
                   {-5, -2, -5, -2, 1.6f, INK, false},
                   {-1, 2, -1, 2, 1.4f, INK, false},
                   {-5.5f, 3, -5.5f, 3, 1, INK, false}},
    [ICON_SKULL] = {{-0.6f, -2, 0.6f, -2, 7, WHITE, true},
                    {-2, 6, 2, 6, 2.6f, WHITE, true},
                    {-3.2f, -1, -3.2f, -1, 2.1f, INK, false},
                    {3.2f, -1, 3.2f, -1, 2.1f, INK, false},
                    {-1.4f, 5.5f, -1.4f, 8.5f, 0.5f, INK, false},
                    {1.4f, 5.5f, 1.4f, 8.5f, 0.5f, INK, false}},
    [ICON_FLAG] = {{-2, -4, 4, -3, 4, GREEN, true}, {-6, -8, -6, 8, 1, WOOD, true}},
    [ICON_CLOCK] = {{0, 0, 0, 0, 8.5f, BLUE, true},
                    {0, 0, 0, 0, 6.6f, WHITE, false},
                    {0, 0, 0, -4.4f, 0.8f, INK, false},
                    {0, 0, 3, 1.6f, 0.8f, INK, false}},
    [ICON_GUN] = {{-3, 1, -4, 5, 1.3f, WOOD, true},
                  {-12, 2, -5, 0, 2.1f, WOOD, true},
                  {0, -1, 10, -1, 1.9f, STEEL, true},
                  {-3, -0.5f, 1, -0.5f, 2.9f, RED, true},
                  {11.5f, -3.4f, 11.5f, 1.4f, 1.3f, YELLOW, true},
                  {5, -2, 8.5f, -2, 0.4f, WHITE, false}},
    [ICON_BLADE] = {{-10, 4, -5, 2, 1.3f, WOOD, true},
                    {-3, 1, 9, -3.4f, 2.1f, STEEL, true},
                    {-5.6f, -1, -3.4f, 4.6f, 0.9f, YELLOW, true},
                    {-1, 1.2f, 9, -2.5f, 0.5f, WHITE, false}},
    [ICON_HUNTER] = {{-6, 0, -7, 5, 2, HAIR, true},
                     {6, 0, 7, 5, 2, HAIR, true},
                     {-1, -4.6f, 1, -4.6f, 5, KHAKI, true},
                     {0, 2.8f, 0, 2.8f, 5.9f, SKIN, true},
                     {-9, -2.4f, 9, -2.4f, 1.2f, KHAKI, true},
                     {-5.4f, -3.9f, 5.4f, -3.9f, 0.8f, RED, false},
                     {-4, 0.3f, -1.1f, 1.7f, 0.55f, INK, false},
                     {4, 0.3f, 1.1f, 1.7f, 0.55f, INK, false},
                     {-2.5f, 2.6f, -2.5f, 2.6f, 0.85f, INK, false},
                     {2.5f, 2.6f, 2.5f, 2.6f, 0.85f, INK, false},
                     {-2, 6.3f, 0, 5.5f, 0.42f, INK, false},
                     {2, 6.3f, 0, 5.5f, 0.42f, INK, false}},
};

static void draw_stroke(canvas *onto, const stroke *line, float x, float y, float unit, float rim,
                        uint32_t paint) {
    enum { MOST_SIDES = 16 };
    float radius = line->radius * unit + rim, xs[2 * MOST_SIDES + 2], ys[2 * MOST_SIDES + 2];
    float way = atan2f(line->y1 - line->y0, line->x1 - line->x0);
    bool dot = line->x0 == line->x1 && line->y0 == line->y1;
    int sides = (int)clamped(sqrtf(radius * canvas_scale(onto)) * 2.1f, 2, MOST_SIDES), count = 0;
    for (int end = 0; end < 2; end++)
        for (int i = 0; i <= sides - dot; i++, count++) {
            float angle = way + TURN / 2 * ((float)end + 0.5f + (float)i / (float)sides);
            xs[count] = x + (end ? line->x1 : line->x0) * unit + radius * cosf(angle);
            ys[count] = y + (end ? line->y1 : line->y0) * unit + radius * sinf(angle);
        }
    canvas_polygon(onto, xs, ys, count, rgb(paint));
}

void comic_icon(canvas *onto, icon which, float x, float y, float radius) {
    for (const stroke *line = icons[which]; line->radius > 0; line++)
        if (line->silhouette)
            draw_stroke(onto, line, x, y, radius / 10, radius < 20 ? 1.6f : 2, INK);
    for (const stroke *line = icons[which]; line->radius > 0; line++)
        draw_stroke(onto, line, x, y, radius / 10, 0, line->paint);
}

/* Each spike reaches back to the middle, so that the smoothed edges leave no seam. */
static void draw_spikes(canvas *onto, area box, uint32_t seed, colour fill) {
    enum { SPIKES = 16 };
    float x = box.x + box.width / 2, y = box.y + box.height / 2;
    for (uint32_t spike = 0; spike < SPIKES; spike++) {
        const float reaches[4] = {0.68f, 0.88f + 0.24f * chance_of(seed, spike), 0.68f, -0.05f};
        const float turns[4] = {-0.56f, 0, 0.56f, 0};
        float xs[4], ys[4];
        for (int i = 0; i < 4; i++) {
            float angle = ((float)spike + turns[i] + 0.3f) * TURN / SPIKES;
            xs[i] = x + cosf(angle) * reaches[i] * box.width / 2;
            ys[i] = y + sinf(angle) * reaches[i] * box.height / 2;
        }
        canvas_polygon(onto, xs, ys, 4, fill);
    }
}

void comic_burst(canvas *onto, area box, uint32_t seed, uint32_t fill) {
    area inked = grown(box, 5);
    inked.x -= box.width / 80;
    inked.width += box.width / 40;
    inked.y += 1;
    draw_spikes(onto, inked, seed, rgb(INK));
    draw_spikes(onto, box, seed, rgb(fill));
}

void comic_fitted(canvas *onto, float x, float y, float room, lettering style, const char *text) {
    float width = canvas_measure(onto, style, text).width, size = style.size;
    if (width > room) style.size = floorf(size * room / width);
    canvas_text(onto, x, y + (size - style.size) / 2, style, text);
}

const char *comic_key_name(const show *frame, action which, int index) {
    for (int other = 0; frame->keys && other < 2; other++) {
        int found = 0;
        for (int i = 0; i < MAX_KEYS; i++) {
            const char *name = frame->keys->keys[which][i];
            bool on_pad = strncmp(name, "Pad ", 4) == 0;
            if (name[0] && on_pad == (frame->pad != other) && found++ == index) return name;
        }
        if (found) break;
    }
    return NULL;
}

float comic_key(canvas *onto, float x, float y, const char *name, bool drawn) {
    bool on_pad = strncmp(name, "Pad ", 4) == 0;
    if (on_pad) name += 4;
    lettering style = heavy(15, INK, ALIGN_MIDDLE);
    float width = fmaxf(canvas_measure(onto, style, name).width + 12, 22);
    if (!drawn) return width;
    canvas_box(onto, (area){x, y, width, 22}, on_pad ? 11 : 4, rgb(INK));
    canvas_box(onto, (area){x + 1.5f, y + 1.5f, width - 3, 17.5f}, on_pad ? 9 : 3,
               rgb(on_pad ? YELLOW : WHITE));
    canvas_text(onto, x + width / 2, y + 3, style, name);
    return width;
}

void comic_prompts(canvas *onto, const show *frame, float x, float y, alignment align,
                   const prompt *prompts, size_t count) {
    const float gap = 22;
    for (int drawn = 0; drawn < 2; drawn++) {
        lettering style = loud(19, WHITE, ALIGN_LEFT);
        style.ink.alpha = drawn ? 255 : 0;
        float pen = x;
        for (size_t i = 0; i < count; i++) {
            const char *name = comic_key_name(frame, prompts[i].does, 0);
            if (!name) continue;
            pen += comic_key(onto, pen, y, name, drawn) + 7;
            pen += canvas_text(onto, pen, y + 1, style, prompts[i].words).width + gap;
        }
        x -= (pen - gap - x) * (float)align / 2;
    }
}

bool comic_locate(const show *frame, sim_vec3 point, float *x, float *y) {
    if (!lens_project(&frame->lens, point, x, y)) return false;
    bool within =
        area_holds((area){0, 0, (float)frame->lens.width, (float)frame->lens.height}, *x, *y);
    *x /= frame->scale;
    *y /= frame->scale;
    return within;
}
