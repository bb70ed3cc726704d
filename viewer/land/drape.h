/* The image that a scenario lays over its terrain. */
#ifndef VIEW_LAND_DRAPE_H
#define VIEW_LAND_DRAPE_H

#include "core/stage.h"

typedef struct drape {
    colour *pixels; /* row by row from x = z = 0; NULL if there is no image. Free them. */
    int width, height;
} drape;

/* Refuses an image that is damaged, or has more than `widest` pixels along a side. */
bool drape_read(const stage *level, uint32_t widest, drape *image, sim_error *error);

#endif
