/* What the level designer draws over the map. */
#include "design/desk.h"

#include <stdio.h>
#include <string.h>

enum { WHITE = 0xffffff, LINK_TINT = 0x7fe3ff, JUMP_TINT = 0xff7ad1, ROUTE_TINT = 0x2ff0c0 };
enum { MOST_PIECES = 64, MOST_PINS = 3000 };
static const float GRAPH_GRAIN = 0.22f; /* m to a point, beyond which generated links are a blur */

uint32_t tint_of_kind(thing_kind kind) {
    static const uint32_t tints[THING_KINDS] = {0xe6d5ae, 0xd9a066, 0xff7a59, 0xd78cff, 0x5eb1ff,
                                                0x8be0c8, 0xff5fa2, 0xffb13d, 0xb9a4ff, 0x4fd8ff};
    return tints[kind];
}

const char *describe_thing(const thing_view *view, char text[NAME_BYTES]) {
    char count[16] = "";
    if (view->count != 1) snprintf(count, sizeof count, " x%u", view->count);
    const char *noun = thing_noun(view->which.kind), *type = view->type ? view->type : noun;
    if (view->name)
        snprintf(text, NAME_BYTES, "%.40s (%.32s%s)", view->name, type, count);
    else if (view->which.kind == THING_SPAWNER)
        snprintf(text, NAME_BYTES, "%s (%.32s%s)", noun, type, count);
    else if (view->type)
        snprintf(text, NAME_BYTES, "%.64s%s", type, count);
    else
        snprintf(text, NAME_BYTES, "%s %u", noun, view->which.index);
    return text;
}

static ink bold(uint32_t tint, float width) {
    return (ink){.tint = rgb(tint), .width = width, .bold = true};
}

static ink dashed(uint32_t tint, float width) {
    return (ink){.tint = rgb(tint), .width = width, .dash = 0.4f, .bold = true};
}

static sim_vec3 above(const pen *with, sim_vec3 at, float points) {
    return vec_along(at, with->lens.up, points * pen_grain(with, at));
}

static void draw_area(pen *with, map_area box, ink edge, uint8_t alpha) {
    sim_vec3 corners[] = {
        {box.x0, 0, box.z0}, {box.x1, 0, box.z0}, {box.x1, 0, box.z1}, {box.x0, 0, box.z1}};
    for (int i = 0; i < 4; i++) pen_ground_line(with, corners[i], corners[(i + 1) % 4], edge);
    colour fill = edge.tint;
    fill.alpha = alpha;
    /* A vast one would hide the map. */
    if (box.x1 - box.x0 > 420 * pen_grain(with, vec_mix(corners[0], corners[2], 0.5f))) return;
    pen_ground_face(with, corners[0], corners[1], corners[2], fill);
    pen_ground_face(with, corners[0], corners[2], corners[3], fill);
}

static void draw_box(pen *with, const thing_box *box, ink edge, colour fill) {
    sim_piece piece = {.limb = {.shape = "box", .centre = box->centre, .half = box->half}};
    memcpy(piece.limb.axes, box->axes, sizeof box->axes);
    pen_piece(with, &piece, edge, fill);
}

static void draw_deck(pen *with, const map_spot ends[2], float half_width, ink edge) {
    sim_vec3 way = vec_sub(ends[1].at, ends[0].at), corners[4];
    sim_vec3 side = vec_scale(vec_unit(vec(way.z, 0, -way.x)), half_width);
    for (int i = 0; i < 4; i++) corners[i] = vec_along(ends[i / 2].at, side, i % 3 ? 1 : -1);
    for (int i = 0; i < 4; i++) pen_line(with, corners[i], corners[(i + 1) % 4], edge);
    pen_face(with, corners[0], corners[1], corners[2], colour_faded(edge.tint, 0.3f));
    pen_face(with, corners[0], corners[2], corners[3], colour_faded(edge.tint, 0.3f));
}

