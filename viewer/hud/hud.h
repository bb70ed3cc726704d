/* All that is written over a game. It shows only what the scenario gives a meaning to. */
#ifndef VIEW_HUD_HUD_H
#define VIEW_HUD_HUD_H

#include "core/show.h"
#include "hud/canvas.h"

typedef struct hud hud;

hud *hud_create(void);
void hud_destroy(hud *self);
/* Every show must have the same stage. */
void hud_paint(hud *self, const show *frame, canvas *onto);
/* The help or the pause, which go over all else. */
void hud_paint_menus(const show *frame, canvas *onto);

#endif
