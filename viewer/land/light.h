/* The light of a level and of a frame: the time of day, lamps, and the sun's lenses. */
#ifndef VIEW_LAND_LIGHT_H
#define VIEW_LAND_LIGHT_H

#include "core/show.h"

/* Colours are red, green and blue, where 1 leaves a paint as it is. */
typedef struct ambience {
    sim_vec3 toward_sun; /* or the moon; always in the south */
    sim_vec3 sun, sky, ground, haze, zenith;
    float night;      /* 0 to 1 */
    float haze_reach; /* m at which the haze is half of a colour */
} ambience;

/* From the scenario's `light`: day at 1, sunset at 0.6, and night from 0.3 down. */
ambience ambience_of(const stage *level);

enum { MOST_LAMPS = 6, CASCADES = 2, SHADOW_PIXELS = 2048 };

typedef struct lamp {
    sim_vec3 at;
    float reach; /* m */
    sim_vec3 glow;
    float remoteness; /* m from the eye */
} lamp;

/* The glow round players, fires and shots that is nearest the eye; returns how many there are. */
size_t lamps_gather(const show *frame, float night, lamp lamps[MOST_LAMPS]);

/* m from the eye down to the ground or the sea; 0 without terrain. */
float eye_clearance(const stage *level, sim_vec3 eye);
/* Cascade 0 covers the nearest ground in view, and each next one more. A lens moves by whole
 * pixels, so that the edges of shadows do not crawl. */
lens sun_lens(const stage *level, const lens *view, sim_vec3 toward_sun, int cascade);

#endif