static sim_vec3 in_axes(const sim_vec3 axes[3], sim_vec3 local) {
    return vec_along(vec_along(vec_scale(axes[0], local.x), axes[1], local.y), axes[2], local.z);
}

static void draw_piece(pen *with, sim_piece piece, const sim_prop_info *where, ink edge,
                       colour fill) {
    sim_limb *limb = &piece.limb;
    limb->centre = vec_along(where->origin, in_axes(where->axes, limb->centre), where->scale);
    limb->half = vec_scale(limb->half, where->scale);
    for (int i = 0; i < 3; i++) limb->axes[i] = in_axes(where->axes, limb->axes[i]);
    pen_piece(with, &piece, edge, fill);
}

/* Its own volumes, carried to where its ghost is. */
static void draw_prop(desk *self, const thing_view *view, ink edge, colour fill) {
    const sim_level *level = editor_stage(self->subject)->level;
    const thing_view *was = thing_look(self->subject, view->which);
    bool held = view != was;
    sim_prop_info where;
    sim_piece piece;
    if ((held && self->dragging.held.kind == GRIP_SIDE) ||
        !sim_inspect_prop(level, view->which.index, &where) ||
        !sim_inspect_prop_piece(level, view->which.index, 0, &piece) ||
        sim_inspect_prop_piece(level, view->which.index, MOST_PIECES, &piece)) {
        draw_box(&self->marks.pen, &view->box, edge, fill);
        return;
    }
    where.origin = vec_add(where.origin, vec_sub(view->place.at, was->place.at));
    where.scale *= held ? self->dragging.factor : 1;
    for (int i = 0; i < 3; i++) where.axes[i] = yawed(where.axes[i], view->yaw - was->yaw);
    for (size_t i = 0; sim_inspect_prop_piece(level, view->which.index, i, &piece); i++)
        draw_piece(&self->marks.pen, piece, &where, edge, fill);
}

static void draw_outline(desk *self, const thing_view *view, ink edge, colour fill) {
    pen *with = &self->marks.pen;
    if (view->has_area) draw_area(with, view->area, edge, fill.alpha / 2);
    if (!view->has_body || !view->has_place) return;
    float radius = fmaxf(view->box.half.x + 0.15f, 9 * pen_grain(with, view->place.at));
    if (view->which.kind == THING_PROP)
        draw_prop(self, view, edge, fill);
    else if (view->which.kind == THING_BRIDGE)
        draw_deck(with, view->ends, view->box.half.x, edge);
    else
        pen_ring(with, view->place.at, radius, edge, fill);
}

static const thing_view *find_named(const desk *self, thing_kind kind, const char *name) {
    for (thing which = {kind, 0}; which.index < thing_count(self->subject, kind); which.index++) {
        const thing_view *view = desk_look(self, which);
        if (view->name && strcmp(view->name, name) == 0) return view;
    }
    return NULL;
}

/* A place, or the name of something of this kind. */
static bool locate(const desk *self, const cJSON *value, thing_kind kind, sim_vec3 *at) {
    const thing_view *named =
        cJSON_IsString(value) ? find_named(self, kind, value->valuestring) : NULL;
    if (named) *at = named->place.at;
    if (!cJSON_IsArray(value)) return named;
    double numbers[3] = {0};
    size_t count = 0;
    for (const cJSON *item = value->child; item && count < 3; item = item->next)
        numbers[count++] = item->valuedouble;
    *at = stage_place(self->shown, numbers, count);
    return true;
}

static sim_vec3 draw_reference(desk *self, sim_vec3 from, const cJSON *value, thing_kind kind,
                               const char *key) {
    sim_vec3 to;
    if (!locate(self, value, kind, &to)) return from;
    pen_arrow(&self->marks.pen, from, to, dashed(WHITE, 1.5f));
    pen_label(&self->marks.pen, vec_mix(from, to, 0.6f), bold(WHITE, 1), "%s", key);
    return to;
}

