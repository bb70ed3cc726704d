/* The events that are worth a mark on the timeline. */
#ifndef VIEW_REPLAY_MARKS_H
#define VIEW_REPLAY_MARKS_H

#include "core/list.h"

#include <islesim/world.h>

/* Each has a lane, from the top. */
typedef enum mark_kind {
    MARK_STORY,
    MARK_LIFE,
    MARK_ALARM,
    MARK_FIGHT,
    MARK_DEATH,
    MARK_KINDS
} mark_kind;

/* The first event of its kind in a tick. The texts are borrowed. */
typedef struct mark {
    uint64_t tick; /* the first that shows it, which is one after the event's own */
    mark_kind kind;
    sim_id id;
    const char *event, *who; /* `who` is a name or a species, or NULL */
} mark;

typedef LIST(mark) mark_list; /* in order of tick */

void marks_note(mark_list *marks, const sim_event *event);
/* The index of the first at or after a tick, or their count. */
size_t marks_find(const mark_list *marks, uint64_t tick);

#endif
