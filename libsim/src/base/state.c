#include "base/state.h"

#include "base/hash.h"
#include "base/math.h"

#include <string.h>

bool sim_layout_next(const char **layout, sim_member *member) {
    const char *colon = strchr(*layout, ':');
    if (!colon) return false;
    *member = (sim_member){*layout, (int)(colon - *layout), colon[1] == 'f', 0};
    const char *at = colon + 2;
    for (; *at >= '0' && *at <= '9'; at++)
        member->words = member->words * 10 + (uint32_t)(*at - '0');
    if (member->words == 0) member->words = 1;
    *layout = at + (*at == ' ');
    return true;
}

static size_t layout_bytes(const char *layout) {
    size_t bytes = 0;
    for (sim_member member; sim_layout_next(&layout, &member);) bytes += (size_t)4 * member.words;
    return bytes;
}

static void *add_field(sim_state *state, sim_field field, uint32_t rows) {
    if (state->field_count == SIM_MAX_FIELDS || layout_bytes(field.layout) != field.item_size) {
        state->pool->failed = true;
        return NULL;
    }
    field.data = sim_pool_alloc(state->pool, sim_field_bytes(&field, rows), 1);
    if (field.data) state->fields[state->field_count++] = field;
    return field.data;
}

void *sim_state_add(sim_state *state, sim_field_kind kind, const char *name, const char *layout,
                    size_t item_size, uint32_t items) {
    sim_field field = {name, layout, kind, .item_size = (uint32_t)item_size, .items = items};
    return add_field(state, field, state->capacity);
}

void *sim_state_add_list(sim_state *state, const char *name, const char *layout, size_t item_size,
                         uint32_t items, const uint32_t *used) {
    void *data = sim_state_add(state, SIM_FIELD_GLOBAL, name, layout, item_size, items);
    if (data) state->fields[state->field_count - 1].used = used;
    return data;
}

void sim_state_open_annex(sim_state *state) {
    state->annex.rows = SIM_ALLOC(state->pool, uint32_t, state->capacity);
    state->annex.vacant = SIM_ALLOC(state->pool, uint32_t, state->capacity);
}

void *sim_state_add_to_annex(sim_state *state, const char *name, const char *layout,
                             size_t item_size, uint32_t items) {
    sim_field field = {name,
                       layout,
                       SIM_FIELD_COLUMN,
                       .item_size = (uint32_t)item_size,
                       .items = items,
                       .rows = state->annex.rows};
    return add_field(state, field, state->capacity + 1);
}

void sim_state_blank(void *items, size_t bytes) {
    const char *first = items;
    if (bytes > 0 && (*first || memcmp(first, first + 1, bytes - 1) != 0)) memset(items, 0, bytes);
}

/* Like sim_state_blank, it spares a page that would not change. */
static void copy_changed(void *to, const void *from, size_t bytes) {
    if (memcmp(to, from, bytes) != 0) memcpy(to, from, bytes);
}

static void clear_columns(sim_state *state, uint32_t slot, bool in_annex) {
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->kind == SIM_FIELD_COLUMN && (field->rows != NULL) == in_annex)
            sim_state_blank(sim_field_at(field, slot), sim_field_bytes(field, 1));
}

void sim_state_house(sim_state *state, uint32_t slot, bool needs_row) {
    sim_annex *annex = &state->annex;
    if (needs_row == (annex->rows[slot] != 0)) return;
    if (!needs_row) {
        annex->vacant[annex->vacant_count++] = annex->rows[slot];
        annex->rows[slot] = 0;
        return;
    }
    annex->rows[slot] =
        annex->vacant_count > 0 ? annex->vacant[--annex->vacant_count] : ++annex->last_row;
    if (annex->rows[slot] <= annex->worn_rows) clear_columns(state, slot, true);
    annex->worn_rows = sim_max_u32(annex->worn_rows, annex->last_row);
}

