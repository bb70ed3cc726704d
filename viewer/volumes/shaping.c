/* Turns the pointer and the keys into edits of the chosen volume. */
#include "volumes/bench.h"

#include <string.h>

static const float FINE_ANGLE = 1 * DEGREE, COARSE_ANGLE = 15 * DEGREE;
static const float GROWTH = 1.1f;

int32_t bench_bone(const workshop *self, uint32_t index) {
    sim_limb part;
    int32_t bone;
    return sim_inspect_part(editor_stage(self->model)->level, volumes_model(self->model), index,
                            &part, &bone)
               ? bone
               : -1;
}

static const placing *chosen_skin(const workshop *self) {
    return &self->shown.skins[bench_bone(self, self->chosen) + 1];
}

bool bench_gizmo(const workshop *self, const show *frame, gizmo *out) {
    *out = (gizmo){.tool = self->tool, .lens = frame->lens, .scale = frame->scale};
    if (!volume_posed(self->model, self->chosen, bench_clip(self, NULL), self->time, &out->box))
        return false;
    out->lens.eye = vec_scale(out->lens.eye, 1 / self->shown.enlarged);
    out->lens.near_distance /= self->shown.enlarged;
    /* An arrow changes one number of `at`, however the bone stands. */
    const placing *skin = chosen_skin(self);
    const sim_vec3 of_model[3] = {skin->x, skin->y, skin->z};
    memcpy(out->axes, self->tool == GIZMO_MOVE ? of_model : out->box.axes, sizeof out->axes);
    return true;
}

detents bench_steps(const workshop *self) {
    /* From one to a dozen points of the picture, so they get finer as the view closes in. */
    float fine = fmaxf(round_length(self->camera.distance / self->shown.enlarged / 85), 0.001f);
    return self->coarse ? (detents){10 * fine, COARSE_ANGLE} : (detents){fine, FINE_ANGLE};
}

static sim_vec3 turned_back(const placing *skin, sim_vec3 way) {
    return vec(vec_dot(way, skin->x), vec_dot(way, skin->y), vec_dot(way, skin->z));
}

static thing_box at_rest(const placing *skin, thing_box posed) {
    posed.centre = turned_back(skin, vec_sub(posed.centre, skin->at));
    for (int i = 0; i < 3; i++) posed.axes[i] = turned_back(skin, posed.axes[i]);
    return posed;
}

static float tidy_degrees(float radians) {
    return roundf(radians / DEGREE * 100) / 100;
}

static bool turn_to(workshop *self, const sim_vec3 axes[3]) {
    sim_vec3 x = axes[0], y = axes[1], z = axes[2];
    float level = hypotf(z.x, z.z);
    bool upended = level < 1e-4f; /* yaw and roll are then the same turn */
    return thing_turn(self->model, volume_at(self->chosen),
                      tidy_degrees(upended ? atan2f(-x.z, x.x) : atan2f(z.x, z.z)),
                      tidy_degrees(atan2f(z.y, level)),
                      upended ? 0 : tidy_degrees(atan2f(x.y, y.y)));
}

static bool move_by(workshop *self, sim_vec3 by) {
    map_spot to = {vec_add(bench_chosen(self)->place.at, by), false};
    return vec_length(by) < 1e-5f || thing_move(self->model, volume_at(self->chosen), to);
}

/* A volume turns and grows about its base, so it is moved afterwards. A shape may refuse part of a
 * size, and the face opposite `pulled` stays where it is even then. */
static bool become(workshop *self, thing_box wanted, handle pulled) {
    thing_box was = bench_chosen(self)->box;
    bool turned = vec_distance(was.axes[0], wanted.axes[0]) > 1e-4f ||
                  vec_distance(was.axes[1], wanted.axes[1]) > 1e-4f;
    if (turned && !turn_to(self, wanted.axes)) return false;
    if (vec_distance(was.half, wanted.half) > 1e-5f &&
        !thing_resize(self->model, volume_at(self->chosen), vec_scale(wanted.half, 2)))
        return false;
    thing_box is = bench_chosen(self)->box;
    sim_vec3 refused = vec_sub(is.half, wanted.half);
    if (pulled.form == HANDLE_FACE)
        wanted.centre = vec_along(wanted.centre, wanted.axes[pulled.axis],
                                  pulled.side * *vec_component(&refused, pulled.axis));
    return move_by(self, vec_sub(wanted.centre, is.centre));
}

