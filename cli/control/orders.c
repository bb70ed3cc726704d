/* The requests that become the library's commands. */
#include "control/request.h"
#include "suggest.h"

#include <string.h>

enum { MAX_YAW = 3600, MAX_PITCH = 90, USUAL_FOV = 100 }; /* degrees */

/* An order to the request's subject, which keeps its yaw unless the order says otherwise. */
static bool address(request *asked, sim_command_kind kind, sim_command *order) {
    sim_entity subject;
    if (!read_subject(asked, &subject)) return false;
    sim_command_init(order, sizeof *order, kind, subject.id);
    if (kind == SIM_COMMAND_LOOK || kind == SIM_COMMAND_PLACE) order->yaw = subject.yaw;
    return true;
}

static bool give(request *asked, const sim_command *order) {
    return timeline_command(&asked->control->line, order, asked->error);
}

static bool read_gait(request *asked, sim_command *order) {
    static const char *const gaits[] = {
        [SIM_GAIT_WALK] = "walk", [SIM_GAIT_SNEAK] = "sneak", [SIM_GAIT_RUN] = "run", NULL};
    const char *name = gaits[SIM_GAIT_WALK];
    if (!json_get_text(asked->keys, "gait", &name, asked->error) ||
        !check_word(asked, "gait", name, gaits))
        return false;
    for (int gait = 0; gaits[gait]; gait++)
        if (strcmp(gaits[gait], name) == 0) order->gait = (sim_gait)gait;
    return true;
}

bool ask_move(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_MOVE, &order) &&
           read_float(asked, "right", -1, 1, &order.right) &&
           read_float(asked, "forward", -1, 1, &order.forward) && read_gait(asked, &order) &&
           give(asked, &order);
}

bool ask_look(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_LOOK, &order) &&
           read_angle(asked, "yaw", MAX_YAW, &order.yaw) &&
           read_angle(asked, "pitch", MAX_PITCH, &order.pitch) && give(asked, &order);
}

static bool press(request *asked, sim_command_kind kind) {
    sim_command order;
    return address(asked, kind, &order) && give(asked, &order);
}

bool ask_fire(request *asked) {
    return press(asked, SIM_COMMAND_FIRE);
}

bool ask_jump(request *asked) {
    return press(asked, SIM_COMMAND_JUMP);
}

bool ask_kick(request *asked) {
    return press(asked, SIM_COMMAND_KICK);
}

bool ask_slash(request *asked) {
    return press(asked, SIM_COMMAND_SLASH);
}

bool ask_reload(request *asked) {
    return press(asked, SIM_COMMAND_RELOAD);
}

bool ask_skip(request *asked) {
    return press(asked, SIM_COMMAND_SKIP);
}

bool ask_wield(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_WIELD, &order) &&
           json_get_text(asked->keys, "weapon", &order.name, asked->error) && give(asked, &order);
}

static bool read_driver(request *asked, sim_command *order) {
    const char *driver = "islesim";
    if (!json_get_text(asked->keys, "driver", &driver, asked->error)) return false;
    order->host_driven = strcmp(driver, "host") == 0;
    return check_word(asked, "driver", driver, (const char *[]){"islesim", "host", NULL});
}

/* The library refuses an unknown species too, but without a suggestion. */
static bool read_species(request *asked, sim_command *order) {
    if (!json_get_text(asked->keys, "species", &order->name, asked->error)) return false;
    suggestion nearest = {.typed = order->name};
    sim_census census = {.size = sizeof census};
    for (size_t i = 0; sim_world_census(asked->world, i, &census); i++) {
        if (strcmp(census.species, order->name) == 0) return true;
        suggestion_offer(&nearest, census.species);
    }
    return !nearest.best ||
           json_refuse(asked->error, NULL, "unknown species \"%.80s\"; did you mean \"%s\"?",
                       order->name, nearest.best);
}

bool ask_spawn(request *asked) {
    sim_command order;
    sim_id id = 0;
    sim_command_init(&order, sizeof order, SIM_COMMAND_SPAWN, 0);
    order.spawned = &id;
    bool done = read_species(asked, &order) && read_place(asked, &order) &&
                read_angle(asked, "yaw", MAX_YAW, &order.yaw) && read_driver(asked, &order) &&
                give(asked, &order);
    if (done) json_integer(asked->answer, "id", id);
    return done;
}

static bool read_size(request *asked, sim_vec3 *size) {
    const cJSON *list = json_member(asked->keys, "size");
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != 3)
        return json_refuse(asked->error, "size", "expected [width, height, length]");
    float *metres[] = {&size->x, &size->y, &size->z};
    for (int i = 0; i < 3; i++) {
        const cJSON *item = cJSON_GetArrayItem(list, i);
        if (!cJSON_IsNumber(item) || !(item->valuedouble >= 0.01 && item->valuedouble <= 16384))
            return json_expected(asked->error, "size", "0.01 to 16384 m", item);
        *metres[i] = (float)item->valuedouble;
    }
    return true;
}

bool ask_obstacle(request *asked) {
    sim_command order;
    sim_id id = 0;
    sim_command_init(&order, sizeof order, SIM_COMMAND_OBSTACLE, 0);
    order.spawned = &id;
    bool done = read_place(asked, &order) && read_size(asked, &order.extent) &&
                read_angle(asked, "yaw", MAX_YAW, &order.yaw) && give(asked, &order);
    if (done) json_integer(asked->answer, "id", id);
    return done;
}

bool ask_camera(request *asked) {
    sim_command order;
    sim_command_init(&order, sizeof order, SIM_COMMAND_CAMERA, 0);
    float fov = USUAL_FOV;
    if (!read_place(asked, &order) || !read_angle(asked, "yaw", MAX_YAW, &order.yaw) ||
        !read_angle(asked, "pitch", MAX_PITCH, &order.pitch) ||
        !read_float(asked, "fov", 0, 360, &fov))
        return false;
    order.amount = (float)((double)fov * RADIANS_PER_DEGREE);
    return give(asked, &order);
}

/* The id may be an obstacle's, so the library judges it. */
bool ask_remove(request *asked) {
    sim_command order;
    sim_command_init(&order, sizeof order, SIM_COMMAND_REMOVE, 0);
    return read_id(asked, "id", &order.id) && give(asked, &order);
}

bool ask_damage(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_DAMAGE, &order) &&
           read_float(asked, "amount", 0, 1e9, &order.amount) && read_id(asked, "by", &order.by) &&
           give(asked, &order);
}

bool ask_goal(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_GOAL, &order) && read_place(asked, &order) &&
           give(asked, &order);
}

bool ask_variable(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_VARIABLE, &order) &&
           json_get_text(asked->keys, "name", &order.name, asked->error) &&
           read_float(asked, "value", -1e9, 1e9, &order.amount) && give(asked, &order);
}

bool ask_sound(request *asked) {
    sim_command order;
    sim_command_init(&order, sizeof order, SIM_COMMAND_SOUND, 0);
    return read_id(asked, "id", &order.id) && read_place(asked, &order) &&
           read_float(asked, "loudness", 0, 1e12, &order.amount) && give(asked, &order);
}

bool ask_place(request *asked) {
    sim_command order;
    return address(asked, SIM_COMMAND_PLACE, &order) && read_place(asked, &order) &&
           read_angle(asked, "yaw", MAX_YAW, &order.yaw) && give(asked, &order);
}
