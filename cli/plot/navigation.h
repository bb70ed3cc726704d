/* What the plots of regions, navmeshes and paths share. */
#ifndef CLI_PLOT_NAVIGATION_H
#define CLI_PLOT_NAVIGATION_H

#include "input.h"
#include "map.h"

enum { LEAP = 0xb3126b, MESH_EDGE = 0x1d3b2f };

typedef struct nav_chart {
    const plot_input *input;
    atlas ground;
    sim_segment ends; /* if the input has --from */
    map chart;
} nav_chart;

/* Opens the input with a pathfinder for `algo`, which may be NULL, and gives `draw` a map of the
 * bare ground. */
exit_status nav_chart_draw(const plot_input *input, figure *drawing, const char *algo,
                           exit_status (*draw)(nav_chart *self));
/* As map_begin. The subtitle is the input's name, the species and `facts`. */
void nav_chart_begin(nav_chart *self, const char *title, const char *facts, size_t entries);

/* Where one of the pathfinder's places is drawn. */
sim_map_point nav_chart_point(const nav_chart *self, sim_vec3 place);
/* Paints the square of one cell of a grid. */
void nav_chart_fill_cell(nav_chart *self, sim_vec3 cell, uint32_t colour);
/* Paints the edges of a polygon of the navmesh with two opacities. False past the last polygon. */
bool nav_chart_edge_polygon(nav_chart *self, size_t polygon, uint32_t colour, double outer,
                            double shared);

#endif
