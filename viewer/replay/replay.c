#include "replay/replay.h"

#include "interrupt.h"
#include "progress.h"
#include "replay/panels.h"
#include "replay/spectator.h"
#include "replay/timeline.h"
#include "trace_options.h"

#include <inttypes.h>

enum { SLOWEST = -4, FASTEST = 6 };       /* doublings of the speed */
static const double LONGEST_FRAME = 0.25; /* s; a machine that is slower slows the replay */
static const double JUMP = 5;             /* s of the run, for a press of a seeking key */
static const double WIND_DELAY = 0.35, WIND_SPEED = 20; /* s for which it is held; and then s/s */

typedef struct replay {
    mode base;
    const launch *asked;
    tape run;
    timeline bar;
    spectator onlooker;
    inquest answer;
    why_panel panel;
    double wound;     /* s for which a seeking key has been held */
    double after_end; /* s */
} replay;

static bool is_at_end(const replay *self) {
    return self->run.read && self->bar.playhead >= (double)self->run.length;
}

static void show_playhead(replay *self) {
    self->bar.playhead = fmin(fmax(self->bar.playhead, 0), (double)self->run.length);
    tape_seek(&self->run, (uint64_t)ceil(self->bar.playhead));
}

/* A window opens as soon as its first tick is read. A picture shows the whole timeline. */
static exit_status begin(mode *base) {
    replay *self = (replay *)base;
    tape *run = &self->run;
    const launch *asked = self->asked;
    uint64_t most = run->reel.replay ? run->reel.info.ticks : run->film.info.ticks;
    progress_bar bar =
        progress_start("ticks", asked->still || asked->tick > most ? most : asked->tick);
    run->progress = &bar;
    exit_status status = EXIT_DONE;
    while (status == EXIT_DONE && !run->read && (asked->still || run->length < asked->tick) &&
           !interrupt_requested())
        status = tape_read(run);
    progress_clear(&bar);
    run->progress = NULL;
    TRY(status);
    if (run->read && run->length < asked->tick)
        warn("--tick: the trace ends at tick %" PRIu64, run->length);
    self->bar.playhead = (double)asked->tick;
    show_playhead(self);
    self->after_end = asked->still && is_at_end(self) ? 2 : 0;
    TRY(spectator_start(&self->onlooker, asked, &run->stage, &run->past.now));
    inquest_update(&self->answer, run, self->onlooker.selected, asked->still ? INFINITY : 0);
    return EXIT_DONE;
}

static void go_to_mark(replay *self, int way) {
    const mark_list *marks = &self->run.marks;
    size_t next = marks_find(marks, (uint64_t)self->bar.playhead + (way > 0));
    if (way > 0 ? next < marks->count : next > 0)
        self->bar.playhead = (double)marks->items[next - (way < 0)].tick;
}

static void heed_seeking(replay *self, const input *in, double seconds, show *frame) {
    const bool *pressed = in->pressed;
    double *playhead = &self->bar.playhead, rate = self->run.tick_rate;
    int jump = pressed[ACTION_SEEK] - pressed[ACTION_SEEK_BACK];
    int wind = in->held[ACTION_SEEK] - in->held[ACTION_SEEK_BACK];
    self->wound = wind && !jump && !in->held[ACTION_RUN] ? self->wound + seconds : 0;
    if (jump && in->held[ACTION_RUN]) {
        go_to_mark(self, jump);
        frame->paused = true;
    } else {
        *playhead += jump * JUMP * rate;
    }
    if (self->wound > WIND_DELAY) *playhead += wind * WIND_SPEED * seconds * rate;
    if (pressed[ACTION_STEP]) *playhead = floor(*playhead) + 1;
    if (pressed[ACTION_STEP_BACK]) *playhead = ceil(*playhead) - 1;
    if (pressed[ACTION_TO_START] || pressed[ACTION_RESTART]) *playhead = 0;
    if (pressed[ACTION_TO_END]) *playhead = (double)self->run.length;
    if (pressed[ACTION_STEP] || pressed[ACTION_STEP_BACK]) frame->paused = true;
    if (pressed[ACTION_RESTART]) frame->paused = false;
    self->bar.pace += (pressed[ACTION_FASTER] && self->bar.pace < FASTEST) -
                      (pressed[ACTION_SLOWER] && self->bar.pace > SLOWEST);
}

