/* The look that an onlooker's panels share, and the one that tells why. */
#ifndef VIEW_REPLAY_PANELS_H
#define VIEW_REPLAY_PANELS_H

#include "core/mode.h"
#include "replay/inquest.h"

enum {
    PANEL_FILL = 0x1b2440,
    PANEL_INK = 0xffffff,
    PANEL_FAINT = 0xaab6d8,
    PANEL_ACCENT = 0xffd23f
};
enum { PANEL_MARGIN = 12, TIMELINE_HEIGHT = 78 }; /* points; the second includes its margin */

area panel_screen(const show *frame);
void panel_back(canvas *onto, area box);
/* One line on a plate, above a point that it points at. */
void panel_tag(canvas *onto, float x, float y, uint32_t ink, const char *text);

/* Seen from high above, puts a dot on each one who is too small to see. */
void paint_specks(const show *frame, canvas *onto);

/* Start one zeroed. */
typedef struct why_panel {
    sim_id about;
    area box;   /* as last painted; empty if it was not */
    int scroll; /* lines */
    bool more;  /* are below */
} why_panel;

/* Takes the wheel and clicks from `in` while the pointer is on it. */
void why_panel_heed(why_panel *self, input *in);
/* Also points out the selected one. */
void why_panel_paint(why_panel *self, const inquest *answer, const show *frame, canvas *onto);

#endif
