/* The mode that edits a level. It plays the level too, within itself. */
#ifndef VIEW_DESIGN_DESIGNER_H
#define VIEW_DESIGN_DESIGNER_H

#include "play/play.h"

typedef struct design_request {
    const launch *asked;
    const play_request *wishes; /* for the plays that it starts */
    number_list eye, look_at;   /* where its camera begins, if given */
    const show *played;         /* the frame of the play that it takes over from, or NULL */
    const char *volumes;        /* a model or a file: begin in its volume designer; or NULL */
} design_request;

/* The scenario need not exist yet. `asked` and `wishes` must outlive the mode. */
exit_status designer_open(const design_request *request, mode **out);

#endif
