#include "play/play.h"

#include "interrupt.h"
#include "play/pilot.h"
#include "play/takes.h"
#include "replay/panels.h"
#include "replay/spectator.h"
#include "report.h"

#include <inttypes.h>
#include <islesim/story.h>
#include <string.h>

enum { FLUSHES_A_SECOND = 4 };                 /* about */
enum { SLOWEST = -3, FASTEST = 4 };            /* doublings of the speed */
static const double LONGEST_FRAME = 0.25;      /* s; a machine that is slower slows the game */
static const float OPENING = 2.5f;             /* s for which she is seen from the front */
static const float SWING = 0.9f, HASTY = 0.3f; /* s for the camera to go round her */

typedef struct play {
    mode base;
    const launch *asked;
    const play_request *wishes;
    sim_level *level;
    stage set;
    sim_world *world;
    history past;
    takes recordings;

    bool steered; /* by the user, through `hands`; otherwise she looks on, through `onlooker` */
    pilot hands;
    spectator onlooker;
    inquest answer; /* about whom she selects */
    why_panel panel;
    double share;     /* of the last tick that is shown so far */
    int pace;         /* doublings of the speed */
    float elapsed;    /* s that the camera has yet to make up */
    float opening;    /* s left of it */
    bool impatient;   /* the user has begun to play */
    double after_end; /* s */
    char notice[32];
} play;

static exit_status tick(play *self, bool steered) {
    sim_error error;
    if ((steered && pilot_command(&self->hands, &self->set, self->world, &error) != SIM_OK) ||
        sim_world_step(self->world, &error) != SIM_OK)
        return fail_with(&error);
    history_note_world(&self->past, self->world);
    inquest_note(&self->answer);
    if (sim_world_outcome(self->world)) return takes_finish(&self->recordings);
    bool due = self->past.tick % (self->past.tick_rate / FLUSHES_A_SECOND + 1) == 0;
    return due ? takes_flush(&self->recordings) : EXIT_DONE;
}

/* The first player, unless a host is meant to place her. */
static const actor *playable(const play *self) {
    const cJSON *first = cJSON_GetArrayItem(json_member(self->set.scenario, "players"), 0);
    const char *driver = cJSON_GetStringValue(json_member(first, "driver"));
    if (!driver || strcmp(driver, "host") == 0) return NULL;
    for (size_t i = 0; i < self->past.now.count; i++)
        if (self->past.now.items[i].is.role == SIM_ROLE_PLAYER) return &self->past.now.items[i];
    return NULL;
}

static bool asks_for(const play *self, const char *camera) {
    return self->asked->camera && strcmp(self->asked->camera, camera) == 0;
}

static bool only_watches(const play *self) {
    return self->wishes->watch || self->asked->select || asks_for(self, "follow") ||
           asks_for(self, "free") || asks_for(self, "top");
}

static exit_status take_seat(play *self) {
    const actor *her = only_watches(self) ? NULL : playable(self);
    self->steered = her;
    self->base.doing = her ? PLAYING : WATCHING;
    if (!her) return spectator_start(&self->onlooker, self->asked, &self->set, &self->past.now);
    bool first =
        asks_for(self, "first") || (chase_starts_first(&self->set) && !asks_for(self, "third"));
    bool opens = asks_for(self, "front") || (!self->asked->still && self->past.tick == 0);
    bool front = opens || sim_world_outcome(self->world);
    self->hands = (pilot){.id = her->is.id,
                          .view = {.yaw = her->is.yaw, .first_person = first, .front = front}};
    self->opening = opens ? OPENING : 0;
    self->impatient = false;
    return EXIT_DONE;
}

/* Her bot plays the ticks before --tick. */
static exit_status start_run(mode *base) {
    play *self = (play *)base;
    TRY(takes_finish(&self->recordings));
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, self->level);
    def.threads.count = (uint32_t)self->asked->threads;
    if (self->wishes->has_seed) def.seed = self->wishes->seed;
    if (self->wishes->has_ticks) def.ticks = self->wishes->ticks;
    inquest_release(&self->answer);
    sim_world_destroy(self->world);
    sim_error error;
    if (sim_world_create(&def, &self->world, &error) != SIM_OK) return fail_with(&error);
    TRY(takes_begin(&self->recordings, self->world));

    history_clear(&self->past, self->set.info.tick_rate);
    history_note_world(&self->past, self->world);
    while (self->past.tick < self->asked->tick && !sim_world_outcome(self->world) &&
           !interrupt_requested())
        TRY(tick(self, false));
    if (self->past.tick < self->asked->tick && sim_world_outcome(self->world))
        warn("--tick: the run ends at tick %" PRIu64, self->past.tick);
    self->share = 1;
    self->after_end = self->asked->still && sim_world_outcome(self->world) ? 2 : 0;
    return take_seat(self);
}

static bool in_cut_scene(const play *self) {
    sim_story story = {.size = sizeof story};
    sim_world_story(self->world, &story);
    return story.still_count > 0 && !sim_world_outcome(self->world);
}

static void swing_camera(play *self, const input *in, float seconds) {
    bool over = sim_world_outcome(self->world) || !actor_find(&self->past.now, self->hands.id);
    self->impatient |= in->right != 0 || in->forward != 0 || in->pressed[ACTION_FIRE] ||
                       in->pressed[ACTION_KICK] || in->pressed[ACTION_JUMP] ||
                       in->pressed[ACTION_SKIP] || fabsf(in->turn_right) > 3 * DEGREE;
    self->opening = self->impatient ? 0 : self->opening - seconds;
    float *front = &self->hands.view.front;
    float step = seconds / (self->impatient && !over ? HASTY : SWING);
    *front = clamped(*front + (over || self->opening > 0 ? step : -step), 0, 1);
}

