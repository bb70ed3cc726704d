/* Reads the keyboard, the mouse and any game controllers through SDL's events. */
#ifndef VIEW_PLAY_DEVICES_H
#define VIEW_PLAY_DEVICES_H

#include "core/input.h"
#include "play/keys.h"

typedef struct devices {
    /* Set these before each poll. */
    activity doing;
    bool captured; /* the mouse turns the view */
    bool typing;
    float to_points; /* from the window's own units */

    bool pad_used_last;
    bool behind;      /* the last poll left presses for the next */
    bool interrupted; /* the last poll saw the window lose the keyboard, or a controller go */

    const controls *chosen;
    int codes[ACTIONS][MAX_KEYS];
    bool down[KEY_CODES];
    float sticks[4]; /* left x and y, right x and y; -1 to 1 */
    float pointer_x, pointer_y;
} devices;

/* `chosen` must outlive them. Having no support for controllers is no error. */
devices devices_open(const controls *chosen);
void devices_close(void);
/* All that has happened in the `seconds` since the last call. Closing the window is ACTION_QUIT. */
input devices_poll(devices *self, float seconds);

#endif
