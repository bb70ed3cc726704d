/* What the pointer and the keys do on the map. */
#include "design/desk.h"

#include <string.h>

enum { MOST_PICKED = 16 };
static const float DRAG_FROM = 5, SLACK = 9; /* points */
static const float TURN_STEP = 15;           /* degrees */
static const float GROWTH = 1.25f, RISE = 0.25f /* m */;
static const float FREEBOARD = 0.25f; /* m from the sea to a deck */
static const char *const GROUP_COUNT = "8";

/* Nobody who clicks in a wood means the top of a tree. */
static bool meets_model_first(const desk *self, sim_segment ray) {
    thing found[MOST_PICKED];
    size_t count = thing_pick(self->subject, ray, 0, found, MOST_PICKED);
    for (size_t i = 0; i < count && i < MOST_PICKED; i++)
        if (found[i].kind == THING_PROP || found[i].kind == THING_BRIDGE)
            return cJSON_IsString(json_member(desk_entry(self, found[i]), "model"));
    return false;
}

bool tools_spot(const desk *self, const show *frame, float x, float y, bool solids,
                map_spot *spot) {
    sim_segment ray = pointer_ray(frame, x, y);
    if (solids && !self->stacks && frame->stage->heights) solids = !meets_model_first(self, ray);
    if (!spot_pick(self->subject, ray, solids, spot)) return false;
    if (!self->snaps) return true;
    spot->at = vec(roundf(spot->at.x), spot->at.y, roundf(spot->at.z));
    if (spot->on_ground)
        spot->at.y = stage_ground(editor_stage(self->subject), spot->at.x, spot->at.z);
    return true;
}

bool tools_bank(const desk *self, const show *frame, float x, float y, bool solids,
                map_spot *spot) {
    if (!tools_spot(self, frame, x, y, solids, spot)) return false;
    const sim_level_info *info = &frame->stage->info;
    float lowest = info->sea_level + FREEBOARD;
    sim_vec3 eye = frame->lens.eye;
    if (info->has_sea && spot->at.y < lowest && eye.y > lowest)
        *spot = (map_spot){vec_mix(eye, spot->at, (eye.y - lowest) / (eye.y - spot->at.y)), false};
    return true;
}

float tools_bearing(const desk *self, sim_vec3 from, sim_vec3 to) {
    float step = self->snaps ? TURN_STEP : 1;
    return roundf(atan2f(to.x - from.x, to.z - from.z) / DEGREE / step) * step;
}

void tools_find_route(desk *self) {
    trial_route *route = &self->route;
    route->path = (sim_path){.size = sizeof route->path};
    route->found =
        route->has_ends && reviewer_level(self->review) &&
        reviewer_path(self->review, route->species, route->ends[0], route->ends[1], &route->path);
}

static size_t pick(const desk *self, const input *in, const show *frame, thing found[MOST_PICKED]) {
    float slack = SLACK * frame->scale * frame->lens.fov / (float)frame->lens.height;
    size_t count = thing_pick(self->subject, pointer_ray(frame, in->pointer_x, in->pointer_y),
                              slack, found, MOST_PICKED);
    return count < MOST_PICKED ? count : MOST_PICKED;
}

/* Where the selection is among them, or `count`. */
static size_t find_selection(const desk *self, const thing *found, size_t count) {
    size_t i = 0;
    while (i < count && !(self->has_selection && is_same_thing(found[i], self->selection))) i++;
    return i;
}

static void look_under_pointer(desk *self, const input *in, const show *frame) {
    bool free = self->down || !widgets_cover(&self->ui);
    bool builds = self->using == TOOL_PLACE &&
                  (self->placing == THING_PROP || self->placing == THING_TRIGGER ||
                   self->placing == THING_REGION);
    /* Props stand on the terrain, unless they are to be stacked. */
    bool solids = !builds || self->stacks || !frame->stage->heights;
    bool spans = self->using == TOOL_PLACE && self->placing == THING_BRIDGE;
    self->on_map = free && (spans ? tools_bank : tools_spot)(self, frame, in->pointer_x,
                                                             in->pointer_y, solids, &self->spot);
    self->has_hover = false;
    if (!free || self->using == TOOL_PLACE || self->using == TOOL_ROUTE) return;
    thing found[MOST_PICKED];
    size_t count = pick(self, in, frame, found), selected = find_selection(self, found, count);
    for (size_t i = 0; i < count && !self->has_hover; i++) {
        self->has_hover = self->using == TOOL_SELECT || found[i].kind == THING_WAYMARKER;
        self->hover = found[self->using == TOOL_SELECT && selected < count ? selected : i];
    }
}

