#include "replay/timeline.h"

#include "replay/panels.h"
#include "text.h"

#include <inttypes.h>
#include <string.h>

static const float LANE = 6.5f, MARK_WIDTH = 2.5f, REACH = 4; /* points */
static const uint32_t lane_colours[MARK_KINDS] = {[MARK_STORY] = 0x6ec6ff,
                                                  [MARK_LIFE] = 0x7ee07a,
                                                  [MARK_ALARM] = 0xffe066,
                                                  [MARK_FIGHT] = 0xff9d45,
                                                  [MARK_DEATH] = 0xff5d6c};

/* In points. A negative x is from the right end of the bar. */
static const struct button {
    action does;
    float x, width;
} buttons[] = {{ACTION_TO_START, 10, 26}, {ACTION_STEP_BACK, 36, 26}, {ACTION_PLAY, 64, 44},
               {ACTION_STEP, 110, 26},    {ACTION_TO_END, 136, 26},   {ACTION_SLOWER, -186, 26},
               {ACTION_FASTER, -114, 26}, {ACTION_CAMERA, -80, 70}};

static area bar_of(const show *frame) {
    area screen = panel_screen(frame);
    return (area){PANEL_MARGIN, screen.height - TIMELINE_HEIGHT, screen.width - 2 * PANEL_MARGIN,
                  TIMELINE_HEIGHT - PANEL_MARGIN};
}

static area button_of(area bar, const struct button *one) {
    float height = one->does == ACTION_PLAY ? 44 : 28;
    return (area){bar.x + one->x + (one->x < 0 ? bar.width : 0), bar.y + (bar.height - height) / 2,
                  one->width, height};
}

static area lanes_of(area bar) {
    return (area){bar.x + 290, bar.y + 7, fmaxf(bar.width - 494, 1), LANE * MARK_KINDS};
}

static bool on_track(const timeline *self, area bar) {
    area lanes = lanes_of(bar);
    return area_holds((area){lanes.x - 10, bar.y, lanes.width + 20, bar.height}, self->pointer_x,
                      self->pointer_y);
}

static float x_of(const timeline *self, area lanes, double tick) {
    return lanes.x + lanes.width * (float)(tick / fmax((double)self->run->length, 1));
}

static uint64_t tick_at(const timeline *self, area lanes, float x) {
    return (uint64_t)llround(clamped((x - lanes.x) / lanes.width, 0, 1) *
                             (double)self->run->length);
}

/* The nearest in the pointer's lane, if any is within reach. */
static const mark *pointed_mark(const timeline *self, area lanes) {
    const mark_list *marks = &self->run->marks;
    const mark *best = NULL;
    float least = REACH, lane = floorf((self->pointer_y - lanes.y) / LANE);
    for (size_t i = marks_find(marks, tick_at(self, lanes, self->pointer_x - REACH));
         i < marks->count; i++) {
        float offset = x_of(self, lanes, (double)marks->items[i].tick) - self->pointer_x;
        if (offset > REACH) break;
        if ((float)marks->items[i].kind != lane || fabsf(offset) >= least) continue;
        best = &marks->items[i];
        least = fabsf(offset);
    }
    return best;
}

sim_id timeline_heed(timeline *self, input *in, const show *frame) {
    area bar = bar_of(frame), lanes = lanes_of(bar);
    bool moved = in->pointer_x != self->pointer_x;
    self->pointer_x = in->pointer_x;
    self->pointer_y = in->pointer_y;
    bool clicked = in->pressed[ACTION_SELECT] && !frame->hud_hidden &&
                   area_holds(bar, in->pointer_x, in->pointer_y);
    bool grabbed = clicked && on_track(self, bar);
    if (grabbed || (self->scrubbing && moved))
        self->playhead = (double)tick_at(self, lanes, in->pointer_x);
    self->scrubbing = (self->scrubbing || grabbed) && in->held[ACTION_SELECT];
    if (!clicked) return 0;
    in->pressed[ACTION_SELECT] = false;
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        in->pressed[buttons[i].does] |=
            area_holds(button_of(bar, &buttons[i]), in->pointer_x, in->pointer_y);
    const mark *chosen = grabbed ? pointed_mark(self, lanes) : NULL;
    if (chosen) self->playhead = (double)chosen->tick;
    return chosen ? chosen->id : 0;
}

