/* What the command line of islesim-view asks for. */
#ifndef VIEW_APP_REQUEST_H
#define VIEW_APP_REQUEST_H

#include "app/shell.h"
#include "play/play.h"

typedef struct request {
    launch start;
    play_request play;
    const char *screenshot, *quality, *keys, *volumes, *clip;
    text_list overlays;
    number_list eye, look_at, size;
    uint64_t measure;
    bool edit, fullscreen, no_hud, mute, print_keys, version, json;
} request;

/* Gives the shell the mode that suits the flags and the kind of file, or refuses a misfit. */
exit_status request_open_mode(const request *asked, shell *viewer);

#endif
