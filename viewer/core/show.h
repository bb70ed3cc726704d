/* All that one frame shows. A mode fills it in, and the layers only read it. */
#ifndef VIEW_CORE_SHOW_H
#define VIEW_CORE_SHOW_H

#include "core/actions.h"
#include "core/history.h"
#include "core/lens.h"
#include "core/stage.h"

typedef enum quality {
    QUALITY_LOW, /* at most 120,000 triangles and blob shadows, for software rendering */
    QUALITY_HIGH
} quality;

typedef struct show {
    const stage *stage;
    const sim_world *world; /* at history->tick; NULL while a trace plays from its frames */
    const history *history;
    actor_list actors; /* blended to this instant */
    float share;       /* of the way from history->tick_before to history->tick */
    double seconds;    /* since the run began, at this instant */
    lens lens;
    float scale;       /* pixels to a point, above 1 on a dense display */
    sim_id player;     /* who is played or followed, or 0 */
    bool first_person; /* the lens is in her head */
    sim_id selected;   /* or 0 */
    uint32_t overlays; /* the OVERLAY_BIT of each that is on */
    /* A model that is drawn alone, in place of the stage and its overlays; or NULL. */
    const struct exhibit *exhibit;

    /* For the HUD and the sound. */
    activity doing;
    const bindings *keys;
    bool pad; /* a game controller was used last, so name its buttons */
    bool paused, helping, hud_hidden, large_map, muted;
    bool scrubbing;     /* the timeline is being dragged */
    bool posing;        /* she is seen from the front, at the start or the end: no crosshair */
    const char *notice; /* a line for a corner, such as the frame rate; or NULL */
} show;

/* Sets `actors`, `share` and `seconds` from the history. */
void show_blend(show *self, float share);
/* s since the step that raised it began; below 0 if it is still to be shown. */
float show_age(const show *self, const sim_event *event);

#endif