/* Ends a step of several edits, of which all hold or none. */
static bool conclude(workshop *self, bool done) {
    tell_result(self->model, &self->ui, done);
    if (!done) editor_rewind(self->model);
    editor_end(self->model);
    return done;
}

static bool same_box(const thing_box *a, const thing_box *b) {
    float off = vec_distance(a->centre, b->centre) + vec_distance(a->half, b->half);
    for (int i = 0; i < 3; i++) off += vec_distance(a->axes[i], b->axes[i]);
    return off == 0;
}

void shaping_drag(workshop *self, const input *in, const show *frame) {
    bool mirrored = in->held[ACTION_RUN], cancelled = in->pressed[ACTION_CANCEL];
    self->coarse ^= in->pressed[ACTION_SNAP];
    dragged to = drag_to(&self->grip, in->pointer_x * frame->scale, in->pointer_y * frame->scale,
                         bench_steps(self), mirrored);
    if (cancelled) {
        editor_rewind(self->model);
    } else if (!same_box(&to.box, &self->reached.box)) {
        editor_rewind(self->model);
        handle pulled = mirrored ? (handle){0} : self->grip.held;
        if (!tell_result(self->model, &self->ui,
                         become(self, at_rest(chosen_skin(self), to.box), pulled)))
            editor_rewind(self->model);
    }
    self->reached = to;
    if (in->held[ACTION_SELECT] && !cancelled) return;
    editor_end(self->model);
    self->grip.held.form = HANDLE_NONE;
}

static uint32_t volume_under(const workshop *self, const input *in, const show *frame) {
    sim_segment ray = pointer_ray(frame, in->pointer_x, in->pointer_y);
    float reach =
        3 * self->camera.distance + 4 * exhibit_radius(&self->shown) * self->shown.enlarged;
    ray.to = vec_along(ray.from, vec_unit(vec_sub(ray.to, ray.from)), reach);
    ray = (sim_segment){vec_scale(ray.from, 1 / self->shown.enlarged),
                        vec_scale(ray.to, 1 / self->shown.enlarged)};
    thing found;
    return volume_pick(self->model, ray, bench_clip(self, NULL), self->time, &found) ? found.index
                                                                                     : NO_VOLUME;
}

void shaping_point(workshop *self, const input *in, const show *frame) {
    float x = in->pointer_x * frame->scale, y = in->pointer_y * frame->scale;
    gizmo handles;
    self->lit = (handle){0};
    self->hovered = NO_VOLUME;
    if (widgets_cover(&self->ui) || in->held[ACTION_TURN] || in->held[ACTION_PAN]) return;
    if (bench_gizmo(self, frame, &handles)) self->lit = gizmo_pick(&handles, x, y);
    if (self->lit.form == HANDLE_NONE) self->hovered = volume_under(self, in, frame);
    if (!in->pressed[ACTION_SELECT]) return;
    if (self->lit.form == HANDLE_NONE) {
        self->chosen = self->hovered;
        return;
    }
    self->playing = self->spinning = false;
    self->grip = (drag){handles, self->lit, x, y};
    self->reached = drag_to(&self->grip, x, y, bench_steps(self), false);
    editor_begin(self->model);
}

/* In the middle of the picture, and of a size that can be seen there. */
void shaping_add(workshop *self, const char *shape) {
    float step = bench_steps(self).length, enlarged = self->shown.enlarged;
    float side = fmaxf(roundf(self->camera.distance / enlarged * 0.05f / step), 1) * 2 * step;
    sim_vec3 size = {side, side, side}, at = vec_scale(self->camera.focus, 1 / enlarged);
    if (strcmp(shape, "capsule") == 0) size.x = size.z = side / 2;
    at.y -= side / 2;
    for (int i = 0; i < 3; i++)
        *vec_component(&at, i) = roundf(*vec_component(&at, i) / step) * step;
    thing made = volume_at(NO_VOLUME);
    editor_begin(self->model);
    if (conclude(self,
                 thing_place(self->model, THING_VOLUME, shape, (map_spot){at, false}, &made) &&
                     thing_resize(self->model, made, size)))
        self->chosen = made.index;
}

