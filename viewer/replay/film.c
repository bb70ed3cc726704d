/* A record on the shelf is a count and that many events, likewise the frame's rigid bodies, and
 * then its entities. */
#include "replay/film.h"

#include <string.h>

typedef struct framed {
    const char *species, *name, *state;
    sim_id id;
    sim_role role;
    sim_vec3 position;
    float yaw;
} framed;

sim_status film_open(film *self, const sim_trace_def *def, size_t budget, sim_error *err) {
    *self = (film){.info.size = sizeof self->info};
    sim_status status = sim_trace_open(def, &self->trace, err);
    if (status != SIM_OK) return status;
    sim_trace_describe(self->trace, &self->info);
    self->frames = (shelf){.budget = budget, .spacing = self->info.frame_every};
    return SIM_OK;
}

void film_release(film *self) {
    sim_trace_close(self->trace);
    shelf_release(&self->frames);
    glossary_release(&self->names);
    free(self->events.items);
    free(self->door_events.items);
    free(self->bytes.items);
    *self = (film){0};
}

static sim_event kept_event(film *self, sim_event event) {
    const char **texts[] = {&event.event, &event.species,   &event.name,
                            &event.limb,  &event.waymarker, &event.text};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        *texts[i] = glossary_keep(&self->names, *texts[i]);
    return event;
}

static void keep_frame(film *self, uint64_t tick) {
    self->bytes.count = 0;
    bytes_copy(&self->bytes, &self->events.count, sizeof self->events.count);
    bytes_copy(&self->bytes, self->events.items, self->events.count * sizeof(sim_event));
    self->events.count = 0;
    size_t bodies = 0;
    sim_body_info body;
    while (sim_inspect_framed_body(self->trace, bodies, &body)) bodies++;
    bytes_copy(&self->bytes, &bodies, sizeof bodies);
    for (size_t i = 0; sim_inspect_framed_body(self->trace, i, &body); i++)
        bytes_copy(&self->bytes, &body, sizeof body);
    sim_entity entity = {.size = sizeof entity};
    for (size_t i = 0; sim_trace_entity(self->trace, i, &entity); i++) {
        framed one = {
            .id = entity.id, .role = entity.role, .position = entity.position, .yaw = entity.yaw};
        one.species = glossary_keep(&self->names, entity.species);
        one.name = glossary_keep(&self->names, entity.name);
        one.state = glossary_keep(&self->names, entity.state);
        bytes_copy(&self->bytes, &one, sizeof one);
    }
    shelf_add(&self->frames, tick, 0, &self->bytes);
    self->length = self->frames.records.items[self->frames.records.count - 1].tick;
}

sim_status film_read(film *self, mark_list *marks, uint64_t marked_from, sim_error *err) {
    sim_record record = {.size = sizeof record};
    sim_status status = sim_trace_read(self->trace, &record, err);
    if (status != SIM_OK) {
        self->read = true;
    } else if (record.kind == SIM_RECORD_END) {
        self->read = true;
        self->outcome = record.outcome;
    } else if (record.kind == SIM_RECORD_EVENT) {
        sim_event event = kept_event(self, *record.event);
        *LIST_ADD(self->events) = event;
        if (!strcmp(event.event, "opened") || !strcmp(event.event, "closed"))
            *LIST_ADD(self->door_events) = event;
        if (event.tick >= marked_from) marks_note(marks, &event);
    } else if (shelf_wants(&self->frames, record.tick)) {
        keep_frame(self, record.tick);
    }
    return status;
}

/* A frame holds no speed or health, so each goes as fast as it came, and is unhurt. */
static sim_entity entity_of(const framed *one, const stage *level, const history *past) {
    sim_entity entity = {.size = sizeof entity,
                         .id = one->id,
                         .role = one->role,
                         .species = one->species,
                         .name = one->name,
                         .state = one->state,
                         .position = one->position,
                         .yaw = one->yaw,
                         .grounded = true};
    const actor *was = actor_find(&past->before, one->id);
    bool same = was && was->is.species == one->species;
    entity.health =
        same ? was->is.health : number_in(stage_species(level, one->species), "health", 100);
    if (was)
        entity.velocity =
            vec_scale(vec_sub(one->position, was->is.position),
                      (float)past->tick_rate / (float)(past->tick - past->tick_before));
    return entity;
}

static void note_frame(film *self, const stage *level, size_t index, history *past) {
    shelf_unpack(&self->frames, index, &self->bytes);
    const uint8_t *at = self->bytes.items, *end = at + self->bytes.count;
    size_t count, bodies;
    memcpy(&count, at, sizeof count);
    const uint8_t *events = at + sizeof count;
    history_begin(past, self->frames.records.items[index].tick);
    at = events + count * sizeof(sim_event);
    memcpy(&bodies, at, sizeof bodies);
    for (at += sizeof bodies; bodies-- > 0; at += sizeof(sim_body_info))
        memcpy(LIST_ADD(past->bodies), at, sizeof(sim_body_info));
    for (; at < end; at += sizeof(framed)) {
        framed one;
        memcpy(&one, at, sizeof one);
        *LIST_ADD(past->now) = (actor){.is = entity_of(&one, level, past)};
    }
    history_end(past);
    for (size_t i = 0; i < count; i++) {
        sim_event event;
        memcpy(&event, events + i * sizeof event, sizeof event);
        history_note_event(past, &event);
    }
}

void film_show(film *self, const stage *level, uint64_t tick, bool goes_on, history *past) {
    const shelved *records = self->frames.records.items;
    size_t last = shelf_find(&self->frames, tick);
    if (records[last].tick < tick) last++;
    uint64_t lead = (uint64_t)HISTORY_SECONDS * self->info.tick_rate, end = records[last].tick;
    size_t first = shelf_find(&self->frames, end > lead ? end - lead : 0);
    if (goes_on && past->tick >= records[first].tick && past->tick <= end)
        first = shelf_find(&self->frames, past->tick) + 1;
    else
        history_clear(past, self->info.tick_rate);
    for (size_t i = first; i <= last; i++) note_frame(self, level, i, past);
    for (size_t i = 0; i < self->door_events.count && self->door_events.items[i].tick < end; i++)
        history_note_door(past, &self->door_events.items[i]);
}
