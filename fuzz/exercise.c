#include "exercise.h"

#include "io/scenario/load.h"

#include <islesim/inspect/figures.h>
#include <islesim/inspect/navigation.h>
#include <islesim/islesim.h>
#include <string.h>

enum { MOST_ASKED = 16 }; /* of anything that can be listed */

static void ignore(const sim_error *warning, void *user) {
    (void)warning;
    (void)user;
}

sim_level_def fuzz_level_def(sim_allocator allocator) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.warn = ignore;
    def.threads.count = 1;
    def.allocator = allocator;
    return def;
}

sim_world_def fuzz_world_def(const sim_level *level, sim_allocator allocator) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 1;
    def.allocator = allocator;
    return def;
}

sim_level *fuzz_yard(const char *const *settings, size_t setting_count) {
    sim_level_def def = fuzz_level_def(fuzz_begin());
    def.path = SOURCE_DIR "/fuzz/yard.json";
    def.settings = settings;
    def.setting_count = setting_count;
    sim_level *level;
    sim_error err;
    fuzz_expect(sim_level_create(&def, &level, &err), &err);
    return level;
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? sim_json_get(object, key) : NULL;
}

static double number_or(const cJSON *value, double otherwise) {
    return cJSON_IsNumber(value) ? value->valuedouble : otherwise;
}

bool fuzz_is_small(const cJSON *scenario) {
    enum { USUAL_SIZE = 512, USUAL_SPACING = 4, WIDEST = 600, MOST_CELLS_A_SIDE = 20 };
    if (!cJSON_IsObject(scenario) || cJSON_IsNull(sim_json_member(scenario, "terrain")))
        return true;
    const cJSON *size = member(member(scenario, "terrain"), "size"), *side = NULL;
    double widest = cJSON_IsArray(size) ? 0 : number_or(size, USUAL_SIZE);
    cJSON_ArrayForEach (side, size)
        if (number_or(side, 0) > widest) widest = side->valuedouble;
    double spacing = number_or(member(member(scenario, "navigation"), "spacing"), USUAL_SPACING);
    return widest <= WIDEST && widest <= MOST_CELLS_A_SIDE * spacing;
}

static float take_share(sim_bytes *input) {
    return (float)fuzz_take_byte(input) / 255;
}

sim_command fuzz_take_command(sim_bytes *input) {
    static const char *const names[] = {"walker", "spawn", "fruit", "gun", "rifle", "rounds"};
    sim_command order;
    sim_command_kind kind = (sim_command_kind)(fuzz_take_byte(input) % (SIM_COMMAND_SKIP + 1));
    sim_command_init(&order, sizeof order, kind, fuzz_take_byte(input) % 16);
    order.right = 2 * take_share(input) - 1;
    order.forward = 2 * take_share(input) - 1;
    order.position = (sim_vec3){20 + 20 * order.right, 0, 8 + 8 * order.forward};
    order.on_terrain = true;
    order.yaw = 3 * order.right;
    order.pitch = order.forward / 2;
    uint8_t rest = fuzz_take_byte(input);
    order.name = names[rest % SIM_COUNT(names)];
    order.gait = (sim_gait)(rest % 3);
    order.host_driven = rest % 5 == 4;
    order.amount = kind == SIM_COMMAND_CAMERA ? (float)rest / 100 : (float)rest;
    order.extent = (sim_vec3){1, 2, 1 + (float)rest / 64};
    return order;
}

void fuzz_use_level(const sim_level *level) {
    enum { PLACES = 8 };
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    sim_segment rays[PLACES];
    for (int i = 0; i < PLACES; i++) {
        float x = (info.has_terrain ? info.extent_x : 8) * (float)i / (PLACES - 1);
        float z = (info.has_terrain ? info.extent_z : 8) * (float)(i * 3 % PLACES) / (PLACES - 1);
        sim_probe probe = {.size = sizeof probe};
        if (i % 2) sim_level_probe(level, (sim_vec3){x, 100, z}, i % 4 == 1, &probe, NULL);
        rays[i] = (sim_segment){{x, probe.height + 2, z}, {z, -1, x}};
    }
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    sim_hit hits[PLACES] = {{.size = sizeof(sim_hit)}};
    bool blocked[PLACES];
    sim_query_cast(&query, rays, PLACES, hits, NULL);
    sim_query_blocked(&query, rays, PLACES, blocked, NULL);
    sim_level_lint(level, ignore, NULL);
    sim_waymarker marker;
    for (size_t i = 0, to; i < MOST_ASKED && sim_inspect_waymarker(level, i, &marker); i++)
        sim_inspect_link(level, i, 0, &to);
}

static void ask_about(const sim_world *world, sim_id id) {
    sim_percept percepts[MOST_ASKED] = {{.size = sizeof(sim_percept)}};
    sim_vec3 turns[MOST_ASKED];
    size_t count;
    sim_world_entity(world, id, &(sim_entity){.size = sizeof(sim_entity)}, NULL);
    sim_world_percepts(world, id, percepts, MOST_ASKED, &count, NULL);
    sim_world_path(world, id, turns, MOST_ASKED, &count, NULL);
    sim_world_camera(world, id, &(sim_camera){.size = sizeof(sim_camera)}, NULL);
    sim_inspect_figure(world, id, &(sim_figure_pose){0});
}

void fuzz_use_world(sim_world *world) {
    sim_error err;
    if (sim_world_verify(world, &err) == SIM_ERR_CHECK && strstr(err.message, "not finite"))
        fuzz_fail("%s", err.message);
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count && i < MOST_ASKED; i++) ask_about(world, ids[i]);
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; i < MOST_ASKED; i++) sim_world_event(world, i, &event);
    sim_expectation expectation = {.size = sizeof expectation};
    for (size_t i = 0; i < MOST_ASKED; i++) sim_world_expectation(world, i, &expectation);
    sim_world_story(world, &(sim_story){.size = sizeof(sim_story)});
    sim_world_hash(world);
}

void fuzz_run(const sim_level *level, sim_allocator allocator, int ticks) {
    enum { MOST_STEPPED = 64 }; /* entities */
    fuzz_use_level(level);
    sim_world_def def = fuzz_world_def(level, allocator);
    sim_world *world;
    if (sim_world_create(&def, &world, NULL) != SIM_OK) return;
    size_t count;
    sim_world_ids(world, &count);
    sim_status status = SIM_OK;
    for (int i = 0; i < ticks && count <= MOST_STEPPED && status == SIM_OK; i++)
        status = sim_world_step(world, NULL);
    if (status != SIM_ERR_MEMORY) fuzz_use_world(world);
    sim_world_destroy(world);
}

void fuzz_load_and_run(const char *text, const sim_asset *assets, uint32_t asset_count,
                       sim_allocator allocator, int ticks) {
    sim_level_def def = fuzz_level_def(allocator);
    def.text = text;
    sim_level *level;
    sim_error err;
    if (sim_level_create_sealed(&def, assets, asset_count, &level, &err) != SIM_OK) return;
    fuzz_run(level, allocator, ticks);
    sim_level_destroy(level);
}
