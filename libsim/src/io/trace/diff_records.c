/* Compares what two traces recorded, by merging their entries in order. */
#include "io/trace/command_lines.h"
#include "io/trace/diff.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct merge {
    sim_survey *survey;
    sim_diff *diff;
    bool settled; /* `diff` is final */
    bool command_reported;
} merge;

/* Never ends within a character. */
static void copy_text(char *to, size_t size, const char *text) {
    size_t length = text ? strlen(text) : 0;
    if (length >= size)
        for (length = size - 1; length > 0 && (text[length] & 0xC0) == 0x80;) length--;
    if (length > 0) memcpy(to, text, length);
    to[length] = '\0';
}

void sim_diff_part(sim_diff *diff, uint64_t tick, sim_id id, const char *species, const char *name,
                   const char *field) {
    diff->verdict = SIM_VERDICT_PARTED;
    diff->tick = tick;
    diff->id = id;
    copy_text(diff->species, sizeof diff->species, species);
    copy_text(diff->name, sizeof diff->name, name);
    copy_text(diff->field, sizeof diff->field, field);
}

static const char *texts_differ(sim_diff *diff, const char *field, const char *a, const char *b) {
    if (a && b ? strcmp(a, b) == 0 : a == b) return NULL;
    copy_text(diff->values[0], sizeof diff->values[0], a ? a : "none");
    copy_text(diff->values[1], sizeof diff->values[1], b ? b : "none");
    return field;
}

static const char *numbers_differ(sim_diff *diff, const char *field, float a, float b) {
    if (a == b || (a != a && b != b)) return NULL;
    sim_locale locale = sim_os_enter_c_locale();
    snprintf(diff->values[0], sizeof diff->values[0], "%.7g", (double)a);
    snprintf(diff->values[1], sizeof diff->values[1], "%.7g", (double)b);
    sim_os_leave_c_locale(locale);
    return field;
}

/* The first field that differs, with its values put in `diff`; or NULL. */
static const char *entities_differ(sim_diff *diff, const sim_framed *a, const sim_framed *b) {
    if (!a || !b) return texts_differ(diff, "exists", a ? "true" : "false", b ? "true" : "false");
    const char *field = texts_differ(diff, "species", a->species, b->species);
    if (!field) field = numbers_differ(diff, "position.x", a->position.x, b->position.x);
    if (!field) field = numbers_differ(diff, "position.y", a->position.y, b->position.y);
    if (!field) field = numbers_differ(diff, "position.z", a->position.z, b->position.z);
    if (!field) field = numbers_differ(diff, "yaw", a->yaw, b->yaw);
    return field ? field : texts_differ(diff, "brain.state", a->state, b->state);
}

static int by_id(const void *a, const void *b) {
    sim_id left = ((const sim_framed *)a)->id, right = ((const sim_framed *)b)->id;
    return (left > right) - (left < right);
}

static bool frames_differ(sim_diff *diff, sim_entry *a, sim_entry *b) {
    if (a->entity_count > 0) qsort(a->entities, a->entity_count, sizeof *a->entities, by_id);
    if (b->entity_count > 0) qsort(b->entities, b->entity_count, sizeof *b->entities, by_id);
    for (size_t i = 0; i < a->entity_count || i < b->entity_count; i++) {
        const sim_framed *left = i < a->entity_count ? &a->entities[i] : NULL;
        const sim_framed *right = i < b->entity_count ? &b->entities[i] : NULL;
        const sim_framed *lowest = !left || (right && right->id < left->id) ? right : left;
        if (!lowest) break;
        const char *field = entities_differ(diff, left && left->id == lowest->id ? left : NULL,
                                            right && right->id == lowest->id ? right : NULL);
        if (!field) continue;
        sim_diff_part(diff, a->tick, lowest->id, lowest->species, lowest->name, field);
        return true;
    }
    return false;
}

