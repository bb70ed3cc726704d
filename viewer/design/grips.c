/* The handles of the selection, and dragging by them. */
#include "design/desk.h"

static const float GRASP = 11;       /* points from a grip within which it is taken */
static const float LEAST_RING = 46;  /* points */
static const float THINNEST = 0.05f; /* m, half of a side */

static float grain_at(const show *frame, sim_vec3 at) {
    const lens *through = &frame->lens;
    return vec_distance(at, through->eye) * through->fov * frame->scale / (float)through->height;
}

float grips_reach(const thing_view *view, const show *frame) {
    float grain = grain_at(frame, view->place.at);
    return fmaxf(hypotf(view->box.half.x, view->box.half.z) + 22 * grain, LEAST_RING * grain);
}

static bool is_bare_shape(const desk *self, thing which) {
    if (which.kind != THING_PROP) return false;
    const cJSON *entry = desk_entry(self, which);
    return !cJSON_IsString(json_member(entry, "model")) &&
           !cJSON_IsString(json_member(entry, "mesh"));
}

size_t grips_of(const desk *self, const thing_view *view, const show *frame, grip all[MOST_GRIPS]) {
    size_t count = 0;
    if (!view || !view->has_place) return 0;
    thing_kind kind = view->which.kind;
    for (int i = 0; view->has_area && i < 4; i++) {
        float x = i & 1 ? view->area.x1 : view->area.x0, z = i & 2 ? view->area.z1 : view->area.z0;
        all[count++] = (grip){GRIP_CORNER, i, pen_ground(&(pen){.stage = frame->stage}, x, z)};
    }
    if (!view->has_body) return count;
    float reach = grips_reach(view, frame);
    sim_vec3 middle = view->place.at;
    for (int i = 0; kind == THING_BRIDGE && i < 2; i++)
        all[count++] = (grip){GRIP_END, i, view->ends[i].at};
    all[count++] = (grip){GRIP_TURN, 0, vec_add(middle, yawed(vec(0, 0, reach), view->yaw))};
    if (kind == THING_PROP || kind == THING_BRIDGE || kind == THING_WAYMARKER)
        all[count++] =
            (grip){GRIP_SCALE, 0, vec_add(middle, yawed(vec(0, 0, reach), view->yaw - 70))};
    sim_vec3 half = view->box.half;
    if (!is_bare_shape(self, view->which) || vec_length(half) < 20 * grain_at(frame, middle))
        return count;
    for (int axis = 0; axis < 3; axis++) {
        sim_vec3 way = view->box.axes[axis];
        if (fabsf(vec_dot(way, frame->lens.forward)) < 0.97f) /* or it could not be dragged */
            all[count++] = (grip){GRIP_SIDE, axis,
                                  vec_along(view->box.centre, way, *vec_component(&half, axis))};
    }
    return count;
}

grip grip_at(const desk *self, const show *frame, float x, float y) {
    grip all[MOST_GRIPS], nearest = {0};
    float least = GRASP, at_x, at_y;
    for (size_t i = grips_of(self, desk_selected(self), frame, all); i-- > 0;) {
        if (!canvas_place(frame, all[i].at, &at_x, &at_y) || hypotf(at_x - x, at_y - y) > least)
            continue;
        least = hypotf(at_x - x, at_y - y);
        nearest = all[i];
    }
    return nearest;
}

void drag_begin(desk *self, const show *frame, grip held, float x, float y) {
    const thing_view *view = thing_look(self->subject, self->selection);
    float at_x = x, at_y = y;
    canvas_place(frame, held.at, &at_x, &at_y);
    self->dragging = (drag){held, at_x - x, at_y - y, *view, *view, .factor = 1};
}

static bool meet_level(sim_segment ray, float height, sim_vec3 *at) {
    float share = (height - ray.from.y) / (ray.to.y - ray.from.y);
    if (!(share > 0 && share < 1)) return false;
    *at = vec_mix(ray.from, ray.to, share);
    at->y = height;
    return true;
}

static void shift_ghost(thing_view *ghost, map_spot to) {
    sim_vec3 by = vec_sub(to.at, ghost->place.at);
    ghost->place = to;
    ghost->box.centre = vec_add(ghost->box.centre, by);
    for (int i = 0; i < 2; i++) ghost->ends[i].at = vec_add(ghost->ends[i].at, by);
    map_area was = ghost->area;
    ghost->area = (map_area){was.x0 + by.x, was.z0 + by.z, was.x1 + by.x, was.z1 + by.z};
}

static void follow_body(desk *self, const show *frame, float x, float y) {
    drag *with = &self->dragging;
    thing_kind kind = with->was.which.kind;
    bool solid = kind == THING_PROP || kind == THING_BRIDGE;
    map_spot to = with->was.place;
    /* What was built at a height keeps it, and all else stands on what is there. */
    if (solid && !to.on_ground) {
        if (!meet_level(pointer_ray(frame, x, y), to.at.y, &to.at)) return;
        if (self->snaps) to.at = vec(roundf(to.at.x), to.at.y, roundf(to.at.z));
    } else if (!tools_spot(self, frame, x, y, !solid && with->was.has_body, &to)) {
        return;
    }
    with->ghost = with->was;
    shift_ghost(&with->ghost, to);
}

