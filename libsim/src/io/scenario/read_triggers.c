/* Doors, triggers and the camera. */
#include "io/scenario/reader.h"
#include "rules/machinery/plan.h"

#include <string.h>

static sim_status read_doors(sim_reader *in) {
    sim_blueprint *blueprint = in->blueprint;
    const cJSON *props = sim_json_get(in->root, "props"), *each = NULL;
    size_t count = 0;
    cJSON_ArrayForEach (each, props) count += sim_json_get(each, "door") != NULL;
    if (count > SIM_MAX_DOORS)
        return sim_json_fail(in->err, props, "expected at most %d doors, got %zu", SIM_MAX_DOORS,
                             count);
    sim_door *doors = SIM_ALLOC(in->pool, sim_door, count);
    if (!doors) return sim_fail_memory(in->err);
    blueprint->doors = doors;
    uint32_t prop = 0;
    cJSON_ArrayForEach (each, props) {
        const cJSON *door = sim_json_get(each, "door");
        if (door && !blueprint->props[prop].name)
            return sim_json_fail(in->err, door,
                                 "a door needs a \"name\", by which triggers find it");
        if (door)
            doors[blueprint->door_count++] =
                (sim_door){.name = blueprint->props[prop].name,
                           .prop = prop,
                           .starts_open = !strcmp(door->valuestring, "open")};
        prop++;
    }
    return SIM_OK;
}

/* What a trigger can name. A spawner's name may be NULL. */
typedef struct namesakes {
    const char *noun;
    uint32_t count;
    const char *(*name)(const sim_blueprint *blueprint, uint32_t index);
} namesakes;

static const char *door_name(const sim_blueprint *blueprint, uint32_t index) {
    return blueprint->doors[index].name;
}

static const char *spawner_name(const sim_blueprint *blueprint, uint32_t index) {
    return blueprint->groups[blueprint->spawners[index].group].name;
}

static const char *held_body_name(const sim_blueprint *blueprint, uint32_t index) {
    const sim_body_role *role = &blueprint->machinery->roles[index];
    return role->hold == SIM_HOLD_NONE ? NULL : role->name;
}

static bool repeats_earlier(const cJSON *names, const cJSON *name) {
    for (const cJSON *each = names->child; each && each != name; each = each->next)
        if (sim_same_name(each->valuestring, name->valuestring)) return true;
    return false;
}

/* Several may share a name, as two leaves of a gate do. */
static sim_status read_list(sim_reader *in, const cJSON *names, const namesakes *all,
                            sim_index_list *list) {
    uint32_t *indexes = NULL;
    size_t capacity = 0;
    bool lone = cJSON_IsString(names);
    for (const cJSON *name = lone ? names : names->child; name; name = lone ? NULL : name->next) {
        if (repeats_earlier(names, name)) continue;
        uint32_t before = list->count;
        for (uint32_t i = 0; i < all->count; i++) {
            const char *known = all->name(in->blueprint, i);
            if (!known || strcmp(known, name->valuestring) != 0) continue;
            if (!SIM_RESERVE(in->pool, indexes, capacity, (size_t)list->count + 1) || !indexes)
                return sim_fail_memory(in->err);
            indexes[list->count++] = i;
        }
        if (list->count > before) continue;
        sim_suggestion suggestion = {.unknown = name->valuestring};
        for (uint32_t i = 0; i < all->count; i++)
            if (all->name(in->blueprint, i))
                sim_suggestion_offer(&suggestion, all->name(in->blueprint, i));
        return sim_fail_unknown(in->err, name, all->noun, &suggestion);
    }
    list->indexes = indexes;
    return SIM_OK;
}

static sim_status refuse(sim_reader *in, const cJSON *from, const char *key, const char *reason) {
    const cJSON *value = sim_json_get(from, key);
    return value ? sim_json_fail(in->err, value, "\"%s\" %s", key, reason) : SIM_OK;
}

static sim_status read_area(sim_reader *in, const cJSON *from, sim_trigger *trigger) {
    float area[4], heights[2] = {-FLT_MAX, FLT_MAX};
    trigger->has_area = sim_read_floats(from, "area", area, 4);
    if (!trigger->has_area) return refuse(in, from, "heights", "needs an \"area\"");
    sim_read_floats(from, "heights", heights, 2);
    if (area[0] > area[2] || area[1] > area[3] || heights[0] > heights[1])
        return sim_json_fail(in->err, from,
                             "expected the lower bounds of \"area\" and \"heights\" first");
    trigger->area = (sim_bounds){{area[0], heights[0], area[1]}, {area[2], heights[1], area[3]}};
    return SIM_OK;
}

