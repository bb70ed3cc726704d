/* Lines, faces and labels in the world, for overlays and editors. A pen only gathers them, with no
 * OpenGL; overlays/easel.h draws them. Begin it afresh in each frame. */
#ifndef VIEW_OVERLAYS_PEN_H
#define VIEW_OVERLAYS_PEN_H

#include "core/show.h"

typedef struct ink {
    colour tint;
    float width;  /* points, at any distance; a line of 2 or more gets a dark casing */
    float dash;   /* m of each dash and each gap, which grow when far off; 0 is solid */
    bool bold;    /* it does not fade with distance, and shows well through what hides it */
    bool pierces; /* it shows through as well, and still fades */
} ink;

typedef struct pen_stroke {
    sim_vec3 ends[2]; /* the same for a dot */
    colour tints[2];
    float width;
    bool bold, pierces;
} pen_stroke;

typedef struct pen_vertex {
    sim_vec3 at;
    colour tint;
} pen_vertex;

typedef struct pen_tag {
    sim_vec3 at;
    colour tint;
    bool bold;
    char text[80];
} pen_tag;

/* An unused one is all zeros. */
typedef struct pen {
    const stage *stage;
    lens lens;
    float reach;     /* m from the eye at which all but bold ink has faded; may be changed */
    colour wash;     /* laid over the world first, so that ink stands out; none at first */
    float travelled; /* in dashes, so that they run on round corners */
    LIST(pen_stroke) strokes;
    LIST(pen_vertex) faces; /* three each */
    LIST(pen_tag) tags;
} pen;

void pen_begin(pen *self, const stage *level, const lens *through);
void pen_release(pen *self);

/* Whether any of a ball is in the picture and has not faded. */
bool pen_shows(const pen *self, sim_vec3 centre, float radius);
/* m that one point of a 720-point picture spans there. */
float pen_grain(const pen *self, sim_vec3 at);
/* The terrain, or the sea over it. */
sim_vec3 pen_ground(const pen *self, float x, float z);

static inline colour colour_faded(colour tint, float share) {
    tint.alpha = (uint8_t)((float)tint.alpha * clamped(share, 0, 1));
    return tint;
}
/* Bright colours of which neighbours in the sequence differ well. */
colour colour_numbered(uint32_t number);

/* In the air. Faces show from both sides. */

void pen_line(pen *self, sim_vec3 from, sim_vec3 to, ink with);
void pen_dot(pen *self, sim_vec3 at, ink with);
void pen_arrow(pen *self, sim_vec3 from, sim_vec3 to, ink with);
/* The arc of a jump, with an arrow's head. */
void pen_leap(pen *self, sim_vec3 from, sim_vec3 to, ink with);
/* Through centre + u cos t + v sin t, for t from 0 to `sweep`. */
void pen_arc(pen *self, sim_vec3 centre, sim_vec3 u, sim_vec3 v, float sweep, ink with);
void pen_face(pen *self, sim_vec3 a, sim_vec3 b, sim_vec3 c, colour fill);
/* Where labels would overlap, the bold and then the earlier one is kept. */
void pen_label(pen *self, sim_vec3 at, ink with, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* On the ground. */

/* Over the terrain, whatever the heights of its ends. */
void pen_ground_line(pen *self, sim_vec3 from, sim_vec3 to, ink with);
void pen_ground_face(pen *self, sim_vec3 a, sim_vec3 b, sim_vec3 c, colour fill);
/* As a walk between two places goes: over hills, and along decks. */
void pen_track(pen *self, sim_vec3 from, sim_vec3 to, ink with);
/* `sweep` radians of a disc, about the direction `yaw`. It lies on the terrain if its centre does,
 * and is otherwise level. Its fill runs from `inner` to `outer`. Any of the three may be zero. */
void pen_sector(pen *self, sim_vec3 centre, float radius, float yaw, float sweep, ink rim,
                colour inner, colour outer);
void pen_ring(pen *self, sim_vec3 centre, float radius, ink rim, colour fill);

/* Volumes, as edges and shaded faces. */

/* A hull without triangles shows as its corners. */
void pen_piece(pen *self, const sim_piece *piece, ink edges, colour fill);
void pen_box(pen *self, sim_vec3 low, sim_vec3 high, ink edges, colour fill);
/* An upright "cylinder" or "capsule". */
void pen_post(pen *self, const char *shape, sim_vec3 feet, float radius, float height, ink edges,
              colour fill);

/* A part of the map, divided into zones by a function of place. */
typedef struct zoning {
    sim_vec3 middle;
    float half; /* m each way */
    int cells;  /* samples along a side; borders are then found far more finely */
    /* The places are on the ground. Zone -1 is left blank. */
    void (*classify)(const sim_vec3 *places, size_t count, int32_t *zones, const void *user);
    colour (*fill)(int32_t zone, const void *user);
    ink (*border)(int32_t lower, int32_t higher, const void *user);
    const void *user;
} zoning;

void pen_zones(pen *self, const zoning *plan);

#endif
