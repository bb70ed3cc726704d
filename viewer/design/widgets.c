/* What the user does with the widgets. */
#include "design/widgets.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void widgets_release(widgets *self) {
    free(self->spots.items);
    free(self->menu.entries.items);
}

bool widgets_typing(const widgets *self) {
    return self->field.id.what;
}

static const hotspot *pointed_at(const widgets *self, bool scrolling) {
    for (size_t i = self->spots.count; i-- > 0;) {
        const hotspot *spot = &self->spots.items[i];
        if (area_holds(spot->box, self->x, self->y) && (spot->scrolls || !scrolling)) return spot;
    }
    return NULL;
}

bool widgets_cover(const widgets *self) {
    return self->question.what || self->menu.id.what || pointed_at(self, false);
}

void widgets_type(widgets *self, widget_id id, const char *text) {
    self->field.id = id;
    snprintf(self->field.text, sizeof self->field.text, "%s", text);
    self->field.caret = strlen(self->field.text);
    self->field.untouched = true;
}

void widgets_open_menu(widgets *self, gesture clicked) {
    self->menu.id = clicked.id;
    self->menu.under = clicked.box;
    self->menu.entries.count = 0;
    self->menu.scroll.first = 0;
}

void widgets_offer(widgets *self, const char *text) {
    menu_entry *entry = LIST_ADD(self->menu.entries);
    snprintf(entry->text, sizeof entry->text, "%s", text);
}

void widgets_ask(widgets *self, int what, const char *const answers[MOST_ANSWERS],
                 const char *format, ...) {
    self->field.id = self->menu.id = (widget_id){0};
    self->question.what = what;
    memcpy(self->question.answers, answers, sizeof self->question.answers);
    va_list values;
    va_start(values, format);
    vsnprintf(self->question.text, sizeof self->question.text, format, values);
    va_end(values);
}

void widgets_say(widgets *self, uint32_t ink, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(self->message.text, sizeof self->message.text, format, values);
    va_end(values);
    self->message.ink = ink;
    self->message.seconds = 2.5f + 0.06f * (float)strlen(self->message.text);
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static void edit_text(widgets *self, char key) {
    char *text = self->field.text;
    size_t *caret = &self->field.caret;
    bool erases = key == TYPED_DELETE || key == TYPED_BACKSPACE, prints = (uint8_t)key >= ' ';
    if (self->field.untouched && (erases || prints)) text[ *caret = 0] = '\0';
    self->field.untouched = false;
    size_t length = strlen(text), before = *caret, after = *caret;
    while (before > 0 && continues_character(text[--before])) {
    }
    while (after < length && continues_character(text[++after])) {
    }
    if (key == TYPED_HOME || key == TYPED_END) *caret = key == TYPED_END ? length : 0;
    if (key == TYPED_LEFT || key == TYPED_RIGHT) *caret = key == TYPED_LEFT ? before : after;
    if (erases) {
        size_t end = key == TYPED_DELETE ? after : *caret;
        if (key == TYPED_BACKSPACE) *caret = before;
        memmove(text + *caret, text + end, length - end + 1);
    }
    /* A character is begun only if the longest would fit, and finished only if it was begun. */
    size_t room = continues_character(key) ? 1 : 4;
    if (!prints || length + room >= FIELD_BYTES) return;
    if (room == 1 && (*caret == 0 || (uint8_t)text[*caret - 1] < 0x80)) return;
    memmove(text + *caret + 1, text + *caret, length - *caret + 1);
    text[(*caret)++] = key;
}

static gesture heed_field(widgets *self, input *in) {
    const hotspot *spot = pointed_at(self, false);
    widget_id id = self->field.id;
    bool on_it = spot && spot->id.what == id.what && spot->id.index == id.index;
    bool leaves = in->pressed[ACTION_SELECT] && !on_it, cancels = false;
    if (in->pressed[ACTION_SELECT] && on_it) self->field.untouched = false;
    for (const char *key = in->typed; *key; key++) {
        leaves |= *key == TYPED_RETURN;
        cancels |= *key == TYPED_ESCAPE;
        if (*key != TYPED_RETURN && *key != TYPED_ESCAPE) edit_text(self, *key);
    }
    if (leaves || cancels) self->field.id = (widget_id){0};
    if (!leaves || cancels || self->field.untouched) return (gesture){0};
    return (gesture){.id = id, .text = self->field.text};
}

static gesture heed_question(widgets *self, const input *in, widget_id clicked) {
    int answer = clicked.what == WIDGET_ANSWER ? clicked.index : -1;
    if (in->pressed[ACTION_CONFIRM]) answer = 0;
    for (int i = 0; in->pressed[ACTION_CANCEL] && i < MOST_ANSWERS; i++)
        if (self->question.answers[i]) answer = i;
    if (answer < 0) return (gesture){0};
    gesture given = {.id = {self->question.what, answer}};
    self->question.what = 0;
    return given;
}

static gesture heed_menu(widgets *self, const input *in, widget_id clicked) {
    widget_id id = self->menu.id;
    if (in->pressed[ACTION_SELECT] || in->pressed[ACTION_CANCEL]) self->menu.id = (widget_id){0};
    if (clicked.what != WIDGET_MENU) return (gesture){0};
    return (gesture){.id = id, .text = self->menu.entries.items[clicked.index].text};
}

gesture widgets_heed(widgets *self, input *in, float seconds) {
    self->x = in->pointer_x;
    self->y = in->pointer_y;
    self->message.seconds -= fminf(seconds, 0.1f); /* a slow frame must not use it up */
    const hotspot *spot = pointed_at(self, false), *list = pointed_at(self, true);
    if (list) list->scrolls->first -= (int)in->wheel * 3;
    if (spot) in->wheel = 0;
    bool clicks = spot && in->pressed[ACTION_SELECT];
    widget_id clicked = clicks ? spot->id : (widget_id){0};

    if (self->question.what || self->menu.id.what || widgets_typing(self)) {
        gesture made = self->question.what  ? heed_question(self, in, clicked)
                       : self->menu.id.what ? heed_menu(self, in, clicked)
                                            : heed_field(self, in);
        *in = (input){.pointer_x = self->x, .pointer_y = self->y};
        return made;
    }
    if (!clicks) return (gesture){0};
    in->pressed[ACTION_SELECT] = false;
    if (spot->stands_for != ACTIONS) in->pressed[spot->stands_for] = true;
    return (gesture){.id = clicked, .box = spot->box};
}
