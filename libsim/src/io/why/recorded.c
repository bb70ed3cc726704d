/* What a trace's frames and events tell without a simulation. */
#include "io/scenario/suggest.h"
#include "io/trace/reader.h"
#include "io/why/inquiry.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROLL_ROOM = 8, NAME_ROOM = 128 };

/* The first few ids of a set. */
typedef struct roll {
    sim_id ids[ROLL_ROOM];
    uint32_t count;
    bool overflows;
} roll;

/* Those who answer to a name. */
typedef struct namesakes {
    roll ever, at_tick;
} namesakes;

static void enrol(roll *set, sim_id id) {
    for (uint32_t i = 0; i < set->count; i++)
        if (set->ids[i] == id) return;
    if (set->count < ROLL_ROOM)
        set->ids[set->count++] = id;
    else
        set->overflows = true;
}

static void call_roll(namesakes *found, const sim_why_def *def, uint64_t tick, sim_id id,
                      const char *name) {
    if (!id || !name || strcmp(name, def->name) != 0) return;
    enrol(&found->ever, id);
    if (tick <= def->tick) enrol(&found->at_tick, id);
}

static sim_status find_namesakes(sim_trace_reader *reader, const sim_why_def *def, namesakes *named,
                                 namesakes *kindred, sim_error *err) {
    const sim_entry *entry = &reader->entry;
    while (entry->kind != SIM_ENTRY_END && (entry->tick <= def->tick || !named->ever.count)) {
        if (entry->kind == SIM_ENTRY_EVENT) {
            call_roll(named, def, entry->tick, entry->event.id, entry->event.name);
            call_roll(kindred, def, entry->tick, entry->event.id, entry->event.species);
        } else if (entry->kind == SIM_ENTRY_FRAME) {
            if (entry->tick <= def->tick) named->at_tick = kindred->at_tick = (roll){0};
            for (size_t i = 0; i < entry->entity_count; i++) {
                const sim_framed *framed = &entry->entities[i];
                call_roll(named, def, entry->tick, framed->id, framed->name);
                call_roll(kindred, def, entry->tick, framed->id, framed->species);
            }
        }
        if (entry->tick > def->tick && kindred->at_tick.count) break;
        SIM_TRY(sim_trace_reader_next(reader, err));
    }
    return SIM_OK;
}

static sim_status fail_unknown(const sim_inquiry *inquiry, const cJSON *scenario, sim_error *err) {
    sim_suggestion advice = {.unknown = inquiry->def.name};
    for (const cJSON *list = scenario ? scenario->child : NULL; list; list = list->next)
        for (const cJSON *entry = list->child; entry; entry = entry->next) {
            const char *species = cJSON_GetStringValue(sim_json_get(entry, "species"));
            const char *name = cJSON_GetStringValue(sim_json_get(entry, "name"));
            if (species && strcmp(species, advice.unknown) != 0)
                sim_suggestion_offer(&advice, species);
            if (species && name && strcmp(name, advice.unknown) != 0)
                sim_suggestion_offer(&advice, name);
        }
    return sim_fail_in(err, SIM_ERR_NO_SUCH_ID, inquiry->trace.path, 0,
                       "no frame or event has anyone with the name or species \"%.200s\"%s%s%s",
                       advice.unknown, advice.nearest ? "; did you mean \"" : "",
                       advice.nearest ? advice.nearest : "", advice.nearest ? "\"?" : "");
}

static sim_status choose(sim_inquiry *inquiry, const namesakes *found, sim_error *err) {
    const roll *set = found->at_tick.count ? &found->at_tick : &found->ever;
    inquiry->def.id = set->ids[0];
    if (set->count == 1) return SIM_OK;
    char ids[ROLL_ROOM * 12 + 1] = "";
    for (uint32_t i = 0; i < set->count; i++)
        snprintf(ids + strlen(ids), sizeof ids - strlen(ids), i ? ", %u" : "%u", set->ids[i]);
    return sim_fail_in(err, SIM_ERR_INVALID, inquiry->trace.path, 0,
                       "several answer to \"%.200s\", so give one id: %s%s", inquiry->def.name, ids,
                       set->overflows ? " and more" : "");
}

sim_status sim_inquiry_identify(sim_inquiry *inquiry, sim_error *err) {
    sim_trace_reader reader;
    namesakes named = {0}, kindred = {0};
    sim_status status = sim_trace_reader_open(&reader, &inquiry->trace, err);
    if (status == SIM_OK) status = find_namesakes(&reader, &inquiry->def, &named, &kindred, err);
    if (status == SIM_OK)
        status = named.ever.count     ? choose(inquiry, &named, err)
                 : kindred.ever.count ? choose(inquiry, &kindred, err)
                                      : fail_unknown(inquiry, reader.header.scenario, err);
    sim_trace_reader_close(&reader);
    return status;
}

/* A line's texts end with the line, and the dossier would grow with each that it was given. */
typedef struct kept_text {
    char text[NAME_ROOM];
} kept_text;

static kept_text keep(const char *text) {
    kept_text kept = {0};
    size_t length = text ? strlen(text) : 0;
    if (length >= NAME_ROOM)
        for (length = NAME_ROOM - 1; length > 0 && (text[length] & 0xc0) == 0x80;) length--;
    if (text) memcpy(kept.text, text, length);
    return kept;
}

static const char *or_null(const kept_text *kept) {
    return kept->text[0] ? kept->text : NULL;
}

typedef struct mention {
    sim_event event; /* without its texts */
    kept_text kind, species, name;
} mention;

typedef struct record {
    bool known, framed, gone;
    uint64_t first_tick, frame_tick, gone_tick;
    kept_text species, name, state;
    sim_vec3 position;
    float yaw; /* degrees */
    uint64_t mention_count;
    mention mentions[SIM_WHY_EVENTS]; /* the latest, in a ring */
} record;