static void duplicate(workshop *self) {
    const thing_view *volume = bench_chosen(self);
    float step = bench_steps(self).length;
    map_spot to = {volume->place.at, false};
    to.at.x += ceilf(volume->box.half.x / step) * step;
    thing made;
    if (tell_result(self->model, &self->ui, thing_duplicate(self->model, volume->which, to, &made)))
        self->chosen = made.index;
}

static void fit(workshop *self, bool boxes) {
    if (!tell_result(self->model, &self->ui, volumes_fit(self->model, boxes, self->most))) return;
    self->chosen = NO_VOLUME;
    uint32_t count = thing_count(self->model, THING_VOLUME);
    const char *const nouns[2][2] = {{"hulls", "hull"}, {"boxes", "box"}};
    widgets_say(&self->ui, GOOD_INK, "Fitted %u %s. Undo brings the old volumes back.", count,
                nouns[boxes][count == 1]);
}

static float either(const input *in, action more, action less) {
    return (float)(in->pressed[more] - in->pressed[less]);
}

/* Along whichever of the model's level axes is nearest to the way that the key points. */
static void nudge(workshop *self, const input *in, const show *frame) {
    sim_vec3 right = frame->lens.right;
    right = fabsf(right.x) > fabsf(right.z) ? vec(copysignf(1, right.x), 0, 0)
                                            : vec(0, 0, copysignf(1, right.z));
    sim_vec3 way = vec(0, either(in, ACTION_RAISE, ACTION_LOWER), 0);
    way = vec_along(way, right, either(in, ACTION_NUDGE_RIGHT, ACTION_NUDGE_LEFT));
    way =
        vec_along(way, vec(right.z, 0, -right.x), either(in, ACTION_NUDGE_AWAY, ACTION_NUDGE_NEAR));
    float spin = either(in, ACTION_SPIN_LEFT, ACTION_SPIN_RIGHT) * COARSE_ANGLE;
    float growth = either(in, ACTION_GROW, ACTION_SHRINK);
    if (vec_length(way) == 0 && spin == 0 && growth == 0) return;

    thing_box box = bench_chosen(self)->box;
    box.centre = vec_along(box.centre, way, bench_steps(self).length);
    box.half = vec_scale(box.half, powf(GROWTH, growth));
    for (int i = 0; i < 3; i++)
        box.axes[i] = rotation_apply(rotation_make(spin, 0, 0), box.axes[i]);
    editor_begin(self->model);
    conclude(self, become(self, box, (handle){0}));
}

void shaping_keys(workshop *self, const input *in, const show *frame) {
    const bool *pressed = in->pressed;
    uint32_t count = thing_count(self->model, THING_VOLUME);
    for (int tool = 0; tool < GIZMO_TOOLS; tool++)
        if (pressed[ACTION_MOVE_TOOL + tool]) self->tool = (gizmo_tool)tool;
    self->coarse ^= pressed[ACTION_SNAP];
    if (pressed[ACTION_CANCEL]) self->chosen = NO_VOLUME;
    if (pressed[ACTION_NEXT_VOLUME] && in->held[ACTION_RUN])
        self->chosen = self->chosen - 1 < count ? self->chosen - 1 : count - 1;
    else if (pressed[ACTION_NEXT_VOLUME])
        self->chosen = (self->chosen + 1) % count;
    if (pressed[ACTION_ADD_VOLUME]) shaping_add(self, "box");
    if (pressed[ACTION_FIT_BOXES] || pressed[ACTION_FIT_HULLS])
        fit(self, pressed[ACTION_FIT_BOXES]);
    if (!bench_chosen(self)) return;
    nudge(self, in, frame);
    if (pressed[ACTION_DUPLICATE]) duplicate(self);
    if (pressed[ACTION_DELETE] &&
        tell_result(self->model, &self->ui, thing_delete(self->model, volume_at(self->chosen))))
        self->chosen = NO_VOLUME;
}