static void heed_player(play *self, const input *in, float seconds) {
    input heeded = *in;
    bool elsewhere = in_cut_scene(self);
    if (!elsewhere) swing_camera(self, in, seconds);
    /* Turning her unseen would only lose the user her bearings. */
    if (elsewhere || self->hands.view.front == 1) heeded.turn_right = heeded.turn_up = 0;
    pilot_heed(&self->hands, &heeded);
    self->elapsed = seconds;
}

static exit_status heed_onlooker(play *self, const input *in, float seconds, show *frame) {
    input left = *in;
    why_panel_heed(&self->panel, &left);
    spectator_update(&self->onlooker, &left, seconds, frame);
    frame->paused ^= in->pressed[ACTION_PLAY];
    self->pace += (in->pressed[ACTION_FASTER] && self->pace < FASTEST) -
                  (in->pressed[ACTION_SLOWER] && self->pace > SLOWEST);
    if (!in->pressed[ACTION_STEP] || sim_world_outcome(self->world)) return EXIT_DONE;
    frame->paused = true;
    self->share = 1;
    return tick(self, false);
}

static exit_status run_for(play *self, double seconds) {
    self->share += ldexp(seconds, self->pace) * self->past.tick_rate;
    while (self->share > 1 && !sim_world_outcome(self->world)) {
        TRY(tick(self, self->steered && !self->asked->still));
        self->share -= 1;
    }
    if (self->share > 1) {
        self->share = 1;
        self->after_end += seconds;
    }
    return EXIT_DONE;
}

static exit_status update(mode *base, const input *in, double seconds, show *frame) {
    play *self = (play *)base;
    if (in->pressed[ACTION_RESTART]) {
        frame->paused = false;
        return start_run(base);
    }
    seconds = fmin(seconds, LONGEST_FRAME);
    if (!self->steered) TRY(heed_onlooker(self, in, (float)seconds, frame));
    bool halted = frame->paused || frame->helping;
    base->captures_mouse = self->steered && !halted && !sim_world_outcome(self->world);
    if (halted) return in->pressed[ACTION_PAUSE] ? takes_flush(&self->recordings) : EXIT_DONE;
    if (self->steered) heed_player(self, in, (float)seconds);
    return run_for(self, seconds);
}

static void fill(mode *base, show *frame) {
    play *self = (play *)base;
    frame->stage = &self->set;
    frame->world = self->world;
    frame->history = &self->past;
    show_blend(frame, (float)self->share);
    frame->seconds += self->after_end; /* so that the sea goes on, and the smoke clears */
    snprintf(self->notice, sizeof self->notice, "Speed x%g", ldexp(1, self->pace));
    frame->notice = self->pace ? self->notice : NULL;
    if (!self->steered) {
        spectator_fill(&self->onlooker, frame);
        inquest_watch(&self->answer, self->world, frame->selected);
        return;
    }
    frame->player = self->hands.id;
    frame->selected = 0;
    const actor *her = actor_find(&frame->actors, self->hands.id);
    if (her && self->asked->still) {
        self->hands.view.yaw = her->is.yaw;
        self->hands.view.pitch = her->does.pitch;
    }
    chase_follow(&self->hands.view, her, self->elapsed, frame);
    frame->posing = !chase_cut_scene(frame) && self->hands.view.front > 0;
    self->elapsed = 0;
}

static void paint(mode *base, const show *frame, canvas *onto) {
    play *self = (play *)base;
    paint_specks(frame, onto);
    why_panel_paint(&self->panel, &self->answer, frame, onto);
}

static exit_status close_play(mode *base) {
    play *self = (play *)base;
    exit_status status = takes_finish(&self->recordings);
    inquest_release(&self->answer);
    sim_world_destroy(self->world);
    history_release(&self->past);
    stage_release(&self->set);
    sim_level_destroy(self->level);
    free(self);
    return status;
}

/* A script would go on pulling at the user's controls, so it is emptied. That setting is refused if
 * there is no player, and then, as for any mistake, the plain load has the last word. */
static bool load_unscripted(play *self, sim_level_def def) {
    const char **settings = allocate(def.setting_count + 1, sizeof *settings);
    settings[0] = "players.0.script=[]";
    for (size_t i = 0; i < def.setting_count; i++) settings[i + 1] = def.settings[i];
    def.settings = settings;
    def.setting_count++;
    cache_name cache;
    def.cache = cache_of(def.path, &cache);
    def.reading = guard_input;
    def.user = self->asked->outputs;
    if (def.cache) guard_input(def.cache, self->asked->outputs);
    bool loaded = sim_level_create(&def, &self->level, NULL) == SIM_OK;
    free(settings);
    return loaded;
}

static exit_status load(play *self) {
    sim_level_def def = scenario_def(self->asked->path, self->wishes->settings);
    def.threads.count = (uint32_t)self->asked->threads;
    bool as_written = only_watches(self) || self->asked->still;
    self->level = self->wishes->level;
    if (!self->level && (as_written || !load_unscripted(self, def)))
        TRY(load_guarded_level(&def, self->asked->outputs, &self->level));
    TRY(self->asked->outputs->status);
    self->set = stage_make(self->level, self->asked->path);
    return EXIT_DONE;
}

exit_status play_open(const launch *asked, const play_request *wishes, mode **out) {
    play *self = allocate(1, sizeof *self);
    self->base = (mode){
        .begin = start_run, .update = update, .fill = fill, .paint = paint, .close = close_play};
    self->asked = asked;
    self->wishes = wishes;
    self->recordings.named = wishes->record;
    exit_status status = load(self);
    if (status != EXIT_DONE) close_play(&self->base);
    *out = status == EXIT_DONE ? &self->base : NULL;
    return status;
}
