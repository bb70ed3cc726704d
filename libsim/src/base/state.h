/* The register of all that a tick changes. State memory comes from here alone, so hashing, saving,
 * restoring and comparing, which walk this register, cannot miss any of it. */
#ifndef SIM_BASE_STATE_H
#define SIM_BASE_STATE_H

#include "base/pool.h"

enum { SIM_MAX_FIELDS = 96 };

typedef enum sim_field_kind {
    SIM_FIELD_COLUMN, /* items for each entity, which move with it */
    SIM_FIELD_GLOBAL,
    SIM_FIELD_TALLY /* a global that only reports on the run: saved, but not hashed */
} sim_field_kind;

typedef struct sim_field {
    const char *name;
    /* An item's members in order, each 4 bytes: "x:f count:u nodes:u12" is a float, a uint32_t and
     * an array of 12 of those. A lone member may have no name. */
    const char *layout;
    sim_field_kind kind;
    void *data;
    uint32_t item_size;   /* bytes */
    uint32_t items;       /* for each entity in a column, and in all in a global */
    const uint32_t *used; /* of a list: how many of its items are state now; otherwise NULL */
    const uint32_t *rows; /* of a column in the annex: each slot's row; otherwise NULL */
} sim_field;

/* Large columns that many entities have no use for. Those entities share row 0, which stays zero.
 * Which row the others get is derived: hashes and snapshots go by slot. */
typedef struct sim_annex {
    uint32_t *rows; /* by slot */
    uint32_t *vacant, vacant_count;
    uint32_t last_row;  /* that has been given out */
    uint32_t worn_rows; /* the most that `last_row` has been; later rows are still zero */
} sim_annex;

/* Start one as `{.pool = ..., .capacity = ...}`. */
typedef struct sim_state {
    sim_pool *pool;
    uint32_t capacity;   /* entities */
    uint32_t worn_slots; /* that have ever been used; the rest are still zero */
    sim_annex annex;
    uint32_t field_count;
    sim_field fields[SIM_MAX_FIELDS];
} sim_state;

/* Zeroed. NULL, with the pool marked as failed, if memory runs out or the layout does not cover
 * the item exactly, which would leave padding or a member unaccounted for. */
void *sim_state_add(sim_state *state, sim_field_kind kind, const char *name, const char *layout,
                    size_t item_size, uint32_t items);
#define SIM_COLUMN(state, type, name, layout)                                                      \
    ((type *)sim_state_add(state, SIM_FIELD_COLUMN, name, layout, sizeof(type), 1))
#define SIM_COLUMNS(state, type, items, name, layout)                                              \
    ((type *)sim_state_add(state, SIM_FIELD_COLUMN, name, layout, sizeof(type), items))
#define SIM_GLOBAL(state, type, items, name, layout)                                               \
    ((type *)sim_state_add(state, SIM_FIELD_GLOBAL, name, layout, sizeof(type), items))
#define SIM_TALLY(state, type, items, name, layout)                                                \
    ((type *)sim_state_add(state, SIM_FIELD_TALLY, name, layout, sizeof(type), items))

/* A global of which only the first `*used` items are hashed and saved, so that spare room costs
 * nothing. `used` must itself be state. An item that comes into use holds anything. */
void *sim_state_add_list(sim_state *state, const char *name, const char *layout, size_t item_size,
                         uint32_t items, const uint32_t *used);
#define SIM_LIST(state, type, items, used, name, layout)                                           \
    ((type *)sim_state_add_list(state, name, layout, sizeof(type), items, used))

/* Call before adding a column to the annex. A failure shows in the pool. */
void sim_state_open_annex(sim_state *state);
/* A column that is indexed by `annex.rows[slot]`. */
void *sim_state_add_to_annex(sim_state *state, const char *name, const char *layout,
                             size_t item_size, uint32_t items);
#define SIM_ANNEX(state, type, items, name, layout)                                                \
    ((type *)sim_state_add_to_annex(state, name, layout, sizeof(type), items))
/* Gives a slot a zeroed row of the annex if it has none, or takes its row back. */
void sim_state_house(sim_state *state, uint32_t slot, bool needs_row);
/* Call before the columns of `count` entities are overwritten with those of `new_count`. It takes
 * back every row of the annex. */
void sim_state_vacate(sim_state *state, uint32_t count, uint32_t new_count);

/* The bytes in use when there are `count` entities. */
static inline size_t sim_field_bytes(const sim_field *field, uint32_t count) {
    if (field->used) return (size_t)field->item_size * *field->used;
    return (size_t)field->item_size * field->items * (field->kind == SIM_FIELD_COLUMN ? count : 1);
}

/* One entity's items in a column, or all those of a global. */
static inline char *sim_field_at(const sim_field *field, uint32_t slot) {
    if (field->kind != SIM_FIELD_COLUMN) return field->data;
    return (char *)field->data + sim_field_bytes(field, field->rows ? field->rows[slot] : slot);
}

/* Writes the bytes in use, in the order of slots. */
void sim_field_pack(const sim_field *field, uint32_t count, char *out);

typedef struct sim_member {
    const char *name; /* not terminated */
    int name_length;
    bool is_float;
    uint32_t words; /* more than 1 in an array */
} sim_member;

/* Reads one member off the front of a layout. False at its end. */
bool sim_layout_next(const char **layout, sim_member *member);

/* As memset to 0, but it writes only if that changes something. A page costs nothing
 * until it is written, and many columns stay zero for nearly everyone. */
void sim_state_blank(void *items, size_t bytes);

/* For a slot that has no row in the annex. */
void sim_state_clear_slot(sim_state *state, uint32_t slot);
/* `to` must have no row in the annex, and `from` is left with none. */
void sim_state_move_slot(sim_state *state, uint32_t to, uint32_t from);
/* Two slots exchange their rows of the annex, and each keeps what it had in its row. */
void sim_state_trade_rows(sim_state *state, uint32_t a, uint32_t b);
uint64_t sim_state_hash(const sim_state *state, uint32_t count);

#endif
