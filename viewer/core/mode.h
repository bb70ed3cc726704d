/* A way of using the viewer, such as playing or replaying. A mode's own struct begins with this
 * one. Each frame the shell calls `update` and `fill`, draws the show, and calls `paint`. */
#ifndef VIEW_CORE_MODE_H
#define VIEW_CORE_MODE_H

#include "core/input.h"
#include "core/show.h"
#include "hud/canvas.h"
#include "load.h"

/* What the command line asks of a mode. */
typedef struct launch {
    const char *path;      /* of the scenario or the trace */
    uint64_t tick;         /* at which to begin */
    uint64_t threads;      /* 0 is one for each core */
    bool still;            /* nobody is at the controls: no opening shot, and bots play on */
    const char *camera;    /* the name after --camera, or NULL */
    const char *select;    /* the id or name after --select, or NULL */
    output_guard *outputs; /* tell guard_input of each file that is read */
} launch;

typedef struct mode mode;

struct mode {
    activity doing;
    bool captures_mouse; /* for now */
    bool takes_text;     /* for now, keys type and are no actions */
    bool finished;       /* set it to quit */
    /* Drawn over the world; may be NULL. Begin it afresh in `fill`. */
    const struct pen *sketch;
    /* The mode sets this when the show's stage is another, and the shell clears it once it has
     * rebuilt all that it draws with. The old stage must last until then. */
    bool restaged;
    /* Set it to hand over, as to an editor. The shell takes it and closes nothing: a mode that was
     * handed over to keeps the one that it came from, to return to it or to close it. */
    mode *next;

    /* Once there is a screen, and before all else: slow work and the first writing to files. May
     * be NULL. */
    exit_status (*begin)(mode *self);
    /* `seconds` have passed. `frame` is the last one, with this frame's size in its lens. The shell
     * deals with overlays, help, the HUD, the window and quitting, and sets `paused` on
     * ACTION_PAUSE; the mode may change that too. */
    exit_status (*update)(mode *self, const input *in, double seconds, show *frame);
    /* Sets the stage, world, history, blend, player, selection and lens, whose size it keeps. It
     * is also called before the first update. */
    void (*fill)(mode *self, show *frame);
    /* Over the HUD; may be NULL. */
    void (*paint)(mode *self, const show *frame, canvas *onto);
    /* May be NULL. If it says no it asks the user, and may set `finished` later. */
    bool (*may_quit)(mode *self);
    /* Finishes its files and frees it, also on failure. */
    exit_status (*close)(mode *self);
};

/* A mode's file offers `exit_status NAME_open(const launch *asked, ..., mode **out)`, which leaves
 * *out NULL after a printed error. app/request.c picks one. */

#endif