static void press_to_select(desk *self, const input *in, const show *frame) {
    grip held = grip_at(self, frame, in->pointer_x, in->pointer_y);
    bool again = false;
    if (!held.kind) {
        again = self->has_selection && is_same_thing(self->hover, self->selection);
        self->has_selection = false;
        if (!self->has_hover) return;
        desk_select(self, self->hover);
        held = (grip){GRIP_BODY, 0, desk_selected(self)->place.at};
    }
    drag_begin(self, frame, held, in->pointer_x, in->pointer_y);
    self->dragging.again = again;
}

/* A second click on a pile goes on to what lies under the selection. */
static void release_to_select(desk *self, const input *in, const show *frame) {
    if (self->dragging.held.kind && self->dragged) {
        drag_commit(self);
    } else if (self->dragging.held.kind && self->dragging.again) {
        thing found[MOST_PICKED];
        size_t count = pick(self, in, frame, found), at = find_selection(self, found, count);
        if (at < count) desk_select(self, found[(at + 1) % count]);
    }
    self->dragging.held.kind = GRIP_NONE;
}

/* It carries on from the last one, so that a row of clicks makes a chain. */
static void link_to_hover(desk *self, bool forbids) {
    bool from_one =
        self->anchored && self->has_selection && self->selection.kind == THING_WAYMARKER;
    uint32_t a = self->selection.index, b = self->hover.index;
    self->anchored = self->has_hover && !(from_one && a == b);
    if (!self->anchored) return;
    desk_select(self, self->hover);
    if (!from_one) return;
    bool parts = forbids || waymarkers_are_linked(self->subject, a, b);
    desk_tell(self, parts ? waymarkers_unlink(self->subject, a, b)
                          : waymarkers_link(self->subject, a, b));
}

static bool place_one(desk *self, thing *made) {
    editor *subject = self->subject;
    const char *type = self->types[self->placing][0] ? self->types[self->placing] : NULL;
    if (self->dragged && is_figure(self->placing) && self->placing != THING_PLAYER)
        return thing_place_area(subject, self->placing, type,
                                area_between(self->anchor.at, self->spot.at), made) &&
               thing_set(subject, *made, "count", GROUP_COUNT);
    if (self->placing == THING_PLAYER
            ? !thing_place_start(subject, self->anchor, made)
            : !thing_place(subject, self->placing, type, self->anchor, made))
        return false;
    /* A waymarker that is turned gets an instruction to face that way. */
    bool turns = self->dragged || (self->yaw != 0 && self->placing != THING_WAYMARKER);
    return !turns || thing_turn(subject, *made, self->yaw, 0, 0);
}

static bool takes_two_points(const desk *self) {
    if (self->using == TOOL_POINT) return strcmp(self->pointing, "area") == 0;
    return self->using == TOOL_ROUTE || self->placing == THING_BRIDGE ||
           self->placing == THING_TRIGGER || self->placing == THING_REGION;
}

static void place(desk *self) {
    editor *subject = self->subject;
    thing made;
    editor_begin(subject);
    bool done = self->placing == THING_BRIDGE
                    ? thing_place_bridge(subject, self->anchor, self->spot, &made)
                : takes_two_points(self)
                    ? thing_place_area(subject, self->placing, NULL,
                                       area_between(self->anchor.at, self->spot.at), &made)
                    : place_one(self, &made);
    if (desk_tell(self, done))
        desk_select(self, made);
    else
        editor_rewind(subject);
    editor_end(subject);
}

static void finish(desk *self) {
    if (self->using == TOOL_PLACE) {
        place(self);
    } else if (self->using == TOOL_ROUTE) {
        self->route.has_ends = true;
        self->route.ends[0] = self->anchor.at;
        self->route.ends[1] = self->spot.at;
        tools_find_route(self);
        if (reviewer_level(self->review)) desk_tell(self, self->route.found);
    } else if (takes_two_points(self)) {
        desk_tell(self, thing_set_area(self->subject, self->selection,
                                       area_between(self->anchor.at, self->spot.at)));
        desk_take_tool(self, TOOL_SELECT);
    } else {
        properties_point(self);
    }
    self->anchored = false;
}

static void press(desk *self, const input *in, const show *frame) {
    self->press_x = in->pointer_x;
    self->press_y = in->pointer_y;
    self->dragged = false;
    if (self->using == TOOL_SELECT) {
        self->down = true;
        press_to_select(self, in, frame);
    } else if (self->using == TOOL_LINK) {
        link_to_hover(self, in->held[ACTION_RUN]);
    } else if (self->on_map && self->anchored) {
        finish(self);
    } else if (self->on_map) {
        self->down = self->anchored = true;
        self->anchor = self->spot;
    }
}

