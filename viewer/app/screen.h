/* An OpenGL 3.3 context: in a window, or with no display at all. */
#ifndef VIEW_APP_SCREEN_H
#define VIEW_APP_SCREEN_H

#include "command.h"

#include <stdbool.h>

typedef struct screen screen;

/* Draws into memory, with `samples` for each pixel. */
exit_status screen_open_hidden(int width, int height, int samples, screen **out);
void screen_close(screen *self);
/* Saves what was last drawn as a PNG. */
exit_status screen_save(screen *self, const char *path);

#endif
