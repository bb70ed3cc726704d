#include "io/scenario/reader.h"

#include <string.h>

/* Adding 0 turns -0 into 0, so that the two spellings give one hash. */
static double number_of(const cJSON *value) {
    return value ? value->valuedouble + 0.0 : 0;
}

float sim_read_float(const cJSON *object, const char *key) {
    return (float)number_of(sim_json_get(object, key));
}

uint32_t sim_read_whole(const cJSON *object, const char *key) {
    return (uint32_t)number_of(sim_json_get(object, key));
}

float sim_read_angle(const cJSON *object, const char *key) {
    return sim_radians(number_of(sim_json_get(object, key)));
}

float sim_read_yaw(const cJSON *object, const char *key) {
    double degrees = number_of(sim_json_get(object, key));
    while (degrees > 180) degrees -= 360;
    while (degrees <= -180) degrees += 360;
    return sim_radians(degrees);
}

bool sim_read_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(sim_json_get(object, key));
}

uint32_t sim_read_choice(const cJSON *object, const char *key, const char *const *choices) {
    const cJSON *value = sim_json_get(object, key);
    return value ? sim_choice_index(choices, value->valuestring) : 0;
}

const char *sim_read_text(sim_reader *in, const cJSON *object, const char *key) {
    const cJSON *value = sim_json_get(object, key);
    return value ? sim_pool_string(in->pool, value->valuestring) : NULL;
}

bool sim_read_floats(const cJSON *object, const char *key, float *out, uint32_t count) {
    const cJSON *value = sim_json_get(object, key);
    if (!value) return false;
    const cJSON *item = value->child;
    for (uint32_t i = 0; i < count; i++) {
        out[i] = (float)number_of(item ? item : value);
        if (item) item = item->next;
    }
    return true;
}

sim_place sim_read_place(const cJSON *object, const char *key) {
    return sim_read_coordinates(sim_json_get(object, key));
}

sim_place sim_read_coordinates(const cJSON *list) {
    if (!list) return (sim_place){0};
    float at[3] = {0}, *next = at;
    for (const cJSON *item = list->child; item; item = item->next) *next++ = (float)number_of(item);
    bool on_terrain = next == at + 2;
    if (on_terrain) return (sim_place){.at = {at[0], 0, at[1]}, .given = true, .on_terrain = true};
    return (sim_place){.at = {at[0], at[1], at[2]}, .given = true};
}

sim_status sim_read_reference(sim_reader *in, const cJSON *name, const char *section,
                              const char *noun, uint32_t *index) {
    *index = SIM_NONE;
    if (!name) return SIM_OK;
    const cJSON *definitions = sim_json_get(in->root, section);
    uint32_t i = 0;
    for (const cJSON *each = definitions->child; each; each = each->next, i++) {
        if (strcmp(each->string, name->valuestring) != 0) continue;
        *index = i;
        return SIM_OK;
    }
    sim_suggestion suggestion = {.unknown = name->valuestring};
    sim_suggestion_offer_keys(&suggestion, definitions);
    return sim_fail_unknown(in->err, name, noun, &suggestion);
}