/* Two behaviours may hash one state differently, so a visible difference is then worth more. */
static void compare_hashed(merge *both, sim_entry *a, sim_entry *b) {
    if (both->settled) return;
    sim_diff *diff = both->diff;
    both->settled =
        a->kind == SIM_ENTRY_FRAME && b->kind == SIM_ENTRY_FRAME && frames_differ(diff, a, b);
    if (both->settled || a->hash == b->hash || diff->verdict == SIM_VERDICT_PARTED) return;
    sim_diff_part(diff, a->tick, 0, NULL, NULL, "hash");
    snprintf(diff->values[0], sizeof diff->values[0], "%016" PRIx64, a->hash);
    snprintf(diff->values[1], sizeof diff->values[1], "%016" PRIx64, b->hash);
    const sim_trace_reader *readers = both->survey->readers;
    both->settled = readers[0].header.behaviour == readers[1].header.behaviour;
}

static void compare_outcomes(sim_diff *diff, const sim_entry *a, const sim_entry *b) {
    if (diff->verdict == SIM_VERDICT_SAME && texts_differ(diff, "outcome", a->outcome, b->outcome))
        sim_diff_part(diff, a->tick, 0, NULL, NULL, "outcome");
}

/* In these two, `first` is one of the entries, and the other may be NULL. */

static void compare_events(merge *both, const sim_entry *first, const sim_entry *a,
                           const sim_entry *b) {
    if (both->settled || (a && b && sim_event_same(&a->event, &b->event))) return;
    sim_diff *diff = both->diff;
    const sim_event *event = &first->event;
    sim_diff_part(diff, event->tick + 1, event->id, event->species, event->name, "event");
    sim_event_describe(a ? &a->event : NULL, diff->values[0], sizeof diff->values[0]);
    sim_event_describe(b ? &b->event : NULL, diff->values[1], sizeof diff->values[1]);
    both->settled = true;
}

static void compare_commands(merge *both, const sim_entry *first, const sim_entry *a,
                             const sim_entry *b) {
    bool unknown = (a && !a->known_command) || (b && !b->known_command);
    if (both->command_reported || unknown) return;
    if (a && b && sim_trace_same_command(&a->command, &b->command)) return;
    sim_command_text texts[2];
    if (a) texts[0] = sim_trace_describe_command(first->tick, &a->command);
    if (b) texts[1] = sim_trace_describe_command(first->tick, &b->command);
    sim_survey_input(both->survey, "command", a ? texts[0].text : NULL, b ? texts[1].text : NULL);
    both->command_reported = true;
}

/* Takes the entry that comes first, or one from each trace if they tie. */
static sim_status merge_next(merge *both, bool *ended, sim_error *err) {
    sim_trace_reader *readers = both->survey->readers;
    sim_entry *first = &readers[readers[1].order < readers[0].order].entry;
    sim_entry *a = readers[0].order <= readers[1].order ? &readers[0].entry : NULL;
    sim_entry *b = readers[1].order <= readers[0].order ? &readers[1].entry : NULL;
    if (first->kind == SIM_ENTRY_COMMAND)
        compare_commands(both, first, a, b);
    else if (first->kind == SIM_ENTRY_EVENT)
        compare_events(both, first, a, b);
    else if (a && b)
        compare_hashed(both, a, b);
    *ended = first->kind == SIM_ENTRY_END;
    if (*ended && a && b) compare_outcomes(both->diff, a, b);
    if (a) SIM_TRY(sim_trace_reader_next(&readers[0], err));
    return b ? sim_trace_reader_next(&readers[1], err) : SIM_OK;
}

sim_status sim_survey_records(sim_survey *survey, sim_error *err) {
    sim_trace_reader *readers = survey->readers;
    merge both = {survey, &survey->recorded, false, false};
    bool ended = false;
    while (!ended && !sim_entry_is_cut(&readers[0].entry) && !sim_entry_is_cut(&readers[1].entry))
        SIM_TRY(merge_next(&both, &ended, err));
    for (int i = 0; i < 2; i++) {
        while (readers[i].entry.kind != SIM_ENTRY_END)
            SIM_TRY(sim_trace_reader_next(&readers[i], err));
        survey->recorded.ticks[i] = readers[i].entry.tick;
        survey->cut |= sim_entry_is_cut(&readers[i].entry);
    }
    return SIM_OK;
}
