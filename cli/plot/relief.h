/* The terrain as shaded relief, lit from the north-west. */
#ifndef CLI_PLOT_RELIEF_H
#define CLI_PLOT_RELIEF_H

#include "canvas.h"

typedef struct relief {
    sim_level_info info;
    const float *heights; /* NULL without terrain */
    double low, high;     /* m, of the land */
    double depth;         /* m, of the deepest sea */
    double contour_step;  /* m; 0 if the land is flat */
    bool shows_sea;
} relief;

extern const ramp land_colours, sea_colours;

relief relief_of(const sim_level *level);
/* Fills the canvas. `muted` leaves the land grey, for data with colours of its own. */
void relief_paint(const relief *self, canvas *paper, bool muted);

#endif
