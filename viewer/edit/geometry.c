/* Moving, turning and sizing. */
#include "edit/geometry.h"

#include <string.h>

enum { ANGLE_DECIMALS = 1, SIZE_DECIMALS = 3, POINT_DECIMALS = 4 };
static const float FACING_DISTANCE = 2; /* m from a waymarker to the place that it faces */

/* Centimetres in a level, and millimetres in a model. */
static int place_decimals(const editor *self) {
    return self->model ? 3 : 2;
}

static void write_number(editor *self, size_t entry, const char *key, float value, int decimals) {
    doc_set_numbers(&self->text, entry, key, &value, 1, decimals);
}

void write_spot(editor *self, size_t entry, const char *key, map_spot spot) {
    bool is_flat = spot.on_ground && self->now->stage.heights;
    float at[] = {spot.at.x, is_flat ? spot.at.z : spot.at.y, spot.at.z};
    doc_set_numbers(&self->text, entry, key, at, is_flat ? 2 : 3, place_decimals(self));
}

void write_area(editor *self, size_t entry, map_area area) {
    float corners[] = {fminf(area.x0, area.x1), fminf(area.z0, area.z1), fmaxf(area.x0, area.x1),
                       fmaxf(area.z0, area.z1)};
    if (self->text.chars[entry] == '[')
        doc_replace_numbers(&self->text, entry, corners, 4, place_decimals(self));
    else
        doc_set_numbers(&self->text, entry, "area", corners, 4, place_decimals(self));
}

static void write_area_about(editor *self, size_t entry, sim_vec3 middle, float x, float z) {
    write_area(self, entry,
               (map_area){middle.x - x / 2, middle.z - z / 2, middle.x + x / 2, middle.z + z / 2});
}

bool write_move(editor *self, size_t entry, const thing_view *view, map_spot to) {
    const map_area *area = &view->area;
    if (view->which.kind == THING_BRIDGE) {
        sim_vec3 by = vec_sub(to.at, view->place.at);
        if (to.on_ground) by.y = 0; /* a deck keeps its height over a river's bed */
        for (int i = 0; i < 2; i++)
            write_spot(self, entry, i == 0 ? "from" : "to",
                       (map_spot){vec_add(view->ends[i].at, by), view->ends[i].on_ground});
    } else if (view->has_area && !view->has_body) {
        write_area_about(self, entry, to.at, area->x1 - area->x0, area->z1 - area->z0);
    } else if (view->which.kind == THING_TRIGGER) {
        return edit_refuse(self, "this trigger has no area, and so no place");
    } else {
        write_spot(self, entry, "at", to);
    }
    return true;
}

bool thing_move(editor *self, thing which, map_spot to) {
    const listed_thing *subject = edit_subject(self, which);
    return subject && write_move(self, own_entry(self, which), &subject->view, to) &&
           edit_finish(self, "move", thing_noun(which.kind));
}

static void write_angle(editor *self, size_t entry, const char *key, float was, float wanted) {
    if (wanted != was) write_number(self, entry, key, fmodf(wanted, 360), ANGLE_DECIMALS);
}

/* Lays the deck about its middle. `span` is on the map, and each end keeps its height. */
static void write_deck(editor *self, size_t entry, const thing_view *view, sim_vec3 span) {
    for (int i = 0; i < 2; i++) {
        map_spot end = {vec_along(view->place.at, span, (float)i - 0.5f), view->ends[i].on_ground};
        end.at.y = view->ends[i].at.y;
        write_spot(self, entry, i == 0 ? "from" : "to", end);
    }
}

bool thing_turn(editor *self, thing which, float yaw, float pitch, float roll) {
    const listed_thing *subject = edit_subject(self, which);
    if (!subject) return false;
    const thing_view *view = &subject->view;
    if (which.kind == THING_TRIGGER || which.kind == THING_REGION)
        return edit_refuse(self, "a %s does not turn", thing_noun(which.kind));
    size_t entry = own_entry(self, which);
    sim_vec3 ahead = vec_facing(yaw * DEGREE, 0),
             span = vec_sub(view->ends[1].at, view->ends[0].at);
    if (which.kind == THING_BRIDGE)
        write_deck(self, entry, view, vec_scale(ahead, hypotf(span.x, span.z)));
    else if (which.kind == THING_WAYMARKER)
        write_spot(
            self, entry, "face",
            (map_spot){vec_along(view->place.at, ahead, FACING_DISTANCE), view->place.on_ground});
    else
        write_angle(self, entry, "yaw", view->yaw, yaw);
    if (which.kind == THING_PROP || which.kind == THING_VOLUME) {
        write_angle(self, entry, "pitch", view->pitch, pitch);
        write_angle(self, entry, "roll", view->roll, roll);
    }
    return edit_finish(self, "turn", thing_noun(which.kind));
}

