/* The overlays: what the library holds, drawn over the world. Gathering them needs no OpenGL, and
 * changes nothing in the world. */
#ifndef VIEW_OVERLAYS_OVERLAYS_H
#define VIEW_OVERLAYS_OVERLAYS_H

#include "hud/canvas.h"
#include "overlays/pen.h"

enum { MOST_SWATCHES = 8, OVERLAYS = ACTIONS - FIRST_OVERLAY };

typedef enum swatch_form { SWATCH_LINE, SWATCH_DASHES, SWATCH_DOT, SWATCH_AREA } swatch_form;

typedef struct swatch {
    swatch_form form;
    colour tint;
    char text[48];
} swatch;

/* One without swatches has nothing to show, and its note says why. */
typedef struct legend {
    action which;
    size_t count;
    swatch swatches[MOST_SWATCHES];
    char note[240];
} legend;

typedef struct onstage {
    const actor *actor;
    float distance; /* m from the eye */
} onstage;

/* An unused one is all zeros. It serves one stage. */
typedef struct overlays {
    pen pen;
    legend legends[OVERLAYS];
    size_t legend_count;

    /* For the overlays themselves. */
    const show *frame;
    legend *legend;       /* of the one that is being gathered */
    LIST(onstage) bodies; /* the creatures and players in or near the picture, nearest first */
    /* Who is emphasised: the selected one, or else the creature nearest to the middle. May be NULL.
     */
    const actor *subject;
    sim_pathfinder *finder; /* the navmesh's own, so that the world bakes nothing for it */
    const char *charted;    /* whose that is, also if it could not be made */
    sim_error refusal;
} overlays;

void overlays_gather(overlays *self, const show *frame);
void overlays_release(overlays *self);
/* The legends, and the chart of time by phase. */
void overlays_paint(const overlays *self, canvas *onto);

#endif
