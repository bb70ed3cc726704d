/* The requests that change nothing. */
#include "control/request.h"

#include <islesim/camera.h>
#include <islesim/story.h>
#include <stdlib.h>
#include <string.h>

enum { YAW_DECIMALS = 4 }; /* beyond these is only the noise of single precision */

static void write_entity(json_writer *json, const char *key, const sim_entity *entity) {
    static const char *const roles[] = {[SIM_ROLE_CREATURE] = "creature",
                                        [SIM_ROLE_PLAYER] = "player",
                                        [SIM_ROLE_FOOD] = "food",
                                        [SIM_ROLE_THING] = "thing"};
    json_object(json, key, JSON_LINE);
    json_integer(json, "id", entity->id);
    json_string(json, "role", roles[entity->role]);
    json_string(json, "species", entity->species);
    json_string(json, "name", entity->name);
    json_string(json, "state", entity->state);
    write_point(json, "at", entity->position);
    write_point(json, "velocity", entity->velocity);
    json_rounded(json, "yaw", entity->yaw / RADIANS_PER_DEGREE, YAW_DECIMALS);
    json_float(json, "health", entity->health);
    json_float(json, "hunger", entity->hunger);
    json_integer(json, "carrying", entity->carrying);
    json_bool(json, "grounded", entity->grounded);
    json_bool(json, "burning", entity->burning);
    json_close(json);
}

static void write_percept(json_writer *json, const sim_percept *percept) {
    json_object(json, NULL, JSON_LINE);
    json_integer(json, "id", percept->id);
    json_string(json, "species", percept->species);
    write_point(json, "at", percept->position);
    json_integer(json, "tick", (int64_t)percept->tick);
    json_bool(json, "in_sight", percept->in_sight);
    json_string(json, "sense", percept->sense);
    json_float(json, "doubt", percept->doubt);
    json_float(json, "strength", percept->strength);
    json_bool(json, "burning", percept->burning);
    json_close(json);
}

/* The lists below are asked for twice, first for their length. With a known id neither can fail. */

bool ask_observe(request *asked) {
    sim_entity self;
    if (!read_subject(asked, &self)) return false;
    size_t count = 0;
    sim_world_percepts(asked->world, self.id, NULL, 0, &count, NULL);
    sim_percept *percepts = calloc(count + 1, sizeof *percepts);
    if (!percepts) return json_refuse_memory(asked->error);
    percepts->size = sizeof *percepts;
    sim_world_percepts(asked->world, self.id, percepts, count, &count, NULL);

    json_integer(asked->answer, "tick", (int64_t)sim_world_tick(asked->world));
    write_entity(asked->answer, "self", &self);
    json_array(asked->answer, "percepts", JSON_LINE);
    for (size_t i = 0; i < count; i++) write_percept(asked->answer, &percepts[i]);
    json_close(asked->answer);
    free(percepts);
    return true;
}

bool ask_path(request *asked) {
    sim_entity subject;
    if (!read_subject(asked, &subject)) return false;
    size_t count = 0;
    sim_world_path(asked->world, subject.id, NULL, 0, &count, NULL);
    sim_vec3 *points = calloc(count + 1, sizeof *points);
    if (!points) return json_refuse_memory(asked->error);
    sim_world_path(asked->world, subject.id, points, count, &count, NULL);

    json_array(asked->answer, "path", JSON_LINE);
    for (size_t i = 0; i < count; i++) write_point(asked->answer, NULL, points[i]);
    json_close(asked->answer);
    free(points);
    return true;
}

bool ask_variables(request *asked) {
    sim_entity subject;
    if (!read_subject(asked, &subject)) return false;
    size_t count = 0;
    sim_world_variables(asked->world, subject.id, NULL, 0, &count, NULL);
    sim_variable *variables = calloc(count + 1, sizeof *variables);
    if (!variables) return json_refuse_memory(asked->error);
    variables->size = sizeof *variables;
    sim_world_variables(asked->world, subject.id, variables, count, &count, NULL);
    json_object(asked->answer, "variables", JSON_LINE);
    for (size_t i = 0; i < count; i++)
        json_float(asked->answer, variables[i].name, variables[i].value);
    json_close(asked->answer);
    free(variables);
    return true;
}

bool ask_entity(request *asked) {
    sim_entity subject;
    if (!read_subject(asked, &subject)) return false;
    write_entity(asked->answer, "entity", &subject);
    return true;
}

bool ask_crosshair(request *asked) {
    sim_entity subject;
    sim_camera camera = {.size = sizeof camera};
    if (!read_subject(asked, &subject) ||
        sim_world_camera(asked->world, subject.id, &camera, asked->error) != SIM_OK)
        return false;
    write_point(asked->answer, "eye", camera.eye);
    write_point(asked->answer, "forward", camera.forward);
    write_point(asked->answer, "aim", camera.aim);
    return true;
}

static int compare_ids(const void *left, const void *right) {
    sim_id a = *(const sim_id *)left, b = *(const sim_id *)right;
    return (a > b) - (a < b);
}

bool ask_entities(request *asked) {
    size_t count;
    const sim_id *unordered = sim_world_ids(asked->world, &count);
    sim_id *ids = calloc(count + 1, sizeof *ids);
    if (!ids) return json_refuse_memory(asked->error);
    memcpy(ids, unordered, count * sizeof *ids);
    qsort(ids, count, sizeof *ids, compare_ids);

    json_array(asked->answer, "entities", JSON_LINE);
    for (size_t i = 0; i < count; i++) {
        sim_entity entity = {.size = sizeof entity};
        sim_world_entity(asked->world, ids[i], &entity, NULL);
        write_entity(asked->answer, NULL, &entity);
    }
    json_close(asked->answer);
    free(ids);
    return true;
}

bool ask_story(request *asked) {
    sim_story story = {.size = sizeof story};
    sim_world_story(asked->world, &story);
    json_string(asked->answer, "caption", story.caption);
    json_integer(asked->answer, "speaker", story.speaker);
    json_float(asked->answer, "seconds_left", story.seconds_left);
    if (story.still_count == 0) return true;
    json_object(asked->answer, "still", JSON_LINE);
    json_integer(asked->answer, "index", story.still);
    json_integer(asked->answer, "count", story.still_count);
    write_point(asked->answer, "at", story.eye);
    write_point(asked->answer, "forward", story.forward);
    json_rounded(asked->answer, "fov", story.fov / RADIANS_PER_DEGREE, YAW_DECIMALS);
    json_close(asked->answer);
    return true;
}