static float ratio(float wanted, float was) {
    return was > 1e-6f ? wanted / was : 1;
}

/* Of two ratios, the one further from 1. */
static float bolder(float a, float b) {
    return fabsf(logf(a)) >= fabsf(logf(b)) ? a : b;
}

static void write_size(editor *self, size_t entry, const char *shape, sim_vec3 size) {
    bool is_round = !strcmp(shape, "cylinder") || !strcmp(shape, "capsule");
    float sides[] = {size.x, !strcmp(shape, "capsule") ? fmaxf(size.y, size.x) : size.y,
                     is_round ? size.x : size.z};
    size_t count = !strcmp(shape, "sphere") ? 1 : !strcmp(shape, "wall") ? 2 : 3;
    doc_set_numbers(&self->text, entry, "size", sides, count, SIZE_DECIMALS);
}

/* `by` is along the shape's own axes. */
static void stretch_shape(editor *self, size_t entry, const listed_thing *subject, sim_vec3 by) {
    const char *shape = subject->view.type;
    if (!strcmp(shape, "sphere")) by.x = bolder(by.x, bolder(by.y, by.z));
    if (!strcmp(shape, "cylinder") || !strcmp(shape, "capsule")) by.x = bolder(by.x, by.z);
    doc_entries points = doc_entries_of(&self->text, doc_member(&self->text, entry, "points"));
    float was[3] = {1, 1, 1};
    value_numbers(value_given(subject->entry, "size"), was, 3);
    if (points.count == 0)
        write_size(self, entry, shape, vec(was[0] * by.x, was[1] * by.y, was[2] * by.z));
    for (size_t i = points.count; i-- > 0;) {
        size_t point = points.items[i].value;
        float at[] = {by.x, by.y, by.z};
        for (size_t axis = 0; axis < 3; axis++)
            at[axis] *= strtof(self->text.chars + doc_item(&self->text, point, axis), NULL);
        doc_replace_numbers(&self->text, point, at, 3, POINT_DECIMALS);
    }
    free(points.items);
}

static void multiply(editor *self, size_t entry, const listed_thing *subject, const char *key,
                     float factor) {
    if (fabsf(factor - 1) < 1e-5f) return;
    write_number(self, entry, key, number_in(subject->entry, key, 1) * factor, SIZE_DECIMALS);
}

static bool is_bare_shape(const listed_thing *subject) {
    thing_kind kind = subject->view.which.kind;
    return (kind == THING_PROP || kind == THING_VOLUME) && !value_given(subject->entry, "model") &&
           !value_given(subject->entry, "mesh");
}

static bool stretch(editor *self, const listed_thing *subject, sim_vec3 by, bool is_even) {
    const thing_view *view = &subject->view;
    thing_kind kind = view->which.kind;
    if (!(by.x > 0 && by.y > 0 && by.z > 0)) return edit_refuse(self, "a size must be above 0");
    size_t entry = own_entry(self, view->which);
    const map_area *area = &view->area;
    if (view->has_area) {
        write_area_about(self, entry, vec((area->x0 + area->x1) / 2, 0, (area->z0 + area->z1) / 2),
                         (area->x1 - area->x0) * by.x, (area->z1 - area->z0) * by.z);
    } else if (is_bare_shape(subject) && !(is_even && kind == THING_PROP)) {
        stretch_shape(self, entry, subject, by);
    } else if (kind == THING_PROP || kind == THING_WAYMARKER) {
        multiply(self, entry, subject, kind == THING_PROP ? "scale" : "radius",
                 bolder(by.x, bolder(by.y, by.z)));
    } else if (kind == THING_BRIDGE) {
        multiply(self, entry, subject, "width", by.x);
        if (!is_even) multiply(self, entry, subject, "thickness", by.y);
        if (!is_even)
            write_deck(self, entry, view,
                       vec_scale(vec_sub(view->ends[1].at, view->ends[0].at), by.z));
    } else {
        return edit_refuse(self, "this %s has no size of its own", thing_noun(kind));
    }
    return edit_finish(self, is_even ? "scale" : "resize", thing_noun(kind));
}

