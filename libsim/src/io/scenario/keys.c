/* The keys of a level and a run. */
#include "io/json/json.h"
#include "io/scenario/key_forms.h"
#include "rules/machinery/plan.h"
#include "rules/ragdolls/plan.h"

#include <string.h>

const char *const sim_avoidance_names[] = {"none", "repulsion", "reciprocal", NULL};
const char *const sim_body_names[] = {"cylinder", "box", NULL};
const char *const sim_role_names[] = {"creature", "player", "food", "thing", NULL};
const char *const sim_shape_names[] = {"box",  "cylinder", "sphere", "capsule",
                                       "wall", "hull",     "kdop",   NULL};
const char *const sim_agency_names[] = {"walking", "sight", "sound", "smell", "bullets", NULL};
const char *const sim_collision_names[] = {"hulls", "boxes", "triangles", NULL};
const char *const sim_driver_names[] = {"islesim", "host", NULL};
const char *const sim_weapon_kind_names[] = {"hitscan", "melee", "projectile", NULL};
const char *const sim_partition_names[] = {"grid", "quadtree", "bsp", "regions", "none", NULL};
static const char *const byte_orders[] = {"little", "big", NULL};

static const sim_key terrain_keys[] = {
    {"heightmap", OPTIONAL, TEXT},
    {"size", OPTIONAL, TUPLE("[x, z]", 2, 2, NUMBER(1, SIM_MAX_EXTENT, "m")), .bare = true},
    {"height", OPTIONAL, TUPLE("[low, high]", 2, 2, COORDINATE)},
    {"sea_level", OPTIONAL, COORDINATE},
    {"crop", OPTIONAL, TUPLE("[column, row, columns, rows]", 4, 4, WHOLE(0, 1000000))},
    {"cell_size", OPTIONAL, NUMBER(0.01, SIM_MAX_EXTENT, "m")},
    {"byte_order", "\"little\"", CHOICE(byte_orders)},
    {"samples", OPTIONAL, TUPLE("[columns, rows]", 2, 2, WHOLE(2, 1000000))},
    {"material", OPTIONAL, NAME},
    {"texture", OPTIONAL, TEXT},
    {0},
};

static const sim_key roadmap_keys[] = {
    {"points", TEXT_OF(SIM_USUAL_ROADMAP_POINTS), WHOLE(1, 1000000)},
    {"radius", OPTIONAL, NUMBER(0.1, 1024, "m")},
    {"area", OPTIONAL, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE)},
    {"seed", "1", .type = SIM_KEY_SEED},
    {0},
};

const char *const sim_marker_tag_names[] = {"hiding_place", "dead_end", NULL};

static const sim_key waymarker_keys[] = {
    {"at", REQUIRED, PLACE},
    {"name", OPTIONAL, NAME},
    {"links", OPTIONAL, LIST(256, WAYMARKER)},
    {"unlinks", "[]", LIST(256, WAYMARKER)},
    {"tags", "[]", LIST(SIM_TAG_COUNT, CHOICE(sim_marker_tag_names))},
    {"noise", "0", LOUDNESS},
    {"boundary", "false", FLAG},
    {"radius", "1", NUMBER(0.05, 256, "m")},
    {"face", OPTIONAL, DESTINATION},
    {"put_down", "false", FLAG},
    {"jump_to", OPTIONAL, WAYMARKER},
    {0},
};

static const sim_key navigation_keys[] = {
    {"max_obstacles", "64", WHOLE(0, 4096)},
    {"cell", OPTIONAL, NUMBER(0.02, 16, "m")},
    {"mesh", OPTIONAL, TEXT},
    {"roadmap", "{}", RECORD(roadmap_keys)},
    {"spacing", OPTIONAL, NUMBER(0.25, 256, "m")},
    {"generate", "true", FLAG},
    {"regions", "[]", LIST(SIM_MAX_REGIONS, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE))},
    {"waymarkers", "[]", LIST(SIM_MAX_PLACED_MARKERS, RECORD(waymarker_keys))},
    {0},
};

