/* Breaks text into lines, and those into glyphs. */
#include "hud/glyphs.h"

enum { MARK = 0xfffd, MAX_PIXELS = 400 };
static const uint32_t OUTLINE = 0x221a2e;

/* Moves past one character. What is malformed or cannot be printed gives the mark. */
static uint32_t next_code(const char **text) {
    static const uint32_t least[] = {0x20, 0xa0, 0x800, 0x10000};
    uint32_t code = (uint8_t) * (*text)++;
    int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0;
    if (code >= 0xf8 || (code >= 0x7f && !more)) return MARK;
    if (more) code &= 0x3fu >> more;
    for (int i = 0; i < more; i++) {
        if (((uint8_t) * *text & 0xc0) != 0x80) return MARK;
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[more] || code > 0x10ffff || surrogate ? MARK : code;
}

typedef struct text_line {
    const char *end, *rest; /* `rest` is NULL after the last */
    float width;            /* pixels */
} text_line;

/* Breaks at a space if there is one, and else within the word. */
static text_line take_line(canvas *self, glyph_name name, const char *text, float room) {
    text_line at_space = {0};
    float width = 0;
    for (const char *at = text;;) {
        if (!*at || *at == '\n') return (text_line){at, *at ? at + 1 : NULL, width};
        const char *start = at;
        uint32_t before = name.code;
        name.code = next_code(&at);
        if (name.code == ' ') at_space = (text_line){start, at, width};
        float step = (float)(font_kerning(canvas_font(self), before, name) +
                             canvas_glyph(self, name, 0, 0, (colour){0}));
        if (room > 0 && width + step > room && start != text)
            return at_space.end ? at_space : (text_line){start, start, width};
        width += step;
    }
}

static void draw_line(canvas *self, glyph_name name, const char *text, const char *end, float x,
                      float y, colour ink) {
    while (text < end) {
        uint32_t before = name.code;
        name.code = next_code(&text);
        x += (float)font_kerning(canvas_font(self), before, name);
        x += (float)canvas_glyph(self, name, x, y, ink);
    }
}

area canvas_text(canvas *self, float x, float y, lettering style, const char *text) {
    float scale = canvas_scale(self), widest = 0, lead = 0.5f * (float)style.align, height = 0;
    float pixels = clamped(roundf(style.size * scale), 1, MAX_PIXELS);
    glyph_name name = {.pixels = (uint16_t)pixels, .bold = style.bold}, fat = name;
    fat.rim = (uint8_t)fmaxf(roundf(pixels / 18 + 0.6f), 1);
    while (text) {
        text_line line = take_line(self, name, text, style.wrap * scale);
        float left = roundf(x * scale - line.width * lead), top = roundf((y + height) * scale);
        if (style.ink.alpha && style.outlined)
            draw_line(self, fat, text, line.end, left, top + floorf(pixels / 32),
                      rgba(OUTLINE, style.ink.alpha));
        if (style.ink.alpha) draw_line(self, name, text, line.end, left, top, style.ink);
        widest = fmaxf(widest, line.width / scale);
        height += style.size;
        text = line.rest;
    }
    return (area){x - widest * lead, y, widest, height};
}

area canvas_measure(canvas *self, lettering style, const char *text) {
    style.ink.alpha = 0;
    return canvas_text(self, 0, 0, style, text);
}
