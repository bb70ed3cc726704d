#include "world/compare.h"

#include "world/world.h"

#include <stdio.h>
#include <string.h>

/* One side's items of a field: an entity's, or a global's. */
typedef struct side {
    const sim_world *world;
    uint32_t slot;
} side;

static const char *bytes_of(side of, uint32_t index) {
    return sim_field_at(&of.world->state.fields[index], of.slot);
}

static void name_word(const sim_field *field, size_t word, sim_state_difference *difference,
                      bool *is_float) {
    size_t item_words = field->item_size / 4, item = word / item_words;
    word %= item_words;
    const char *layout = field->layout;
    sim_member member = {0};
    while (sim_layout_next(&layout, &member) && word >= member.words) word -= member.words;
    char item_text[24] = "", word_text[24] = "";
    if (field->items > 1) snprintf(item_text, sizeof item_text, ".%zu", item);
    if (member.words > 1) snprintf(word_text, sizeof word_text, ".%zu", word);
    snprintf(difference->field, sizeof difference->field, "%s%s%s%.*s%s", field->name, item_text,
             member.name_length ? "." : "", member.name_length, member.name, word_text);
    *is_float = member.is_float;
}

static void print_word(side of, const char *bytes, bool is_float, const char *field, char *text,
                       size_t size) {
    uint32_t whole;
    float real;
    memcpy(&whole, bytes, sizeof whole);
    memcpy(&real, bytes, sizeof real);
    sim_locale locale = sim_os_enter_c_locale();
    if (strcmp(field, "species") == 0)
        snprintf(text, size, "%s", sim_species_of(&of.world->entities, of.slot)->name);
    else if (strcmp(field, "brain.state") == 0 && whole != SIM_NONE)
        snprintf(text, size, "%s", sim_ai_state_name(&of.world->ai, of.slot));
    else if (is_float)
        snprintf(text, size, "%.9g", (double)real);
    else if (whole == SIM_NONE)
        snprintf(text, size, "none");
    else
        snprintf(text, size, "%u", whole);
    sim_os_leave_c_locale(locale);
}

static bool field_differs(const side sides[2], uint32_t index, sim_state_difference *difference) {
    const sim_field *fields[2] = {&sides[0].world->state.fields[index],
                                  &sides[1].world->state.fields[index]};
    const char *bytes[2] = {bytes_of(sides[0], index), bytes_of(sides[1], index)};
    size_t lengths[2] = {sim_field_bytes(fields[0], 1), sim_field_bytes(fields[1], 1)};
    size_t shared = lengths[lengths[1] < lengths[0]], offset = 0;
    while (offset < shared && memcmp(bytes[0] + offset, bytes[1] + offset, 4) == 0) offset += 4;
    if (offset == shared) {
        if (fields[0]->used || fields[0]->items == fields[1]->items) return false;
        snprintf(difference->field, sizeof difference->field, "%s.length", fields[0]->name);
        for (int i = 0; i < 2; i++)
            snprintf(difference->values[i], sizeof difference->values[i], "%u", fields[i]->items);
        return true;
    }
    bool is_float;
    name_word(fields[0], offset / 4, difference, &is_float);
    for (int i = 0; i < 2; i++)
        print_word(sides[i], bytes[i] + offset, is_float, difference->field, difference->values[i],
                   sizeof difference->values[i]);
    return true;
}

static bool fields_differ(const side sides[2], sim_field_kind kind,
                          sim_state_difference *difference) {
    const sim_state *state = &sides[0].world->state;
    for (uint32_t i = 0; i < state->field_count; i++)
        if (state->fields[i].kind == kind && field_differs(sides, i, difference)) return true;
    return false;
}

static void name_entity(side of, sim_state_difference *difference) {
    sim_entity entity;
    sim_world_entity_at(of.world, of.slot, &entity);
    difference->id = entity.id;
    difference->species = entity.species;
    difference->name = entity.name;
}

static bool entity_differs(const sim_world *a, const sim_world *b, sim_id id,
                           sim_state_difference *difference) {
    side sides[2] = {{a, sim_entities_find(&a->entities, id)},
                     {b, sim_entities_find(&b->entities, id)}};
    if (sides[0].slot == SIM_NONE || sides[1].slot == SIM_NONE) {
        snprintf(difference->field, sizeof difference->field, "exists");
        for (int i = 0; i < 2; i++)
            snprintf(difference->values[i], sizeof difference->values[i], "%s",
                     sides[i].slot == SIM_NONE ? "false" : "true");
    } else if (!fields_differ(sides, SIM_FIELD_COLUMN, difference)) {
        return false;
    }
    name_entity(sides[sides[0].slot == SIM_NONE], difference);
    return true;
}

/* Equal entities can still lie in other slots, if they were removed in another order. */
static bool order_differs(const sim_world *a, const sim_world *b,
                          sim_state_difference *difference) {
    for (uint32_t slot = 0; slot < a->entities.clock->count; slot++) {
        if (a->entities.id[slot] == b->entities.id[slot]) continue;
        name_entity((side){a, slot}, difference);
        snprintf(difference->field, sizeof difference->field, "slot");
        snprintf(difference->values[0], sizeof difference->values[0], "%u", slot);
        snprintf(difference->values[1], sizeof difference->values[1], "%u",
                 sim_entities_find(&b->entities, difference->id));
        return true;
    }
    return false;
}

bool sim_world_compare(const sim_world *a, const sim_world *b, sim_state_difference *difference) {
    *difference = (sim_state_difference){0};
    if (sim_world_hash(a) == sim_world_hash(b)) return false;
    const sim_world *worlds[2] = {a, b};
    for (int i = 0; i < 2; i++) {
        for (uint32_t slot = 0; slot < worlds[i]->entities.clock->count; slot++) {
            sim_id id = worlds[i]->entities.id[slot];
            sim_state_difference found = {0};
            if ((difference->id == 0 || id < difference->id) && entity_differs(a, b, id, &found))
                *difference = found;
        }
    }
    return difference->id != 0 ||
           fields_differ((side[]){{a, 0}, {b, 0}}, SIM_FIELD_GLOBAL, difference) ||
           order_differs(a, b, difference);
}
