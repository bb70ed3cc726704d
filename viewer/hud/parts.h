/* The parts of the HUD, and what they share in a frame. */
#ifndef VIEW_HUD_PARTS_H
#define VIEW_HUD_PARTS_H

#include "hud/chart.h"
#include "hud/comic.h"
#include "hud/tally.h"

#include <islesim/story.h>

typedef struct page {
    canvas *onto;
    const show *frame;
    area screen;      /* less the timeline, if there is one */
    const actor *her; /* the living player who is played or followed, or NULL */
    tally stakes;
    sim_story story;
} page;

enum { MINIMAP_SIDE = 156 }; /* points */

void paint_stakes(const page *on);
void paint_health(const page *on);
void paint_weapon(const page *on);
void paint_map(const page *on, const chart *land);

void paint_crosshair(const page *on);
/* Whom she hurt and who hurt her, and what she picked up. */
void paint_blows(const page *on);

/* False if none shows through the frame's lens. */
bool paint_cut_scene(const page *on);
void paint_words(const page *on);

void paint_ending(const page *on, const verdict *end);

#endif