static const char *const door_states[] = {"closed", "open", NULL};

static const sim_key partition_keys[] = {
    {"kind", "\"grid\"", CHOICE(sim_partition_names)},
    {"bodies_per_cell", "16", WHOLE(1, 65536)},
    {"regions", "[]", LIST(SIM_MAX_REGIONS, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE))},
    {"splits", "[]", LIST(SIM_MAX_SPLITS, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE))},
    {0},
};

static const sim_key prop_keys[] = {
    {"name", OPTIONAL, NAME},
    {"door", OPTIONAL, CHOICE(door_states)},
    {"shape", OPTIONAL, CHOICE(sim_shape_names)},
    {"model", OPTIONAL, NAME},
    {"mesh", OPTIONAL, TEXT},
    {"collision", OPTIONAL, CHOICE(sim_collision_names)},
    {"max_parts", OPTIONAL, WHOLE(1, SIM_MAX_PARTS)},
    {"size", OPTIONAL, SIZE},
    {"points", OPTIONAL, POINTS},
    {"k", OPTIONAL, WHOLE(8, 26)},
    {"at", REQUIRED, PLACE},
    {"yaw", "0", YAW},
    {"pitch", "0", YAW},
    {"roll", "0", YAW},
    {"material", OPTIONAL, NAME},
    {"scale", "1", NUMBER(0.01, 100, NULL)},
    {0},
};

static const sim_key part_keys[] = {
    {"name", OPTIONAL, NAME},
    {"shape", "\"box\"", CHOICE(sim_shape_names)},
    {"at", "[0, 0, 0]", POINT},
    {"size", OPTIONAL, SIZE},
    {"points", OPTIONAL, POINTS},
    {"k", OPTIONAL, WHOLE(8, 26)},
    {"yaw", "0", YAW},
    {"pitch", "0", YAW},
    {"roll", "0", YAW},
    {"material", OPTIONAL, NAME},
    {"bone", OPTIONAL, NAME},
    {"damage", "1", NUMBER(0, 1000, NULL)},
    {0},
};

const char *const sim_socket_names[] = {"ball", "hinge", "fixed", NULL};

static const sim_key socket_keys[] = {
    {"kind", "\"ball\"", CHOICE(sim_socket_names)},
    {"axis", "[0, 0, 0]", TUPLE("[x, y, z]", 3, 3, NUMBER(-1000, 1000, NULL))},
    {"range", "[-30, 30]", TUPLE("[low, high]", 2, 2, NUMBER(-170, 170, "degrees"))},
    {"swing", "45", NUMBER(0, 150, "degrees")},
    {0},
};

static const sim_key bone_keys[] = {
    {"name", REQUIRED, NAME},
    {"parent", OPTIONAL, NAME},
    {"at", "[0, 0, 0]", POINT},
    {"joint", "{}", RECORD(socket_keys)},
    {0},
};

static const sim_key keyframe_keys[] = {
    {"time", "0", NUMBER(0, 3600, "s")},
    {"yaw", "0", YAW},
    {"pitch", "0", YAW},
    {"roll", "0", YAW},
    {"offset", OPTIONAL, POINT},
    {0},
};

static const sim_key clip_keys[] = {
    {"duration", "1", NUMBER(0.001, 3600, "s")},
    {"loop", "true", FLAG},
    {"stride", "1", NUMBER(0.001, 8192, "m")},
    {"bones", "{}", MAP(SIM_MAX_BONES, LIST(1024, RECORD(keyframe_keys)))},
    {0},
};

static const sim_key model_keys[] = {
    {DESCRIPTION},
    {"mesh", OPTIONAL, TEXT},
    {"parts", REQUIRED, LIST(SIM_MAX_PARTS, RECORD(part_keys)), .least = 1},
    {"bones", "[]", LIST(SIM_MAX_BONES, RECORD(bone_keys))},
    {"clips", "{}", MAP(256, RECORD(clip_keys))},
    {0},
};

