#include "io/json/node.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 15 };
/* Small chunks stay with malloc once they are freed, so a large document takes large ones. */
enum { MANY_VALUES = 1 << 16, LARGE_CHUNK_BYTES = 1 << 22 };

void *sim_json_allocate(sim_json_arena *arena, size_t bytes) {
    const size_t alignment = _Alignof(sim_json_node);
    if (bytes > CHUNK_BYTES / 4) return sim_pool_alloc(arena->pool, bytes, 1);
    bytes = (bytes + alignment - 1) / alignment * alignment;
    if (bytes > arena->left) {
        size_t size = arena->value_count < MANY_VALUES ? CHUNK_BYTES : LARGE_CHUNK_BYTES;
        char *chunk = sim_pool_alloc(arena->pool, size, 1);
        if (!chunk) return NULL;
        arena->next = chunk;
        arena->left = size;
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return memory;
}

static void take_place(cJSON *value, const cJSON *place) {
    ((sim_json_node *)value)->source = ((const sim_json_node *)place)->source;
    ((sim_json_node *)value)->offset = ((const sim_json_node *)place)->offset;
}

sim_status sim_json_make(sim_json_arena *arena, int type, const cJSON *place, cJSON **out,
                         sim_error *err) {
    if (arena->value_count == SIM_JSON_MAX_VALUES)
        return sim_json_fail(err, place, "there are more than %d values", SIM_JSON_MAX_VALUES);
    cJSON *value = sim_json_allocate(arena, sizeof(sim_json_node));
    if (!value) return sim_fail_memory(err);
    arena->value_count++;
    value->type = type;
    if (place) take_place(value, place);
    *out = value;
    return SIM_OK;
}

sim_status sim_json_copy(sim_json_arena *arena, const cJSON *value, cJSON **out, sim_error *err) {
    SIM_TRY(sim_json_make(arena, value->type, value, out, err));
    (*out)->valuestring = value->valuestring;
    (*out)->valuedouble = value->valuedouble;
    for (const cJSON *child = value->child; child; child = child->next) {
        cJSON *copy = NULL;
        SIM_TRY(sim_json_copy(arena, child, &copy, err));
        sim_json_append(*out, child->string, copy);
    }
    return SIM_OK;
}

cJSON *sim_json_parent(const cJSON *value) {
    return ((const sim_json_node *)value)->parent;
}

void sim_json_remove(cJSON *value) {
    sim_json_node *node = (sim_json_node *)value;
    if (node->parent) cJSON_DetachItemViaPointer(node->parent, value);
    node->parent = NULL;
}

void sim_json_append(cJSON *container, const char *key, cJSON *value) {
    sim_json_remove(value);
    value->string = (char *)key;
    ((sim_json_node *)value)->parent = container;
    cJSON_AddItemToArray(container, value); /* links members too, and allocates nothing */
}

void sim_json_replace(cJSON *target, cJSON *value) {
    target->type = value->type;
    target->valuestring = value->valuestring;
    target->valuedouble = value->valuedouble;
    target->child = value->child;
    value->child = NULL;
    take_place(target, value);
    for (cJSON *child = target->child; child; child = child->next)
        ((sim_json_node *)child)->parent = target;
}

void sim_json_set_string(cJSON *value, const char *text) {
    value->type = cJSON_String;
    value->valuestring = (char *)text;
    value->child = NULL;
}

void sim_json_set_number(cJSON *value, double number) {
    value->type = cJSON_Number;
    value->valuestring = NULL;
    value->valuedouble = number;
    value->child = NULL;
}

bool sim_json_is_implied(const cJSON *value) {
    return ((const sim_json_node *)value)->implied;
}

void sim_json_set_implied(cJSON *value, bool implied) {
    ((sim_json_node *)value)->implied = implied;
}

cJSON *sim_json_member(const cJSON *object, const char *key) {
    if (!object || !key) return NULL;
    for (cJSON *member = object->child; member && member->string; member = member->next)
        if (sim_same_name(member->string, key)) return member;
    return NULL;
}

cJSON *sim_json_member_after(const cJSON *object, const cJSON *previous, const char *key) {
    cJSON *next = previous ? previous->next : NULL;
    return next && sim_same_name(next->string, key) ? next : sim_json_member(object, key);
}

cJSON *sim_json_get(const cJSON *object, const char *key) {
    cJSON *member = sim_json_member(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

uint32_t sim_json_count(const cJSON *container) {
    return (uint32_t)cJSON_GetArraySize(container);
}

static int by_key_then_place(const void *a, const void *b) {
    const sim_json_node *left = *(const sim_json_node *const *)a;
    const sim_json_node *right = *(const sim_json_node *const *)b;
    int order = strcmp(left->value.string, right->value.string);
    return order ? order : (left->offset > right->offset) - (left->offset < right->offset);
}

cJSON **sim_json_members_by_key(sim_pool *pool, const cJSON *object, uint32_t count) {
    cJSON **members = SIM_ALLOC(pool, cJSON *, count);
    if (!members) return NULL;
    uint32_t i = 0;
    for (cJSON *member = object->child; member; member = member->next) members[i++] = member;
    qsort(members, count, sizeof(cJSON *), by_key_then_place);
    return members;
}

sim_status sim_json_sort(sim_json_arena *arena, cJSON *object, sim_error *err) {
    uint32_t count = sim_json_count(object);
    cJSON **members = sim_json_members_by_key(arena->pool, object, count);
    if (!members) return sim_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) sim_json_append(object, members[i]->string, members[i]);
    sim_pool_free(arena->pool, members);
    return SIM_OK;
}
