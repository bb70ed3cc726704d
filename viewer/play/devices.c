#include "play/devices.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

static const float MOUSE_TURN = 0.0022f;          /* radians for each count */
static const float STICK_TURN = 3.5f;             /* radians a second, fully over */
static const float DEAD_ZONE = 0.2f;              /* of a stick's travel */
static const float PULLED = 0.35f, LET_GO = 0.2f; /* of a trigger's */

devices devices_open(const controls *chosen) {
    devices self = {.chosen = chosen, .to_points = 1};
    for (int which = 0; which < ACTIONS; which++)
        for (int i = 0; i < MAX_KEYS; i++)
            self.codes[which][i] = key_code(chosen->bound.keys[which][i]);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return self;
}

void devices_close(void) {
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static bool works_now(const devices *self, int which) {
    return action_table[which].during & self->doing;
}

static void set_key(devices *self, int code, bool down, input *in) {
    if (code <= NO_KEY || code >= KEY_CODES || self->down[code] == down) return;
    self->down[code] = down;
    if (!down) return;
    self->pad_used_last = code >= FIRST_PAD_BUTTON;
    for (int which = 0; which < ACTIONS; which++)
        for (int i = 0; i < MAX_KEYS; i++)
            in->pressed[which] |= self->codes[which][i] == code && works_now(self, which);
}

static bool is_held(const devices *self, int which) {
    for (int i = 0; i < MAX_KEYS; i++)
        if (self->down[self->codes[which][i]]) return works_now(self, which);
    return false;
}

static void move_axis(devices *self, const SDL_ControllerAxisEvent *moved, input *in) {
    float value = fmaxf((float)moved->value / SDL_JOYSTICK_AXIS_MAX, -1);
    if (moved->axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        self->sticks[moved->axis] = value;
        self->pad_used_last |= fabsf(value) > 2 * DEAD_ZONE;
    } else if (moved->axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        int code = KEY_LEFT_TRIGGER + moved->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        set_key(self, code, value > (self->down[code] ? LET_GO : PULLED), in);
    }
}

static void unplug(devices *self, SDL_JoystickID which) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(which));
    for (int code = FIRST_PAD_BUTTON; code < KEY_CODES; code++) self->down[code] = false;
    SDL_zeroa(self->sticks);
    self->interrupted |= self->pad_used_last;
    self->pad_used_last = false;
}

static void move_mouse(devices *self, const SDL_MouseMotionEvent *moved, input *in) {
    self->pointer_x = (float)moved->x;
    self->pointer_y = (float)moved->y;
    if (!self->captured && !is_held(self, ACTION_TURN)) return;
    float each = MOUSE_TURN * (float)self->chosen->mouse_speed;
    in->turn_right += (float)moved->xrel * each;
    in->turn_up -= (float)moved->yrel * each;
}

static void click(devices *self, const SDL_MouseButtonEvent *button, input *in) {
    self->pointer_x = (float)button->x;
    self->pointer_y = (float)button->y;
    if (button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_X2)
        set_key(self, FIRST_MOUSE_BUTTON + button->button - SDL_BUTTON_LEFT, button->state, in);
}

static void roll_wheel(devices *self, int notches, input *in) {
    if (notches == 0) return;
    in->wheel += (float)notches;
    set_key(self, notches > 0 ? KEY_WHEEL_UP : KEY_WHEEL_DOWN, true, in);
    self->down[KEY_WHEEL_UP] = self->down[KEY_WHEEL_DOWN] = false;
}

static void type(const char *text, input *in) {
    size_t used = strlen(in->typed), length = strlen(text);
    if (used + length < sizeof in->typed) memcpy(in->typed + used, text, length + 1);
}

static char editing_key(SDL_Keycode key) {
    switch (key) {
    case SDLK_HOME: return TYPED_HOME;
    case SDLK_LEFT: return TYPED_LEFT;
    case SDLK_RIGHT: return TYPED_RIGHT;
    case SDLK_END: return TYPED_END;
    case SDLK_DELETE: return TYPED_DELETE;
    case SDLK_BACKSPACE: return TYPED_BACKSPACE;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
    case SDLK_TAB: return TYPED_RETURN;
    case SDLK_ESCAPE: return TYPED_ESCAPE;
    default: return 0;
    }
}

