/* How the widgets look. */
#include "design/widgets.h"

#include <stdio.h>
#include <string.h>

enum { BUTTON_FILL = 0x34426e, HOVER_FILL = 0x4a5c96, WELL_FILL = 0x10162b, IDLE_INK = 0x66739b };
static const float PAD = 8, CORNER = 5; /* points */

void widgets_begin(widgets *self, const show *frame, canvas *onto) {
    self->frame = frame;
    self->onto = onto;
    self->spots.count = 0;
}

static hotspot *claim(widgets *self, area box, widget_id id) {
    hotspot *spot = LIST_ADD(self->spots);
    *spot = (hotspot){.box = box, .id = id, .stands_for = ACTIONS};
    return spot;
}

static bool is_hovered(const widgets *self, area box, widget_id id) {
    bool shut_out = (self->question.what || self->menu.id.what) && id.what >= 0;
    return !shut_out && area_holds(box, self->x, self->y);
}

static area inset(area box, float across, float down) {
    return (area){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

static float width_of(widgets *self, lettering style, const char *text) {
    return canvas_measure(self->onto, style, text).width;
}

void widget_panel(widgets *self, area box) {
    canvas_box(self->onto, box, 8, rgba(PANEL_FILL, 238));
    claim(self, box, (widget_id){0});
}

void widget_label(widgets *self, area box, lettering style, const char *text) {
    char line[260];
    size_t length = strcspn(text, "\n");
    if (length > sizeof line - 4) length = sizeof line - 4;
    for (;;) {
        while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80) length--;
        snprintf(line, sizeof line, "%.*s%s", (int)length, text, text[length] ? "..." : "");
        float width = width_of(self, style, line);
        if (width <= box.width + 0.5f || length == 0) break;
        length = (size_t)fmaxf(fminf((float)length - 1, (float)length * box.width / width + 2), 0);
    }
    float x = box.x + box.width / 2 * (float)style.align;
    canvas_text(self->onto, x, box.y + (box.height - style.size) / 2, style, line);
}

static lettering paint_face(widgets *self, area box, widget_id id, button_state state) {
    bool lit = state == BUTTON_PLAIN && is_hovered(self, box, id);
    uint32_t fill = state == BUTTON_ON ? PANEL_ACCENT : lit ? HOVER_FILL : BUTTON_FILL;
    canvas_box(self->onto, box, CORNER, rgba(fill, state == BUTTON_IDLE ? 110 : 255));
    return plain_style(state == BUTTON_ON     ? PANEL_FILL
                       : state == BUTTON_IDLE ? IDLE_INK
                                              : PANEL_INK);
}

void widget_button(widgets *self, area box, widget_id id, const char *text, button_state state) {
    lettering style = paint_face(self, box, id, state);
    style.align = ALIGN_MIDDLE;
    widget_label(self, inset(box, 3, 0), style, text);
    claim(self, box, state == BUTTON_IDLE ? (widget_id){0} : id);
}

static const char *key_of(const widgets *self, action which) {
    const char *name =
        which == ACTIONS || !self->frame->keys ? "" : self->frame->keys->keys[which][0];
    static const char *const shorter[][2] = {{"Mouse Left", "Click"},
                                             {"Mouse Right", "Right drag"},
                                             {"Mouse Middle", "Middle drag"},
                                             {"Left Shift", "Shift"},
                                             {"Escape", "Esc"},
                                             {"Delete", "Del"}};
    for (size_t i = 0; i < COUNT_OF(shorter); i++)
        if (strcmp(name, shorter[i][0]) == 0) return shorter[i][1];
    return name;
}

static const lettering KEY_STYLE = {.size = 13, .ink = {255, 210, 63, 255}, .bold = true};

static float key_width(widgets *self, action which) {
    const char *name = key_of(self, which);
    return name[0] ? width_of(self, KEY_STYLE, name) + 10 : 0;
}

static void paint_key(widgets *self, action which, float x, float middle) {
    float width = key_width(self, which);
    if (width == 0) return;
    canvas_box(self->onto, (area){x, middle - 9, width, 18}, 4, rgb(WELL_FILL));
    canvas_text(self->onto, x + 5, middle - KEY_STYLE.size / 2, KEY_STYLE, key_of(self, which));
}

float widget_action(widgets *self, area box, action does, const char *text, button_state state) {
    float key = key_width(self, does);
    if (box.width == 0) box.width = width_of(self, plain_style(0), text) + key + 2 * PAD + 2;
    lettering style = paint_face(self, box, (widget_id){0}, state);
    widget_label(self, (area){box.x + PAD, box.y, box.width - key - PAD - 6, box.height}, style,
                 text);
    paint_key(self, does, box.x + box.width - key - 4, box.y + box.height / 2);
    claim(self, box, (widget_id){0})->stands_for = state == BUTTON_IDLE ? ACTIONS : does;
    return box.width;
}

void widget_row(widgets *self, area box, widget_id id, const char *text, uint32_t ink,
                bool chosen) {
    if (chosen || is_hovered(self, box, id))
        canvas_box(self->onto, inset(box, 0, 1), CORNER, rgb(chosen ? PANEL_ACCENT : HOVER_FILL));
    widget_label(self, inset(box, PAD, 0), plain_style(chosen ? PANEL_FILL : ink), text);
    claim(self, box, id);
}

/* Scrolled so that the caret shows. */
static void paint_typing(widgets *self, area room) {
    lettering style = plain_style(PANEL_INK);
    char before[FIELD_BYTES];
    snprintf(before, sizeof before, "%.*s", (int)self->field.caret, self->field.text);
    const char *from = before;
    while (*from &&
           (width_of(self, style, from) > room.width * 0.85f || ((uint8_t)*from & 0xc0) == 0x80))
        from++;
    float caret = width_of(self, style, from);
    area bar = {room.x + caret, room.y + 3, 1.5f, room.height - 6};
    if (self->field.untouched) bar = (area){room.x - 1, bar.y, caret + 2, bar.height};
    canvas_box(self->onto, bar, 0, rgb(self->field.untouched ? HOVER_FILL : PANEL_ACCENT));
    widget_label(self, room, style, self->field.text + (from - before));
}

void widget_field(widgets *self, area box, widget_id id, const char *text, uint32_t ink) {
    bool typing = self->field.id.what == id.what && self->field.id.index == id.index;
    if (typing || is_hovered(self, box, id))
        canvas_box(self->onto, inset(box, -1, -1), CORNER, rgb(typing ? PANEL_ACCENT : HOVER_FILL));
    canvas_box(self->onto, box, CORNER - 1, rgb(WELL_FILL));
    if (typing)
        paint_typing(self, inset(box, 6, 0));
    else
        widget_label(self, inset(box, 6, 0), plain_style(ink), text);
    claim(self, box, id);
}

int widget_list(widgets *self, area box, scroller *list, int count) {
    int fit = (int)(box.height / ROW_HEIGHT + 0.01f);
    if (list->first > count - fit) list->first = count - fit;
    if (list->first < 0) list->first = 0;
    claim(self, box, (widget_id){0})->scrolls = list;
    if (count <= fit) return count;
    float each = box.height / (float)count;
    area thumb = {box.x + box.width + 2, box.y + each * (float)list->first, 3, each * (float)fit};
    canvas_box(self->onto, thumb, 1.5f, rgb(PANEL_FAINT));
    return list->first + fit;
}

area list_row(area box, const scroller *list, int row) {
    return (area){box.x, box.y + (float)((row - list->first) * ROW_HEIGHT), box.width, ROW_HEIGHT};
}

void widget_status(widgets *self, const hint *hints, size_t count, const char *remark) {
    area screen = panel_screen(self->frame);
    area bar = {0, screen.height - STATUS_HEIGHT, screen.width, STATUS_HEIGHT};
    canvas_box(self->onto, bar, 0, rgb(PANEL_FILL));
    claim(self, bar, (widget_id){0});
    lettering style = plain_style(PANEL_FAINT);
    style.align = ALIGN_RIGHT;
    widget_label(self, inset(bar, PAD, 0), style, remark);
    float x = PAD, end = bar.width - width_of(self, style, remark) - 2 * PAD;
    style = plain_style(PANEL_INK);
    for (size_t i = 0; i < count; i++) {
        float key = key_width(self, hints[i].key), words = width_of(self, style, hints[i].words);
        if (x + key + words + 4 > end) break;
        paint_key(self, hints[i].key, x, bar.y + bar.height / 2);
        widget_label(self, (area){x + key + 4, bar.y, words, bar.height}, style, hints[i].words);
        x += key + (words > 0 ? words + 18 : 2);
    }
}

static void paint_message(widgets *self, area screen) {
    lettering style = heading_style(self->message.ink);
    style.align = ALIGN_MIDDLE;
    style.wrap = fminf(screen.width - 40, 680);
    area size = canvas_measure(self->onto, style, self->message.text);
    float middle = screen.width / 2,
          top = screen.height - STATUS_HEIGHT - self->footer - size.height - 22;
    area box = {middle - size.width / 2, top, size.width, size.height};
    canvas_box(self->onto, inset(box, -14, -8), 8, rgba(WELL_FILL, 240));
    canvas_text(self->onto, middle, top, style, self->message.text);
}

static void paint_menu(widgets *self, area screen) {
    int count = (int)self->menu.entries.count;
    area under = self->menu.under;
    area box = {0, 0, fmaxf(under.width, 170), ROW_HEIGHT * fminf((float)count, 14)};
    box.x = fminf(under.x, screen.width - box.width - 2 * PAD);
    box.y = fminf(under.y + under.height + PAD, screen.height - box.height - 2 * PAD);
    canvas_box(self->onto, inset(box, -7, -7), 8, rgb(HOVER_FILL));
    canvas_box(self->onto, inset(box, -6, -6), 7, rgb(WELL_FILL));
    scroller *list = &self->menu.scroll;
    for (int end = widget_list(self, box, list, count), i = list->first; i < end; i++)
        widget_row(self, list_row(box, list, i), (widget_id){WIDGET_MENU, i},
                   self->menu.entries.items[i].text, PANEL_INK, false);
}

static void paint_question(widgets *self, area screen) {
    canvas_box(self->onto, screen, 0, rgba(WELL_FILL, 150));
    lettering style = {.size = 19, .ink = rgb(PANEL_INK), .wrap = fminf(screen.width - 60, 520)};
    float height = canvas_measure(self->onto, style, self->question.text).height + 56;
    area box = {(screen.width - style.wrap) / 2, (screen.height - height) / 2, style.wrap, height};
    canvas_box(self->onto, inset(box, -22, -22), 12, rgb(PANEL_FILL));
    canvas_text(self->onto, box.x, box.y, style, self->question.text);
    float each = (box.width + PAD) / MOST_ANSWERS;
    for (int i = 0; i < MOST_ANSWERS && self->question.answers[i]; i++)
        widget_button(self, (area){box.x + each * (float)i, box.y + height - 34, each - PAD, 34},
                      (widget_id){WIDGET_ANSWER, i}, self->question.answers[i],
                      i ? BUTTON_PLAIN : BUTTON_ON);
}

void widgets_end(widgets *self) {
    area screen = panel_screen(self->frame);
    if (self->message.seconds > 0) paint_message(self, screen);
    if (self->menu.id.what) paint_menu(self, screen);
    if (self->question.what) paint_question(self, screen);
}
