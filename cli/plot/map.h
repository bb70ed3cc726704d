/* What all maps share: the level from above, north up and to scale.
 *
 * Create one, paint on its canvas, begin it, add to the legend, call map_plot, add to the plot, and
 * end it. */
#ifndef CLI_PLOT_MAP_H
#define CLI_PLOT_MAP_H

#include "figure.h"
#include "paths/grid.h"
#include "relief.h"

#include <math.h>

#define NO_BOUNDS ((bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

typedef struct map {
    figure *drawing;
    relief ground;
    canvas paper;
    box area;
    bool muted, on_grid, has_colour_bar;
    size_t prop_shapes, bridge_shapes; /* drawn as shapes, not painted */
} map;

void bounds_include(bounds *area, double x, double z);

/* Shows the terrain, the solids and `also`. After a success, map_end frees it. */
exit_status map_create(map *self, figure *drawing, const sim_level *level, bounds also, bool muted);
/* The same for a grid, in cells. */
exit_status map_create_on_grid(map *self, figure *drawing, const grid_map *grid);
/* `entries` is how many the caller will add to the legend. */
void map_begin(map *self, const char *title, const char *subtitle, size_t entries);
/* A colour bar at the foot of the legend. A map that is not muted has one already, for height. */
void map_colour_bar(map *self, const ramp *colours, double low, double high, const char *label);
void map_plot(map *self);
void map_end(map *self);

#endif
