/* The HUD's look: paper and ink. Sizes are in points. */
#ifndef VIEW_HUD_COMIC_H
#define VIEW_HUD_COMIC_H

#include "core/show.h"
#include "hud/canvas.h"

enum {
    INK = 0x221a2e,
    FAINT_INK = 0x74667c,
    PAPER = 0xfff6dc,
    SHADED_PAPER = 0xe6d5ae,
    WHITE = 0xffffff,
    YELLOW = 0xffd23f,
    ORANGE = 0xff8a2a,
    RED = 0xf0483e,
    GREEN = 0x4cc24a,
    BLUE = 0x3d8bf2
};
enum { MARGIN = 14 };

typedef enum icon {
    ICON_HEART,
    ICON_FRUIT,
    ICON_BIRD,
    ICON_SKULL,
    ICON_FLAG,
    ICON_CLOCK,
    ICON_GUN,
    ICON_BLADE,
    ICON_HUNTER,
    ICONS
} icon;

static inline lettering heavy(float size, uint32_t ink, alignment align) {
    return (lettering){.size = size, .ink = rgb(ink), .align = align, .bold = true};
}

static inline lettering loud(float size, uint32_t ink, alignment align) {
    lettering style = heavy(size, ink, align);
    style.outlined = true;
    return style;
}

/* With an inked edge and a shadow. */
void comic_panel(canvas *onto, area box, float corner_radius, uint32_t fill);
/* `lost` is a further share, shown pale. */
void comic_bar(canvas *onto, area box, float share, float lost, uint32_t fill);
void comic_icon(canvas *onto, icon which, float x, float y, float radius);
/* A jagged star behind a noise or a title. */
void comic_burst(canvas *onto, area box, uint32_t seed, uint32_t fill);
/* One line, made smaller if it would be wider than `room`. */
void comic_fitted(canvas *onto, float x, float y, float room, lettering style, const char *text);

/* The name of an action's key on the device in use, or else on the other; NULL past the last. */
const char *comic_key_name(const show *frame, action which, int index);
/* A key cap, 22 high. Returns its width; with no `drawn` it only measures. */
float comic_key(canvas *onto, float x, float y, const char *name, bool drawn);

typedef struct prompt {
    action does;
    const char *words;
} prompt;

/* A row of keys with what they do, less those that are unbound. */
void comic_prompts(canvas *onto, const show *frame, float x, float y, alignment align,
                   const prompt *prompts, size_t count);

/* Where a point of the world is on the canvas. False if it is out of the picture. */
bool comic_locate(const show *frame, sim_vec3 point, float *x, float *y);

#endif
