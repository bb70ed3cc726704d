#include "io/trace/records.h"

#include "base/math.h"
#include "io/trace/command_lines.h"
#include "io/trace/encode.h"
#include "rules/machinery/plan.h"
#include "world/blueprint.h"

#include <stdio.h>

#define FOR_EACH_KEY(in)                                                                           \
    for (bool more = sim_scan_open(in, '{'); more; more = sim_scan_next(in, '}'))

static void scan_entity(sim_scanner *in, sim_framed *entity) {
    *entity = (sim_framed){0};
    bool placed = false;
    FOR_EACH_KEY(in) {
        sim_token key = sim_scan_key(in);
        if (SIM_TOKEN_IS(key, "id")) {
            entity->id = sim_scan_whole(in);
        } else if (SIM_TOKEN_IS(key, "kind")) {
            entity->species = sim_scan_string(in);
        } else if (SIM_TOKEN_IS(key, "pos")) {
            entity->position = sim_scan_position(in);
            placed = true;
        } else if (SIM_TOKEN_IS(key, "yaw")) {
            entity->yaw = sim_scan_float(in);
        } else if (SIM_TOKEN_IS(key, "state")) {
            entity->state = sim_scan_string(in);
        } else if (SIM_TOKEN_IS(key, "name")) {
            entity->name = sim_scan_string(in);
        } else {
            sim_scan_skip(in);
        }
    }
    if (!entity->id || !entity->species || !placed)
        sim_scan_fail(in, "\"id\", \"kind\" and \"pos\" in an entity");
}

static void scan_entities(sim_scanner *in, sim_pool *pool, sim_entry *entry) {
    entry->entity_count = 0;
    for (bool more = sim_scan_open(in, '['); more; more = sim_scan_next(in, ']')) {
        if (entry->entity_count == SIM_MAX_ENTITIES)
            sim_scan_fail(in, "no more entities than a world can hold");
        else if (SIM_RESERVE(pool, entry->entities, entry->entity_capacity,
                             entry->entity_count + 1))
            scan_entity(in, &entry->entities[entry->entity_count++]);
        else
            sim_scan_fail(in, "memory");
    }
}

static void scan_turn(sim_scanner *in, float turn[4]) {
    int count = 0;
    for (bool more = sim_scan_open(in, '['); more; more = sim_scan_next(in, ']'))
        turn[count++ % 4] = sim_scan_float(in);
    if (count != 4) sim_scan_fail(in, "four numbers in a \"turn\"");
}

static void scan_body(sim_scanner *in, sim_framed_body *body) {
    *body = (sim_framed_body){.turn[3] = 1};
    FOR_EACH_KEY(in) {
        sim_token key = sim_scan_key(in);
        if (SIM_TOKEN_IS(key, "pos"))
            body->centre = sim_scan_position(in);
        else if (SIM_TOKEN_IS(key, "turn"))
            scan_turn(in, body->turn);
        else
            sim_scan_skip(in);
    }
}

static void scan_bodies(sim_scanner *in, sim_pool *pool, sim_entry *entry) {
    for (bool more = sim_scan_open(in, '['); more; more = sim_scan_next(in, ']')) {
        if (entry->body_count == SIM_MAX_RIGID_BODIES)
            sim_scan_fail(in, "no more bodies than a world can hold");
        else if (SIM_RESERVE(pool, entry->bodies, entry->body_capacity, entry->body_count + 1))
            scan_body(in, &entry->bodies[entry->body_count++]);
        else
            sim_scan_fail(in, "memory");
    }
}

static void scan_counts(sim_scanner *in, sim_pool *pool, sim_counts *counts) {
    counts->length = 0;
    for (bool rows = sim_scan_open(in, '['); rows; rows = sim_scan_next(in, ']')) {
        struct sim_head_count row = {0};
        FOR_EACH_KEY(in) {
            sim_token key = sim_scan_key(in);
            if (SIM_TOKEN_IS(key, "kind"))
                row.species = sim_scan_string(in);
            else if (SIM_TOKEN_IS(key, "count"))
                row.count = sim_scan_whole(in);
            else
                sim_scan_skip(in);
        }
        if (!row.species || !row.count)
            sim_scan_fail(in, "a \"kind\" and a \"count\" above 0");
        else if (counts->length == SIM_COUNT(counts->rows))
            sim_scan_fail(in, "fewer species");
        else
            counts->rows[counts->length++] =
                (struct sim_head_count){sim_pool_string(pool, row.species), row.count};
    }
}

