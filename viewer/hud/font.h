/* The system's font, as single glyphs. */
#ifndef VIEW_HUD_FONT_H
#define VIEW_HUD_FONT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct font font;

typedef struct glyph_name {
    uint32_t code;
    uint16_t pixels; /* from line to line */
    bool bold;
    uint8_t rim; /* pixels by which it is fattened, to be its own outline */
} glyph_name;

typedef struct glyph_image {
    uint8_t *cover;    /* row by row, to be freed; NULL for a blank */
    int width, height; /* pixels */
    int left, top;     /* from the pen, at the top of the line */
    int advance;
} glyph_image;

/* The file that ISLESIM_FONT names, or else one that systems commonly have. NULL after a printed
 * error. */
font *font_open(void);
void font_close(font *self);
glyph_image font_render(font *self, glyph_name name);
/* Pixels to add between two glyphs. */
int font_kerning(font *self, uint32_t before, glyph_name name);

#endif