/* Such as "12:05" or "1:02:05". */
static short_text clock_text(double ticks, uint32_t tick_rate) {
    unsigned seconds = (unsigned)(ticks / tick_rate);
    short_text out;
    if (seconds < 3600)
        snprintf(out.text, sizeof out.text, "%u:%02u", seconds / 60, seconds % 60);
    else
        snprintf(out.text, sizeof out.text, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    return out;
}

/* It points right if `length` is positive. */
static void paint_arrow(canvas *onto, float x, float y, float length, colour ink) {
    float half = fabsf(length) * 0.6f;
    canvas_triangle(onto, (float[]){x, x, x + length}, (float[]){y - half, y + half, y}, ink);
}

static void paint_sign(const timeline *self, const show *frame, canvas *onto, action does, float x,
                       float y) {
    colour ink = rgb(does == ACTION_PLAY ? PANEL_FILL : PANEL_INK);
    float way = does == ACTION_TO_START || does == ACTION_STEP_BACK ? -1 : 1;
    if (does == ACTION_PLAY && frame->paused) {
        paint_arrow(onto, x - 5, y, 15, ink);
    } else if (does == ACTION_PLAY) {
        canvas_box(onto, (area){x - 7, y - 8, 5, 16}, 1.5f, ink);
        canvas_box(onto, (area){x + 2, y - 8, 5, 16}, 1.5f, ink);
    } else if (does == ACTION_TO_START || does == ACTION_TO_END) {
        paint_arrow(onto, x - 6 * way, y, 10 * way, ink);
        canvas_box(onto, (area){x + 5 * way - 1, y - 6, 2, 12}, 0, ink);
    } else if (does == ACTION_STEP || does == ACTION_STEP_BACK) {
        paint_arrow(onto, x - way, y, 7 * way, ink);
        canvas_box(onto, (area){x - 4 * way - 1, y - 4, 2, 8}, 0, ink);
    } else if (does == ACTION_CAMERA) {
        lettering style = {.size = 15, .ink = ink, .align = ALIGN_MIDDLE, .bold = true};
        canvas_text(onto, x, y - 8, style, self->camera);
    } else {
        canvas_box(onto, (area){x - 5, y - 1, 10, 2}, 0, ink);
        if (does == ACTION_FASTER) canvas_box(onto, (area){x - 1, y - 5, 2, 10}, 0, ink);
    }
}

static void paint_controls(const timeline *self, const show *frame, canvas *onto, area bar) {
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        area box = button_of(bar, &buttons[i]);
        float x = box.x + box.width / 2, y = box.y + box.height / 2;
        bool pointed = area_holds(box, self->pointer_x, self->pointer_y);
        if (buttons[i].does == ACTION_PLAY)
            canvas_disc(onto, x, y, pointed ? 21 : 19, rgb(PANEL_ACCENT));
        else if (pointed || buttons[i].x < 0)
            canvas_box(onto, box, 8, rgba(PANEL_INK, pointed ? 70 : 28));
        paint_sign(self, frame, onto, buttons[i].does, x, y);
    }
    char text[80];
    float middle = bar.y + bar.height / 2;
    lettering strong = {.size = 17, .ink = rgb(PANEL_INK), .bold = true};
    snprintf(text, sizeof text, "%s / %s", clock_text(self->playhead, self->run->tick_rate).text,
             clock_text((double)self->run->length, self->run->tick_rate).text);
    lettering fitted = strong;
    fitted.size *= fminf(108 / canvas_measure(onto, strong, text).width, 1);
    canvas_text(onto, bar.x + 170, middle - 18, fitted, text);
    snprintf(text, sizeof text, "tick %s", text_count((uint64_t)ceil(self->playhead)).text);
    canvas_text(onto, bar.x + 170, middle + 2, (lettering){.size = 14, .ink = rgb(PANEL_FAINT)},
                text);
    snprintf(text, sizeof text, self->pace < 0 ? "1/%d" : "%d×", 1 << abs(self->pace));
    strong.align = ALIGN_MIDDLE;
    canvas_text(onto, bar.x + bar.width - 137, middle - 9, strong, text);
}

/* Marks that touch are one box, so a long run costs no more triangles than a short one. */
static void paint_marks(const timeline *self, canvas *onto, area lanes) {
    area open[MARK_KINDS] = {0};
    const mark_list *marks = &self->run->marks;
    for (size_t i = 0; i < marks->count && marks->items[i].tick <= self->run->length; i++) {
        mark_kind kind = marks->items[i].kind;
        float left = x_of(self, lanes, (double)marks->items[i].tick) - MARK_WIDTH / 2;
        area *box = &open[kind];
        if (box->width == 0 || left > box->x + box->width) {
            if (box->width > 0) canvas_box(onto, *box, 0, rgb(lane_colours[kind]));
            *box = (area){left, lanes.y + LANE * (float)kind + 0.5f, 0, LANE - 1};
        }
        box->width = left + MARK_WIDTH - box->x;
    }
    for (int kind = 0; kind < MARK_KINDS; kind++)
        if (open[kind].width > 0) canvas_box(onto, open[kind], 0, rgb(lane_colours[kind]));
}

