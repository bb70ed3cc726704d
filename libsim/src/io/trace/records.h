/* What one line after the header says. */
#ifndef SIM_IO_TRACE_RECORDS_H
#define SIM_IO_TRACE_RECORDS_H

#include "io/trace/counts.h"
#include "io/trace/source.h"

#include <islesim/commands.h>

typedef enum sim_entry_kind {
    SIM_ENTRY_UNKNOWN,
    SIM_ENTRY_HEADER,
    SIM_ENTRY_ASSET,
    SIM_ENTRY_FRAME,
    SIM_ENTRY_HASH,
    SIM_ENTRY_COMMAND,
    SIM_ENTRY_EVENT,
    SIM_ENTRY_END
} sim_entry_kind;

typedef struct sim_framed {
    const char *species, *name, *state;
    sim_id id;
    sim_vec3 position;
    float yaw; /* degrees */
} sim_framed;

typedef struct sim_framed_body {
    sim_vec3 centre;
    float turn[4];
} sim_framed_body;

/* Start one zeroed. Its strings lie in the line. */
typedef struct sim_entry {
    sim_entry_kind kind;
    uint64_t tick, hash;
    sim_framed *entities;
    size_t entity_count, entity_capacity;
    sim_framed_body *bodies; /* of a frame */
    size_t body_count, body_capacity;
    sim_command command;
    bool known_command; /* if not, command.name is its kind */
    sim_event event;
    const char *outcome; /* NULL in the end that stands for a cut */
    bool counted;        /* an end that has counts, whose names lie in the pool */
    sim_counts counts;
    struct sim_asset_piece {
        const char *name, *data;
        uint32_t size, offset;
    } piece;
} sim_entry;

/* Reads the line that `source` has just given. SIM_ERR_INVALID if it is damaged. */
sim_status sim_entry_read(sim_entry *entry, const sim_source *source, sim_line line,
                          sim_error *err);

/* Entries stand in a trace in rising order of this. */
uint64_t sim_entry_order(const sim_entry *entry);

/* Such as "saw by scout 3 of 1 at [31.52, 4.2, 30]", or "none" for NULL. */
void sim_event_describe(const sim_event *event, char *text, size_t size);
/* Whether two events are the same as a trace records them. */
bool sim_event_same(const sim_event *a, const sim_event *b);

/* Whether a frame shows an entity as it is. */
bool sim_framed_shows(const sim_framed *framed, const sim_entity *entity);

static inline bool sim_entry_is_cut(const sim_entry *entry) {
    return entry->kind == SIM_ENTRY_END && !entry->outcome;
}

#endif
