/* Keys, their file, and a game controller that SDL pretends to have. */
#include "play/devices.h"

#include "../support/files.h"

#include <SDL.h>
#include <criterion/criterion.h>

static input after_tap(devices *hands, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = key}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .state = SDL_RELEASED, .keysym.scancode = key}});
    return devices_poll(hands, 0.01f);
}

Test(devices, every_default_key_exists_and_has_one_meaning_at_a_time) {
    controls chosen;
    cr_assert_eq(controls_load(&chosen, NULL), EXIT_DONE);
    for (int which = 0; which < ACTIONS; which++)
        for (int i = 0; i < MAX_KEYS && action_table[which].keys[i]; i++) {
            cr_assert_neq(key_code(action_table[which].keys[i]), NO_KEY);
            cr_assert_str_eq(chosen.bound.keys[which][i], action_table[which].keys[i]);
        }
}

Test(devices, a_file_rebinds_keys_and_a_tap_within_a_frame_counts) {
    controls chosen;
    const char *path = scratch_text("keys.json", "{\"jump\": \"f\", \"forward\": [\"Up\", \"I\"]}");
    cr_assert_eq(controls_load(&chosen, path), EXIT_DONE);
    devices hands = devices_open(&chosen);
    hands.doing = PLAYING;
    input in = after_tap(&hands, SDL_SCANCODE_F);
    cr_assert(in.pressed[ACTION_JUMP] && !in.held[ACTION_JUMP] && !in.pressed[ACTION_KICK]);
    cr_assert_not(after_tap(&hands, SDL_SCANCODE_SPACE).pressed[ACTION_JUMP]);
    cr_assert_eq(after_tap(&hands, SDL_SCANCODE_I).forward, 1);
    cr_assert_eq(after_tap(&hands, SDL_SCANCODE_W).forward, 0);
    hands.doing = WATCHING;
    in = after_tap(&hands, SDL_SCANCODE_F);
    cr_assert(in.pressed[ACTION_FOLLOW_NEXT] && !in.pressed[ACTION_JUMP]);
    SDL_Quit();
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
Test(devices, a_controller_walks_turns_fires_and_lets_go_when_unplugged) {
    controls chosen;
    cr_assert_eq(controls_load(&chosen, NULL), EXIT_DONE);
    devices hands = devices_open(&chosen);
    hands.doing = PLAYING;
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    cr_assert_not_null(pad, "%s", SDL_GetError());
    devices_poll(&hands, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 3000);
    input in = devices_poll(&hands, 0.1f);
    cr_assert(in.right == 0 && !in.held[ACTION_FIRE] && !hands.pad_used_last);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -19660);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 32767);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, SDL_PRESSED);
    in = devices_poll(&hands, 0.1f);
    cr_assert_float_eq(in.forward, 0.5, 0.01);
    cr_assert_float_eq(in.turn_right, 0.35, 0.01);
    cr_assert(in.pressed[ACTION_FIRE] && in.pressed[ACTION_KICK] && hands.pad_used_last);
    in = devices_poll(&hands, 0.1f);
    cr_assert(in.held[ACTION_FIRE] && !in.pressed[ACTION_FIRE] && !in.pressed[ACTION_KICK]);

    SDL_JoystickDetachVirtual(index);
    in = devices_poll(&hands, 0.1f);
    cr_assert(in.forward == 0 && in.turn_right == 0 && !in.held[ACTION_FIRE] && hands.interrupted);
    SDL_JoystickClose(pad);
    SDL_Quit();
}
#endif
