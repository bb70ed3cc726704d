/* The public reader: frames, events and the end, of a trace from any release. */
#include "base/math.h"
#include "base/sized.h"
#include "io/scenario/keys.h"
#include "io/trace/reader.h"
#include "io/trace/words.h"

#include <islesim/inspect.h>

struct sim_trace {
    sim_pool pool;
    sim_trace_reader reader;
    sim_level *level;
    bool started;    /* the reader's entry has been given */
    sim_error error; /* of the read that failed, which later ones repeat */
    size_t species_count;
    struct species_role {
        const char *name;
        sim_role role;
    } species[SIM_MAX_SPECIES];
};

static void list_roles(sim_trace *trace) {
    const cJSON *all = sim_json_get(trace->reader.header.scenario, "species"), *species = NULL;
    if (!cJSON_IsObject(all)) return;
    cJSON_ArrayForEach (species, all) {
        const char *role = cJSON_GetStringValue(sim_json_get(species, "role"));
        if (!role || trace->species_count == SIM_COUNT(trace->species)) continue;
        uint32_t index = sim_choice_index(sim_role_names, role);
        if (index != SIM_NONE)
            trace->species[trace->species_count++] =
                (struct species_role){species->string, (sim_role)index};
    }
}

/* A level of the scenario's first `count` parts of scenery. */
static sim_status build_scenery(sim_trace *trace, const char *const *parts, size_t count,
                                sim_error *err) {
    sim_trace_reader *reader = &trace->reader;
    cJSON *scenery = NULL;
    const char *base = count > 0 ? "{\"format\":1}" : "{\"format\":1,\"terrain\":null}";
    SIM_TRY(sim_json_literal(&reader->arena, base, NULL, &scenery, err));
    for (size_t i = 0; i < count; i++) {
        cJSON *part = sim_json_member(reader->header.scenario, parts[i]);
        if (!part) continue;
        SIM_TRY(sim_json_copy(&reader->arena, part, &part, err));
        sim_json_append(scenery, parts[i], part);
    }
    return sim_trace_build_level(reader, scenery, &trace->level, err);
}

/* The scenario of a later release or of another host may hold what this one cannot load, and its
 * frames are still good. */
static sim_status build_level(sim_trace *trace, sim_error *err) {
    static const char *const parts[] = {"terrain", "materials", "bridges", "models", "props"};
    sim_trace_reader *reader = &trace->reader;
    sim_error why = {0};
    sim_status status =
        sim_trace_check_words(reader, &why) == SIM_OK
            ? sim_trace_build_level(reader, reader->header.scenario, &trace->level, &why)
            : SIM_ERR_INVALID;
    if (status != SIM_ERR_INVALID) {
        if (status != SIM_OK && err) *err = why;
        return status;
    }
    sim_warner warner = {reader->def.warn, reader->def.user};
    sim_warn(&warner, reader->def.path, why.json_path,
             "%s; the level has only the scenery that loads", why.message);
    for (size_t count = SIM_COUNT(parts) + 1; count-- > 0 && status == SIM_ERR_INVALID;)
        status = build_scenery(trace, parts, count, err);
    return status;
}

sim_status sim_trace_open(const sim_trace_def *def, sim_trace **out, sim_error *err) {
    if (out) *out = NULL;
    if (!def || !out) return sim_fail(err, SIM_ERR_INVALID, "`def` and `out` cannot be NULL");
    sim_pool pool = sim_trace_pool(def);
    sim_trace *trace = SIM_ALLOC(&pool, sim_trace, 1);
    if (!trace) return sim_fail_memory(err);
    trace->pool = pool;
    sim_status status = sim_trace_reader_open(&trace->reader, def, err);
    if (status == SIM_OK) status = build_level(trace, err);
    if (status != SIM_OK) {
        sim_trace_close(trace);
        return status;
    }
    list_roles(trace);
    const sim_trace_reader *reader = &trace->reader;
    sim_warner warner = {reader->def.warn, reader->def.user};
    if (!sim_trace_rate_agrees(&reader->header))
        sim_warn(&warner, reader->def.path, "tick_rate",
                 "the header's is not the scenario's, so times may be wrong");
    *out = trace;
    return SIM_OK;
}