static void strike(devices *self, const SDL_KeyboardEvent *key, input *in) {
    SDL_Keycode letter = key->keysym.sym;
    bool chord = (self->doing & DESIGNING) && (key->keysym.mod & (KMOD_CTRL | KMOD_GUI)) &&
                 letter >= SDLK_a && letter <= SDLK_z;
    if (key->state && self->typing) {
        type((char[]){editing_key(letter), 0}, in);
    } else if (key->state && chord) {
        set_key(self, FIRST_CHORD + letter - SDLK_a, true, in);
        self->down[FIRST_CHORD + letter - SDLK_a] = false;
    } else {
        set_key(self, (int)key->keysym.scancode, key->state, in);
    }
}

/* Whether a designer must deal with the event before it sees the next. */
static bool is_decisive(const devices *self, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) return true;
    if (event->type != SDL_KEYDOWN || event->key.repeat) return false;
    return !self->typing || editing_key(event->key.keysym.sym) >= TYPED_RETURN;
}

static void take(devices *self, const SDL_Event *event, input *in) {
    switch (event->type) {
    case SDL_QUIT: in->pressed[ACTION_QUIT] = true; break;
    case SDL_WINDOWEVENT:
        self->interrupted |= event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: strike(self, &event->key, in); break;
    case SDL_TEXTINPUT: type(self->typing ? event->text.text : "", in); break;
    case SDL_MOUSEMOTION: move_mouse(self, &event->motion, in); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: click(self, &event->button, in); break;
    case SDL_MOUSEWHEEL: roll_wheel(self, event->wheel.y, in); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(self, event->cdevice.which); break;
    case SDL_CONTROLLERAXISMOTION: move_axis(self, &event->caxis, in); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            set_key(self, FIRST_PAD_BUTTON + event->cbutton.button, event->cbutton.state, in);
        break;
    default: break;
    }
}

/* What to multiply a stick's axes by, so that it goes from 0 at the dead zone's rim to 1. */
static float stick_gain(const float *stick, float curve) {
    float over = hypotf(stick[0], stick[1]);
    if (over <= DEAD_ZONE) return 0;
    return powf(fminf((over - DEAD_ZONE) / (1 - DEAD_ZONE), 1), curve) / over;
}

/* A tap that was over within the frame counts as well. */
static float push(const input *in, action way) {
    return in->held[way] || in->pressed[way];
}

input devices_poll(devices *self, float seconds) {
    input in = {0};
    self->interrupted = false;
    /* From before a field is clicked, or what is typed during a slow frame would be lost. */
    bool may_type = self->doing & DESIGNING;
    if (may_type && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!may_type && SDL_IsTextInputActive()) SDL_StopTextInput();
    for (SDL_Event event; SDL_PollEvent(&event);) {
        take(self, &event, &in);
        if ((self->doing & DESIGNING) && is_decisive(self, &event)) break;
    }
    self->behind =
        SDL_HasEvent(SDL_KEYDOWN) || SDL_HasEvents(SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP);
    for (int which = 0; which < ACTIONS; which++) in.held[which] = is_held(self, which);
    in.pointer_x = self->pointer_x * self->to_points;
    in.pointer_y = self->pointer_y * self->to_points;

    const float *left = self->sticks, *right = self->sticks + 2;
    in.right = push(&in, ACTION_RIGHT) - push(&in, ACTION_LEFT) + left[0] * stick_gain(left, 1);
    in.forward = push(&in, ACTION_FORWARD) - push(&in, ACTION_BACK) - left[1] * stick_gain(left, 1);
    float length = fmaxf(hypotf(in.right, in.forward), 1);
    in.right /= length;
    in.forward /= length;

    /* Squared, for fine aim near the middle. */
    float turn = stick_gain(right, 2) * STICK_TURN * (float)self->chosen->stick_speed * seconds;
    in.turn_right += right[0] * turn;
    in.turn_up -= right[1] * turn * 0.6f;
    if (self->chosen->invert) in.turn_up = -in.turn_up;
    return in;
}
