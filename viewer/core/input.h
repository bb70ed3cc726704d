/* What the user did since the last frame, whatever the device. */
#ifndef VIEW_CORE_INPUT_H
#define VIEW_CORE_INPUT_H

#include "core/actions.h"

#include <stdbool.h>

/* Keys that edit a text, among its characters. */
enum {
    TYPED_HOME = 1,
    TYPED_LEFT,
    TYPED_RIGHT,
    TYPED_END,
    TYPED_DELETE,
    TYPED_BACKSPACE,
    TYPED_RETURN,
    TYPED_ESCAPE
};

/* In a designer a frame has one press at most, so that none is lost however slow the frames are. */
typedef struct input {
    bool held[ACTIONS];    /* now */
    bool pressed[ACTIONS]; /* since the last frame, even if it is up again */
    float right, forward;  /* keys and left stick together, at most 1 long */
    /* Radians: the right stick, and the mouse while it is captured or ACTION_TURN is held. */
    float turn_right, turn_up;
    float pointer_x, pointer_y; /* points from the top left */
    float wheel;                /* notches away from the user */
    char typed[128];            /* UTF-8, while the mode takes text */
} input;

#endif
