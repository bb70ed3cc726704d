/* The table of keys, for an editor's list of properties. */
#include "io/scenario/keys.h"

#include <islesim/inspect.h>
#include <string.h>

static const sim_key *key_at(const char *path) {
    const sim_key *key = &sim_scenario_key;
    while (key && *path) {
        char step[SIM_MAX_NAME_BYTES + 1] = "";
        size_t length = strcspn(path, ".");
        if (length >= sizeof step) return NULL;
        memcpy(step, path, length);
        key = key->keys ? sim_key_find(key->keys, step) : key->item;
        path += length + (path[length] == '.');
    }
    return key;
}

static const char *form_of(const sim_key *key) {
    switch (key->type) {
    case SIM_KEY_FLAG: return "flag";
    case SIM_KEY_NUMBER: return "number";
    case SIM_KEY_WHOLE:
    case SIM_KEY_SEED: return "whole";
    case SIM_KEY_TEXT:
    case SIM_KEY_NAME: return "text";
    case SIM_KEY_CHOICE: return "choice";
    case SIM_KEY_LIST: return "list";
    default: return "object";
    }
}

bool sim_inspect_key(const char *path, size_t index, sim_key_info *info) {
    const sim_key *record = key_at(path), *key = record ? record->keys : NULL;
    for (; key && key->name && index > 0; index--) key++;
    if (!key || !key->name) return false;
    *info = (sim_key_info){.name = key->name,
                           .form = form_of(key),
                           .fallback = key->fallback,
                           .unit = key->unit,
                           .choices = key->item ? key->item->choices : key->choices,
                           .low = key->low,
                           .high = key->high};
    return true;
}
