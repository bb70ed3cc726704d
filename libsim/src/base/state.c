#include "base/state.h"

#include "base/hash.h"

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

void *sim_state_add(sim_state *state, sim_field_kind kind, const char *name, const char *layout,
                    size_t item_size, uint32_t items) {
    if (state->field_count == SIM_MAX_FIELDS || layout_bytes(layout) != item_size) {
        state->pool->failed = true;
        return NULL;
    }
    sim_field field = {name, layout, kind, NULL, (uint32_t)item_size, items, NULL};
    field.data = sim_pool_alloc(state->pool, sim_field_bytes(&field, state->capacity), 1);
    if (field.data) state->fields[state->field_count++] = field;
    return field.data;
}

void *sim_state_add_list(sim_state *state, const char *name, const char *layout, size_t item_size,
                         uint32_t items, const uint32_t *used) {
    void *data = sim_state_add(state, SIM_FIELD_GLOBAL, name, layout, item_size, items);
    if (data) state->fields[state->field_count - 1].used = used;
    return data;
}

void sim_state_clear_row(sim_state *state, uint32_t row) {
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->kind == SIM_FIELD_COLUMN)
            memset((char *)field->data + sim_field_bytes(field, row), 0, sim_field_bytes(field, 1));
}

void sim_state_copy_row(sim_state *state, uint32_t to, uint32_t from) {
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->kind == SIM_FIELD_COLUMN)
            memcpy((char *)field->data + sim_field_bytes(field, to),
                   (char *)field->data + sim_field_bytes(field, from), sim_field_bytes(field, 1));
}

uint64_t sim_state_hash(const sim_state *state, uint32_t count) {
    uint64_t hashes[SIM_MAX_FIELDS];
    size_t hashed = 0;
    for (const sim_field *field = state->fields; field < state->fields + state->field_count;
         field++)
        if (field->kind != SIM_FIELD_TALLY)
            hashes[hashed++] = sim_hash(field->data, sim_field_bytes(field, count), 0);
    return hashed ? sim_hash(hashes, hashed * sizeof *hashes, 0) : 0;
}