/* Arrows to where the selection goes, what it faces, and what it opens or starts. */
static void draw_references(desk *self, const thing_view *view) {
    static const struct {
        const char *key;
        thing_kind names;
        bool listed;
    } references[] = {{"home", THING_WAYMARKER, false},
                      {"face", THING_WAYMARKER, false},
                      {"connected_to", THING_WAYMARKER, false},
                      {"open", THING_PROP, true},
                      {"close", THING_PROP, true},
                      {"start", THING_SPAWNER, true}};
    const cJSON *entry = desk_entry(self, view->which), *item;
    sim_vec3 from = view->place.at, last = from;
    cJSON_ArrayForEach (item, json_member(entry, "via"))
        last = draw_reference(self, last, item, THING_WAYMARKER, "via");
    draw_reference(self, last, json_member(entry, "goal"), THING_WAYMARKER, "goal");
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        const cJSON *value = json_member(entry, references[i].key);
        if (references[i].listed && cJSON_IsArray(value)) {
            cJSON_ArrayForEach (item, value)
                draw_reference(self, from, item, references[i].names, references[i].key);
        } else {
            draw_reference(self, from, value, references[i].names, references[i].key);
        }
    }
}

static void draw_selection(desk *self, const show *frame, const thing_view *view) {
    pen *with = &self->marks.pen;
    if (!view || !view->has_place) return;
    grip_kind held = self->dragged ? self->dragging.held.kind : GRIP_NONE;
    draw_outline(self, view, bold(PANEL_ACCENT, 2), rgba(PANEL_ACCENT, held ? 130 : 40));
    char text[NAME_BYTES];
    sim_vec3 at = view->place.at, half = view->box.half;
    if (held == GRIP_TURN)
        snprintf(text, sizeof text, "%.0f degrees", view->yaw);
    else if (held == GRIP_SCALE)
        snprintf(text, sizeof text, "x %.2f", self->dragging.factor);
    else if (held == GRIP_SIDE)
        snprintf(text, sizeof text, "%.1f x %.1f x %.1f m", 2 * half.x, 2 * half.y, 2 * half.z);
    else if (held == GRIP_CORNER)
        snprintf(text, sizeof text, "%.1f x %.1f m", view->area.x1 - view->area.x0,
                 view->area.z1 - view->area.z0);
    else
        describe_thing(view, text);
    sim_vec3 top = view->has_body ? vec(at.x, view->box.centre.y + half.y, at.z) : at;
    pen_label(with, above(with, top, 12), bold(PANEL_ACCENT, 1), "%s", text);
    draw_references(self, view);
    if (!view->has_body || self->using != TOOL_SELECT) return;
    float reach = grips_reach(view, frame);
    pen_arc(with, at, vec(reach, 0, 0), vec(0, 0, reach), TURN,
            (ink){rgba(WHITE, 170), 1.2f, .bold = true});
    pen_line(with, at, vec_add(at, yawed(vec(0, 0, reach), view->yaw)), bold(WHITE, 1.2f));
}

static void draw_findings(desk *self) {
    pen *with = &self->marks.pen;
    size_t count;
    const finding *all = reviewer_findings(self->review, &count);
    for (const finding *one = all; count > 0 && one < all + count; one++) {
        if (!one->has_place) continue;
        const char *gist = finding_gist(one);
        uint32_t tint = one->fatal ? ERROR_INK : WARNING_INK;
        pen_ring(with, one->at, fmaxf(15 * pen_grain(with, one->at), 0.9f), bold(tint, 3),
                 rgba(tint, 70));
        pen_label(with, above(with, one->at, -44), bold(tint, 1), "%.60s%s", gist,
                  strlen(gist) > 60 ? "..." : "");
    }
}

