#include "generate/plan.h"

#include "json.h"

enum { TICKS = 108000 }; /* an hour */
enum { BRIDGE_WIDTH = 3, PICKUPS_OF_A_KIND = 4 };

static void write_numbers(json_writer *json, const char *key, const double *values, int count) {
    json_array(json, key, JSON_LINE);
    for (int i = 0; i < count; i++) json_double(json, NULL, values[i]);
    json_close(json);
}

static void write_point(json_writer *json, const char *key, point at) {
    at = point_rounded(at);
    write_numbers(json, key, (double[]){at.x, at.z}, 2);
}

/* In whole degrees from 0 to 359. */
static void write_yaw(json_writer *json, double yaw) {
    yaw = floor(yaw + 0.5);
    json_integer(json, "yaw", (int64_t)(yaw - 360 * floor(yaw / 360)));
}

static void write_terrain(json_writer *json, const terrain_plan *terrain) {
    json_object(json, "terrain", JSON_LINE);
    if (terrain->heightmap) json_string(json, "heightmap", terrain->heightmap);
    if (terrain->columns)
        write_numbers(json, "samples", (double[]){terrain->columns, terrain->rows}, 2);
    if (terrain->byte_order) json_string(json, "byte_order", terrain->byte_order);
    if (terrain->size > 0) json_double(json, "size", terrain->size);
    if (terrain->has_height)
        write_numbers(json, "height", (double[]){terrain->low, terrain->high}, 2);
    if (terrain->has_sea_level) json_double(json, "sea_level", terrain->sea_level);
    json_close(json);
}

static void write_bridges(json_writer *json, const island *isle) {
    static const char *const names[ISLAND_BRIDGES] = {"first_bridge", "second_bridge"};
    json_array(json, "bridges", JSON_BLOCK);
    for (int i = 0; i < ISLAND_BRIDGES; i++) {
        const island_bridge *bridge = &isle->bridges[i];
        json_object(json, NULL, JSON_LINE);
        json_string(json, "name", names[i]);
        write_numbers(json, "from", (double[]){bridge->from.x, bridge->deck, bridge->from.z}, 3);
        write_numbers(json, "to", (double[]){bridge->to.x, bridge->deck, bridge->to.z}, 3);
        json_integer(json, "width", BRIDGE_WIDTH);
        json_close(json);
    }
    json_close(json);
}

static void write_props(json_writer *json, const level_plan *plan) {
    json_array(json, "props", JSON_BLOCK);
    for (const prop_plan *prop = plan->props; prop < plan->props + plan->prop_count; prop++) {
        json_object(json, NULL, JSON_LINE);
        json_string(json, "model", prop->model);
        write_point(json, "at", prop->at);
        if (prop->yaw != 0) write_yaw(json, prop->yaw);
        if (prop->scale != 1) json_rounded(json, "scale", prop->scale, 1);
        json_close(json);
    }
    json_close(json);
}

static void write_scatter(json_writer *json, const level_plan *plan, uint32_t count) {
    point low = point_rounded(plan->area_low), high = point_rounded(plan->area_high);
    json_integer(json, "count", count);
    write_numbers(json, "area", (double[]){low.x, low.z, high.x, high.z}, 4);
    write_point(json, "connected_to", plan->nest);
}

static void write_food(json_writer *json, const level_plan *plan) {
    json_array(json, "food", JSON_BLOCK);
    for (uint32_t i = 0; i < plan->listed_fruit; i++) {
        json_object(json, NULL, JSON_LINE);
        write_point(json, "at", plan->fruit[i]);
        json_close(json);
    }
    if (plan->scattered_fruit) {
        json_object(json, NULL, JSON_LINE);
        write_scatter(json, plan, plan->scattered_fruit);
        json_close(json);
    }
    json_close(json);
}

/* `forward` is in metres from the middle of the nest towards its opening. */
static void write_alpha(json_writer *json, const level_plan *plan, const char *species,
                        double forward) {
    json_object(json, NULL, JSON_LINE);
    json_string(json, "species", species);
    write_point(json, "at", point_step(plan->nest, facing(plan->nest_yaw), forward));
    write_yaw(json, plan->nest_yaw);
    write_point(json, "home", plan->nest);
    json_close(json);
}

static void write_creatures(json_writer *json, const level_plan *plan) {
    json_array(json, "creatures", JSON_BLOCK);
    if (plan->creatures > 0) write_alpha(json, plan, "alpha_female", 0);
    if (plan->creatures > 1) write_alpha(json, plan, "alpha_male", 2.5);
    if (plan->creatures > 2) {
        json_object(json, NULL, JSON_LINE);
        json_string(json, "species", "spawn");
        write_scatter(json, plan, plan->creatures - 2);
        write_numbers(json, "hunger", (double[]){0, 0.6}, 2);
        json_close(json);
    }
    json_close(json);
}

static void write_player(json_writer *json, const level_plan *plan) {
    json_array(json, "players", JSON_BLOCK);
    json_object(json, NULL, JSON_LINE);
    json_string(json, "name", "hunter");
    write_point(json, "at", plan->player);
    write_yaw(json, plan->player_yaw);
    json_string(json, "bot", "hunter");
    json_close(json);
    json_close(json);
}

static void write_pickups(json_writer *json, const level_plan *plan) {
    static const char *const kinds[] = {"ammo_box", "medkit"};
    json_array(json, "things", JSON_BLOCK);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        json_object(json, NULL, JSON_LINE);
        json_string(json, "species", kinds[i]);
        write_scatter(json, plan, PICKUPS_OF_A_KIND);
        json_close(json);
    }
    json_close(json);
}

/* What makes it an even game for a bot of middling skill. None of it touches a colony left alone.
 */
static void write_balance(json_writer *json) {
    json_object(json, "species", JSON_BLOCK);
    json_raw(json, "alpha_female", "{\"health\": 1200}");
    json_raw(json, "alpha_male", "{\"health\": 1200}");
    json_raw(json, "spawn", "{\"health\": 150}");
    json_close(json);
    json_object(json, "weapons", JSON_BLOCK);
    json_raw(json, "gun", "{\"ammo\": 48}");
    json_raw(json, "beak", "{\"damage\": 10}");
    json_raw(json, "great_beak", "{\"damage\": 25}");
    json_close(json);
}

static void write_endings(json_writer *json) {
    json_array(json, "end", JSON_BLOCK);
    json_raw(json, NULL, "{\"outcome\": \"won\", \"gone\": \"alpha_female\"}");
    json_raw(json, NULL, "{\"outcome\": \"died\", \"gone\": \"player\"}");
    json_raw(json, NULL, "{\"outcome\": \"overrun\", \"gone\": \"food\"}");
    json_close(json);
    json_raw(json, "expect", "[{\"never\": \"stuck\", \"who\": \"player\"}]");
}

void plan_write(const level_plan *plan, FILE *to) {
    json_writer json = {.to = to};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "format", 1);
    json_string(&json, "description",
                "A colony breeds at its nest. Kill the alpha female before the fruit runs out.");
    if (plan->seed <= UINT32_MAX)
        json_integer(&json, "seed", (int64_t)plan->seed);
    else
        json_seed(&json, "seed", plan->seed);
    json_integer(&json, "ticks", TICKS);
    write_terrain(&json, &plan->terrain);
    if (plan->isle) write_bridges(&json, plan->isle);
    if (plan->populated) {
        write_endings(&json);
        write_balance(&json);
        write_player(&json, plan);
        write_creatures(&json, plan);
        write_pickups(&json, plan);
        write_food(&json, plan);
    }
    write_props(&json, plan);
    json_close(&json);
}
