#include "replay/marks.h"

#include "command.h"

#include <string.h>

enum { UNMARKED = MARK_KINDS };

/* Any other is part of the story, as are those that a scenario's own brains raise. */
static const struct {
    const char *event;
    int kind;
} kinds[] = {
    {"died", MARK_DEATH},      {"starved", UNMARKED},
    {"fired", MARK_FIGHT},     {"hit", MARK_FIGHT},
    {"kicked", MARK_FIGHT},    {"crushed", MARK_FIGHT},
    {"ignited", MARK_FIGHT},   {"knocked_down", MARK_FIGHT},
    {"saw", MARK_ALARM},       {"called", MARK_ALARM},
    {"screamed", MARK_ALARM},  {"alerted", MARK_ALARM},
    {"hid", MARK_ALARM},       {"mated", MARK_LIFE},
    {"laid", MARK_LIFE},       {"born", MARK_LIFE},
    {"grew", MARK_LIFE},       {"spawned", MARK_LIFE},
    {"found", UNMARKED},       {"forgot", UNMARKED},
    {"heard", UNMARKED},       {"smelled", UNMARKED},
    {"ate", UNMARKED},         {"picked_up", UNMARKED},
    {"dropped", UNMARKED},     {"reloaded", UNMARKED},
    {"struck", UNMARKED},      {"shattered", UNMARKED},
    {"ricocheted", UNMARKED},  {"pierced", UNMARKED},
    {"regrew", UNMARKED},      {"splashed", UNMARKED},
    {"settled", UNMARKED},     {"got_up", UNMARKED},
    {"replanned", UNMARKED},   {"jumped", UNMARKED},
    {"unreachable", UNMARKED}, {"cutscene_ended", UNMARKED},
};

static int kind_of(const char *event) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].event, event) == 0) return kinds[i].kind;
    return MARK_STORY;
}

void marks_note(mark_list *marks, const sim_event *event) {
    int kind = kind_of(event->event);
    if (kind == UNMARKED) return;
    uint64_t tick = event->tick + 1;
    for (size_t i = marks->count; i-- > 0 && marks->items[i].tick == tick;)
        if ((int)marks->items[i].kind == kind) return;
    *LIST_ADD(*marks) = (mark){tick, (mark_kind)kind, event->id, event->event,
                               event->name ? event->name : event->species};
}

size_t marks_find(const mark_list *marks, uint64_t tick) {
    size_t low = 0, high = marks->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (marks->items[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
