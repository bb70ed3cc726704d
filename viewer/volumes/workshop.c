/* The mode itself: its camera, its clips, and opening, saving and leaving a model. */
#include "volumes/workshop.h"

#include "report.h"
#include "volumes/bench.h"

#include <stdio.h>
#include <string.h>

static const float FRAMING = 3.4f;     /* radii from the eye to what is framed */
static const float SPIN = 30 * DEGREE; /* a second */
static const float CLIP_STEPS = 40;    /* presses from one end of a clip to the other */

/* The gaze's yaw and pitch: from a corner, the front, the side and above. */
static const float viewpoints[][2] = {{215, -16}, {180, 0}, {270, 0}, {180, -89}};

static void look_at(workshop *self, sim_vec3 middle, float radius) {
    self->camera.focus = vec_scale(middle, self->shown.enlarged);
    self->camera.distance = fmaxf(radius * self->shown.enlarged * FRAMING, 2);
}

static void look_from(workshop *self, int viewpoint) {
    self->viewpoint = viewpoint % (int)COUNT_OF(viewpoints);
    self->camera.yaw = viewpoints[self->viewpoint][0] * DEGREE;
    self->camera.pitch = viewpoints[self->viewpoint][1] * DEGREE;
    self->spinning = false;
}

static void look_at_all(workshop *self) {
    exhibit_settle(&self->shown);
    look_at(self, exhibit_middle(&self->shown), exhibit_radius(&self->shown));
}

static void read_model(workshop *self, bool afresh) {
    exhibit_read(&self->shown, editor_stage(self->model), volumes_model(self->model), afresh);
    self->revision = editor_revision(self->model);
    self->posed_time = -1;
    if (!bench_chosen(self)) self->chosen = NO_VOLUME;
    if (!bench_clip(self, NULL)) self->clip = -1;
}

/* Brings the exhibit up to the edits and the clip. */
static void bench_refresh(workshop *self) {
    if (self->revision != editor_revision(self->model)) read_model(self, false);
    if (self->posed_clip == self->clip && self->posed_time == self->time) return;
    exhibit_pose(&self->shown, editor_stage(self->model), volumes_model(self->model),
                 bench_clip(self, NULL), self->time);
    self->posed_clip = self->clip;
    self->posed_time = self->time;
}

static bool take_up(workshop *self, const char *subject, sim_error *error) {
    editor *opened = self->level && !names_model_file(subject)
                         ? volumes_open_model(self->level, subject, error)
                         : volumes_open_file(self->level, subject, error);
    if (!opened) return false;
    editor_close(self->retired);
    self->retired = self->model;
    self->model = opened;
    self->file = (saving){0};
    snprintf(self->subject, sizeof self->subject, "%s", subject);
    self->set = editor_show(opened);
    self->base.restaged = true;
    self->chosen = self->hovered = NO_VOLUME;
    self->clip = -1;
    self->list.first = 0;
    read_model(self, true);
    look_from(self, 0);
    look_at_all(self);
    bench_refresh(self);
    tell_result(opened, &self->ui, true);
    return true;
}

static void go(workshop *self) {
    sim_error error;
    if (self->going == ERRAND_OPEN) {
        if (!take_up(self, self->wanted, &error))
            widgets_say(&self->ui, ERROR_INK, "%s: %s", error.file[0] ? error.file : self->wanted,
                        error.message);
        return;
    }
    mode *from = self->from;
    if (self->going == ERRAND_QUIT && (!from || !from->may_quit || from->may_quit(from))) {
        self->base.finished = true;
        return;
    }
    self->base.next = from;
    from->restaged = true;
}

static void leave_for(workshop *self, errand going) {
    self->going = going;
    if (saving_may_leave(self->model, &self->ui)) go(self);
}

void bench_switch(workshop *self, const char *subject) {
    snprintf(self->wanted, sizeof self->wanted, "%s", subject);
    leave_for(self, ERRAND_OPEN);
}

