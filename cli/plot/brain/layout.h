/* Where the parts of an outline go. Every line of text has a row to itself, so no label can cover
 * another. Arrows run in lanes at the right of the smallest frame that holds both their ends, and
 * those with one target share a lane. */
#ifndef CLI_PLOT_BRAIN_LAYOUT_H
#define CLI_PLOT_BRAIN_LAYOUT_H

#include "outline.h"
#include "plot/figure.h"

enum { ROW = 19, PADDING = 10, BRANCH_INDENT = 30, TEXT_ROOM = 620 };

typedef struct placed_node {
    box area;      /* of a frame, all of it; of a tree's node, its own shape */
    double least;  /* the width that it needs with its descendants */
    size_t lanes;  /* in a frame */
    size_t colour; /* of the arrows to it, counted from 1; 0 if there are none */
} placed_node;

typedef struct placed_line {
    double left, middle, width; /* of its text */
    char text[sizeof(outline_line)];
    size_t frame, lane; /* of its arrow, if it has a target */
    double lane_x;
} placed_line;

typedef struct layout {
    const outline *brain;
    placed_node *nodes;
    placed_line *lines;
} layout;

/* Prints its own errors. Release it even after a failure. */
exit_status layout_make(layout *self, const outline *brain, double left, double top);
void layout_release(layout *self);

#endif