static sim_status read_condition(sim_reader *in, const cJSON *from, sim_trigger *trigger) {
    const cJSON *event = sim_json_get(from, "event");
    bool has_least = sim_json_get(from, "at_least"), has_most = sim_json_get(from, "at_most");
    trigger->at_least = has_least ? sim_read_whole(from, "at_least") : !has_most;
    trigger->at_most = has_most ? sim_read_whole(from, "at_most") : UINT32_MAX;
    SIM_TRY(sim_read_who(in, from, "who", &trigger->who));
    SIM_TRY(read_area(in, from, trigger));
    if (trigger->at_least > trigger->at_most)
        return sim_json_fail(in->err, from,
                             "\"at_least\" is above \"at_most\", so it could never fire");
    if (!event) {
        if (!trigger->has_area && !has_least && !has_most)
            return sim_json_fail(in->err, from,
                                 "expected \"area\", \"event\", \"at_least\" or \"at_most\"");
        return refuse(in, from, "target", "needs an \"event\"");
    }
    SIM_TRY(refuse(in, from, "area", "does not go with \"event\""));
    SIM_TRY(refuse(in, from, "at_most", "does not go with \"event\""));
    SIM_TRY(sim_read_event(in, event, &trigger->event));
    if (trigger->event == SIM_EVENT_TRIGGERED || trigger->event == SIM_EVENT_OPENED ||
        trigger->event == SIM_EVENT_CLOSED || trigger->event == SIM_EVENT_CAPTION ||
        trigger->event == SIM_EVENT_CUTSCENE)
        return sim_json_fail(in->err, event,
                             "a trigger cannot wait for an event that triggers cause");
    return sim_read_who(in, from, "target", &trigger->target);
}

sim_status sim_read_triggers(sim_reader *in) {
    SIM_TRY(read_doors(in));
    const cJSON *list = sim_json_get(in->root, "triggers"), *each = NULL;
    sim_trigger *triggers = SIM_ALLOC(in->pool, sim_trigger, sim_json_count(list));
    if (!triggers) return sim_fail_memory(in->err);
    in->blueprint->triggers = triggers;
    namesakes doors = {"door", in->blueprint->door_count, door_name};
    namesakes spawners = {"spawner", in->blueprint->spawner_count, spawner_name};
    const sim_machinery_plan *machinery = in->blueprint->machinery;
    namesakes held = {"held body", machinery ? machinery->body_count : 0, held_body_name};
    cJSON_ArrayForEach (each, list) {
        sim_trigger *trigger = &triggers[in->blueprint->trigger_count++];
        *trigger = (sim_trigger){.name = sim_read_text(in, each, "name"),
                                 .event = SIM_NONE,
                                 .repeats = sim_read_flag(each, "repeat")};
        SIM_TRY(read_condition(in, each, trigger));
        SIM_TRY(read_list(in, sim_json_get(each, "open"), &doors, &trigger->open));
        SIM_TRY(read_list(in, sim_json_get(each, "close"), &doors, &trigger->close));
        SIM_TRY(read_list(in, sim_json_get(each, "start"), &spawners, &trigger->start));
        SIM_TRY(read_list(in, sim_json_get(each, "release"), &held, &trigger->release));
        SIM_TRY(sim_read_story(in, each, trigger));
    }
    return SIM_OK;
}

void sim_read_camera(sim_reader *in) {
    const cJSON *camera = sim_json_get(in->root, "camera");
    if (!camera) return;
    const cJSON *gains = sim_json_get(camera, "gains");
    bool first_person = !strcmp(sim_json_get(camera, "mode")->valuestring, "first");
    in->blueprint->camera = (sim_camera_rig){
        .given = true,
        .distance = first_person ? 0 : sim_read_float(camera, "distance"),
        .height = sim_read_float(camera, "height"),
        .shoulder = first_person ? 0 : sim_read_float(camera, "shoulder"),
        .fov = sim_read_angle(camera, "fov"),
        .aspect = sim_read_float(camera, "aspect"),
        .near = sim_read_float(camera, "near"),
        .rigid = sim_read_flag(camera, "rigid"),
        .p = sim_read_float(gains, "p"),
        .i = sim_read_float(gains, "i"),
        .d = sim_read_float(gains, "d"),
    };
}