static void let_go(workshop *self) {
    editor_end(self->model);
    self->grip.held.form = HANDLE_NONE;
}

static bool may_quit(mode *base) {
    workshop *self = (workshop *)base;
    let_go(self);
    leave_for(self, ERRAND_QUIT);
    return base->finished;
}

static void heed_file(workshop *self, gesture made, const input *in, float seconds) {
    saving_news news = saving_heed(&self->file, self->model, &self->ui, made, in, seconds);
    if (news.replaced) read_model(self, true);
    if (news.saved && self->level && !bench_hand_over(self)) return;
    if (news.leave) go(self);
    if (in->pressed[ACTION_VOLUMES] && self->from) leave_for(self, ERRAND_RETURN);
}

static void heed_clips(workshop *self, const input *in, float seconds) {
    bool starts = in->pressed[ACTION_PLAY] && self->clip < 0;
    if (in->pressed[ACTION_PLAY]) self->playing ^= true;
    if (in->pressed[ACTION_NEXT_CLIP] || starts) {
        self->clip++;
        self->time = 0;
        self->playing = true;
    }
    float length;
    if (!bench_clip(self, &length)) {
        self->clip = -1;
        self->playing = false;
        return;
    }
    float steps = (float)(in->pressed[ACTION_STEP] - in->pressed[ACTION_STEP_BACK]);
    self->scrubbing &= in->held[ACTION_SELECT];
    self->playing &= steps == 0 && !self->scrubbing;
    if (self->scrubbing)
        self->time =
            length * clamped((in->pointer_x - self->time_bar.x) / self->time_bar.width, 0, 1);
    else if (self->playing || steps != 0)
        self->time = fmodf(
            self->time + length + (self->playing ? seconds : steps * length / CLIP_STEPS), length);
}

/* A model stands up, so the view slides across the picture and not over the ground. */
static void heed_camera(workshop *self, input in, float seconds, const show *frame) {
    orbit *camera = &self->camera;
    const lens *view = &frame->lens;
    float grain = camera->distance * 2 * tanf(view->fov / 2) * frame->scale / (float)view->height;
    float right = in.right * camera->distance * seconds / 2;
    float up = in.forward * camera->distance * seconds / 2;
    if (in.held[ACTION_PAN] && !in.pressed[ACTION_PAN]) {
        right -= (in.pointer_x - camera->last_x) * grain;
        up += (in.pointer_y - camera->last_y) * grain;
    }
    camera->focus = vec_along(vec_along(camera->focus, view->right, right), view->up, up);
    in.right = in.forward = 0;
    in.held[ACTION_PAN] = false;
    sim_vec3 ray = lens_ray(view, in.pointer_x * frame->scale, in.pointer_y * frame->scale);
    orbit_heed(camera, &in, seconds, frame,
               vec_along(view->eye, ray, camera->distance / vec_dot(ray, view->forward)));

    self->spinning = (self->spinning ^ in.pressed[ACTION_TURNTABLE]) && !in.held[ACTION_TURN];
    if (self->spinning) camera->yaw = remainderf(camera->yaw - SPIN * seconds, TURN);
    if (in.pressed[ACTION_VIEWPOINT]) look_from(self, self->viewpoint + 1);
    if (in.pressed[ACTION_VEIL]) self->shown.veil = (self->shown.veil + 1) % VEILINGS;
    gizmo handles;
    if (in.pressed[ACTION_FOCUS] && bench_gizmo(self, frame, &handles))
        look_at(self, handles.box.centre, 1.6f * vec_length(handles.box.half));
    else if (in.pressed[ACTION_FOCUS])
        look_at_all(self);
}