/* A frame, a hash or the end. */
static void scan_hashed(sim_scanner *in, sim_pool *pool, sim_entry *entry) {
    bool has_tick = false, has_hash = false, has_entities = false;
    FOR_EACH_KEY(in) {
        sim_token key = sim_scan_key(in);
        if (SIM_TOKEN_IS(key, "tick")) {
            entry->tick = sim_scan_whole(in);
            has_tick = true;
        } else if (SIM_TOKEN_IS(key, "hash")) {
            entry->hash = sim_scan_hash(in);
            has_hash = true;
        } else if (entry->kind == SIM_ENTRY_FRAME && SIM_TOKEN_IS(key, "entities")) {
            scan_entities(in, pool, entry);
            has_entities = true;
        } else if (entry->kind == SIM_ENTRY_FRAME && SIM_TOKEN_IS(key, "bodies")) {
            scan_bodies(in, pool, entry);
        } else if (entry->kind == SIM_ENTRY_END && SIM_TOKEN_IS(key, "outcome")) {
            entry->outcome = sim_scan_string(in);
        } else if (entry->kind == SIM_ENTRY_END && SIM_TOKEN_IS(key, "counts")) {
            scan_counts(in, pool, &entry->counts);
            entry->counted = true;
        } else {
            sim_scan_skip(in);
        }
    }
    if (!has_tick || !has_hash) sim_scan_fail(in, "the keys \"tick\" and \"hash\"");
    if (entry->kind == SIM_ENTRY_FRAME && !has_entities) sim_scan_fail(in, "the key \"entities\"");
    if (sim_entry_is_cut(entry)) sim_scan_fail(in, "the key \"outcome\"");
}

static void scan_event(sim_scanner *in, sim_entry *entry) {
    sim_event *event = &entry->event;
    *event = (sim_event){.size = sizeof *event, .tick = UINT64_MAX};
    FOR_EACH_KEY(in) {
        sim_token key = sim_scan_key(in);
        if (SIM_TOKEN_IS(key, "tick"))
            event->tick = entry->tick = sim_scan_whole(in);
        else if (SIM_TOKEN_IS(key, "event"))
            event->event = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "id"))
            event->id = sim_scan_whole(in);
        else if (SIM_TOKEN_IS(key, "target"))
            event->target = sim_scan_whole(in);
        else if (SIM_TOKEN_IS(key, "limb"))
            event->limb = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "text"))
            event->text = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "waymarker"))
            event->waymarker = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "kind"))
            event->species = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "name"))
            event->name = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "pos"))
            event->position = sim_scan_position(in);
        else
            sim_scan_skip(in);
    }
    if (event->tick == UINT64_MAX || !event->event)
        sim_scan_fail(in, "the keys \"tick\" and \"event\"");
}

static void scan_piece(sim_scanner *in, struct sim_asset_piece *piece) {
    *piece = (struct sim_asset_piece){0};
    FOR_EACH_KEY(in) {
        sim_token key = sim_scan_key(in);
        if (SIM_TOKEN_IS(key, "name"))
            piece->name = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "data"))
            piece->data = sim_scan_string(in);
        else if (SIM_TOKEN_IS(key, "size"))
            piece->size = sim_scan_whole(in);
        else if (SIM_TOKEN_IS(key, "offset"))
            piece->offset = sim_scan_whole(in);
        else
            sim_scan_skip(in);
    }
    if (!piece->name || !piece->data) sim_scan_fail(in, "the keys \"name\" and \"data\"");
}

