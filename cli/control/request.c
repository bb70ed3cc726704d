#include "control/request.h"

#include "suggest.h"

#include <math.h>
#include <string.h>

static const double FARTHEST = 16384; /* m along any axis, as in a scenario */

static sim_entity entity_of(const sim_world *world, sim_id id) {
    sim_entity entity = {.size = sizeof entity};
    sim_world_entity(world, id, &entity, NULL);
    return entity;
}

sim_id lowest_player(const sim_world *world) {
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    sim_id lowest = 0;
    for (size_t i = 0; i < count; i++)
        if ((!lowest || ids[i] < lowest) && entity_of(world, ids[i]).role == SIM_ROLE_PLAYER)
            lowest = ids[i];
    return lowest;
}

static bool find_named(request *asked, const char *key, const char *name, sim_id *id) {
    size_t count, matches = 0;
    const sim_id *ids = sim_world_ids(asked->world, &count);
    suggestion nearest = {.typed = name};
    for (size_t i = 0; i < count; i++) {
        const char *known = entity_of(asked->world, ids[i]).name;
        if (!known) continue;
        if (strcmp(known, name) == 0) {
            *id = ids[i];
            matches++;
        } else if (matches == 0) {
            suggestion_offer(&nearest, known);
        }
    }
    if (matches == 1) return true;
    if (matches > 1)
        return json_refuse(asked->error, key, "%zu entities are named \"%s\"; give an id", matches,
                           name);
    if (nearest.best)
        return json_refuse(asked->error, key, "no entity is named \"%.80s\"; did you mean \"%s\"?",
                           name, nearest.best);
    return json_refuse(asked->error, key, "no entity is named \"%.80s\"", name);
}

bool read_id(request *asked, const char *key, sim_id *id) {
    const cJSON *item = json_member(asked->keys, key);
    if (cJSON_IsString(item)) return find_named(asked, key, item->valuestring, id);
    uint64_t number = *id;
    if (!json_get_whole(asked->keys, key, 0, UINT32_MAX, &number, asked->error))
        return json_expected(asked->error, key, "an entity's id or name", item);
    *id = (sim_id)number;
    return true;
}

bool read_subject(request *asked, sim_entity *entity) {
    sim_id id = asked->control->first_player;
    *entity = (sim_entity){.size = sizeof *entity};
    if (json_member(asked->keys, "id"))
        return read_id(asked, "id", &id) &&
               sim_world_entity(asked->world, id, entity, asked->error) == SIM_OK;
    if (!id) id = lowest_player(asked->world);
    if (!id) return json_refuse(asked->error, NULL, "there is no player; give an \"id\"");
    return sim_world_entity(asked->world, id, entity, NULL) == SIM_OK ||
           json_refuse(asked->error, NULL, "the first player has left the world");
}

bool read_float(request *asked, const char *key, double least, double most, float *value) {
    double number = *value;
    if (!json_get_number(asked->keys, key, least, most, &number, asked->error)) return false;
    *value = (float)number;
    return true;
}

/* Converts as the scenario's loader does, so that a request and a script give the same bits. */
bool read_angle(request *asked, const char *key, double most_degrees, float *radians) {
    double degrees = 0;
    if (!json_member(asked->keys, key)) return true;
    if (!json_get_number(asked->keys, key, -most_degrees, most_degrees, &degrees, asked->error))
        return false;
    while (degrees > 180) degrees -= 360;
    while (degrees <= -180) degrees += 360;
    *radians = (float)(degrees * RADIANS_PER_DEGREE);
    return true;
}

bool read_place(request *asked, sim_command *order) {
    const cJSON *at = json_member(asked->keys, "at");
    int count = cJSON_IsArray(at) ? cJSON_GetArraySize(at) : 0, filled = 0;
    if (count != 2 && count != 3)
        return json_refuse(asked->error, "at", "expected [x, z] or [x, y, z]");
    float metres[3] = {0};
    for (const cJSON *item = at->child; item && filled < count; item = item->next) {
        if (!cJSON_IsNumber(item) || fabs(item->valuedouble) > FARTHEST)
            return json_expected(asked->error, "at", "-16384 to 16384 m", item);
        metres[filled++] = (float)item->valuedouble;
    }
    order->on_terrain = count == 2;
    order->position = (sim_vec3){metres[0], count == 2 ? 0 : metres[1], metres[count - 1]};
    return true;
}

bool check_word(request *asked, const char *kind, const char *word, const char *const *known) {
    for (size_t i = 0; known[i]; i++)
        if (strcmp(word, known[i]) == 0) return true;
    suggestion nearest = {.typed = word};
    char list[256] = "";
    for (size_t i = 0; known[i]; i++) {
        suggestion_offer(&nearest, known[i]);
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? ", " : "", known[i]);
    }
    if (nearest.best)
        return json_refuse(asked->error, NULL, "unknown %s \"%.80s\"; did you mean \"%s\"?", kind,
                           word, nearest.best);
    return json_refuse(asked->error, NULL, "unknown %s \"%.80s\"; expected one of: %s", kind, word,
                       list);
}

void write_point(json_writer *json, const char *key, sim_vec3 point) {
    json_array(json, key, JSON_LINE);
    json_float(json, NULL, point.x);
    json_float(json, NULL, point.y);
    json_float(json, NULL, point.z);
    json_close(json);
}
