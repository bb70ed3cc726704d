#include "new_level.h"

#include "../support/files.h"

#include <criterion/criterion.h>

sim_level *open_level(const char *path, const char *const *settings) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = path;
    def.settings = settings;
    while (settings && settings[def.setting_count]) def.setting_count++;
    sim_level *level;
    sim_error error;
    cr_assert_eq(sim_level_create(&def, &level, &error), SIM_OK, "%s", error.message);
    return level;
}

sim_probe probe_at(const sim_level *level, float x, float z) {
    sim_probe probe = {.size = sizeof probe};
    if (sim_level_probe(level, (sim_vec3){x, 0, z}, true, &probe, NULL) != SIM_OK)
        cr_assert_fail("no ground at %g,%g", x, z);
    return probe;
}

sim_vec3 place_at(const cJSON *root, const char *path) {
    const cJSON *place = json_at(root, path);
    float x = (float)number_at(place, "0"), second = (float)number_at(place, "1");
    if (!json_at(place, "2")) return (sim_vec3){x, 0, second};
    return (sim_vec3){x, second, (float)number_at(place, "2")};
}

int32_t component_at(const sim_level *level, sim_vec3 at) {
    return probe_at(level, at.x, at.z).component;
}

/* A small body can stand nearer to a prop than the largest one, for which a probe answers. */
static int32_t component_near(const sim_level *level, sim_vec3 at) {
    static const float shifts[] = {0, 0.3f, -0.3f};
    for (int i = 0; i < 9; i++) {
        sim_probe probe = {.size = sizeof probe};
        sim_vec3 near = {at.x + shifts[i % 3], at.y + 0.4f, at.z + shifts[i / 3]};
        sim_status status = sim_level_probe(level, near, false, &probe, NULL);
        if (status == SIM_OK && probe.component >= 0) return probe.component;
    }
    return -1;
}

static void assert_population(const sim_level *level, int32_t component, uint32_t creatures) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world;
    cr_assert_eq(sim_world_create(&def, &world, NULL), SIM_OK);
    uint32_t counts[SIM_ROLE_THING + 1] = {0};
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++) {
        sim_entity entity = {.size = sizeof entity};
        sim_vec3 *at = &entity.position;
        sim_world_entity(world, ids[i], &entity, NULL);
        if (component_near(level, *at) != component)
            cr_assert_fail("a %s at %g,%g is cut off", entity.species, at->x, at->z);
        counts[entity.role]++;
    }
    sim_world_destroy(world);
    cr_assert_eq(counts[SIM_ROLE_CREATURE], creatures);
    cr_assert_geq(counts[SIM_ROLE_FOOD], creatures);
    cr_assert_eq(counts[SIM_ROLE_PLAYER], 1);
}

void assert_playable(const char *path, uint32_t creatures) {
    const cJSON *scenario = json_parse(read_file(path, NULL));
    cr_assert_str_eq(string_at(scenario, "props.0.model"), "nest");
    sim_level *level = open_level(path, NULL);
    int32_t component = component_at(level, place_at(scenario, "props.0.at"));
    cr_assert_geq(component, 0);
    assert_population(level, component, creatures);
    sim_level_destroy(level);

    json_output(ISLESIM("check", path, "--json"), 0);
    const cJSON *run = json_output(ISLESIM("run", path, "--ticks", "30", "--verify", "--json"), 0);
    cr_assert_eq(number_at(run, "ticks"), 30);
}