static const sim_key material_keys[] = {
    {DESCRIPTION},
    {"blocks", REQUIRED, LIST(5, CHOICE(sim_agency_names))},
    {"density", OPTIONAL, NUMBER(1, 30000, "kg/m^3")},
    {"resistance", OPTIONAL, NUMBER(1, 1e12, "Pa")},
    {"thickness", "0.01", NUMBER(0.0001, 100, "m")},
    {0},
};

static const sim_key bridge_keys[] = {
    {"name", OPTIONAL, NAME},
    {"from", REQUIRED, PLACE},
    {"to", REQUIRED, PLACE},
    {"width", "3", NUMBER(0.1, 256, "m")},
    {"thickness", "0.3", NUMBER(0.01, 64, "m")},
    {"material", OPTIONAL, NAME},
    {0},
};

static const sim_key cue_keys[] = {
    {"tick", "0", WHOLE(0, SIM_MAX_TICKS)},
    {"move", OPTIONAL, TUPLE("[right, forward]", 2, 2, NUMBER(-1, 1, NULL))},
    {"gait", OPTIONAL, CHOICE(sim_gait_names)},
    {"yaw", OPTIONAL, YAW},
    {"pitch", OPTIONAL, NUMBER(-90, 90, "degrees")},
    {"fire", "false", FLAG},
    {"jump", "false", FLAG},
    {"kick", "false", FLAG},
    {"slash", "false", FLAG},
    {"reload", "false", FLAG},
    {"wield", OPTIONAL, NAME},
    {"skip", "false", FLAG},
    {0},
};

/* clang-format off */
#define GROUP_KEYS(species_fallback)                                                               \
    {"name", OPTIONAL, NAME},                                                                      \
    {"species", (species_fallback), NAME},                                                         \
    {"at", OPTIONAL, PLACE},                                                                       \
    {"area", OPTIONAL, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE)},                               \
    {"count", "1", WHOLE(0, SIM_MAX_ENTITIES)},                                                    \
    {"connected_to", OPTIONAL, PLACE},                                                             \
    {"yaw", OPTIONAL, YAW}
/* clang-format on */

static const char *const bot_kind_names[] = {"hunter", NULL};

static const sim_key bot_keys[] = {
    {"kind", "\"hunter\"", CHOICE(bot_kind_names)},
    {"skill", "0.5", NUMBER(0, 1, NULL)},
    {"quarry", OPTIONAL, TUPLE("a list of names", 0, 256, NAME), .bare = true},
    {"avoid", OPTIONAL, SELECTOR},
    {0},
};

static const sim_key player_keys[] = {
    GROUP_KEYS(OPTIONAL),
    {"driver", "\"islesim\"", CHOICE(sim_driver_names)},
    {"script", "[]", LIST(250000, RECORD(cue_keys))},
    {"bot", OPTIONAL, RECORD(bot_keys), .bare = true},
    {"team", OPTIONAL, NAME},
    {"goal", OPTIONAL, DESTINATION},
    {"via", "[]", LIST(4096, DESTINATION)},
    {0},
};

static const sim_key food_keys[] = {GROUP_KEYS(OPTIONAL), {0}};
static const sim_key thing_keys[] = {GROUP_KEYS(REQUIRED), {0}};

static const sim_key creature_keys[] = {
    GROUP_KEYS(REQUIRED),
    {"driver", "\"islesim\"", CHOICE(sim_driver_names)},
    {"goal", OPTIONAL, DESTINATION},
    {"via", "[]", LIST(4096, DESTINATION)},
    {"home", OPTIONAL, DESTINATION},
    {"hunger", "0", TUPLE("[low, high]", 2, 2, NUMBER(0, 1, NULL)), .bare = true},
    {0},
};

static const sim_key sound_keys[] = {
    {"ambient", "0", LOUDNESS},
    {"capacity", "128", WHOLE(1, SIM_MAX_ENTITIES)},
    {0},
};

