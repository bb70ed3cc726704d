/* Bursts of particles. Where one is follows in closed form from its burst's seed and age. */
#ifndef VIEW_EFFECTS_PARTICLES_H
#define VIEW_EFFECTS_PARTICLES_H

#include "core/show.h"
#include "scenery/kit.h"

/* Each is white unless its name says otherwise, and about 1 m in radius. */
typedef enum sprite {
    SPRITE_PUFF,
    SPRITE_CHIP,
    SPRITE_FEATHER,
    SPRITE_FLAME,  /* glows; stands on the origin, 1 high */
    SPRITE_STREAK, /* glows; from 0 to 1 along y */
    SPRITE_RIPPLE, /* flat on the ground */
    /* These face +z, and are turned to the eye. */
    SPRITE_STAR,
    SPRITE_BANG,
    SPRITE_SPOT,
    SPRITE_HEART,
    SPRITE_HALO,
    SPRITE_SMOKE,
    SPRITES
} sprite;

typedef struct burst {
    sprite sprite;
    uint32_t count;
    uint32_t colour;
    float life;    /* s */
    float size;    /* m, the radius at its largest */
    float thrust;  /* m/s along the burst's way, at most */
    float scatter; /* m/s in any direction, at most */
    float lift;    /* m/s^2 upward */
    float drag;    /* 1/s; above 0 */
    bool flat;     /* it scatters along the ground */
} burst;

/* One frame's particles. */
typedef struct spray {
    kit *kit;
    const show *frame;
    bool lavish;
    size_t budget; /* triangles; what comes after them is left out */
} spray;

typedef struct source {
    sim_vec3 at, way;
    float age; /* s */
    uint32_t seed;
    float scale;
} source;

/* Call it on an empty kit. */
void sprites_make(kit *into);

/* Whether something of this reach is worth drawing. */
bool spray_sees(const spray *self, sim_vec3 at, float radius);
void spray_sprite(spray *self, sprite which, placing where, colour tint);
placing spray_facing(const spray *self, sim_vec3 at, float size, float roll);
/* At least a pixel wide. */
void spray_streak(spray *self, sim_vec3 tail, sim_vec3 head, float radius, colour tint);
void spray_burst(spray *self, const burst *kind, source from);
/* The same without end: each particle begins again as it dies. */
void spray_fountain(spray *self, const burst *kind, source from);

#endif