/* The links that the last bake proved, and the generated waymarkers. */
static void draw_graph(desk *self, bool generated) {
    pen *with = &self->marks.pen;
    const sim_level *level = self->reviewed.level;
    sim_waymarker marker, other;
    for (size_t i = 0, to; level && sim_inspect_waymarker(level, i, &marker); i++) {
        if (!marker.placed && !generated) continue;
        float grain = pen_grain(with, marker.position);
        if (!lens_sees_ball(&with->lens, marker.position, marker.placed ? 60 : 6)) continue;
        if (!marker.placed && grain < 3 * GRAPH_GRAIN)
            pen_dot(with, marker.position,
                    (ink){.tint = rgba(marker.component ? WARNING_INK : WHITE, 220),
                          .width = grain < GRAPH_GRAIN ? 4 : 1.9f});
        if (grain > (marker.placed ? 8 : 1) * GRAPH_GRAIN) continue;
        for (size_t k = 0; sim_inspect_link(level, i, k, &to); k++) {
            sim_inspect_waymarker(level, to, &other);
            if (marker.placed == other.placed ? to < i : other.placed) continue;
            pen_line(
                with, marker.position, other.position,
                (ink){.tint = marker.placed ? rgba(LINK_TINT, 200) : rgba(WHITE, 80), .width = 1});
        }
    }
}

static void draw_ties(desk *self) {
    pen *with = &self->marks.pen;
    size_t count;
    const waymarker_tie *ties = waymarker_ties(self->subject, &count);
    float width = count > 300 ? 1.2f : 2.5f;
    for (size_t i = 0; i < count; i++) {
        const thing_view *a = desk_look(self, (thing){THING_WAYMARKER, ties[i].from});
        const thing_view *b = desk_look(self, (thing){THING_WAYMARKER, ties[i].to});
        if (ties[i].kind == TIE_JUMP)
            pen_leap(with, a->place.at, b->place.at, bold(JUMP_TINT, 2));
        else if (ties[i].kind == TIE_LINK)
            pen_track(with, a->place.at, b->place.at, bold(LINK_TINT, width));
        else
            pen_line(with, a->place.at, b->place.at, dashed(ERROR_INK, 1.5f));
    }
}

static void draw_waymarker(desk *self, const thing_view *view, const cJSON *entry) {
    pen *with = &self->marks.pen;
    sim_vec3 at = view->place.at;
    if (!lens_sees_ball(&with->lens, at, 0)) return;
    bool boundary = cJSON_IsTrue(json_member(entry, "boundary"));
    uint32_t tint = boundary ? tint_of_kind(THING_REGION) : tint_of_kind(THING_WAYMARKER);
    float size = clamped(1.4f / pen_grain(with, at), 5, 11);
    if (boundary) pen_dot(with, at, bold(WHITE, size + 7));
    pen_dot(with, at, bold(tint, size));
    const cJSON *tag;
    char notes[80] = "";
    snprintf(notes, sizeof notes, "%s%s", boundary ? ", boundary" : "",
             cJSON_IsTrue(json_member(entry, "put_down")) ? ", put down" : "");
    cJSON_ArrayForEach (tag, json_member(entry, "tags")) {
        size_t used = strlen(notes);
        snprintf(notes + used, sizeof notes - used, ", %s", tag->valuestring);
    }
    if (view->name || (notes[0] && size > 7))
        pen_label(with, above(with, at, 8), bold(tint, 1), "%.32s%s", view->name ? view->name : "",
                  view->name ? notes : notes + 2);
}

/* What has no look of its own, or is too small to see from here. */
static void draw_marker(desk *self, const thing_view *view) {
    pen *with = &self->marks.pen;
    thing_kind kind = view->which.kind;
    uint32_t tint = tint_of_kind(kind);
    sim_vec3 at = view->place.at;
    float grain = pen_grain(with, at);
    char text[NAME_BYTES];
    if (view->has_area) {
        draw_area(with, view->area, is_figure(kind) ? dashed(tint, 1.3f) : bold(tint, 2),
                  is_figure(kind) ? 0 : 36);
        sim_vec3 edge = pen_ground(with, (view->area.x0 + view->area.x1) / 2, view->area.z0);
        bool named = self->has_selection && is_same_thing(view->which, self->selection);
        if (!view->has_body && !named)
            pen_label(with, edge, bold(tint, 1), "%s", describe_thing(view, text));
    }
    if (!view->has_body) return;
    if (kind == THING_SPAWNER || kind == THING_PLAYER) {
        float radius = fmaxf(0.9f, 8 * grain);
        pen_ring(with, at, radius, bold(tint, 2), rgba(tint, 80));
        pen_arrow(with, at, vec_add(at, yawed(vec(0, 0, 2.4f * radius), view->yaw)), bold(tint, 2));
        pen_label(with, above(with, vec(at.x, at.y + 2, at.z), 10), bold(tint, 1), "%s",
                  describe_thing(view, text));
    } else if (view->box.half.x < 5 * grain) {
        pen_dot(with, at, bold(tint, kind == THING_FOOD ? 5 : 7));
    }
}

