#include "replay/tape.h"

#include "report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

__attribute__((format(printf, 2, 3))) static void add_notice(tape *self, const char *format, ...) {
    size_t used = strlen(self->notice);
    if (used && used + 1 < sizeof self->notice) self->notice[used++] = '\n';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->notice + used, sizeof self->notice - used, format, arguments);
    va_end(arguments);
    if (self->progress) progress_clear(self->progress);
    warn("%s: %s", self->def.path, self->notice + used);
}

static bool is_the_traces_fault(sim_status status) {
    return status == SIM_ERR_CHECK || status == SIM_ERR_INVALID;
}

static exit_status read_reel(tape *self) {
    reel *simulated = &self->reel;
    sim_error error;
    sim_status status = reel_read(simulated, &self->marks, &error);
    self->length = simulated->length;
    if (status == SIM_OK) {
        self->read = simulated->read;
        if (self->read && !simulated->info.outcome)
            add_notice(self, "It is cut short at tick %" PRIu64 ".", self->length);
        return EXIT_DONE;
    }
    if (!is_the_traces_fault(status)) return fail_with(&error);
    if (status == SIM_ERR_CHECK) /* the film will meet a damaged line too */
        add_notice(self, "After tick %" PRIu64 " it plays from its frames: %s.", self->length,
                   error.message);
    return film_open(&self->film, &self->def, self->allowed.bytes, &error) == SIM_OK
               ? EXIT_DONE
               : fail_with(&error);
}

static exit_status read_film(tape *self) {
    film *frames = &self->film;
    sim_error error;
    sim_status status = film_read(frames, &self->marks, self->reel.length, &error);
    self->length = frames->length > self->reel.length ? frames->length : self->reel.length;
    self->read = frames->read;
    bool empty = frames->frames.records.count == 0 && !self->reel.replay;
    if (status != SIM_OK && (empty || !is_the_traces_fault(status))) return fail_with(&error);
    if (status != SIM_OK)
        add_notice(self, "It stops at tick %" PRIu64 ", for line %u is damaged: %s.", self->length,
                   error.line, error.message);
    else if (self->read && empty)
        return fail(EXIT_BAD_INPUT, "%s: the trace has no frame to show", self->def.path);
    else if (self->read && !frames->outcome)
        add_notice(self, "It is cut short at tick %" PRIu64 ".", self->length);
    return EXIT_DONE;
}

exit_status tape_read(tape *self) {
    if (self->read) return EXIT_DONE;
    if (self->progress) progress_update(self->progress, self->length);
    return self->film.trace ? read_film(self) : read_reel(self);
}

static exit_status open_frames(tape *self, const sim_error *refusal) {
    if (!is_the_traces_fault(refusal->status)) return fail_with(refusal);
    sim_error error;
    if (film_open(&self->film, &self->def, self->allowed.bytes, &error) != SIM_OK)
        return fail_with(&error);
    while (self->film.frames.records.count == 0) TRY(read_film(self));
    add_notice(self, "It plays from its frames (%s).", refusal->message);
    self->stage = stage_make(self->film.info.level, self->def.path);
    self->tick_rate = self->film.info.tick_rate;
    film_show(&self->film, &self->stage, 0, false, &self->past);
    return EXIT_DONE;
}

exit_status tape_open(tape *self, const sim_trace_def *def, allowance allowed) {
    *self = (tape){.def = *def, .allowed = allowed};
    self->def.warn = NULL; /* the notice says it all, and once */
    struct stat file;
    if (stat(def->path, &file) == 0 && !S_ISREG(file.st_mode))
        return fail(EXIT_BAD_INPUT, "%s: a trace must be a regular file, for it may be read twice",
                    def->path);
    sim_error refusal;
    if (reel_open(&self->reel, &self->def, allowed, &refusal) != SIM_OK)
        return open_frames(self, &refusal);
    self->stage = stage_make(self->reel.level, def->path);
    self->tick_rate = self->stage.info.tick_rate;
    self->own_world = reel_make_world(&self->reel);
    tape_seek(self, 0);
    return EXIT_DONE;
}

void tape_release(tape *self) {
    sim_world_destroy(self->own_world);
    history_release(&self->past);
    stage_release(&self->stage);
    film_release(&self->film);
    reel_release(&self->reel);
    free(self->marks.items);
    *self = (tape){0};
}

void tape_seek(tape *self, uint64_t tick) {
    if (tick > self->length) tick = self->length;
    if (!self->reel.replay || tick > self->reel.length) {
        film_show(&self->film, &self->stage, tick, !self->world, &self->past);
        self->world = NULL;
        return;
    }
    /* A restored world lacks the events of its last step, so it always takes one more. */
    uint64_t keyframe = reel_keyframe_before(&self->reel, tick, 1);
    if (!self->world || self->past.tick > tick || self->past.tick < keyframe)
        reel_rewind(&self->reel, keyframe, self->own_world, &self->past);
    self->world = self->own_world;
    while (self->past.tick < tick) {
        reel_step(&self->reel, self->own_world);
        history_note_world(&self->past, self->world);
    }
}