bool thing_scale(editor *self, thing which, float factor) {
    const listed_thing *subject = edit_subject(self, which);
    return subject && stretch(self, subject, vec(factor, factor, factor), true);
}

bool thing_resize(editor *self, thing which, sim_vec3 size) {
    const listed_thing *subject = edit_subject(self, which);
    if (!subject) return false;
    const thing_view *view = &subject->view;
    sim_vec3 was = view->has_area
                       ? vec(view->area.x1 - view->area.x0, 0, view->area.z1 - view->area.z0)
                       : vec_scale(view->box.half, 2);
    return stretch(self, subject,
                   vec(ratio(size.x, was.x), ratio(size.y, was.y), ratio(size.z, was.z)), false);
}

void write_shape(editor *self, size_t entry, const char *shape, sim_vec3 size) {
    document json = {0};
    doc_print_quoted(&json, shape);
    doc_set(&self->text, entry, "shape", json.chars);
    if (strcmp(shape, "kdop") != 0) doc_unset(&self->text, entry, "k");
    bool has_points = !strcmp(shape, "hull") || !strcmp(shape, "kdop");
    doc_unset(&self->text, entry, has_points ? "size" : "points");
    if (!has_points) {
        write_size(self, entry, shape, size);
    } else if (doc_member(&self->text, entry, "points") == NOWHERE) {
        doc_assign(&json, "[", 1);
        for (int i = 0; i < 8; i++) {
            float corner[] = {size.x * (i & 1 ? 0.5f : -0.5f), i & 2 ? size.y : 0,
                              size.z * (i & 4 ? 0.5f : -0.5f)};
            doc_print_numbers(&json, corner, 3, POINT_DECIMALS);
            doc_print(&json, i < 7 ? "," : "]");
        }
        doc_set(&self->text, entry, "points", json.chars);
    }
    free(json.chars);
}

bool thing_reshape(editor *self, thing which, const char *shape) {
    const listed_thing *subject = edit_subject(self, which);
    if (!subject) return false;
    if (!is_bare_shape(subject))
        return edit_refuse(self, "this %s is not a bare shape", thing_noun(which.kind));
    const thing_view *view = &subject->view;
    if (!strcmp(view->type, shape)) return true;
    sim_vec3 size = vec_scale(view->box.half, 2 / number_in(subject->entry, "scale", 1));
    size = vec(fmaxf(size.x, 0.01f), fmaxf(size.y, 0.01f), fmaxf(size.z, 0.01f));
    size_t entry = own_entry(self, which);
    write_shape(self, entry, shape, size);
    /* Points may lie anywhere about `at`, but a sized shape stands on it. */
    sim_vec3 base = vec_along(view->box.centre, view->box.axes[1], -view->box.half.y);
    if (doc_member(&self->text, entry, "points") == NOWHERE &&
        vec_distance(base, view->place.at) > 1e-3f)
        write_spot(self, entry, "at", (map_spot){base, false});
    return edit_finish(self, "reshape", thing_noun(which.kind));
}

bool thing_set_area(editor *self, thing which, map_area area) {
    if (!edit_subject(self, which)) return false;
    size_t entry = own_entry(self, which);
    write_area(self, entry, area);
    if (kind_role(which.kind) && which.kind != THING_SPAWNER) doc_unset(&self->text, entry, "at");
    return edit_finish(self, "draw", "area");
}

bool thing_set_ends(editor *self, thing bridge, map_spot from, map_spot to) {
    if (!edit_subject(self, bridge)) return false;
    if (bridge.kind != THING_BRIDGE) return edit_refuse(self, "only a bridge has ends");
    size_t entry = own_entry(self, bridge);
    write_spot(self, entry, "from", from);
    write_spot(self, entry, "to", to);
    return edit_finish(self, "move", "bridge");
}
