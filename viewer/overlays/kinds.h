/* Each overlay, and what they share. */
#ifndef VIEW_OVERLAYS_KINDS_H
#define VIEW_OVERLAYS_KINDS_H

#include "overlays/overlays.h"

enum {
    WHITE = 0xffffff,
    RED = 0xff4757,
    ORANGE = 0xff9430,
    YELLOW = 0xffe14d,
    MINT = 0x3dffb5,
    CYAN = 0x35dcff,
    BLUE = 0x3d7bff,
    VIOLET = 0xa970ff,
    PINK = 0xff5fc4,
    SLATE = 0xb9c4dd
};
#define NO_FILL ((colour){0})
#define NO_INK ((ink){.width = 0})

void overlay_collision(overlays *self);
void overlay_cells(overlays *self);
void overlay_detail(overlays *self);
void overlay_phases(overlays *self);
void overlay_regions(overlays *self);
void overlay_waymarkers(overlays *self);
void overlay_navmesh(overlays *self);
void overlay_paths(overlays *self);
void overlay_steering(overlays *self);
void overlay_ghosts(overlays *self);
void overlay_sight(overlays *self);
void overlay_sound(overlays *self);
void overlay_scent(overlays *self);

void legend_add(overlays *self, swatch_form form, uint32_t tint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void legend_note(overlays *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The subject, and then the nearest others, up to `most` in all; NULL past the end. */
const actor *overlay_body(const overlays *self, size_t index, size_t most);
/* Bold for the subject, and thinner and fainter for the rest. */
ink overlay_ink(const overlays *self, const actor *whose, uint32_t tint, float width);
/* A place for a label that is clear of its name. */
sim_vec3 overlay_underfoot(const overlays *self, const actor *whose);
/* A number of its species' definition. */
float overlay_trait(const overlays *self, const char *species, const char *key);

static inline ink plain(uint32_t tint, uint8_t alpha, float width) {
    return (ink){.tint = rgba(tint, alpha), .width = width};
}

static inline ink dashed(ink solid, float dash) {
    solid.dash = dash;
    return solid;
}

static inline ink piercing(ink own, bool pierces) {
    own.pierces = pierces;
    return own;
}

static inline sim_vec3 raised(sim_vec3 at, float by) {
    return vec(at.x, at.y + by, at.z);
}

static inline const char *name_of(const actor *whose) {
    return whose->is.name ? whose->is.name : whose->is.species;
}

#endif