static void draw_markers(desk *self) {
    for (thing which = {THING_FOOD, 0}; which.kind < THING_WAYMARKER; which.kind++) {
        uint32_t count = thing_count(self->subject, which.kind);
        for (which.index = 0; which.index < count && which.index < MOST_PINS; which.index++) {
            const thing_view *view = desk_look(self, which);
            if (view->has_place) draw_marker(self, view);
        }
    }
    for (size_t i = 0; i < self->scattered.count; i++) {
        const sim_entity *is = &self->scattered.items[i].is;
        if (pen_grain(&self->marks.pen, is->position) > 0.08f)
            pen_dot(&self->marks.pen, is->position, bold(tint_of_kind(kind_of_role(is->role)), 3));
    }
    thing which = {THING_WAYMARKER, 0};
    for (const cJSON *entry = desk_entry(self, which); entry; entry = entry->next, which.index++)
        draw_waymarker(self, desk_look(self, which), entry);
}

static void draw_route(desk *self) {
    pen *with = &self->marks.pen;
    const trial_route *route = &self->route;
    const sim_path *path = &route->path;
    if (!route->has_ends) return;
    bool complete = route->found && path->status == SIM_PATH_COMPLETE;
    uint32_t tint = complete ? ROUTE_TINT : ERROR_INK;
    for (size_t i = 1; route->found && i < path->count; i++)
        (path->by_leap && path->by_leap[i] ? pen_leap : pen_track)(with, path->points[i - 1],
                                                                   path->points[i], bold(tint, 4));
    if (!complete) pen_line(with, route->ends[0], route->ends[1], dashed(tint, 2));
    for (int i = 0; i < 2; i++) pen_dot(with, route->ends[i], bold(tint, 11));
    sim_vec3 end = above(with, route->ends[1], 10);
    if (complete)
        pen_label(with, end, bold(tint, 1), "%.40s: %.1f m", route->species, path->length);
    else
        pen_label(with, end, bold(tint, 1), "%.40s: %s", route->species,
                  route->found ? "no way there" : "not known");
}

static void draw_brush(desk *self, sim_vec3 at, ink edge) {
    pen *with = &self->marks.pen;
    const char *type = self->types[THING_PROP];
    float radius = fmaxf(0.7f, 9 * pen_grain(with, at));
    pen_ring(with, at, radius, edge, colour_faded(edge.tint, 0.25f));
    if (self->placing != THING_WAYMARKER || self->dragged)
        pen_arrow(with, at, vec_add(at, yawed(vec(0, 0, 3 * radius), self->yaw)), edge);
    if (self->placing != THING_PROP) return;
    sim_prop_info where = {
        at,
        {yawed(vec(1, 0, 0), self->yaw), {0, 1, 0}, yawed(vec(0, 0, 1), self->yaw)},
        .scale = 1};
    sim_piece piece;
    for (size_t i = 0;
         i < MOST_PIECES && sim_inspect_model_piece(self->shown->level, type, i, &piece); i++)
        draw_piece(with, piece, &where, bold(WHITE, 1.2f), rgba(WHITE, 80));
}

