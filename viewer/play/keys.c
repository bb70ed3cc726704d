#include "play/keys.h"

#include "json.h"
#include "json_read.h"
#include "report.h"
#include "suggest.h"

#include <SDL_keyboard.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_FILE = 1 << 20 }; /* bytes */

static const char *const button_names[] = {"Mouse Left",
                                           "Mouse Middle",
                                           "Mouse Right",
                                           "Mouse 4",
                                           "Mouse 5",
                                           "Wheel Up",
                                           "Wheel Down",
                                           "Pad A",
                                           "Pad B",
                                           "Pad X",
                                           "Pad Y",
                                           "Pad Back",
                                           "Pad Guide",
                                           "Pad Start",
                                           "Pad Left Stick",
                                           "Pad Right Stick",
                                           "Pad Left Shoulder",
                                           "Pad Right Shoulder",
                                           "Pad Up",
                                           "Pad Down",
                                           "Pad Left",
                                           "Pad Right",
                                           "Pad Left Trigger",
                                           "Pad Right Trigger"};

_Static_assert(COUNT_OF(button_names) == KEY_CODES - FIRST_MOUSE_BUTTON, "a name for each");
_Static_assert((int)SDL_NUM_SCANCODES <= (int)FIRST_CHORD, "keys come first");

static const char *key_name(int code) {
    static char chords[FIRST_MOUSE_BUTTON - FIRST_CHORD][sizeof "Ctrl+A"];
    if (code < FIRST_CHORD) return SDL_GetScancodeName((SDL_Scancode)code);
    if (code >= FIRST_MOUSE_BUTTON) return button_names[code - FIRST_MOUSE_BUTTON];
    snprintf(chords[code - FIRST_CHORD], sizeof *chords, "Ctrl+%c", 'A' + code - FIRST_CHORD);
    return chords[code - FIRST_CHORD];
}

int key_code(const char *name) {
    for (int code = 1; name[0] && code < KEY_CODES; code++)
        if (strcasecmp(key_name(code), name) == 0) return code;
    return NO_KEY;
}

static bool refuse_unknown(sim_error *error, const char *key, const char *what,
                           const suggestion *nearest) {
    if (nearest->best)
        return json_refuse(error, key, "unknown %s \"%s\"; did you mean \"%s\"?", what,
                           nearest->typed, nearest->best);
    return json_refuse(error, key, "unknown %s \"%s\"; --print-keys shows those in use", what,
                       nearest->typed);
}

/* Another action that has the key, and that works at the same times; or ACTIONS. */
static int rival_for(const bindings *bound, int claimant, const char *name) {
    for (int other = 0; other < ACTIONS; other++) {
        if (other == claimant || !(action_table[other].during & action_table[claimant].during))
            continue;
        for (int i = 0; i < MAX_KEYS; i++)
            if (strcmp(bound->keys[other][i], name) == 0) return other;
    }
    return ACTIONS;
}

static bool read_key(bindings *bound, int which, int place, const cJSON *item, sim_error *error) {
    const char *key = action_table[which].name;
    if (!cJSON_IsString(item)) return json_expected(error, key, "a key's name, or a list", item);
    if (place == MAX_KEYS) return json_refuse(error, key, "expected at most %d keys", MAX_KEYS);
    int code = key_code(item->valuestring);
    if (code == NO_KEY) {
        suggestion nearest = {.typed = item->valuestring};
        for (int known = 1; known < KEY_CODES; known++)
            if (key_name(known)[0]) suggestion_offer(&nearest, key_name(known));
        return refuse_unknown(error, key, "key", &nearest);
    }
    int rival = rival_for(bound, which, key_name(code));
    if (rival != ACTIONS)
        return json_refuse(error, key, "\"%s\" is also given to \"%s\"", key_name(code),
                           action_table[rival].name);
    snprintf(bound->keys[which][place], KEY_NAME_SIZE, "%s", key_name(code));
    return true;
}

static bool read_member(controls *self, const cJSON *root, const cJSON *member, sim_error *error) {
    const char *key = member->string;
    if (strcmp(key, "mouse_speed") == 0)
        return json_get_number(root, key, 0.01, 100, &self->mouse_speed, error);
    if (strcmp(key, "stick_speed") == 0)
        return json_get_number(root, key, 0.01, 100, &self->stick_speed, error);
    if (strcmp(key, "invert") == 0) return json_get_bool(root, key, &self->invert, error);

    suggestion nearest = {.typed = key};
    for (int which = 0; which < ACTIONS; which++) {
        suggestion_offer(&nearest, action_table[which].name);
        if (strcmp(action_table[which].name, key) != 0) continue;
        if (!cJSON_IsArray(member)) return read_key(&self->bound, which, 0, member, error);
        int place = 0;
        for (const cJSON *item = member->child; item; item = item->next)
            if (!read_key(&self->bound, which, place++, item, error)) return false;
        return true;
    }
    return refuse_unknown(error, NULL, "action", &nearest);
}

/* For the actions that the file leaves alone, less the keys that it has taken. */
static void add_defaults(bindings *bound, const cJSON *root) {
    for (int which = 0; which < ACTIONS; which++) {
        const action_info *info = &action_table[which];
        if (json_member(root, info->name)) continue;
        for (int i = 0, place = 0; i < MAX_KEYS && info->keys[i]; i++)
            if (rival_for(bound, which, info->keys[i]) == ACTIONS)
                snprintf(bound->keys[which][place++], KEY_NAME_SIZE, "%s", info->keys[i]);
        if (!bound->keys[which][0][0]) warn("no key is left for \"%s\"", info->name);
    }
}

exit_status controls_load(controls *self, const char *path) {
    *self = (controls){.mouse_speed = 1, .stick_speed = 1};
    sim_error error = {0};
    cJSON *root = path ? json_parse_file(path, LARGEST_FILE, &error) : NULL;
    if (path && !root) return fail_with(&error);
    bool read = !root || cJSON_IsObject(root) ||
                json_expected(&error, NULL, "an object of actions and their keys", root);
    for (const cJSON *member = root ? root->child : NULL; member && read; member = member->next)
        read = read_member(self, root, member, &error);
    if (read) add_defaults(&self->bound, root);
    cJSON_Delete(root);
    if (read) return EXIT_DONE;
    snprintf(error.file, sizeof error.file, "%s", path);
    return fail_with(&error);
}

void controls_print(const controls *self, FILE *to) {
    json_writer json = {.to = to};
    json_object(&json, NULL, JSON_BLOCK);
    json_double(&json, "mouse_speed", self->mouse_speed);
    json_double(&json, "stick_speed", self->stick_speed);
    json_bool(&json, "invert", self->invert);
    for (int which = 0; which < ACTIONS; which++) {
        json_array(&json, action_table[which].name, JSON_LINE);
        for (int i = 0; i < MAX_KEYS && self->bound.keys[which][i][0]; i++)
            json_string(&json, NULL, self->bound.keys[which][i]);
        json_close(&json);
    }
    json_close(&json);
}
