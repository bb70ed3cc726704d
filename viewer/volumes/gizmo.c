#include "volumes/gizmo.h"

#include "core/rotation.h"

/* Points. */
static const float ARM = 92, PLANE_MIDDLE = 36, PLANE_HALF = 10, LEAST_STEM = 30, GRASP = 11;
static const float DOUBLING = 120; /* of a drag of the whole */
/* Cosines between an axis and the line of sight. */
static const float END_ON = 0.975f, EDGE_ON = 0.22f;

static sim_vec3 sight_of(const gizmo *self) {
    return vec_unit(vec_sub(self->box.centre, self->lens.eye));
}

/* m that a point spans at the box. */
static float grain_of(const gizmo *self) {
    float depth = vec_dot(vec_sub(self->box.centre, self->lens.eye), self->lens.forward);
    return 2 * depth * tanf(self->lens.fov / 2) / (float)self->lens.height * self->scale;
}

static sim_vec3 axis_of(const gizmo *self, handle which) {
    if (which.form == HANDLE_FACE) return vec_scale(self->box.axes[which.axis], which.side);
    return which.form == HANDLE_FREE ? self->lens.forward : self->axes[which.axis];
}

size_t gizmo_handles(const gizmo *self, handle found[MOST_HANDLES]) {
    size_t count = 0;
    sim_vec3 sight = sight_of(self), half = self->box.half;
    if (grain_of(self) <= 0) return 0;
    if (self->tool != GIZMO_TURN)
        found[count++] = (handle){self->tool == GIZMO_MOVE ? HANDLE_FREE : HANDLE_WHOLE, 0, 1};
    for (int axis = 0; axis < 3; axis++) {
        sim_vec3 way = self->tool == GIZMO_SIZE ? self->box.axes[axis] : self->axes[axis];
        float along = fabsf(vec_dot(way, sight));
        if (self->tool == GIZMO_TURN) found[count++] = (handle){HANDLE_RING, axis, 1};
        if (self->tool == GIZMO_MOVE && along > EDGE_ON)
            found[count++] = (handle){HANDLE_PLANE, axis, 1};
        if (self->tool == GIZMO_MOVE && along < END_ON)
            found[count++] = (handle){HANDLE_ARROW, axis, 1};
        if (self->tool != GIZMO_SIZE || along >= END_ON || *vec_component(&half, axis) == 0)
            continue;
        found[count++] = (handle){HANDLE_FACE, axis, 1};
        found[count++] = (handle){HANDLE_FACE, axis, -1};
    }
    return count;
}

bool gizmo_ring_point(const gizmo *self, int axis, int step, sim_vec3 *point) {
    float angle = TURN * (float)step / RING_STEPS;
    sim_vec3 out = vec_along(vec_scale(self->axes[(axis + 1) % 3], cosf(angle)),
                             self->axes[(axis + 2) % 3], sinf(angle));
    *point = vec_along(self->box.centre, out, ARM * grain_of(self));
    return vec_dot(out, sight_of(self)) < 0.2f;
}

void gizmo_plane_corners(const gizmo *self, int axis, sim_vec3 corners[4]) {
    sim_vec3 middle = gizmo_place(self, (handle){HANDLE_PLANE, axis, 1});
    float half = PLANE_HALF * grain_of(self);
    for (int i = 0; i < 4; i++)
        corners[i] = vec_along(vec_along(middle, self->axes[(axis + 1) % 3], i % 3 ? half : -half),
                               self->axes[(axis + 2) % 3], i / 2 ? half : -half);
}

sim_vec3 gizmo_place(const gizmo *self, handle which) {
    sim_vec3 centre = self->box.centre, half = self->box.half, way = axis_of(self, which);
    sim_vec3 sight = sight_of(self);
    float grain = grain_of(self);
    switch (which.form) {
    case HANDLE_ARROW: return vec_along(centre, way, ARM * grain);
    case HANDLE_PLANE:
        way = vec_add(self->axes[(which.axis + 1) % 3], self->axes[(which.axis + 2) % 3]);
        return vec_along(centre, way, PLANE_MIDDLE * grain);
    case HANDLE_FACE: { /* on a stalk if need be, so that no knob covers another */
        float foreshortened = fmaxf(vec_length(vec_cross(way, sight)), 0.1f);
        return vec_along(
            centre, way,
            fmaxf(*vec_component(&half, which.axis), LEAST_STEM * grain / foreshortened));
    }
    case HANDLE_RING:
        return vec_along(centre, vec_unit(vec_cross(way, vec_cross(way, sight))), ARM * grain);
    default: return centre;
    }
}

/* In pixels; infinite if an end is behind the eye. */
static float off_line(const lens *through, sim_vec3 from, sim_vec3 to, float x, float y) {
    sim_vec3 a = {0}, b = {0}, pointer = {x, y, 0};
    if (!lens_project(through, from, &a.x, &a.y) || !lens_project(through, to, &b.x, &b.y))
        return INFINITY;
    sim_vec3 way = vec_sub(b, a);
    float share = vec_dot(vec_sub(pointer, a), way) / fmaxf(vec_dot(way, way), 1e-6f);
    return vec_distance(pointer, vec_mix(a, b, clamped(share, 0, 1)));
}

