/* The legends, in columns down the right of the picture, and the chart of time by phase. */
#include "overlays/overlays.h"

#include <stdio.h>

/* In points. */
static const float WIDTH = 252, PAD = 10, ROW = 17, CHART = 76, MARGIN = 12, TOP = 222,
                   BOTTOM = 180;

static lettering small(uint32_t tint) {
    return (lettering){.size = 14, .ink = rgb(tint)};
}

static void paint_swatch(canvas *onto, const swatch *key, float x, float y) {
    float middle = y + ROW / 2 - 1;
    if (key->form == SWATCH_AREA) canvas_box(onto, (area){x + 1, middle - 5, 14, 10}, 3, key->tint);
    if (key->form == SWATCH_DOT) canvas_disc(onto, x + 8, middle, 4.5f, key->tint);
    if (key->form == SWATCH_LINE) canvas_line(onto, x + 1, middle, x + 15, middle, 3, key->tint);
    for (int i = 0; key->form == SWATCH_DASHES && i < 3; i++)
        canvas_box(onto, (area){x + 6 * (float)i, middle - 1.5f, 4, 3}, 0, key->tint);
    canvas_text(onto, x + 21, y, small(0xf2f5ff), key->text);
}

/* Two to a row where they fit. Returns their height. */
static float lay_out_swatches(const legend *key, canvas *onto, float x, float y, bool paints) {
    float half = WIDTH / 2 - PAD, height = 0;
    bool beside = false;
    for (size_t i = 0; i < key->count; i++) {
        bool narrow = canvas_measure(onto, small(0), key->swatches[i].text).width + 24 <= half;
        beside &= narrow;
        if (!beside) height += ROW;
        if (paints)
            paint_swatch(onto, &key->swatches[i], x + (beside ? half : 0), y + height - ROW);
        beside = narrow && !beside;
    }
    return height;
}

/* A stacked bar for each tick. The scale is a round number near the top, so one stall flattens
 * nothing. */
static void paint_costs(const legend *key, const history *past, canvas *onto, area box) {
    size_t count = past->costs.count, room = (size_t)HISTORY_SECONDS * past->tick_rate;
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t phase = 0; phase < key->count; phase++)
            mean += past->costs.items[i].seconds[phase] / (double)count;
    double decade = pow(10, floor(log10(2.5 * mean + 1e-9))),
           top = decade * ceil(2.5 * mean / decade + 1e-6);
    float step = box.width / (float)room;
    canvas_box(onto, box, 3, rgba(0, 90));
    for (size_t i = 0; i < count; i++) {
        float y = box.y + box.height;
        for (size_t phase = 0; phase < key->count; phase++) {
            float height =
                fminf((float)(past->costs.items[i].seconds[phase] / top) * box.height, y - box.y);
            y -= height;
            if (height > 0)
                canvas_box(
                    onto,
                    (area){box.x + box.width - step * (float)(count - i), y, step + 0.3f, height},
                    0, key->swatches[phase].tint);
        }
    }
    char text[32];
    snprintf(text, sizeof text, "%g ms", top * 1e3);
    canvas_text(onto, box.x + 4, box.y + 2,
                (lettering){.size = 13, .ink = rgb(0xffffff), .outlined = true}, text);
}

/* What a legend gives. Many overlays at once get less each, so that the world still shows. */
typedef enum fullness { TITLES, SWATCHES, NOTES } fullness;

typedef struct layout {
    float chart, swatches, note, height;
} layout;

static lettering note_style(const legend *key) {
    lettering style = small(key->count ? 0xb9c4dd : 0xffe14d);
    style.wrap = WIDTH - 2 * PAD;
    return style;
}

static layout lay_out(const legend *key, canvas *onto, fullness given) {
    layout own = {.chart = key->which == ACTION_SHOW_PHASES && key->count ? CHART + 6 : 0};
    if (given >= SWATCHES) own.swatches = lay_out_swatches(key, onto, 0, 0, false);
    if (key->note[0] && given >= (key->count ? NOTES : SWATCHES))
        own.note = canvas_measure(onto, note_style(key), key->note).height + 2;
    own.height = 2 * PAD + (given == TITLES ? 14 : 20) + own.chart + own.swatches + own.note;
    return own;
}

static fullness fullest_within(const overlays *self, canvas *onto, float room) {
    for (fullness given = NOTES; given > TITLES; given--) {
        float total = 0;
        for (size_t i = 0; i < self->legend_count; i++)
            total += lay_out(&self->legends[i], onto, given).height;
        if (total <= room) return given;
    }
    return TITLES;
}

void overlays_paint(const overlays *self, canvas *onto) {
    area bounds = canvas_bounds(onto);
    float top = self->frame->hud_hidden ? MARGIN : TOP, x = bounds.width - MARGIN - WIDTH, y = top;
    fullness given = fullest_within(self, onto, bounds.height - BOTTOM);
    for (const legend *key = self->legends; key < self->legends + self->legend_count; key++) {
        layout own = lay_out(key, onto, given);
        float chart = own.chart, height = own.height;
        if (y > top && y + height > bounds.height - BOTTOM) {
            x -= WIDTH + 6;
            y = top = MARGIN; /* clear of the minimap now */
        }
        canvas_box(onto, (area){x, y, WIDTH, height}, 10, rgba(0x141a2e, 215));
        canvas_text(onto, x + PAD, y + PAD - 2,
                    (lettering){.size = 17, .ink = rgb(0xffffff), .bold = true},
                    action_table[key->which].help);
        if (self->frame->keys)
            canvas_text(onto, x + WIDTH - PAD, y + PAD,
                        (lettering){.size = 14, .ink = rgb(0xb9c4dd), .align = ALIGN_RIGHT},
                        self->frame->keys->keys[key->which][0]);
        float below = y + PAD + 21;
        if (chart > 0)
            paint_costs(key, self->frame->history, onto,
                        (area){x + PAD, below, WIDTH - 2 * PAD, CHART});
        if (own.swatches > 0) lay_out_swatches(key, onto, x + PAD, below + chart, true);
        if (own.note > 0)
            canvas_text(onto, x + PAD, below + chart + own.swatches + 2, note_style(key),
                        key->note);
        y += height + 6;
    }
}