static sim_entry_kind find_kind(sim_scanner *in) {
    static const char *const types[] = {
        [SIM_ENTRY_HEADER] = "header", [SIM_ENTRY_ASSET] = "asset", [SIM_ENTRY_FRAME] = "frame",
        [SIM_ENTRY_HASH] = "hash",     [SIM_ENTRY_EVENT] = "event", [SIM_ENTRY_COMMAND] = "command",
        [SIM_ENTRY_END] = "end"};
    char *start = in->at;
    if (!sim_scan_find(in, "type")) sim_scan_fail(in, "the key \"type\"");
    sim_token type = sim_scan_token(in);
    if (!in->expected) in->at = start;
    for (size_t kind = SIM_ENTRY_HEADER; kind < SIM_COUNT(types); kind++)
        if (sim_token_equals(type, types[kind])) return (sim_entry_kind)kind;
    return SIM_ENTRY_UNKNOWN;
}

sim_status sim_entry_read(sim_entry *entry, const sim_source *source, sim_line line,
                          sim_error *err) {
    sim_scanner in = {.at = line.text};
    entry->kind = find_kind(&in);
    entry->entity_count = entry->body_count = 0;
    entry->outcome = NULL;
    entry->counted = false;
    switch (entry->kind) {
    case SIM_ENTRY_FRAME:
    case SIM_ENTRY_HASH:
    case SIM_ENTRY_END: scan_hashed(&in, source->pool, entry); break;
    case SIM_ENTRY_EVENT: scan_event(&in, entry); break;
    case SIM_ENTRY_ASSET: scan_piece(&in, &entry->piece); break;
    case SIM_ENTRY_COMMAND:
        entry->known_command = sim_trace_scan_command(&in, &entry->tick, &entry->command);
        break;
    default: sim_scan_skip(&in);
    }
    sim_scan_peek(&in);
    if (in.at != line.text + line.length) sim_scan_fail(&in, "the end of the line");
    if (source->pool->failed) return sim_fail_memory(err);
    if (!in.expected) return SIM_OK;
    sim_error_set(err, SIM_ERR_INVALID, source->file.path, source->line,
                  (uint32_t)(in.fault - line.text) + 1, NULL, "the line is damaged: expected %s",
                  in.expected);
    return SIM_ERR_INVALID;
}

uint64_t sim_entry_order(const sim_entry *entry) {
    static const uint8_t within_tick[] = {
        [SIM_ENTRY_COMMAND] = 1, [SIM_ENTRY_END] = 2, [SIM_ENTRY_EVENT] = 3};
    return entry->tick * 4 + within_tick[entry->kind];
}

void sim_event_describe(const sim_event *event, char *text, size_t size) {
    if (!event) {
        snprintf(text, size, "none");
        return;
    }
    char target[SIM_NUMBER_ROOM] = "";
    if (event->target) snprintf(target, sizeof target, " of %u", event->target);
    sim_locale locale = sim_os_enter_c_locale();
    snprintf(text, size, "%s by %s %u%s%s%s at [%.3f, %.3f, %.3f]%s%s", event->event,
             event->name      ? event->name
             : event->species ? event->species
                              : "entity",
             event->id, target, event->limb ? " in the " : "", event->limb ? event->limb : "",
             (double)event->position.x, (double)event->position.y, (double)event->position.z,
             event->text ? ": " : "", event->text ? event->text : "");
    sim_os_leave_c_locale(locale);
}

static float as_recorded(float metres) {
    return fabsf(metres) < 1e6f ? (float)(sim_nearest_whole(metres * 1000.0) / 1000.0) : metres;
}

static bool same_place(sim_vec3 a, sim_vec3 b) {
    return as_recorded(a.x) == as_recorded(b.x) && as_recorded(a.y) == as_recorded(b.y) &&
           as_recorded(a.z) == as_recorded(b.z);
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool sim_event_same(const sim_event *a, const sim_event *b) {
    return same_text(a->event, b->event) && a->id == b->id && a->target == b->target &&
           same_text(a->species, b->species) && same_text(a->name, b->name) &&
           same_text(a->limb, b->limb) && same_text(a->waymarker, b->waymarker) &&
           same_text(a->text, b->text) && same_place(a->position, b->position);
}

bool sim_framed_shows(const sim_framed *framed, const sim_entity *entity) {
    const double rounding = 0.0051; /* degrees */
    return same_text(framed->species, entity->species) && same_text(framed->name, entity->name) &&
           same_text(framed->state, entity->state) &&
           same_place(framed->position, entity->position) &&
           fabs(framed->yaw - entity->yaw * (180 / SIM_PI)) < rounding;
}