void sim_trace_close(sim_trace *trace) {
    if (!trace) return;
    sim_level_destroy(trace->level);
    sim_trace_reader_close(&trace->reader);
    sim_pool_release(&trace->pool);
}

void sim_trace_describe(const sim_trace *trace, sim_trace_info *info) {
    const sim_trace_header *header = &trace->reader.header;
    sim_sized_write(info, &(sim_trace_info){.size = sizeof *info,
                                            .seed = header->seed,
                                            .ticks = header->ticks,
                                            .tick_rate = header->tick_rate,
                                            .frame_every = header->frame_every,
                                            .level = trace->level});
}

static sim_status next_public(sim_trace *trace, sim_error *err) {
    const sim_entry *entry = &trace->reader.entry;
    do {
        if (trace->started) SIM_TRY(sim_trace_reader_next(&trace->reader, err));
        trace->started = true;
    } while (entry->kind == SIM_ENTRY_COMMAND || entry->kind == SIM_ENTRY_HASH);
    return SIM_OK;
}

sim_status sim_trace_read(sim_trace *trace, sim_record *record, sim_error *err) {
    SIM_TRY(sim_sized_check(record, "sim_record", err));
    if (trace->error.status == SIM_OK) trace->error.status = next_public(trace, &trace->error);
    if (trace->error.status != SIM_OK) {
        if (err) *err = trace->error;
        return trace->error.status;
    }
    const sim_entry *entry = &trace->reader.entry;
    sim_record whole = {.size = sizeof whole,
                        .kind = entry->kind == SIM_ENTRY_END ? SIM_RECORD_END : SIM_RECORD_FRAME,
                        .tick = entry->tick,
                        .entity_count = entry->entity_count,
                        .outcome = entry->outcome,
                        .counted = entry->counted};
    if (entry->kind == SIM_ENTRY_EVENT) {
        whole.kind = SIM_RECORD_EVENT;
        whole.event = &entry->event;
    }
    sim_sized_write(record, &whole);
    return SIM_OK;
}

static sim_role role_of(const sim_trace *trace, const char *species) {
    for (size_t i = 0; i < trace->species_count; i++)
        if (strcmp(trace->species[i].name, species) == 0) return trace->species[i].role;
    return SIM_ROLE_CREATURE;
}

bool sim_trace_entity(const sim_trace *trace, size_t index, sim_entity *entity) {
    const sim_entry *entry = &trace->reader.entry;
    if (!trace->started || trace->error.status != SIM_OK || index >= entry->entity_count)
        return false;
    const sim_framed *framed = &entry->entities[index];
    sim_entity whole = {.size = sizeof whole,
                        .id = framed->id,
                        .role = role_of(trace, framed->species),
                        .species = framed->species,
                        .name = framed->name,
                        .state = framed->state,
                        .position = framed->position,
                        .yaw = (float)(framed->yaw * (SIM_PI / 180))};
    return sim_sized_write(entity, &whole);
}

bool sim_inspect_framed_body(const sim_trace *trace, size_t index, sim_body_info *info) {
    const sim_entry *entry = &trace->reader.entry;
    if (!trace->started || trace->error.status != SIM_OK || entry->kind != SIM_ENTRY_FRAME ||
        index >= entry->body_count)
        return false;
    *info = (sim_body_info){.centre = entry->bodies[index].centre};
    memcpy(info->turn, entry->bodies[index].turn, sizeof info->turn);
    return true;
}

bool sim_trace_census(const sim_trace *trace, size_t index, sim_census *census) {
    const sim_entry *entry = &trace->reader.entry;
    if (!trace->started || trace->error.status != SIM_OK || !entry->counted ||
        index >= entry->counts.length)
        return false;
    const struct sim_head_count *row = &entry->counts.rows[index];
    sim_census whole = {.size = sizeof whole,
                        .species = row->species,
                        .role = role_of(trace, row->species),
                        .alive = row->count};
    return sim_sized_write(census, &whole);
}
