/* What lettering needs of the canvas, in pixels. */
#ifndef VIEW_HUD_GLYPHS_H
#define VIEW_HUD_GLYPHS_H

#include "hud/canvas.h"
#include "hud/font.h"

font *canvas_font(const canvas *self);
/* Returns how far the pen moves on. Clear ink draws nothing. */
int canvas_glyph(canvas *self, glyph_name name, float x, float y, colour ink);

#endif
