#include "io/trace/order.h"

#include <string.h>

static sim_status add(sim_json_arena *arena, cJSON *container, const char *key, int type,
                      cJSON **added, sim_error *err) {
    SIM_TRY(sim_json_make(arena, type, NULL, added, err));
    sim_json_append(container, key, *added);
    return SIM_OK;
}

static sim_status add_key(sim_json_arena *arena, cJSON *list, const cJSON *member, sim_error *err) {
    cJSON *text = NULL;
    SIM_TRY(add(arena, list, NULL, cJSON_String, &text, err));
    sim_json_set_string(text, member->string);
    return SIM_OK;
}

static sim_status add_path(sim_json_arena *arena, cJSON *list, const cJSON *value, sim_error *err) {
    if (!sim_json_parent(value)) return SIM_OK;
    SIM_TRY(add_path(arena, list, sim_json_parent(value), err));
    if (!cJSON_IsArray(sim_json_parent(value))) return add_key(arena, list, value, err);
    uint32_t index = 0;
    for (const cJSON *item = sim_json_parent(value)->child; item != value; item = item->next)
        index++;
    cJSON *number = NULL;
    SIM_TRY(add(arena, list, NULL, cJSON_Number, &number, err));
    sim_json_set_number(number, index);
    return SIM_OK;
}

static sim_status add_entry(sim_json_arena *arena, cJSON *order, const cJSON *object,
                            sim_error *err) {
    cJSON *entry = NULL, *list = NULL;
    SIM_TRY(add(arena, order, NULL, cJSON_Object, &entry, err));
    SIM_TRY(add(arena, entry, "path", cJSON_Array, &list, err));
    SIM_TRY(add_path(arena, list, object, err));
    SIM_TRY(add(arena, entry, "keys", cJSON_Array, &list, err));
    for (const cJSON *member = object->child; member; member = member->next)
        SIM_TRY(add_key(arena, list, member, err));
    return SIM_OK;
}

static sim_status add_within(sim_json_arena *arena, cJSON *order, const cJSON *object,
                             sim_error *err) {
    for (const cJSON *member = object->child; member; member = member->next) {
        if (cJSON_IsObject(object) && cJSON_IsObject(member) &&
            strcmp(member->string, "states") == 0 && sim_json_count(member) > 1)
            SIM_TRY(add_entry(arena, order, member, err));
        SIM_TRY(add_within(arena, order, member, err));
    }
    return SIM_OK;
}

sim_status sim_order_make(sim_json_arena *arena, const cJSON *scenario, cJSON **order,
                          sim_error *err) {
    SIM_TRY(sim_json_make(arena, cJSON_Array, NULL, order, err));
    return add_within(arena, *order, scenario, err);
}

static cJSON *member_named(const cJSON *object, const cJSON *name) {
    /* States lie in no long list, and each step into one would be a long search. */
    if (cJSON_IsArray(object) && cJSON_IsNumber(name) && name->valuedouble < SIM_JSON_MAX_KEYS) {
        cJSON *item = object->child;
        for (uint32_t index = 0; item && index < name->valuedouble; index++) item = item->next;
        return item;
    }
    if (!cJSON_IsObject(object) || !cJSON_IsString(name)) return NULL;
    return sim_json_member(object, name->valuestring);
}

void sim_order_restore(cJSON *scenario, const cJSON *order) {
    const cJSON *entry = NULL, *name = NULL;
    cJSON_ArrayForEach (entry, order) {
        cJSON *object = scenario;
        cJSON_ArrayForEach (name, sim_json_get(entry, "path")) object = member_named(object, name);
        cJSON_ArrayForEach (name, sim_json_get(entry, "keys")) {
            cJSON *member = member_named(object, name);
            if (member && cJSON_IsObject(object)) sim_json_append(object, member->string, member);
        }
    }
}