static void turn_ghost(thing_view *ghost, float yaw) {
    float by = yaw - ghost->yaw;
    sim_vec3 middle = ghost->place.at;
    ghost->yaw = yaw;
    ghost->box.centre = vec_add(middle, yawed(vec_sub(ghost->box.centre, middle), by));
    for (int i = 0; i < 3; i++) ghost->box.axes[i] = yawed(ghost->box.axes[i], by);
    for (int i = 0; i < 2; i++)
        ghost->ends[i].at = vec_add(middle, yawed(vec_sub(ghost->ends[i].at, middle), by));
}

static void scale_ghost(thing_view *ghost, float factor) {
    if (ghost->which.kind == THING_BRIDGE) {
        ghost->box.half.x *= factor;
        return;
    }
    ghost->box.half = vec_scale(ghost->box.half, factor);
    ghost->box.centre = vec_mix(ghost->place.at, ghost->box.centre, factor);
}

/* To the point of its axis that the ray passes nearest. The base stays where it is. */
static void follow_side(desk *self, sim_segment ray) {
    drag *with = &self->dragging;
    int axis = with->held.index;
    sim_vec3 way = with->was.box.axes[axis], gaze = vec_unit(vec_sub(ray.to, ray.from));
    sim_vec3 across = vec_along(way, gaze, -vec_dot(way, gaze));
    float moved =
        vec_dot(vec_sub(ray.from, with->held.at), across) / fmaxf(vec_dot(across, across), 0.01f);
    float was = *vec_component(&with->was.box.half, axis), half = was + moved / (axis == 1 ? 2 : 1);
    half = fmaxf(self->snaps ? roundf(half * 4) / 4 : half, THINNEST);
    *vec_component(&with->ghost.box.half, axis) = half;
    if (axis == 1) with->ghost.box.centre = vec_along(with->was.box.centre, way, half - was);
}

void drag_follow(desk *self, const show *frame, float x, float y) {
    drag *with = &self->dragging;
    thing_view *ghost = &with->ghost;
    x += with->offset_x;
    y += with->offset_y;
    sim_segment ray = pointer_ray(frame, x, y);
    sim_vec3 middle = with->was.place.at, at;
    map_area was = with->was.area;
    int index = with->held.index;
    map_spot spot;
    switch (with->held.kind) {
    case GRIP_NONE: break;
    case GRIP_BODY: follow_body(self, frame, x, y); break;
    case GRIP_SIDE: follow_side(self, ray); break;
    case GRIP_TURN:
        if (!meet_level(ray, middle.y, &at)) break;
        *ghost = with->was;
        turn_ghost(ghost, tools_bearing(self, middle, at));
        break;
    case GRIP_SCALE:
        if (!meet_level(ray, middle.y, &at)) break;
        with->factor = vec_distance(at, middle) / vec_distance(with->held.at, middle);
        with->factor = fmaxf(
            self->snaps ? roundf(with->factor * 4) / 4 : roundf(with->factor * 50) / 50, 0.1f);
        *ghost = with->was;
        scale_ghost(ghost, with->factor);
        break;
    case GRIP_CORNER:
        if (!tools_spot(self, frame, x, y, false, &spot)) break;
        ghost->area =
            area_between(spot.at, vec(index & 1 ? was.x0 : was.x1, 0, index & 2 ? was.z0 : was.z1));
        break;
    case GRIP_END:
        /* With no terrain under it, an end keeps its height. */
        if (tools_bank(self, frame, x, y, false, &spot) && frame->stage->heights)
            ghost->ends[index] = spot;
        else if (meet_level(ray, with->held.at.y, &at))
            ghost->ends[index] = (map_spot){at, false};
        break;
    }
}

static bool apply_drag(editor *subject, const drag *with) {
    const thing_view *ghost = &with->ghost;
    thing which = ghost->which;
    switch (with->held.kind) {
    case GRIP_TURN: return thing_turn(subject, which, ghost->yaw, ghost->pitch, ghost->roll);
    case GRIP_SCALE: return thing_scale(subject, which, with->factor);
    case GRIP_SIDE: return thing_resize(subject, which, vec_scale(ghost->box.half, 2));
    case GRIP_CORNER: return thing_set_area(subject, which, ghost->area);
    case GRIP_END: return thing_set_ends(subject, which, ghost->ends[0], ghost->ends[1]);
    default: return thing_move(subject, which, ghost->place);
    }
}

void drag_commit(desk *self) {
    desk_tell(self, apply_drag(self->subject, &self->dragging));
}