static void paint_scale(const timeline *self, canvas *onto, area lanes) {
    static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600}; /* s */
    double length = (double)self->run->length, step = 0;
    for (size_t i = 0; step * lanes.width < 70 * length || step == 0; i++)
        step = i < COUNT_OF(steps) ? steps[i] * self->run->tick_rate : step * 2;
    lettering style = {.size = 12, .ink = rgb(PANEL_FAINT), .align = ALIGN_MIDDLE};
    for (int i = 0; i * step <= length; i++) {
        float x = x_of(self, lanes, i * step);
        canvas_box(onto, (area){x - 0.5f, lanes.y, 1, lanes.height}, 0, rgba(PANEL_INK, 34));
        canvas_text(onto, x, lanes.y + lanes.height + 10, style,
                    clock_text(i * step, self->run->tick_rate).text);
    }
}

static void paint_track(const timeline *self, canvas *onto, area lanes) {
    canvas_box(onto, lanes, 0, rgba(0x000000, 60));
    paint_scale(self, onto, lanes);
    paint_marks(self, onto, lanes);
    area rail = {lanes.x, lanes.y + lanes.height + 2, lanes.width, 4};
    canvas_box(onto, rail, 2, rgba(PANEL_INK, 70));
    float x = x_of(self, lanes, self->playhead);
    canvas_box(onto, (area){rail.x, rail.y, x - rail.x, rail.height}, 2, rgb(PANEL_ACCENT));
    if (self->run->reel.replay && self->run->length > self->run->reel.length) {
        float parted = x_of(self, lanes, (double)self->run->reel.length);
        canvas_box(onto, (area){parted, rail.y, rail.x + rail.width - parted, rail.height}, 2,
                   rgb(lane_colours[MARK_DEATH]));
    }
    canvas_box(onto, (area){x - 1, lanes.y - 2, 2, lanes.height + 4}, 0, rgb(PANEL_INK));
    canvas_disc(onto, x, rail.y + 2, self->scrubbing ? 7.5f : 6, rgb(PANEL_INK));
}

static void paint_hint(const timeline *self, canvas *onto, area bar, area lanes) {
    const mark *pointed = pointed_mark(self, lanes);
    if (pointed && self->scrubbing && (double)pointed->tick != self->playhead) pointed = NULL;
    uint64_t tick = pointed ? pointed->tick : tick_at(self, lanes, self->pointer_x);
    short_text time = clock_text((double)tick, self->run->tick_rate);
    char text[256], id[16] = "";
    if (pointed && pointed->id) snprintf(id, sizeof id, " %u", pointed->id);
    if (pointed)
        snprintf(text, sizeof text, "%s   %.80s%s: %.80s", time.text,
                 pointed->who ? pointed->who : "", id, pointed->event);
    panel_tag(onto, self->pointer_x, bar.y - 4, pointed ? lane_colours[pointed->kind] : PANEL_INK,
              pointed ? text : time.text);
}

static void paint_notice(const timeline *self, canvas *onto, area bar) {
    static const float NOTICE_TOP = 72; /* points: below the counts, and far from the captions */
    const tape *run = self->run;
    char text[sizeof run->notice + 80];
    snprintf(text, sizeof text, "%s", run->notice);
    if (!run->read)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%sReading the trace: %s so far",
                 text[0] ? "\n" : "", clock_text((double)run->length, run->tick_rate).text);
    if (!text[0]) return;
    lettering style = {.size = 15, .ink = rgb(PANEL_ACCENT), .wrap = 440};
    area size = canvas_measure(onto, style, text);
    area box = {bar.x + (bar.width - size.width) / 2 - 12, NOTICE_TOP, size.width + 24,
                size.height + 14};
    panel_back(onto, box);
    canvas_text(onto, box.x + 12, box.y + 7, style, text);
}

void timeline_paint(const timeline *self, const show *frame, canvas *onto) {
    area bar = bar_of(frame), lanes = lanes_of(bar);
    panel_back(onto, bar);
    paint_controls(self, frame, onto, bar);
    paint_track(self, onto, lanes);
    paint_notice(self, onto, bar);
    if (self->scrubbing || on_track(self, bar)) paint_hint(self, onto, bar, lanes);
}