static const sim_key expectation_keys[] = {
    {"event", OPTIONAL, NAME},
    {"never", OPTIONAL, NAME},
    {"outcome", OPTIONAL, NAME},
    {"who", OPTIONAL, NAME},
    {"target", OPTIONAL, NAME},
    {"before", OPTIONAL, WHOLE(0, SIM_MAX_TICKS)},
    {"count", "1", WHOLE(1, 2000000000)},
    {0},
};

static const sim_key ending_keys[] = {
    {"outcome", REQUIRED, NAME},
    {"gone", OPTIONAL, SELECTOR},
    {"event", OPTIONAL, NAME},
    {"who", OPTIONAL, NAME},
    {"target", OPTIONAL, NAME},
    {"count", "1", WHOLE(1, 2000000000)},
    {0},
};

static const sim_key caption_keys[] = {
    {"text", REQUIRED, TEXT},
    {"seconds", OPTIONAL, NUMBER(0.1, 3600, "s")},
    {0},
};

static const sim_key still_keys[] = {
    {"at", REQUIRED, PLACE},
    {"aim", REQUIRED, PLACE},
    {"fov", "100", NUMBER(1, 170, "degrees")},
    {"caption", OPTIONAL, TEXT},
    {"seconds", OPTIONAL, NUMBER(0.1, 3600, "s")},
    {0},
};

static const sim_key trigger_keys[] = {
    {"name", OPTIONAL, NAME},
    {"event", OPTIONAL, NAME},
    {"who", OPTIONAL, NAME},
    {"target", OPTIONAL, NAME},
    {"area", OPTIONAL, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE)},
    {"heights", OPTIONAL, TUPLE("[low, high]", 2, 2, COORDINATE)},
    {"at_least", OPTIONAL, WHOLE(1, 2000000000)},
    {"at_most", OPTIONAL, WHOLE(0, 2000000000)},
    {"repeat", "false", FLAG},
    {"open", "[]", LIST(256, NAME), .bare = true},
    {"close", "[]", LIST(256, NAME), .bare = true},
    {"start", "[]", LIST(256, NAME), .bare = true},
    {"release", "[]", LIST(256, NAME), .bare = true},
    {"caption", OPTIONAL, RECORD(caption_keys), .bare = true},
    {"cutscene", "[]", LIST(64, RECORD(still_keys))},
    {0},
};

static const sim_key spawner_keys[] = {
    {"name", OPTIONAL, NAME},
    {"species", REQUIRED, NAME},
    {"at", REQUIRED, PLACE},
    {"yaw", "0", YAW},
    {"count", "1", WHOLE(1, 1024)},
    {"goal", OPTIONAL, DESTINATION},
    {"area", OPTIONAL, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE)},
    {"probability", "1", NUMBER(0, 1, NULL)},
    {"distance", OPTIONAL, NUMBER(0, 16384, "m")},
    {"delay", "0", SECONDS},
    {"waves", "1", WHOLE(1, 1024)},
    {"every", "10", SECONDS},
    {0},
};

static const char *const camera_modes[] = {"third", "first", NULL};

static const sim_key gain_keys[] = {
    {"p", "150", NUMBER(0, 1e4, NULL)},
    {"i", "20", NUMBER(0, 1e4, NULL)},
    {"d", "22", NUMBER(0, 1e4, NULL)},
    {0},
};

static const sim_key camera_keys[] = {
    {"mode", "\"third\"", CHOICE(camera_modes)}, {"distance", "4", NUMBER(0.1, 64, "m")},
    {"height", "1.6", NUMBER(0.1, 64, "m")},     {"shoulder", "0.6", NUMBER(-8, 8, "m")},
    {"fov", "60", NUMBER(10, 120, "degrees")},   {"aspect", "1.78", NUMBER(0.25, 4, NULL)},
    {"near", "0.1", NUMBER(0.01, 1, "m")},       {"rigid", "false", FLAG},
    {"gains", "{}", RECORD(gain_keys)},          {0},
};

static const char *const detail_modes[] = {"full", "auto", NULL};

