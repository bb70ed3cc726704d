#include "entity/event_names.h"

const char *sim_builtin_event_name(sim_event_kind kind) {
    static const char *const names[SIM_BUILTIN_EVENT_COUNT] = {
        [SIM_EVENT_SAW] = "saw",
        [SIM_EVENT_FOUND] = "found",
        [SIM_EVENT_FORGOT] = "forgot",
        [SIM_EVENT_HEARD] = "heard",
        [SIM_EVENT_ATE] = "ate",
        [SIM_EVENT_PICKED_UP] = "picked_up",
        [SIM_EVENT_DROPPED] = "dropped",
        [SIM_EVENT_MATED] = "mated",
        [SIM_EVENT_LAID] = "laid",
        [SIM_EVENT_FIRED] = "fired",
        [SIM_EVENT_HIT] = "hit",
        [SIM_EVENT_STARVED] = "starved",
        [SIM_EVENT_DIED] = "died",
        [SIM_EVENT_REGREW] = "regrew",
        [SIM_EVENT_STUCK] = "stuck",
        [SIM_EVENT_UNREACHABLE] = "unreachable",
        [SIM_EVENT_WORLD_FULL] = "world_full",
        [SIM_EVENT_TRIGGERED] = "triggered",
        [SIM_EVENT_OPENED] = "opened",
        [SIM_EVENT_CLOSED] = "closed",
        [SIM_EVENT_JUMPED] = "jumped",
        [SIM_EVENT_REACHED] = "reached",
        [SIM_EVENT_SMELLED] = "smelled",
        [SIM_EVENT_CALLED] = "called",
        [SIM_EVENT_SCREAMED] = "screamed",
        [SIM_EVENT_ALERTED] = "alerted",
        [SIM_EVENT_LEARNED] = "learned",
        [SIM_EVENT_HID] = "hid",
        [SIM_EVENT_KNOCKED_DOWN] = "knocked_down",
        [SIM_EVENT_GOT_UP] = "got_up",
        [SIM_EVENT_IGNITED] = "ignited",
        [SIM_EVENT_SPAWNED] = "spawned",
    };
    return names[kind];
}
