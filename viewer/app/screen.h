/* An OpenGL 3.3 context: in a window, or with no display at all. */
#ifndef VIEW_APP_SCREEN_H
#define VIEW_APP_SCREEN_H

#include "command.h"
#include "core/show.h"

typedef struct screen screen;

typedef struct screen_request {
    int width, height; /* pixels with no display, and otherwise the desktop's units */
    bool windowed, fullscreen;
    bool automatic; /* low quality under software rendering, and high otherwise */
    quality wanted;
} screen_request;

typedef struct screen_size {
    int width, height; /* pixels */
    float density;     /* pixels to the desktop's unit */
} screen_size;

/* Close *out in any case. */
exit_status screen_open(const screen_request *asked, screen **out);
void screen_close(screen *self);
quality screen_quality(const screen *self);
const char *screen_renderer(void);
screen_size screen_measure(const screen *self);

/* Waits until the frame is drawn, and in a window until it is time for the next. */
void screen_finish_frame(screen *self);
void screen_capture_mouse(bool captured);
void screen_toggle_fullscreen(screen *self);
/* Saves what was last drawn with no display as a PNG. */
exit_status screen_save(screen *self, const char *path);

#endif