static exit_status update(mode *base, const input *given, double elapsed, show *frame) {
    workshop *self = (workshop *)base;
    float seconds = (float)fmin(elapsed, 0.25);
    input in = frame->helping ? (input){0} : *given;
    if (self->grip.held.form != HANDLE_NONE) {
        self->ui.x = in.pointer_x;
        self->ui.y = in.pointer_y;
        if (frame->helping) in.pressed[ACTION_CANCEL] = true;
        shaping_drag(self, &in, frame);
    } else {
        gesture made = widgets_heed(&self->ui, &in, seconds);
        sidebars_heed(self, made, &in);
        heed_file(self, made, &in, seconds);
        shaping_keys(self, &in, frame);
        heed_clips(self, &in, seconds);
        bench_refresh(self);
        shaping_point(self, &in, frame);
        heed_camera(self, in, seconds, frame);
    }
    frame->helping |= in.pressed[ACTION_HELP] && !given->pressed[ACTION_HELP]; /* by its button */
    bench_refresh(self);
    base->takes_text = widgets_typing(&self->ui);
    return EXIT_DONE;
}

static void fill(mode *base, show *frame) {
    workshop *self = (workshop *)base;
    frame->stage = self->set;
    frame->exhibit = &self->shown;
    frame->world = NULL;
    frame->history = &self->past;
    frame->player = frame->selected = 0;
    frame->first_person = frame->posing = false;
    frame->lens = orbit_lens(&self->camera, &frame->lens);
    show_blend(frame, 1);
    bench_sketch(self, frame);
}

static void paint(mode *base, const show *frame, canvas *onto) {
    sidebars_paint((workshop *)base, frame, onto);
}

static exit_status close_mode(mode *base) {
    mode *from = ((workshop *)base)->from;
    if (from) return from->close(from);
    workshop_free(base);
    return EXIT_DONE;
}

void workshop_free(mode *base) {
    workshop *self = (workshop *)base;
    if (!self) return;
    saving_finish(&self->file, self->model);
    editor_close(self->model);
    editor_close(self->retired);
    exhibit_release(&self->shown);
    pen_release(&self->sketch);
    widgets_release(&self->ui);
    history_release(&self->past);
    free(self);
}

mode *workshop_open(const char *subject, editor *level, mode *from, sim_error *error) {
    workshop *self = allocate(1, sizeof *self);
    self->base = (mode){.doing = SHAPING,
                        .sketch = &self->sketch,
                        .update = update,
                        .fill = fill,
                        .paint = paint,
                        .may_quit = may_quit,
                        .close = close_mode};
    self->level = level;
    self->from = from;
    if (!take_up(self, subject, error)) {
        workshop_free(&self->base);
        return NULL;
    }
    history_clear(&self->past, self->set->info.tick_rate);
    return &self->base;
}

static exit_status choose_volume(workshop *self, const char *wanted) {
    for (uint32_t i = 0; i < thing_count(self->model, THING_VOLUME); i++) {
        const char *name = thing_look(self->model, volume_at(i))->name;
        char number[16];
        snprintf(number, sizeof number, "%u", i);
        self->chosen = i;
        if (strcmp(wanted, number) == 0 || (name && strcmp(wanted, name) == 0)) return EXIT_DONE;
    }
    return fail(EXIT_BAD_INPUT, "--select: %s has no volume '%s'", volumes_model(self->model),
                wanted);
}

exit_status workshop_arrange(mode *base, const launch *asked, const char *clip_asked) {
    workshop *self = (workshop *)base;
    TRY(saving_guard(self->model, asked->outputs));
    if (asked->select) TRY(choose_volume(self, asked->select));
    if (!clip_asked) return EXIT_DONE;
    float length = 0;
    const char *name;
    for (self->clip = 0; (name = bench_clip(self, &length)) && strcmp(name, clip_asked) != 0;)
        self->clip++;
    if (!name)
        return fail(EXIT_BAD_INPUT, "--clip: %s has no clip '%s'", volumes_model(self->model),
                    clip_asked);
    self->time = (float)fmod((double)asked->tick / self->set->info.tick_rate, length);
    self->playing = !asked->still;
    bench_refresh(self);
    return EXIT_DONE;
}