static float off_handle(const gizmo *self, handle which, float x, float y) {
    sim_vec3 at = gizmo_place(self, which), from, to;
    if (which.form == HANDLE_ARROW)
        return off_line(&self->lens, vec_mix(self->box.centre, at, 0.2f), at, x, y);
    if (which.form != HANDLE_RING) return off_line(&self->lens, at, at, x, y) * 0.85f;
    float least = INFINITY;
    for (int i = 0; i < RING_STEPS; i++)
        if (gizmo_ring_point(self, which.axis, i, &from) &&
            gizmo_ring_point(self, which.axis, i + 1, &to))
            least = fminf(least, off_line(&self->lens, from, to, x, y));
    return least;
}

handle gizmo_pick(const gizmo *self, float x, float y) {
    handle all[MOST_HANDLES], best = {HANDLE_NONE, 0, 1};
    float least = GRASP * self->scale;
    for (size_t i = 0, count = gizmo_handles(self, all); i < count; i++) {
        float off = off_handle(self, all[i], x, y);
        if (off >= least) continue;
        least = off;
        best = all[i];
    }
    return best;
}

/* From the box's centre to where the pointer's ray meets a plane through it. Toward the horizon it
 * stops growing, and beyond that it does not come back from behind. */
static sim_vec3 on_plane(const gizmo *self, sim_vec3 normal, float x, float y) {
    sim_vec3 ray = lens_ray(&self->lens, x, y), to = vec_sub(self->box.centre, self->lens.eye);
    if (vec_dot(normal, to) < 0) normal = vec_scale(normal, -1);
    float along = vec_dot(normal, to) / fmaxf(vec_dot(normal, ray), EDGE_ON / 4);
    sim_vec3 met = vec_sub(vec_scale(ray, along), to);
    return vec_along(met, normal, -vec_dot(met, normal));
}

static sim_vec3 travel(const drag *self, sim_vec3 normal, float x, float y) {
    return vec_sub(on_plane(&self->from, normal, x, y),
                   on_plane(&self->from, normal, self->x, self->y));
}

/* Measured on the plane through the axis that best faces the eye. */
static float travel_along(const drag *self, sim_vec3 way, float x, float y) {
    sim_vec3 normal = vec_unit(vec_cross(way, vec_cross(sight_of(&self->from), way)));
    return vec_dot(travel(self, normal, x, y), way);
}

static float stepped(float value, float step) {
    return roundf(value / step) * step;
}

static dragged drag_move(const drag *self, float x, float y, float step) {
    const gizmo *from = &self->from;
    sim_vec3 way = axis_of(from, self->held);
    sim_vec3 by = self->held.form == HANDLE_ARROW ? vec_scale(way, travel_along(self, way, x, y))
                                                  : travel(self, way, x, y);
    dragged to = {from->box, 0};
    for (int axis = 0; axis < 3; axis++)
        to.box.centre = vec_along(to.box.centre, from->axes[axis],
                                  stepped(vec_dot(by, from->axes[axis]), step));
    by = vec_sub(to.box.centre, from->box.centre);
    to.amount = self->held.form == HANDLE_ARROW ? vec_dot(by, way) : vec_length(by);
    return to;
}

static dragged drag_face(const drag *self, float x, float y, float step, bool mirrored) {
    dragged to = {self->from.box, 0};
    sim_vec3 way = axis_of(&self->from, self->held);
    float *half = vec_component(&to.box.half, self->held.axis), was = 2 * *half;
    float by = travel_along(self, way, x, y) * (mirrored ? 2.0f : 1.0f);
    /* The side itself is what comes out round, but a mere click must change nothing. */
    to.amount = fabsf(by) < step / 2 ? was : fmaxf(stepped(was + by, step), fminf(step, was));
    *half = to.amount / 2;
    if (!mirrored) to.box.centre = vec_along(to.box.centre, way, (to.amount - was) / 2);
    return to;
}

static dragged drag_whole(const drag *self, float x, float y) {
    float points = ((x - self->x) - (y - self->y)) / self->from.scale;
    dragged to = {self->from.box, fmaxf(stepped(exp2f(points / DOUBLING), 0.05f), 0.05f)};
    to.box.half = vec_scale(to.box.half, to.amount);
    return to;
}

static dragged drag_ring(const drag *self, float x, float y, float step) {
    const gizmo *from = &self->from;
    sim_vec3 way = axis_of(from, self->held), sight = sight_of(from);
    float angle;
    if (fabsf(vec_dot(way, sight)) > EDGE_ON) {
        sim_vec3 a = on_plane(from, way, self->x, self->y), b = on_plane(from, way, x, y);
        angle = atan2f(vec_dot(vec_cross(a, b), way), vec_dot(a, b));
    } else { /* the ring looks like a line, and rolls as a wheel under a finger */
        angle = travel_along(self, vec_unit(vec_cross(sight, way)), x, y) / (ARM * grain_of(from));
    }
    dragged to = {from->box, stepped(angle, step)};
    rotation turn = {vec_scale(way, sinf(to.amount / 2)), cosf(to.amount / 2)};
    for (int axis = 0; axis < 3; axis++)
        to.box.axes[axis] = rotation_apply(turn, to.box.axes[axis]);
    return to;
}

dragged drag_to(const drag *self, float x, float y, detents steps, bool mirrored) {
    switch (self->held.form) {
    case HANDLE_FACE: return drag_face(self, x, y, steps.length, mirrored);
    case HANDLE_WHOLE: return drag_whole(self, x, y);
    case HANDLE_RING: return drag_ring(self, x, y, steps.angle);
    default: return drag_move(self, x, y, steps.length);
    }
}