/* What the next click would do. */
static void draw_intent(desk *self) {
    pen *with = &self->marks.pen;
    const thing_view *selected = desk_selected(self);
    if (self->has_hover && !self->down &&
        !(selected && is_same_thing(self->hover, self->selection)))
        draw_outline(self, desk_look(self, self->hover), bold(WHITE, 1.5f), rgba(WHITE, 40));
    if (!self->on_map || self->using == TOOL_SELECT) return;
    sim_vec3 at = self->spot.at, from = self->anchored ? self->anchor.at : at;
    thing_kind kind = self->using == TOOL_PLACE ? self->placing : THING_KINDS;
    bool scatters = self->dragged && is_figure(kind) && kind != THING_PLAYER;
    bool spans = scatters || kind == THING_TRIGGER || kind == THING_REGION ||
                 (self->using == TOOL_POINT && strcmp(self->pointing, "area") == 0);
    ink edge = bold(kind < THING_KINDS ? tint_of_kind(kind) : WHITE, 2);
    if (self->anchored && spans) {
        draw_area(with, area_between(from, at), edge, 60);
        pen_label(with, above(with, at, 10), edge, "%.1f x %.1f m", fabsf(at.x - from.x),
                  fabsf(at.z - from.z));
    } else if (self->anchored && kind == THING_BRIDGE) {
        draw_deck(with, (map_spot[]){self->anchor, self->spot}, 1.5f, edge);
        pen_label(with, above(with, at, 10), edge, "%.1f m", vec_distance(from, at));
    } else if (kind < THING_KINDS && !spans && kind != THING_BRIDGE) {
        draw_brush(self, from, edge);
    } else {
        bool from_selection =
            self->using == TOOL_POINT || (self->using == TOOL_LINK && self->anchored);
        if (from_selection && !spans && selected && selected->has_place) from = selected->place.at;
        pen_line(with, from, at, dashed(WHITE, 2));
        pen_dot(with, at, bold(WHITE, 7));
    }
}

void markup_gather(desk *self, const show *frame) {
    uint32_t borrowed = OVERLAY_BIT(ACTION_SHOW_COLLISION) | OVERLAY_BIT(ACTION_SHOW_REGIONS);
    if (reviewer_is_current(self->review)) borrowed |= OVERLAY_BIT(ACTION_SHOW_NAVMESH);
    show reviewed = *frame;
    reviewed.overlays &= self->reviewed.level ? borrowed : 0;
    if (self->reviewed.level) reviewed.stage = &self->reviewed;
    overlays_gather(&self->marks, &reviewed);
    self->marks.frame = NULL;
    self->marks.pen.stage = frame->stage;

    /* Of labels that overlap the first is kept, so what matters most comes first. */
    draw_intent(self);
    draw_selection(self, frame, desk_selected(self));
    draw_findings(self);
    draw_route(self);
    draw_graph(self, frame->overlays & OVERLAY_BIT(ACTION_SHOW_WAYMARKERS));
    draw_ties(self);
    draw_markers(self);
}

void markup_paint(const desk *self, const show *frame, canvas *onto) {
    static const uint32_t axis_tints[] = {0xff6b6b, 0x7be07a, 0x5eb1ff};
    grip all[MOST_GRIPS], near = grip_at(self, frame, self->ui.x, self->ui.y);
    size_t count = self->using == TOOL_SELECT ? grips_of(self, desk_selected(self), frame, all) : 0;
    for (const grip *one = all; one < all + count; one++) {
        float x, y, half = one->kind == near.kind && one->index == near.index ? 8 : 6;
        if (!canvas_place(frame, one->at, &x, &y)) continue;
        float corner = one->kind == GRIP_TURN || one->kind == GRIP_END ? half : 1.5f;
        uint32_t tint = one->kind == GRIP_SIDE   ? axis_tints[one->index]
                        : one->kind == GRIP_TURN ? WHITE
                                                 : PANEL_ACCENT;
        canvas_box(onto, (area){x - half - 2, y - half - 2, 2 * half + 4, 2 * half + 4}, corner + 2,
                   rgb(PANEL_FILL));
        canvas_box(onto, (area){x - half, y - half, 2 * half, 2 * half}, corner, rgb(tint));
    }
}