void sim_state_vacate(sim_state *state, uint32_t count, uint32_t new_count) {
    state->worn_slots = sim_max_u32(state->worn_slots, new_count);
    memset(state->annex.rows, 0, count * sizeof *state->annex.rows);
    state->annex.vacant_count = state->annex.last_row = 0;
}

void sim_state_clear_slot(sim_state *state, uint32_t slot) {
    if (slot < state->worn_slots) clear_columns(state, slot, false);
    state->worn_slots = sim_max_u32(state->worn_slots, slot + 1);
}

void sim_state_move_slot(sim_state *state, uint32_t to, uint32_t from) {
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->kind == SIM_FIELD_COLUMN && !field->rows)
            copy_changed(sim_field_at(field, to), sim_field_at(field, from),
                         sim_field_bytes(field, 1));
    state->worn_slots = sim_max_u32(state->worn_slots, to + 1);
    state->annex.rows[to] = state->annex.rows[from];
    state->annex.rows[from] = 0;
}

static void swap_bytes(char *a, char *b, size_t bytes) {
    char held[256];
    for (size_t done = 0; done < bytes; done += sizeof held) {
        size_t piece = bytes - done < sizeof held ? bytes - done : sizeof held;
        memcpy(held, a + done, piece);
        memcpy(a + done, b + done, piece);
        memcpy(b + done, held, piece);
    }
}

void sim_state_trade_rows(sim_state *state, uint32_t a, uint32_t b) {
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->rows)
            swap_bytes(sim_field_at(field, a), sim_field_at(field, b), sim_field_bytes(field, 1));
    uint32_t *rows = state->annex.rows, row = rows[a];
    rows[a] = rows[b];
    rows[b] = row;
}

void sim_field_pack(const sim_field *field, uint32_t count, char *out) {
    if (!field->rows) {
        memcpy(out, field->data, sim_field_bytes(field, count));
        return;
    }
    size_t bytes = sim_field_bytes(field, 1);
    for (uint32_t slot = 0; slot < count; slot++)
        memcpy(out + slot * bytes, sim_field_at(field, slot), bytes);
}

enum { SLOTS_AT_ONCE = 2048 };

/* The rows of some slots, in their order and without the blank one. */
static uint32_t list_runs(const uint32_t *rows, uint32_t slots, sim_run runs[SLOTS_AT_ONCE]) {
    uint32_t count = 0;
    for (uint32_t slot = 0, follower = 0; slot < slots; slot++) {
        if (rows[slot] == 0) continue;
        if (rows[slot] != follower) runs[count++] = (sim_run){rows[slot], 0};
        runs[count - 1].count++;
        follower = rows[slot] + 1;
    }
    return count;
}

/* Who has a row follows from the other columns, so those without one add nothing. */
static uint64_t hash_annex(const sim_state *state, uint32_t count) {
    uint64_t hash = 0;
    for (uint32_t first = 0; state->annex.rows && first < count; first += SLOTS_AT_ONCE) {
        sim_run runs[SLOTS_AT_ONCE];
        uint32_t slots = sim_min_u32(count - first, SLOTS_AT_ONCE);
        uint32_t run_count = list_runs(state->annex.rows + first, slots, runs);
        uint64_t hashes[SIM_MAX_FIELDS + 1] = {hash};
        size_t hashed = 1;
        for (const sim_field *field = state->fields; field < state->fields + state->field_count;
             field++)
            if (field->rows)
                hashes[hashed++] =
                    sim_hash_runs(field->data, sim_field_bytes(field, 1), runs, run_count);
        hash = sim_hash(hashes, hashed * sizeof *hashes, 0);
    }
    return hash;
}

uint64_t sim_state_hash(const sim_state *state, uint32_t count) {
    uint64_t hashes[SIM_MAX_FIELDS + 1];
    size_t hashed = 0;
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->kind != SIM_FIELD_TALLY) /* of the annex, the blank row is hashed here */
            hashes[hashed++] =
                sim_hash(field->data, sim_field_bytes(field, field->rows ? 1 : count), 0);
    hashes[hashed++] = hash_annex(state, count);
    return sim_hash(hashes, hashed * sizeof *hashes, 0);
}