static exit_status update(mode *base, const input *given, double seconds, show *frame) {
    replay *self = (replay *)base;
    seconds = fmin(seconds, LONGEST_FRAME);
    /* Work in the background may take about as long as the rest of a frame. */
    double spare = fmin(fmax(seconds / 2, 0.008), 0.05);
    for (double until = clock_seconds() + spare; !self->run.read && clock_seconds() < until;)
        TRY(tape_read(&self->run));

    input in = *given;
    double was = self->bar.playhead;
    why_panel_heed(&self->panel, &in);
    sim_id marked = timeline_heed(&self->bar, &in, frame);
    if (marked) self->onlooker.selected = marked;
    frame->paused = (frame->paused ^ in.pressed[ACTION_PLAY]) || marked;
    spectator_update(&self->onlooker, &in, (float)seconds, frame);
    heed_seeking(self, &in, seconds, frame);
    bool halted = frame->paused || frame->helping || self->bar.scrubbing;
    bool leaps = self->bar.playhead != was || (!halted && self->bar.pace > 1);
    if (!halted) self->bar.playhead += ldexp(seconds, self->bar.pace) * self->run.tick_rate;
    show_playhead(self);
    if (leaps) spectator_cut(&self->onlooker, &self->run.past.now);
    self->after_end = is_at_end(self) ? self->after_end + seconds : 0;
    inquest_update(&self->answer, &self->run, self->onlooker.selected,
                   self->bar.scrubbing ? 0 : spare);
    return EXIT_DONE;
}

static void fill(mode *base, show *frame) {
    static const char *const cameras[VANTAGES] = {
        [VANTAGE_FOLLOW] = "Follow", [VANTAGE_FREE] = "Free", [VANTAGE_TOP] = "Top"};
    replay *self = (replay *)base;
    const history *past = frame->history = &self->run.past;
    frame->stage = &self->run.stage;
    frame->world = self->run.world;
    double span = (double)(past->tick - past->tick_before);
    double gone = self->bar.playhead - (double)past->tick_before;
    show_blend(frame, span > 0 ? clamped((float)(gone / span), 0, 1) : 1);
    frame->seconds += self->after_end; /* so that the sea goes on, and the smoke clears */
    frame->scrubbing = self->bar.scrubbing;
    spectator_fill(&self->onlooker, frame);
    self->bar.camera = cameras[self->onlooker.from];
}

static void paint(mode *base, const show *frame, canvas *onto) {
    replay *self = (replay *)base;
    paint_specks(frame, onto);
    why_panel_paint(&self->panel, &self->answer, frame, onto);
    if (!frame->hud_hidden) timeline_paint(&self->bar, frame, onto);
}

static exit_status close_replay(mode *base) {
    replay *self = (replay *)base;
    inquest_release(&self->answer);
    tape_release(&self->run);
    free(self);
    return EXIT_DONE;
}

exit_status replay_open(const launch *asked, mode **out) {
    replay *self = allocate(1, sizeof *self);
    self->base = (mode){.doing = WATCHING | REPLAYING,
                        .begin = begin,
                        .update = update,
                        .fill = fill,
                        .paint = paint,
                        .close = close_replay};
    self->asked = asked;
    self->bar.run = &self->run;
    guard_input(asked->path, asked->outputs);
    exit_status status = asked->outputs->status;
    sim_trace_def def = trace_def_of(asked->path, asked->threads, "auto");
    if (status == EXIT_DONE) status = tape_open(&self->run, &def, USUAL_ALLOWANCE);
    if (status != EXIT_DONE) close_replay(&self->base);
    *out = status == EXIT_DONE ? &self->base : NULL;
    return status;
}
