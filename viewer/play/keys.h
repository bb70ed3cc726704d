/* Keys and buttons by name, and the user's file that binds them to actions. */
#ifndef VIEW_PLAY_KEYS_H
#define VIEW_PLAY_KEYS_H

#include "command.h"
#include "core/actions.h"

#include <stdbool.h>
#include <stdio.h>

/* Anything that goes down and up has a code: a key SDL's scancode, and the rest these. */
enum {
    NO_KEY = 0,
    FIRST_CHORD = 512,                     /* Ctrl with each letter */
    FIRST_MOUSE_BUTTON = FIRST_CHORD + 26, /* in SDL's order */
    KEY_WHEEL_UP = FIRST_MOUSE_BUTTON + 5,
    KEY_WHEEL_DOWN,
    FIRST_PAD_BUTTON, /* likewise */
    KEY_LEFT_TRIGGER = FIRST_PAD_BUTTON + 15,
    KEY_RIGHT_TRIGGER,
    KEY_CODES
};

/* In any case of letters. NO_KEY if it is unknown. */
int key_code(const char *name);

typedef struct controls {
    bindings bound;
    double mouse_speed, stick_speed; /* 1 by default */
    bool invert;                     /* pushing forward looks down */
} controls;

/* The defaults, as changed by the file at `path` unless that is NULL. */
exit_status controls_load(controls *self, const char *path);
/* As such a file. */
void controls_print(const controls *self, FILE *to);

#endif