static void meet(record *found, uint64_t tick, const char *species, const char *name) {
    if (!found->known) found->first_tick = tick;
    found->known = true;
    if (!species) return;
    found->species = keep(species);
    found->name = keep(name);
}

static void read_frame(record *found, const sim_entry *frame, const sim_why_def *def) {
    const sim_framed *framed = NULL;
    for (size_t i = 0; i < frame->entity_count && !framed; i++)
        if (frame->entities[i].id == def->id) framed = &frame->entities[i];
    if (!framed) {
        if (found->known && !found->gone) found->gone_tick = frame->tick - (frame->tick > 0);
        found->gone = found->known;
        return;
    }
    uint64_t step = frame->tick - (frame->tick > 0);
    meet(found, step, framed->species, framed->name);
    found->framed = true;
    found->frame_tick = step;
    found->state = keep(framed->state);
    found->position = framed->position;
    found->yaw = framed->yaw;
}

static void read_event(record *found, const sim_event *event, const sim_why_def *def) {
    if (event->id != def->id && event->target != def->id) return;
    meet(found, event->tick, event->id == def->id ? event->species : NULL, event->name);
    if (event->tick > def->tick) return;
    found->mentions[found->mention_count++ % SIM_WHY_EVENTS] =
        (mention){*event, keep(event->event), keep(event->species), keep(event->name)};
    if (event->id != def->id || strcmp(event->event, sim_builtin_event_name(SIM_EVENT_DIED)) != 0)
        return;
    found->gone = true;
    found->gone_tick = event->tick;
}

/* Up to the frame that follows the tick's step, and further for one who has yet to appear. */
static sim_status read_record(const sim_inquiry *inquiry, sim_trace_reader *reader, record *found,
                              sim_error *err) {
    const sim_why_def *def = &inquiry->def;
    const sim_entry *entry = &reader->entry;
    while (entry->kind != SIM_ENTRY_END) {
        bool is_frame = entry->kind == SIM_ENTRY_FRAME;
        if (found->known && entry->tick > def->tick && entry->tick - is_frame > def->tick)
            return SIM_OK;
        if (is_frame) read_frame(found, entry, def);
        if (entry->kind == SIM_ENTRY_EVENT) read_event(found, &entry->event, def);
        SIM_TRY(sim_trace_reader_next(reader, err));
    }
    if (entry->tick <= def->tick)
        return sim_inquiry_too_late(inquiry, entry->tick, sim_entry_is_cut(entry), err);
    return found->known ? SIM_OK : sim_inquiry_nobody(inquiry, "no frame or event", err);
}

static void add_mentions(sim_dossier *dossier, const record *found) {
    cJSON *list = sim_enter_list(dossier, dossier->root, "events");
    uint64_t count = found->mention_count;
    for (uint64_t i = count > SIM_WHY_EVENTS ? count - SIM_WHY_EVENTS : 0; i < count; i++) {
        const mention *told = &found->mentions[i % SIM_WHY_EVENTS];
        cJSON *event = sim_enter_object(dossier, list, NULL);
        sim_enter_count(dossier, event, "tick", told->event.tick);
        sim_enter_text(dossier, event, "event", told->kind.text);
        sim_enter_party(dossier, event, "who", told->event.id, or_null(&told->species),
                        or_null(&told->name));
        sim_enter_party(dossier, event, "target", told->event.target, NULL, NULL);
    }
}

static void add_passage(sim_dossier *dossier, const char *key, uint64_t tick) {
    cJSON *passage = sim_enter_object(dossier, dossier->root, key);
    sim_enter_count(dossier, passage, "tick", tick);
    sim_enter_text(dossier, passage, "how", "unknown");
    sim_enter_null(dossier, passage, "by");
}

static void add_record(sim_dossier *dossier, const record *found, const sim_why_def *def) {
    cJSON *root = dossier->root;
    bool unborn = found->first_tick > def->tick;
    sim_enter_party(dossier, root, "agent", def->id, or_null(&found->species),
                    or_null(&found->name));
    sim_enter_null(dossier, sim_json_get(root, "agent"), "role");
    sim_enter_text(dossier, root, "presence",
                   unborn        ? "not_yet"
                   : found->gone ? "gone"
                                 : "present");
    add_passage(dossier, "arrived", found->first_tick);
    if (found->gone) add_passage(dossier, "left", found->gone_tick);
    add_mentions(dossier, found);
    if (unborn || !found->framed) return;
    sim_enter_count(dossier, root, "as_of", found->frame_tick);
    sim_enter_text(dossier, root, "state", or_null(&found->state));
    cJSON *body = sim_enter_object(dossier, root, "body");
    sim_enter_place(dossier, body, "position", found->position);
    sim_enter_figure(dossier, body, "yaw", found->yaw);
    static const char *const unknown[] = {"speed",  "health",   "full_health",
                                          "hunger", "carrying", "home"};
    for (size_t i = 0; i < SIM_COUNT(unknown); i++) sim_enter_null(dossier, body, unknown[i]);
}

sim_status sim_inquiry_read(sim_inquiry *inquiry, sim_error *err) {
    sim_trace_reader reader;
    record found = {0};
    sim_dossier *dossier = &inquiry->dossier;
    sim_status status = sim_trace_reader_open(&reader, &inquiry->trace, err);
    if (status == SIM_OK) status = read_record(inquiry, &reader, &found, err);
    if (status == SIM_OK) {
        sim_enter_count(dossier, dossier->root, "tick_rate", reader.header.tick_rate);
        add_record(dossier, &found, &inquiry->def);
    }
    sim_trace_reader_close(&reader);
    return status;
}
