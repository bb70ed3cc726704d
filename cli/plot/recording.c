#include "recording.h"

#include "interrupt.h"
#include "load.h"
#include "report.h"
#include "text.h"

#include <inttypes.h>

static exit_status open_trace(recording *self, sim_warning_fn *warning) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, self->input->path);
    def.warn = warning;
    sim_error error;
    if (sim_trace_open(&def, &self->trace, &error) != SIM_OK) return fail_with(&error);
    self->info.size = sizeof self->info;
    sim_trace_describe(self->trace, &self->info);
    self->level = self->info.level;
    return EXIT_DONE;
}

static exit_status open_scenario(recording *self) {
    sim_level_def def = scenario_def(self->input->path, self->input->settings);
    TRY(load_guarded_level(&def, self->input->guard, &self->own_level));
    self->level = self->own_level;
    sim_world_def world;
    sim_world_def_init(&world, sizeof world, self->level);
    self->info.seed = world.seed;
    sim_error error;
    return sim_world_create(&world, &self->world, &error) == SIM_OK ? EXIT_DONE : fail_with(&error);
}

exit_status recording_draw(const plot_input *input, figure *drawing,
                           exit_status (*draw)(recording *run, figure *drawing)) {
    recording run = {.input = input};
    exit_status status =
        input->type == INPUT_TRACE ? open_trace(&run, print_warning) : open_scenario(&run);
    if (status == EXIT_DONE) status = draw(&run, drawing);
    if (run.trace) sim_trace_close(run.trace);
    if (run.world) sim_world_destroy(run.world);
    sim_level_destroy(run.own_level);
    return status;
}

bool recording_next(recording *self) {
    if (interrupt_requested()) self->status = EXIT_CHECK_FAILED; /* main passes the signal on */
    if (self->status != EXIT_DONE) return false;
    bool first = self->record.size == 0;
    self->record.size = sizeof self->record;
    sim_error error;
    if (self->world)
        self->record.kind = first ? SIM_RECORD_FRAME : SIM_RECORD_END;
    else if (sim_trace_read(self->trace, &self->record, &error) != SIM_OK)
        self->status = fail_with(&error);
    return self->status == EXIT_DONE && self->record.kind != SIM_RECORD_END;
}

bool recording_next_frame(recording *self) {
    while (recording_next(self))
        if (self->record.kind == SIM_RECORD_FRAME) return true;
    return false;
}

bool recording_entity(const recording *self, size_t index, sim_entity *entity) {
    if (self->record.kind != SIM_RECORD_FRAME) return false;
    entity->size = sizeof *entity;
    if (self->trace) return sim_trace_entity(self->trace, index, entity);
    size_t count;
    const sim_id *ids = sim_world_ids(self->world, &count);
    return index < count && sim_world_entity(self->world, ids[index], entity, NULL) == SIM_OK;
}

double recording_seconds(const recording *self) {
    return (double)self->record.tick / self->info.tick_rate;
}

static exit_status find_bounds(const recording *self, bounds *area) {
    recording again = {.input = self->input, .world = self->world};
    if (self->trace) TRY(open_trace(&again, NULL));
    while (recording_next(&again)) {
        sim_entity entity;
        for (size_t i = 0; recording_entity(&again, i, &entity); i++)
            bounds_include(area, entity.position.x, entity.position.z);
        if (again.record.kind == SIM_RECORD_EVENT)
            bounds_include(area, again.record.event->position.x, again.record.event->position.z);
    }
    if (again.trace) sim_trace_close(again.trace);
    return again.status;
}

exit_status recording_map(const recording *self, map *chart, figure *drawing, bool muted) {
    bounds area = NO_BOUNDS;
    if (!sim_inspect_heights(self->level)) TRY(find_bounds(self, &area));
    return map_create(chart, drawing, self->level, area, muted);
}

caption recording_caption(const recording *self, const char *remark) {
    caption line;
    snprintf(line.text, sizeof line.text, "%s, seed %" PRIu64 ": %s, %s%.40s. %.120s",
             self->input->name, self->info.seed, text_duration(recording_seconds(self)).text,
             self->record.outcome ? "outcome " : "",
             self->record.outcome ? self->record.outcome : "cut short", remark);
    return line;
}
