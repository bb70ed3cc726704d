/* One line of the protocol while it is answered, and the readers of its values. */
#ifndef CLI_CONTROL_REQUEST_H
#define CLI_CONTROL_REQUEST_H

#include "control/timeline.h"
#include "json.h"
#include "json_read.h"
#include "summary.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* What outlives a request. */
typedef struct controller {
    timeline line;
    run_summary *summary;
    uint64_t first_seed;
    sim_id first_player; /* of the scenario, or 0 */
    bool quit;
} controller;

typedef struct request {
    controller *control;
    const sim_world *world;
    const cJSON *keys;
    json_writer *answer; /* an open object, which is dropped on failure */
    sim_error *error;
} request;

/* All that take a request return false on failure, and fill its error. */
typedef bool request_handler(request *asked);

request_handler ask_move, ask_look, ask_fire, ask_jump, ask_spawn, ask_remove, ask_damage, ask_goal,
    ask_variable, ask_sound, ask_place, ask_obstacle, ask_camera;
request_handler ask_crosshair, ask_kick, ask_slash, ask_reload, ask_wield, ask_skip;
request_handler ask_observe, ask_entity, ask_entities, ask_path, ask_variables, ask_story;
request_handler ask_step, ask_snapshot, ask_restore, ask_free, ask_reset, ask_quit;

/* The player with the lowest id, or 0. */
sim_id lowest_player(const sim_world *world);

/* An id or a name. An absent key keeps *id. */
bool read_id(request *asked, const char *key, sim_id *id);
/* The entity that "id" names, or else the first player. */
bool read_subject(request *asked, sim_entity *entity);
/* An absent key keeps *value. */
bool read_float(request *asked, const char *key, double least, double most, float *value);
bool read_angle(request *asked, const char *key, double most_degrees, float *radians);
/* "at", into the command's position. */
bool read_place(request *asked, sim_command *order);
/* Refuses a word that is none of `known`, which ends with NULL, and suggests the nearest. */
bool check_word(request *asked, const char *kind, const char *word, const char *const *known);

void write_point(json_writer *json, const char *key, sim_vec3 point);

#endif