/* Two points are given by a drag, or by two clicks. */
static void follow_pointer(desk *self, const input *in, const show *frame) {
    if (in->pressed[ACTION_SELECT] && !widgets_cover(&self->ui)) press(self, in, frame);
    if (!self->down) return;
    self->dragged |=
        hypotf(in->pointer_x - self->press_x, in->pointer_y - self->press_y) > DRAG_FROM;
    if (self->dragged) drag_follow(self, frame, in->pointer_x, in->pointer_y);
    bool scatters = is_figure(self->placing) && self->placing != THING_PLAYER;
    if (self->dragged && self->using == TOOL_PLACE && !takes_two_points(self) && !scatters)
        self->yaw = tools_bearing(self, self->anchor.at, self->spot.at);
    if (in->held[ACTION_SELECT]) return;
    if (self->using == TOOL_SELECT)
        release_to_select(self, in, frame);
    else if (self->dragged || !takes_two_points(self))
        finish(self);
    self->down = self->dragged = false;
}

static map_spot lifted(const desk *self, map_spot spot, float by) {
    const stage *level = editor_stage(self->subject);
    spot.at.y += by;
    spot.on_ground =
        level->heights && fabsf(spot.at.y - stage_ground(level, spot.at.x, spot.at.z)) < 0.02f;
    return spot;
}

/* At the pointer, or else beside the first. */
static void duplicate(desk *self, const thing_view *view) {
    map_spot to = view->place;
    to.at.x += 2 * view->box.half.x + 1;
    bool on_itself = self->has_hover && is_same_thing(self->hover, view->which);
    if (self->on_map && !on_itself) to = self->spot;
    thing made;
    if (desk_tell(self, thing_duplicate(self->subject, view->which, to, &made)))
        desk_select(self, made);
}

static void toggle_boundary(desk *self) {
    bool hovers = self->has_hover && self->hover.kind == THING_WAYMARKER;
    if (hovers) desk_select(self, self->hover);
    if (!self->has_selection || self->selection.kind != THING_WAYMARKER) {
        widgets_say(&self->ui, WARNING_INK,
                    "Point at a waymarker, or select one, to make it a boundary point");
        return;
    }
    bool is = cJSON_IsTrue(json_member(desk_entry(self, self->selection), "boundary"));
    desk_tell(self, thing_set(self->subject, self->selection, "boundary", is ? NULL : "true"));
}

static void heed_keys(desk *self, const input *in) {
    const bool *pressed = in->pressed;
    editor *subject = self->subject;
    float stride = in->held[ACTION_RUN] ? 6 : 1;
    float turn =
        (float)(pressed[ACTION_SPIN_LEFT] - pressed[ACTION_SPIN_RIGHT]) * TURN_STEP * stride;
    float rise = (float)(pressed[ACTION_RAISE] - pressed[ACTION_LOWER]) * RISE * stride;
    const thing_view *view = desk_selected(self);
    if (pressed[ACTION_BOUNDARY]) {
        toggle_boundary(self);
    } else if (turn != 0 && self->using == TOOL_PLACE) {
        self->yaw = remainderf(self->yaw + turn, 360);
    } else if (!view) {
        return;
    } else if (turn != 0) {
        desk_tell(self, thing_turn(subject, view->which, remainderf(view->yaw + turn, 360),
                                   view->pitch, view->roll));
    } else if (rise != 0) {
        desk_tell(self, thing_move(subject, view->which, lifted(self, view->place, rise)));
    } else if (pressed[ACTION_GROW] || pressed[ACTION_SHRINK]) {
        desk_tell(self,
                  thing_scale(subject, view->which, pressed[ACTION_GROW] ? GROWTH : 1 / GROWTH));
    } else if (pressed[ACTION_DUPLICATE]) {
        duplicate(self, view);
    } else if (pressed[ACTION_DELETE]) {
        self->has_selection = !desk_tell(self, thing_delete(subject, view->which));
        desk_take_tool(self, self->using == TOOL_POINT ? TOOL_SELECT : self->using);
    } else if (pressed[ACTION_FOCUS]) {
        desk_go_to(self, view);
    }
}

/* One thing at a time: what is half done, then the tool, and then the selection and the path. */
static void cancel(desk *self) {
    bool busy = self->down || self->anchored;
    if (!busy && self->using == TOOL_SELECT)
        self->has_selection = self->route.has_ends = self->route.found = false;
    desk_take_tool(self, busy ? self->using : TOOL_SELECT);
}

void tools_heed(desk *self, const input *in, const show *frame) {
    self->stacks = in->held[ACTION_RUN];
    self->snaps ^= in->pressed[ACTION_SNAP];
    if (in->pressed[ACTION_CANCEL]) cancel(self);
    look_under_pointer(self, in, frame);
    uint64_t revision = editor_revision(self->subject);
    if (!self->down) heed_keys(self, in);
    if (revision == editor_revision(self->subject)) follow_pointer(self, in, frame);
    self->has_hover &= revision == editor_revision(self->subject);
}
