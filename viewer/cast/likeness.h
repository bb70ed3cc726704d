/* Small pictures of a figure from all round, which stand in for it far away. */
#ifndef VIEW_CAST_LIKENESS_H
#define VIEW_CAST_LIKENESS_H

#include "cast/troupe.h"
#include "core/lens.h"

/* A sheet has a column for each bearing and a row for each elevation, from the bottom left. */
enum { LIKENESS_BEARINGS = 12, LIKENESS_ELEVATIONS = 3, LIKENESS_PIXELS = 40 };
enum {
    SHEET_WIDTH = LIKENESS_BEARINGS * LIKENESS_PIXELS,
    SHEET_HEIGHT = LIKENESS_ELEVATIONS * LIKENESS_PIXELS
};

/* Alpha is 0 where it is empty, 128 where it is dyed and 255 elsewhere. Free it. */
colour *likeness_sheet(const figure *of);
/* The picture of one who faces `yaw`, for a lens that sees it along `sight`; counted row by row. */
int likeness_view(const lens *through, sim_vec3 sight, float yaw);

#endif
