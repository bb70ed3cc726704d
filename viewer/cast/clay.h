/* Sculpts a skinned figure from round shapes. The same calls make every level of detail: a shape
 * takes as many sides as the grain needs, and one that is smaller than the grain is left out. */
#ifndef VIEW_CAST_CLAY_H
#define VIEW_CAST_CLAY_H

#include "cast/rig.h"

/* A paint is 0xRRGGBB, perhaps with one of these. */
enum {
    GLOWING = 1 << 24,
    DYED = 2 << 24 /* multiplied by the wearer's own colour, such as that of a team */
};

enum { DYED_ALPHA = 254 }; /* how a vertex says so */

typedef struct clay {
    sculpture mesh;
    rig *rig;
    float grain; /* m by which a surface may be off */
    size_t mark; /* the first vertex since clay_on */
} clay;

/* What is added next follows this limb, or the root if the rig lacks it. */
void clay_on(clay *self, int which);
/* Of all since clay_on, hands what follows `from` over to `to`, gradually on the way from `start`
 * to `end`. Several such seams leave a vertex with up to four bones. */
void clay_seam(clay *self, int from, int to, sim_vec3 start, sim_vec3 end);
void clay_paint(clay *self, uint32_t paint);

static inline placing upright(sim_vec3 at, sim_vec3 radii) {
    return (placing){at, {radii.x, 0, 0}, {0, radii.y, 0}, {0, 0, radii.z}};
}

/* Angles in degrees. */
static inline placing tilted(sim_vec3 at, sim_vec3 radii, float yaw, float pitch, float roll) {
    return placing_make(at, radii, yaw * DEGREE, pitch * DEGREE, roll * DEGREE);
}

void clay_ball(clay *self, uint32_t paint, sim_vec3 at, float radius);
void clay_lump(clay *self, uint32_t paint, placing where);
/* The top of a lump, down to `reach` degrees from its pole. */
void clay_dome(clay *self, uint32_t paint, placing where, float reach);
/* A box with bevelled edges. */
void clay_block(clay *self, uint32_t paint, placing where);
void clay_rod(clay *self, uint32_t paint, sim_vec3 from, float from_radius, sim_vec3 to,
              float to_radius);
/* A ring round the y axis of `where`, which sets its two radii and its half height. */
void clay_hoop(clay *self, uint32_t paint, placing where);
/* A blotch on the lump `on`, at a bearing, an elevation and a radius in degrees. Each layer lies
 * over those below, and `ragged` is the share by which its outline wanders. */
void clay_spot(clay *self, uint32_t paint, placing on, float yaw, float pitch, float radius,
               int layer, float ragged);

/* A smooth curve through the rings, spun about y. */
void clay_turn(clay *self, uint32_t paint, placing where, const ring *profile, size_t count);
#define TURNED(self, paint, where, ...)                                                            \
    clay_turn(self, paint, where, (const ring[]){__VA_ARGS__},                                     \
              sizeof((const ring[]){__VA_ARGS__}) / sizeof(ring))

typedef struct knot {
    float x, y, z, radius;
} knot;

/* A smooth curve through the knots, with round ends. */
void clay_tube(clay *self, uint32_t paint, const knot *knots, size_t count);
#define TUBE(self, paint, ...)                                                                     \
    clay_tube(self, paint, (const knot[]){__VA_ARGS__},                                            \
              sizeof((const knot[]){__VA_ARGS__}) / sizeof(knot))

/* Lengths are in metres and angles in degrees. A paint of 0 leaves that feature out. */
typedef struct gaze {
    sim_vec3 at; /* the left eye */
    float radius;
    float splay;        /* of each pupil, outward */
    float pupil;        /* its radius */
    float droop, scowl; /* how far the lid is down from the top, and tips toward the nose */
    float odd;          /* the share by which the right eye is smaller */
    uint32_t white, iris, lid, brow, rim;
    bool lashes;
} gaze;

/* Comic eyes on the head, which blink, and are crossed out in death. */
void clay_eyes(clay *self, gaze eyes);

#endif
