#include "replay/inquest.h"

#include "progress.h"
#include "report.h"

#include <inttypes.h>
#include <stdarg.h>

enum { RECENT_SECONDS = 2, EVENTS_TOLD = 8 };

__attribute__((format(printf, 2, 3))) static void say(inquest *self, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    vsnprintf(bytes_add(&self->text, size), size, format, again);
    self->text.count--;
    va_end(again);
    va_end(arguments);
}

static void dismiss(lookout *one) {
    sim_inspect_vigil_destroy(one->vigil);
    one->vigil = NULL;
}

static void keep_vigil(lookout *one, sim_world *world, sim_id id) {
    one->since = sim_world_tick(world);
    sim_error error;
    if (sim_inspect_vigil_create(world, id, &one->vigil, &error) != SIM_OK)
        exit((int)fail_with(&error));
}

static void post(lookout *one, reel *from, sim_id id, uint64_t keyframe) {
    dismiss(one);
    if (!one->world) one->world = reel_make_world(from);
    reel_rewind(from, keyframe, one->world, NULL);
    keep_vigil(one, one->world, id);
}

/* True if it gets there before the clock shows `deadline`. */
static bool catch_up(lookout *one, const reel *from, uint64_t tick, double deadline) {
    while (sim_world_tick(one->world) < tick) {
        if (clock_seconds() >= deadline) return false;
        reel_step(from, one->world);
        sim_inspect_vigil_note(one->vigil);
    }
    return true;
}

static bool is_usable(const lookout *one, uint64_t earliest, uint64_t tick) {
    return one->vigil && sim_world_tick(one->world) >= earliest &&
           sim_world_tick(one->world) <= tick;
}

static void say_what_was_seen(inquest *self, const lookout *one) {
    sim_explanation *explanation;
    sim_error error;
    sim_status status = sim_inspect_vigil_explain(one->vigil, &explanation, &error);
    if (status == SIM_OK)
        say(self, "%s", explanation->text);
    else if (status == SIM_ERR_NO_SUCH_ID)
        say(self, "Entity %u\n  It is not there%s.\n", self->id, self->whole ? " yet" : "");
    else
        exit((int)fail_with(&error));
    sim_explanation_destroy(explanation);
}

static void say_what_was_recorded(inquest *self, const history *past) {
    const actor *one = actor_find(&past->now, self->id);
    if (!one) {
        say(self, "Entity %u\n  It is not in the frame of tick %" PRIu64 ".\n", self->id,
            past->tick);
        return;
    }
    const sim_entity *is = &one->is;
    say(self, "%s %u in the frame of tick %" PRIu64 "\n", is->name ? is->name : is->species, is->id,
        past->tick);
    say(self, "  Frames cannot tell what it sensed or thought.\n  It is at [%.1f, %.1f, %.1f].\n",
        (double)is->position.x, (double)is->position.y, (double)is->position.z);
    if (is->state) say(self, "\nState: %s\n", is->state);
    size_t told = 0;
    for (size_t i = past->events.count; i-- > 0 && told < EVENTS_TOLD;) {
        const sim_event *event = &past->events.items[i];
        if (event->id != is->id && event->target != is->id) continue;
        if (told++ == 0)
            say(self, "\nEvents of the last %d s, the latest first\n", HISTORY_SECONDS);
        say(self, "  tick %" PRIu64 ": \"%s\"", event->tick, event->event);
        if (event->id && event->id != is->id) say(self, " by %u", event->id);
        if (event->target && event->target != is->id) say(self, " about %u", event->target);
        say(self, "\n");
    }
}

/* Returns the one that is at the tick. */
static const lookout *investigate(inquest *self, tape *from, double spare_seconds) {
    reel *simulated = &from->reel;
    uint64_t tick = from->past.tick;
    uint64_t lately =
        reel_keyframe_before(simulated, tick, (uint64_t)RECENT_SECONDS * from->tick_rate);
    uint64_t unborn = reel_keyframe_without(simulated, self->id);
    lookout *lifelong = &self->lifelong, *recent = &self->recent;
    if (!is_usable(lifelong, unborn < lately ? unborn : lately, tick))
        post(lifelong, simulated, self->id, unborn < lately ? unborn : lately);
    bool near = sim_world_tick(lifelong->world) >= lately;
    self->whole =
        catch_up(lifelong, simulated, tick, near ? INFINITY : clock_seconds() + spare_seconds);
    if (self->whole) {
        dismiss(recent);
        return lifelong;
    }
    self->progress = (float)(sim_world_tick(lifelong->world) - lifelong->since) /
                     (float)(tick - lifelong->since);
    if (!is_usable(recent, lately, tick)) post(recent, simulated, self->id, lately);
    catch_up(recent, simulated, tick, INFINITY);
    return recent;
}

void inquest_update(inquest *self, tape *from, sim_id id, double spare_seconds) {
    if (id != self->id) {
        dismiss(&self->recent);
        dismiss(&self->lifelong);
    } else if (self->whole && self->tick == from->past.tick) {
        return;
    }
    self->id = id;
    self->tick = from->past.tick;
    self->whole = true;
    self->text.count = 0;
    if (!id) return;
    if (from->world)
        say_what_was_seen(self, investigate(self, from, spare_seconds));
    else
        say_what_was_recorded(self, &from->past);
}

void inquest_watch(inquest *self, sim_world *world, sim_id id) {
    if (id == self->id && self->tick == sim_world_tick(world)) return;
    if (id != self->id) dismiss(&self->recent);
    self->id = id;
    self->tick = sim_world_tick(world);
    self->text.count = 0;
    if (!id) return;
    if (!self->recent.vigil) keep_vigil(&self->recent, world, id);
    say_what_was_seen(self, &self->recent);
}

void inquest_note(inquest *self) {
    if (self->recent.vigil) sim_inspect_vigil_note(self->recent.vigil);
}

void inquest_release(inquest *self) {
    dismiss(&self->recent);
    dismiss(&self->lifelong);
    sim_world_destroy(self->recent.world);
    sim_world_destroy(self->lifelong.world);
    free(self->text.items);
    *self = (inquest){0};
}
