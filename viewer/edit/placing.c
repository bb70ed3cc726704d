/* Making and deleting things. */
#include "edit/geometry.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const float USUAL_SIDE = 10;    /* m, of a new area or a new bridge's span */
static const float VOLUME_SIDE = 0.5f; /* m */

static bool accepts(editor *self, thing_kind kind) {
    self->message[0] = '\0';
    if (kind < THING_KINDS && (kind == THING_VOLUME) == (self->model != NULL)) return true;
    return edit_refuse(self, "a model has only volumes, and a level has none");
}

/* `type` is the value of `key`; with a NULL key the entry starts with a place. */
static size_t add_entry(editor *self, thing_kind kind, const char *key, const char *type) {
    document json = {0};
    if (kind == THING_REGION) {
        doc_print(&json, "[0,0,0,0]");
    } else {
        doc_print(&json, "{\"%s\":", key);
        if (type) doc_print_quoted(&json, type);
        doc_print(&json, type ? "}" : "[0,0]}");
    }
    size_t list = own_list(self, kind_path(kind));
    size_t entry = doc_append(&self->text, list, json.chars);
    free(json.chars);
    return entry;
}

static bool finish_new(editor *self, const char *verb, thing_kind kind, thing *made) {
    if (!edit_finish(self, verb, thing_noun(kind))) return false;
    if (made) *made = (thing){kind, thing_count(self, kind) - 1};
    return true;
}

static const char *prop_key(const editor *self, const char *type) {
    if (json_member(json_member(self->now->stage.scenario, "models"), type)) return "model";
    const char *ending = strrchr(type, '.');
    return ending && !strcasecmp(ending, ".obj") ? "mesh" : "shape";
}

bool thing_place(editor *self, thing_kind kind, const char *type, map_spot at, thing *made) {
    if (!accepts(self, kind)) return false;
    float half = USUAL_SIDE / 2;
    if (kind == THING_TRIGGER || kind == THING_REGION)
        return thing_place_area(
            self, kind, type,
            (map_area){at.at.x - half, at.at.z - half, at.at.x + half, at.at.z + half}, made);
    if (kind == THING_BRIDGE)
        return thing_place_bridge(self, (map_spot){vec_add(at.at, vec(0, 0, -half)), at.on_ground},
                                  (map_spot){vec_add(at.at, vec(0, 0, half)), at.on_ground}, made);
    if (!type || kind == THING_WAYMARKER) type = thing_type(self, kind, 0);
    const char *key = !type                  ? "at"
                      : kind == THING_PROP   ? prop_key(self, type)
                      : kind == THING_VOLUME ? "shape"
                                             : "species";
    size_t entry = add_entry(self, kind, key, type);
    write_spot(self, entry, "at", at);
    float side = kind == THING_VOLUME ? VOLUME_SIDE : 2;
    if (type && !strcmp(key, "shape"))
        write_shape(self, entry, type, vec(side, !strcmp(type, "capsule") ? 2 * side : side, side));
    return finish_new(self, "place", kind, made);
}

bool thing_place_area(editor *self, thing_kind kind, const char *type, map_area area, thing *made) {
    if (!accepts(self, kind)) return false;
    if (!kind_role(kind) && kind != THING_TRIGGER && kind != THING_REGION)
        return edit_refuse(self, "a %s has no area", thing_noun(kind));
    if (!type || !kind_role(kind)) type = thing_type(self, kind, 0);
    size_t entry = kind == THING_TRIGGER ? add_entry(self, kind, "who", "player")
                                         : add_entry(self, kind, type ? "species" : "area", type);
    if (kind == THING_SPAWNER)
        write_spot(self, entry, "at",
                   (map_spot){vec((area.x0 + area.x1) / 2, 0, (area.z0 + area.z1) / 2), true});
    write_area(self, entry, area);
    return finish_new(self, "place", kind, made);
}

bool thing_place_bridge(editor *self, map_spot from, map_spot to, thing *made) {
    if (!accepts(self, THING_BRIDGE)) return false;
    size_t entry = add_entry(self, THING_BRIDGE, "from", NULL);
    write_spot(self, entry, "from", from);
    write_spot(self, entry, "to", to);
    return finish_new(self, "place", THING_BRIDGE, made);
}

bool thing_place_start(editor *self, map_spot at, thing *made) {
    thing first = {THING_PLAYER, 0};
    if (!thing_look(self, first)) return thing_place(self, THING_PLAYER, NULL, at, made);
    self->message[0] = '\0';
    size_t entry = own_entry(self, first);
    write_spot(self, entry, "at", at);
    doc_unset(&self->text, entry, "area");
    doc_unset(&self->text, entry, "connected_to");
    if (made) *made = first;
    return edit_finish(self, "move", "start");
}

static bool is_marker_name(const editor *self, const char *name) {
    for (thing each = {THING_WAYMARKER, 0}; thing_look(self, each); each.index++)
        if (thing_look(self, each)->name && !strcmp(thing_look(self, each)->name, name))
            return true;
    return false;
}

static void name_apart(editor *self, size_t entry, const char *name) {
    char fresh[300];
    unsigned number = 2;
    do snprintf(fresh, sizeof fresh, "%s_%u", name, number++);
    while (is_marker_name(self, fresh));
    document json = {0};
    doc_print_quoted(&json, fresh);
    doc_set(&self->text, entry, "name", json.chars);
    free(json.chars);
}

bool thing_duplicate(editor *self, thing which, map_spot to, thing *made) {
    const listed_thing *subject = edit_subject(self, which);
    if (!subject) return false;
    const thing_view *view = &subject->view;
    size_t list = own_list(self, kind_path(which.kind));
    size_t copy = doc_append_copy(&self->text, list, doc_item(&self->text, list, which.index));
    if (which.kind == THING_WAYMARKER && view->name) name_apart(self, copy, view->name);
    return (!view->has_place || write_move(self, copy, view, to)) &&
           finish_new(self, "duplicate", which.kind, made);
}

bool thing_delete(editor *self, thing which) {
    if (!edit_subject(self, which)) return false;
    if (which.kind == THING_VOLUME && thing_count(self, THING_VOLUME) == 1)
        return edit_refuse(self, "a model needs at least one volume");
    references_remove(self, which);
    return edit_finish(self, "delete", thing_noun(which.kind));
}
