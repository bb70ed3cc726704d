#ifndef SIM_ENTITY_EVENT_NAMES_H
#define SIM_ENTITY_EVENT_NAMES_H

/* The events that the library raises itself. A level's table of event names starts with these, and
 * goes on with those that its brains name. */
typedef enum sim_event_kind {
    SIM_EVENT_SAW,
    SIM_EVENT_FOUND,
    SIM_EVENT_FORGOT,
    SIM_EVENT_HEARD,
    SIM_EVENT_ATE,
    SIM_EVENT_PICKED_UP,
    SIM_EVENT_DROPPED,
    SIM_EVENT_MATED,
    SIM_EVENT_LAID,
    SIM_EVENT_FIRED,
    SIM_EVENT_HIT,
    SIM_EVENT_STARVED,
    SIM_EVENT_DIED,
    SIM_EVENT_REGREW,
    SIM_EVENT_STUCK,
    SIM_EVENT_UNREACHABLE,
    SIM_EVENT_WORLD_FULL,
    SIM_EVENT_TRIGGERED,
    SIM_EVENT_OPENED,
    SIM_EVENT_CLOSED,
    SIM_EVENT_JUMPED,
    SIM_EVENT_REACHED,
    SIM_EVENT_SMELLED,
    SIM_EVENT_CALLED,
    SIM_EVENT_SCREAMED,
    SIM_EVENT_ALERTED,
    SIM_EVENT_LEARNED,
    SIM_EVENT_HID,
    SIM_EVENT_KNOCKED_DOWN,
    SIM_EVENT_GOT_UP,
    SIM_EVENT_IGNITED,
    SIM_EVENT_SPAWNED,
    SIM_BUILTIN_EVENT_COUNT
} sim_event_kind;

const char *sim_builtin_event_name(sim_event_kind kind);

#endif
