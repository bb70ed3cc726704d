#include "app/shell.h"

#include "gl/gpu_mesh.h"
#include "interrupt.h"
#include "play/devices.h"
#include "progress.h"

#include <inttypes.h>
#include <time.h>

static const float DESIGN_WIDTH = 1280, DESIGN_HEIGHT = 720; /* points that a screen has, about */
static const double MEASURED_STEP = 1.0 / 15, METER_SPAN = 0.5; /* s */

/* The HUD grows with the picture, so it is as large on a dense display as on any other. */
static void fit_screen(shell *self) {
    screen_size size = screen_measure(self->output);
    float fit = fminf((float)size.width / DESIGN_WIDTH, (float)size.height / DESIGN_HEIGHT);
    self->frame.scale = fmaxf(floorf(fit * 8) / 8, 0.25f);
    self->frame.lens.width = size.width;
    self->frame.lens.height = size.height;
}

static sim_vec3 place_of(const stage *level, const number_list *place) {
    return stage_place(level, place->values, place->count);
}

static void fix_camera(shell *self) {
    show *frame = &self->frame;
    sim_vec3 eye = frame->lens.eye, forward = frame->lens.forward;
    if (self->eye.count) eye = place_of(frame->stage, &self->eye);
    if (self->eye.count == 2) eye.y += 1.6f; /* as if standing there */
    if (self->look_at.count) forward = vec_sub(place_of(frame->stage, &self->look_at), eye);
    frame->lens = lens_make(eye, forward, 55 * DEGREE, frame->lens.width, frame->lens.height);
    frame->first_person = frame->posing = false;
    if (frame->doing & RUNNING) frame->doing = (frame->doing & REPLAYING) | WATCHING;
}

static exit_status fill(shell *self) {
    self->frame.doing = self->current->doing;
    self->frame.notice = self->complaint;
    self->frame.exhibit = NULL;
    self->current->fill(self->current, &self->frame);
    if (self->eye.count || self->look_at.count) fix_camera(self);
    if (self->metering) self->frame.notice = self->meter;
    if (self->painter && !self->current->restaged) return EXIT_DONE;
    self->current->restaged = false;
    quality wanted = screen_quality(self->output);
    if (self->painter && presenter_restage(self->painter, self->frame.stage, wanted))
        return EXIT_DONE;
    presenter_destroy(self->painter);
    self->painter = presenter_create(self->frame.stage, wanted);
    return self->painter ? EXIT_DONE : EXIT_SYSTEM_FAILED;
}

exit_status shell_start(shell *self) {
    self->frame.keys = &self->chosen->bound;
    if (self->current->begin) TRY(self->current->begin(self->current));
    if (self->audible) self->sound = speaker_open();
    fit_screen(self);
    return fill(self);
}

void shell_release(shell *self) {
    speaker_close(self->sound);
    presenter_destroy(self->painter);
    free(self->frame.actors.items);
}

void shell_draw(shell *self) {
    speaker_present(self->sound, &self->frame);
    presenter_present(self->painter, &self->frame, self->current);
    screen_finish_frame(self->output);
}

static void heed(shell *self, const input *in) {
    show *frame = &self->frame;
    const bool *pressed = in->pressed;
    if (pressed[ACTION_PAUSE] && !frame->helping) frame->paused ^= true;
    frame->helping = (frame->helping ^ pressed[ACTION_HELP]) && !pressed[ACTION_PAUSE] &&
                     !pressed[ACTION_CANCEL];
    frame->hud_hidden ^= pressed[ACTION_HUD];
    frame->large_map ^= pressed[ACTION_MAP];
    frame->muted ^= pressed[ACTION_MUTE];
    self->metering ^= pressed[ACTION_METER];
    for (int which = FIRST_OVERLAY; which < ACTIONS; which++)
        if (pressed[which]) frame->overlays ^= OVERLAY_BIT(which);
    if (pressed[ACTION_FULLSCREEN]) screen_toggle_fullscreen(self->output);
}

static void tally(frame_tally *sum, uint64_t triangles, double seconds, double processor_seconds) {
    sum->frames++;
    sum->triangles += triangles;
    if (triangles > sum->most_triangles) sum->most_triangles = triangles;
    sum->seconds += seconds;
    sum->processor_seconds += processor_seconds;
}

static void count_frame(shell *self, double seconds, double processor_seconds) {
    uint64_t triangles = triangles_take();
    tally(&self->total, triangles, seconds, processor_seconds);
    tally(&self->lately, triangles, seconds, processor_seconds);
    if (self->lately.seconds < METER_SPAN) return;
    snprintf(self->meter, sizeof self->meter, "%.0f fps, %" PRIu64 " triangles",
             (double)self->lately.frames / self->lately.seconds, self->lately.most_triangles);
    self->lately = (frame_tally){0};
}

/* The play is closed, and its recording finished, once its stage is no longer drawn. */
static exit_status open_designer(shell *self) {
    mode *played = self->current, *designer;
    self->editing.played = &self->frame;
    bool opened = designer_open(&self->editing, &designer) == EXIT_DONE;
    self->complaint = opened ? NULL : "The designer cannot load the file";
    if (!opened) return EXIT_DONE;
    self->current = designer;
    self->editing.asked = NULL;
    self->eye.count = self->look_at.count = 0;
    exit_status status = fill(self), closed = played->close(played);
    return status == EXIT_DONE ? closed : status;
}

static exit_status run_frame(shell *self, const input *in, double seconds) {
    double began = clock_seconds();
    clock_t used = clock();
    heed(self, in);
    fit_screen(self);
    if (in->pressed[ACTION_EDIT] && self->editing.asked)
        TRY(open_designer(self));
    else
        TRY(self->current->update(self->current, in, seconds, &self->frame));
    mode *next = self->current->next;
    self->current->next = NULL;
    if (next) self->current = next;
    TRY(fill(self));
    if (self->hurried) {
        presenter_rehearse(self->painter, &self->frame, self->current);
        return EXIT_DONE;
    }
    shell_draw(self);
    count_frame(self, clock_seconds() - began, (double)(clock() - used) / CLOCKS_PER_SEC);
    return EXIT_DONE;
}

exit_status shell_measure(shell *self, uint64_t frames) {
    shell_draw(self); /* a driver may compile its shaders only now */
    triangles_take();
    while (self->total.frames < frames && !interrupt_requested())
        TRY(run_frame(self, &(input){0}, MEASURED_STEP));
    return EXIT_DONE;
}

static bool may_quit(mode *current) {
    return !current->may_quit || current->may_quit(current);
}

exit_status shell_interact(shell *self) {
    devices hands = devices_open(self->chosen);
    exit_status status = EXIT_DONE;
    for (double last = clock_seconds(); status == EXIT_DONE && !interrupt_requested();) {
        double now = clock_seconds(), seconds = now - last;
        last = now;
        hands.doing = self->current->doing;
        hands.captured = self->current->captures_mouse;
        hands.typing = self->current->takes_text;
        hands.to_points = screen_measure(self->output).density / self->frame.scale;
        screen_capture_mouse(hands.captured);
        input in = devices_poll(&hands, (float)fmin(seconds, 0.25));
        if (in.pressed[ACTION_QUIT] && may_quit(self->current)) break;
        in.pressed[ACTION_PAUSE] |= hands.interrupted && hands.captured;
        self->frame.pad = hands.pad_used_last;
        self->hurried = hands.behind && (hands.doing & DESIGNING);
        status = run_frame(self, &in, seconds);
        if (self->current->finished) break;
    }
    screen_capture_mouse(false);
    devices_close();
    return status;
}