static const sim_key detail_keys[] = {
    {"mode", OPTIONAL, CHOICE(detail_modes)}, {"near", OPTIONAL, NUMBER(0, 16384, "m")},
    {"view", "150", NUMBER(0, 16384, "m")},   {"far", "200", NUMBER(0, 16384, "m")},
    {"delay", "3", NUMBER(0, 3600, "s")},     {0},
};

static const sim_key scripted_camera_keys[] = {
    {"at", REQUIRED, PLACE},
    {"aim", REQUIRED, PLACE},
    {"fov", "100", NUMBER(1, 360, "degrees")},
    {"range", OPTIONAL, NUMBER(0.1, 16384, "m")},
    {"from", "0", WHOLE(0, SIM_MAX_TICKS)},
    {"until", OPTIONAL, WHOLE(1, SIM_MAX_TICKS)},
    {0},
};

static const sim_key scenario_keys[] = {
    {"format", REQUIRED, WHOLE(1, 1)},
    {"extends", OPTIONAL, TEXT},
    {DESCRIPTION},
    {"seed", "1", .type = SIM_KEY_SEED},
    {"tick_rate", "30", WHOLE(1, SIM_MAX_TICK_RATE), .unit = "Hz"},
    {"ticks", "1800", WHOLE(0, SIM_MAX_TICKS)},
    {"capacity", OPTIONAL, WHOLE(1, SIM_MAX_ENTITIES)},
    {"max_ragdolls", "32", WHOLE(0, SIM_MAX_RAGDOLLS)},
    {"terrain", "{}", RECORD(terrain_keys), .nullable = true},
    {"navigation", "{}", RECORD(navigation_keys)},
    {"partition", "{}", RECORD(partition_keys), .bare = true},
    {"sound", "{}", RECORD(sound_keys)},
    {"air", "{}", RECORD(sim_air_keys)},
    {"max_projectiles", "1024", WHOLE(1, 1000000)},
    {"light", "1", NUMBER(0.01, 1, NULL)},
    {"props", "[]", LIST(250000, RECORD(prop_keys))},
    {"bridges", "[]", LIST(10000, RECORD(bridge_keys))},
    {"bodies", "[]", LIST(SIM_MAX_RIGID_BODIES, RECORD(sim_body_keys))},
    {"joints", "[]", LIST(SIM_MAX_JOINTS, RECORD(sim_joint_keys))},
    {"players", "[]", LIST(1024, RECORD(player_keys))},
    {"food", "[]", LIST(250000, RECORD(food_keys))},
    {"creatures", "[]", LIST(250000, RECORD(creature_keys))},
    {"things", "[]", LIST(250000, RECORD(thing_keys))},
    {"spawners", "[]", LIST(1024, RECORD(spawner_keys))},
    {"triggers", "[]", LIST(1024, RECORD(trigger_keys))},
    {"camera", OPTIONAL, RECORD(camera_keys)},
    {"cameras", "[]", LIST(1024, RECORD(scripted_camera_keys))},
    {"detail", "{}", RECORD(detail_keys), .bare = true},
    {"expect", "[]", LIST(1024, RECORD(expectation_keys))},
    {"end", "[]", LIST(64, RECORD(ending_keys))},
    {"species", "{}", MAP(SIM_MAX_SPECIES, RECORD(sim_species_keys))},
    {"brains", "{}", MAP(256, RECORD(sim_brain_keys), .replaces = true)},
    {"weapons", "{}", MAP(256, RECORD(sim_weapon_keys))},
    {"models", "{}", MAP(4096, RECORD(model_keys), .replaces = true)},
    {"materials", "{}", MAP(256, RECORD(material_keys))},
    {0},
};

const sim_key sim_scenario_key = {RECORD(scenario_keys)};

const sim_key *sim_key_find(const sim_key *keys, const char *name) {
    for (const sim_key *key = keys; key->name; key++)
        if (sim_same_name(key->name, name)) return key;
    return NULL;
}

uint32_t sim_choice_index(const char *const *choices, const char *text) {
    for (uint32_t i = 0; choices[i]; i++)
        if (!strcmp(choices[i], text)) return i;
    return SIM_NONE;
}
