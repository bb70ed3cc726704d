/* A level from above, as a square picture with north at the top. */
#ifndef VIEW_HUD_CHART_H
#define VIEW_HUD_CHART_H

#include "core/stage.h"

typedef struct chart {
    colour *pixels;          /* PICTURE_SIDE each way; free them */
    float west, north, side; /* m */
} chart;

/* Doors are left out, since they move. */
chart chart_make(const stage *level);

#endif
