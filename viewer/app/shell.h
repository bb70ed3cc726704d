/* The loop round a mode, and the actions that all modes share. */
#ifndef VIEW_APP_SHELL_H
#define VIEW_APP_SHELL_H

#include "app/presenter.h"
#include "app/screen.h"
#include "design/designer.h"
#include "play/keys.h"
#include "sound/speaker.h"

typedef struct frame_tally {
    uint64_t frames, triangles, most_triangles;
    double seconds, processor_seconds;
} frame_tally;

/* Set the first seven, and anything in `frame` that is to start otherwise than at 0. */
typedef struct shell {
    mode *current;
    screen *output;
    const controls *chosen;
    bool audible;
    number_list eye, look_at; /* if either is given, the camera is fixed */
    design_request editing;   /* `asked` is NULL unless ACTION_EDIT is to open the designer */
    show frame;

    presenter *painter;
    speaker *sound; /* NULL if there is none to be had */
    frame_tally total, lately;
    const char *complaint;
    bool hurried; /* presses are waiting, so the frame is not drawn */
    bool metering;
    char meter[64];
} shell;

/* Begins the mode and fills the first frame. */
exit_status shell_start(shell *self);
/* Leaves the mode and the screen open. */
void shell_release(shell *self);

void shell_draw(shell *self);
/* Draws that many frames as fast as it can, with no input and 1/15 s of the run in each. */
exit_status shell_measure(shell *self, uint64_t frames);
/* Until the user quits. */
exit_status shell_interact(shell *self);

#endif
