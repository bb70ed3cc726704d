/* The designers' buttons, lists, text fields, menus, questions and status line. A mode paints them
 * afresh in each frame, and its next update learns what the user did with those. */
#ifndef VIEW_DESIGN_WIDGETS_H
#define VIEW_DESIGN_WIDGETS_H

#include "core/mode.h"
#include "replay/panels.h"

enum { ROW_HEIGHT = 24, BAR_HEIGHT = 40, STATUS_HEIGHT = 30 }; /* points */
enum { FIELD_BYTES = 512, MOST_ANSWERS = 3 };
enum { GOOD_INK = 0x7be07a, WARNING_INK = 0xffa53d, ERROR_INK = 0xff6b6b };

/* The mode numbers its widgets as it likes, with `what` above 0. */
typedef struct widget_id {
    int what, index;
} widget_id;

/* What the user did with a widget; `id.what` is 0 if nothing. */
typedef struct gesture {
    widget_id id;     /* of an answer, the index counts from 0 */
    const char *text; /* that was entered or chosen, until the next update; NULL for a click */
    area box;         /* of what was clicked */
} gesture;

/* The state of a list that may be longer than its box. Start one zeroed. */
typedef struct scroller {
    int first; /* row */
} scroller;

typedef struct hotspot {
    area box;
    widget_id id;
    action stands_for; /* or ACTIONS */
    scroller *scrolls; /* or NULL */
} hotspot;

typedef struct menu_entry {
    char text[96];
} menu_entry;

/* An unused one is all zeros. */
typedef struct widgets {
    LIST(hotspot) spots; /* as last painted, from the bottom up */
    float x, y;          /* of the pointer */
    float footer;        /* points above the status line that a message keeps clear of */
    const show *frame;
    canvas *onto;

    struct {
        widget_id id;
        char text[FIELD_BYTES];
        size_t caret;
        bool untouched; /* typing replaces it all */
    } field;
    struct {
        widget_id id;
        area under;
        LIST(menu_entry) entries;
        scroller scroll;
    } menu;
    struct {
        int what;
        char text[1024];
        const char *answers[MOST_ANSWERS];
    } question;
    struct {
        char text[1400];
        uint32_t ink;
        float seconds; /* left */
    } message;
} widgets;

void widgets_release(widgets *self);
/* First in each update. It takes from `in` what was meant for the widgets, and adds the action that
 * a clicked one stands for. Afterwards set the mode's `takes_text` to widgets_typing. */
gesture widgets_heed(widgets *self, input *in, float seconds);
bool widgets_typing(const widgets *self);
/* Whether the pointer is on a widget, or a menu or a question is open. */
bool widgets_cover(const widgets *self);

/* Starts typing in the field with this id. Return or a click elsewhere enters what has changed. */
void widgets_type(widgets *self, widget_id id, const char *text);
/* Opens an empty menu by what was clicked; then offer its entries. */
void widgets_open_menu(widgets *self, gesture clicked);
void widgets_offer(widgets *self, const char *text);
/* Nothing else works until it is answered. Return gives the first answer and Escape the last. The
 * answers are literals, and those not needed are NULL. */
void widgets_ask(widgets *self, int what, const char *const answers[MOST_ANSWERS],
                 const char *format, ...) __attribute__((format(printf, 4, 5)));
/* For a while, above the status line. */
void widgets_say(widgets *self, uint32_t ink, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Painting goes between these two. The second adds the message, the menu and the question. */
void widgets_begin(widgets *self, const show *frame, canvas *onto);
void widgets_end(widgets *self);

typedef enum button_state { BUTTON_PLAIN, BUTTON_ON, BUTTON_IDLE /* greyed */ } button_state;

static inline button_state lit_if(bool on) {
    return on ? BUTTON_ON : BUTTON_PLAIN;
}

/* A backing that keeps clicks from the world. */
void widget_panel(widgets *self, area box);
/* One line in the middle of the box's height, cut short to fit. */
void widget_label(widgets *self, area box, lettering style, const char *text);
void widget_button(widgets *self, area box, widget_id id, const char *text, button_state state);
/* A button that shows an action's key and does it. With a width of 0 it is as wide as it needs to
 * be. Returns its width. */
float widget_action(widgets *self, area box, action does, const char *text, button_state state);
/* A row of a list: flat, with its text at the left. */
void widget_row(widgets *self, area box, widget_id id, const char *text, uint32_t ink, bool chosen);
/* Shows `text`, or what is being typed in it. Answer its click with widgets_type or a menu. */
void widget_field(widgets *self, area box, widget_id id, const char *text, uint32_t ink);
/* Lets the wheel scroll `count` rows in the box. Paint from list->first up to the row that it
 * returns, each in list_row. */
int widget_list(widgets *self, area box, scroller *list, int count);
area list_row(area box, const scroller *list, int row);

typedef struct hint {
    action key; /* ACTIONS for words alone */
    const char *words;
} hint;

/* Along the bottom: as many hints as fit, and at the right a remark. */
void widget_status(widgets *self, const hint *hints, size_t count, const char *remark);

static inline lettering plain_style(uint32_t ink) {
    return (lettering){.size = 15, .ink = rgb(ink)};
}

static inline lettering heading_style(uint32_t ink) {
    return (lettering){.size = 15, .ink = rgb(ink), .bold = true};
}

/* For the widgets' own two files. */
enum { WIDGET_MENU = -1, WIDGET_ANSWER = -2 };

#endif
