#include "io/scenario/keys.h"

#include "world/blueprint.h"

#include <string.h>

#define REQUIRED NULL
#define OPTIONAL "null"
#define QUOTED(value) #value
#define TEXT_OF(constant) QUOTED(constant)

#define FLAG .type = SIM_KEY_FLAG
#define TEXT .type = SIM_KEY_TEXT
#define NAME .type = SIM_KEY_NAME
#define NUMBER(from, to, in) .type = SIM_KEY_NUMBER, .low = (from), .high = (to), .unit = (in)
#define WHOLE(from, to) .type = SIM_KEY_WHOLE, .low = (from), .high = (to)
#define CHOICE(names) .type = SIM_KEY_CHOICE, .choices = (names)
#define RECORD(table) .type = SIM_KEY_RECORD, .keys = (table)
#define ITEM(...) .item = (&(const sim_key){__VA_ARGS__})
#define LIST(limit, ...) .type = SIM_KEY_LIST, .most = (limit), ITEM(__VA_ARGS__)
#define MAP(limit, ...) .type = SIM_KEY_MAP, .most = (limit), ITEM(__VA_ARGS__)
#define TUPLE(text, fewest, limit, ...) .form = (text), .least = (fewest), LIST(limit, __VA_ARGS__)

#define COORDINATE NUMBER(-16384, 16384, "m")
#define PLACE TUPLE("[x, z] or [x, y, z]", 2, 3, COORDINATE)
#define DESTINATION PLACE, .or_name = true
#define WAYMARKER WHOLE(0, SIM_MAX_PLACED_MARKERS - 1), .or_name = true
#define POINT TUPLE("[x, y, z]", 3, 3, COORDINATE)
#define POINTS LIST(4096, POINT), .least = 1
#define SIZE TUPLE("[x, y] or [x, y, z]", 2, 3, NUMBER(0.001, 8192, "m")), .bare = true
#define YAW NUMBER(-3600, 3600, "degrees")
#define SECONDS NUMBER(0, 1e7, "s")
#define RATE NUMBER(0.01, SIM_MAX_TICK_RATE, "Hz")
#define LOUDNESS NUMBER(0, 1e12, NULL)
#define SELECTOR TUPLE("a list of names", 1, 256, NAME), .bare = true
#define DESCRIPTION "description", OPTIONAL, TEXT

const char *const sim_body_names[] = {"cylinder", "box", NULL};
const char *const sim_role_names[] = {"creature", "player", "food", "thing", NULL};
const char *const sim_shape_names[] = {"box",  "cylinder", "sphere", "capsule",
                                       "wall", "hull",     "kdop",   NULL};
const char *const sim_agency_names[] = {"walking", "sight", "sound", "smell", "bullets", NULL};
const char *const sim_collision_names[] = {"hulls", "boxes", "triangles", NULL};
const char *const sim_driver_names[] = {"islesim", "host", NULL};
const char *const sim_weapon_kind_names[] = {"hitscan", "melee", NULL};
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
    {0},
};

static const sim_key bone_keys[] = {
    {"name", REQUIRED, NAME},
    {"parent", OPTIONAL, NAME},
    {"at", "[0, 0, 0]", POINT},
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
    {"parts", REQUIRED, LIST(SIM_MAX_PARTS, RECORD(part_keys)), .least = 1},
    {"bones", "[]", LIST(SIM_MAX_BONES, RECORD(bone_keys))},
    {"clips", "{}", MAP(256, RECORD(clip_keys))},
    {0},
};

static const sim_key material_keys[] = {
    {DESCRIPTION},
    {"blocks", REQUIRED, LIST(5, CHOICE(sim_agency_names))},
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

static const sim_key player_keys[] = {
    GROUP_KEYS(OPTIONAL),
    {"driver", "\"islesim\"", CHOICE(sim_driver_names)},
    {"script", "[]", LIST(250000, RECORD(cue_keys))},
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

static const sim_key sweep_keys[] = {
    {"radius", "0.3", NUMBER(0.01, 32, "m")},
    {"length", "0", NUMBER(0, 64, "m")},
    {"distance", "0", NUMBER(0, 256, "m")},
    {0},
};

static const sim_key sight_keys[] = {
    {"range", "0", NUMBER(0, 16384, "m")},
    {"cone", "120", NUMBER(0, 360, "degrees")},
    {"eye_height", "1.5", NUMBER(0, 32, "m")},
    {"rate", "5", RATE},
    {"attention", "1024", WHOLE(1, 65536)},
    {"points", "6", WHOLE(1, SIM_SIGHT_POINTS)},
    {"recognition", "0", SECONDS},
    {"fair", "false", FLAG},
    {"sweep", "{}", RECORD(sweep_keys)},
    {0},
};

static const sim_key hearing_keys[] = {
    {"threshold", "0", LOUDNESS},
    {"masking", "0", NUMBER(0, 1, NULL)},
    {"uncertainty", "0.1", NUMBER(0, 1, NULL)},
    {"rate", "240", NUMBER(1, SIM_MAX_TICK_RATE, "Hz")},
    {0},
};

static const sim_key loudness_keys[] = {
    {"standing", "0", LOUDNESS},
    {"sneaking", OPTIONAL, LOUDNESS},
    {"running", OPTIONAL, LOUDNESS},
    {0},
};

static const sim_key sound_keys[] = {
    {"ambient", "0", LOUDNESS},
    {"capacity", "128", WHOLE(1, SIM_MAX_ENTITIES)},
    {0},
};

static const sim_key news_keys[] = {
    {"about", "[\"player\"]", SELECTOR},
    {"delay", "0.5", SECONDS},
    {"age", "10", SECONDS},
    {"distance", "60", NUMBER(0, 16384, "m")},
    {"hops", "4", WHOLE(0, 1000)},
    {"courage", "0", NUMBER(0, 1, NULL)},
    {"doubt", "1", NUMBER(0, 1024, "m")},
    {0},
};

static const sim_key herd_keys[] = {
    {"range", "0", NUMBER(0, 16384, "m")}, {"rate", "2", RATE},
    {"allies", OPTIONAL, SELECTOR},        {"neighbours", "4", WHOLE(1, SIM_MAX_NEIGHBOURS)},
    {"news", "{}", RECORD(news_keys)},     {0},
};

static const sim_key touch_keys[] = {
    {"doubt", "0.2", NUMBER(0, 1, NULL)},
    {0},
};

static const sim_key temper_keys[] = {
    {"courage", "0.2", NUMBER(0, 1, NULL)},
    {"per_ally", "0.2", NUMBER(0, 1, NULL)},
    {"rage", "0.5", NUMBER(0, 1, NULL)},
    {"wounds", "0.3", NUMBER(0, 1, NULL)},
    {"aggression", "0", NUMBER(0, 1, NULL)},
    {"provoked", "0.5", NUMBER(0, 1, NULL)},
    {"sympathy", "0.5", NUMBER(0, 0.9, NULL)},
    {"calms_after", "120", SECONDS},
    {0},
};

static const sim_key smell_keys[] = {
    {"range", "0", NUMBER(0, 1024, "m")},
    {"trails", "1", NUMBER(0, 16, NULL)},
    {"threshold", "0.05", NUMBER(0, 1, NULL)},
    {"rate", "4", RATE},
    {0},
};

static const sim_key trail_keys[] = {
    {"reach", "0", NUMBER(0, 1024, "m")},
    {"lasts", "60", SECONDS},
    {0},
};

static const sim_key scent_keys[] = {
    {"strength", "0", NUMBER(0, 16, NULL)},
    {"trail", "{}", RECORD(trail_keys)},
    {"reach", "0", NUMBER(0, 16384, "m")},
    {"decay", "0.05", NUMBER(0, 1000, NULL)},
    {"rate", "2", RATE},
    {"sources", "4", WHOLE(1, 1024)},
    {"waymarkers", "128", WHOLE(1, 4096)},
    {0},
};

static const sim_key senses_keys[] = {
    {"sight", "{}", RECORD(sight_keys)},
    {"hearing", "{}", RECORD(hearing_keys)},
    {"smell", "{}", RECORD(smell_keys)},
    {"herd", "{}", RECORD(herd_keys)},
    {"touch", "{}", RECORD(touch_keys)},
    {"notices", "[[\"player\"]]", LIST(SIM_MAX_NOTICES, SELECTOR)},
    {0},
};

static const sim_key memory_keys[] = {
    {"size", "8", WHOLE(1, SIM_MAX_MEMORIES)},
    {"span", "60", SECONDS},
    {0},
};

static const sim_key method_keys[] = {
    {"algo", OPTIONAL, CHOICE(sim_algo_names)},
    {"epsilon", TEXT_OF(SIM_USUAL_EPSILON), NUMBER(1, SIM_MAX_EPSILON, NULL)},
    {"congestion", "0", NUMBER(0, 64, NULL)},
    {"straighten", OPTIONAL, FLAG},
    {"approach", "false", FLAG},
    {0},
};

static const sim_key flames_keys[] = {
    {"damage", "0", NUMBER(0, 1e9, NULL)},
    {"seconds", "4", SECONDS},
    {0},
};

static const sim_key species_keys[] = {
    {"extends", OPTIONAL, NAME},
    {DESCRIPTION},
    {"role", "\"creature\"", CHOICE(sim_role_names)},
    {"tags", "[]", LIST(32, NAME)},
    {"radius", "0.4", NUMBER(0.05, 4, "m")},
    {"height", "1.6", NUMBER(0.05, 32, "m")},
    {"body", "\"cylinder\"", CHOICE(sim_body_names)},
    {"length", "0.8", NUMBER(0.1, 16, "m")},
    {"step", "0.4", NUMBER(0, 4, "m")},
    {"max_slope", "45", NUMBER(0, 85, "degrees")},
    {"drop", "0", NUMBER(0, 16384, "m")},
    {"jump_height", "0", NUMBER(0, 32, "m")},
    {"flies", "false", FLAG},
    {"speed", "3", NUMBER(0, 100, "m/s")},
    {"run_speed", "0", NUMBER(0, 100, "m/s")},
    {"sneak_speed", OPTIONAL, NUMBER(0, 100, "m/s")},
    {"turn_rate", "720", NUMBER(0, 100000, "degrees/s")},
    {"leash", "0", NUMBER(0, 16384, "m")},
    {"reach", "0.6", NUMBER(0, 32, "m")},
    {"health", "100", NUMBER(0.001, 1e9, NULL)},
    {"starves_after", "0", SECONDS},
    {"nutrition", "0", SECONDS},
    {"regrows_after", "0", SECONDS},
    {"lasts", "0", SECONDS},
    {"leaves", OPTIONAL, NAME},
    {"flames", "{}", RECORD(flames_keys)},
    {"footsteps", "0", LOUDNESS},
    {"loudness", "{}", RECORD(loudness_keys)},
    {"noise", "0", LOUDNESS},
    {"navigation", "{}", RECORD(method_keys), .bare = true},
    {"scent", "{}", RECORD(scent_keys)},
    {"senses", "{}", RECORD(senses_keys)},
    {"memory", "{}", RECORD(memory_keys)},
    {"temper", "{}", RECORD(temper_keys)},
    {"think_rate", "10", RATE},
    {"brain", OPTIONAL, NAME},
    {"weapon", OPTIONAL, NAME},
    {"model", OPTIONAL, NAME},
    {0},
};

static const sim_key weapon_keys[] = {
    {DESCRIPTION},
    {"kind", "\"hitscan\"", CHOICE(sim_weapon_kind_names)},
    {"damage", "10", NUMBER(0, 1e9, NULL)},
    {"range", "50", NUMBER(0, 16384, "m")},
    {"cooldown", "1", SECONDS},
    {"loudness", "0", LOUDNESS},
    {"height", "1.2", NUMBER(0, 32, "m")},
    {0},
};

#define WHEN "when", "[]", LIST(16, .type = SIM_KEY_CONDITION), .bare = true
#define NODE .type = SIM_KEY_NODE
#define CHILDREN(...) LIST(SIM_MAX_CHILDREN, __VA_ARGS__), .least = 1
#define MEASURES LIST(8, .type = SIM_KEY_MEASURE), .least = 1, .bare = true
#define NODE_NAME "name", OPTIONAL, NAME
#define STACK "stack", "4", WHOLE(1, 16)

const char *const sim_ending_names[] = {"success", "failure", NULL};

static const sim_key transition_keys[] = {
    {WHEN},
    {"to", OPTIONAL, NAME},
    {"push", OPTIONAL, NAME},
    {"pop", "false", FLAG},
    {"end", OPTIONAL, CHOICE(sim_ending_names)},
    {0},
};

/* clang-format off */
#define STATE_KEYS                                                                                 \
    {DESCRIPTION},                                                                                 \
    {"uninterruptible", "false", FLAG},                                                            \
    {"enter", "[]", LIST(SIM_MAX_INSTANT_ACTIONS, .type = SIM_KEY_ACTION), .bare = true},          \
    {"exit", "[]", LIST(SIM_MAX_INSTANT_ACTIONS, .type = SIM_KEY_ACTION), .bare = true},           \
    {"do", OPTIONAL, NODE},                                                                        \
    {"transitions", "[]", LIST(64, RECORD(transition_keys))},                                      \
    {"initial", OPTIONAL, NAME},                                                                   \
    {"states", "{}", MAP(256, RECORD(state_keys)), .ordered = true}
/* clang-format on */

static const sim_key state_keys[] = {STATE_KEYS, {0}};

static const sim_key brain_keys[] = {
    STATE_KEYS,
    {"variables", "{}", MAP(SIM_MAX_VARIABLES, NUMBER(-1e9, 1e9, NULL))},
    {STACK},
    {0},
};

static const sim_key machine_keys[] = {{NODE_NAME}, STATE_KEYS, {STACK}, {0}};

static const sim_key fuzzy_state_keys[] = {
    {"name", REQUIRED, NAME}, {DESCRIPTION}, {"degree", REQUIRED, MEASURES},
    {"do", REQUIRED, NODE},   {0},
};

static const sim_key goal_keys[] = {
    {"name", REQUIRED, NAME}, {DESCRIPTION}, {"score", "0", MEASURES}, {"do", REQUIRED, NODE}, {0},
};

static const sim_key goal_rule_keys[] = {{WHEN}, {"to", REQUIRED, NAME}, {0}};

/* clang-format off */
#define NODE_KEYS(...) (const sim_key[]){{NODE_NAME}, {DESCRIPTION}, __VA_ARGS__, {0}}
#define ORDER {"random", "false", FLAG}, {"reactive", "true", FLAG}

const sim_node_form sim_node_forms[] = {
    {"sequence", SIM_NODE_SEQUENCE, NODE_KEYS({"sequence", REQUIRED, CHILDREN(NODE)}, ORDER)},
    {"selector", SIM_NODE_SELECTOR, NODE_KEYS({"selector", REQUIRED, CHILDREN(NODE)}, ORDER)},
    {"parallel", SIM_NODE_PARALLEL, NODE_KEYS({"parallel", REQUIRED, CHILDREN(NODE)},
                                              {"succeed", OPTIONAL, WHOLE(1, SIM_MAX_CHILDREN)})},
    {"invert", SIM_NODE_INVERT, NODE_KEYS({"invert", REQUIRED, NODE})},
    {"succeeder", SIM_NODE_SUCCEEDER, NODE_KEYS({"succeeder", REQUIRED, NODE})},
    {"repeat", SIM_NODE_REPEAT, NODE_KEYS({"repeat", REQUIRED, NODE},
                                          {"times", OPTIONAL, WHOLE(1, 2000000000)})},
    {"until_fail", SIM_NODE_UNTIL_FAIL, NODE_KEYS({"until_fail", REQUIRED, NODE})},
    {"cooldown", SIM_NODE_COOLDOWN, NODE_KEYS({"cooldown", REQUIRED, NODE},
                                              {"seconds", REQUIRED, NUMBER(0, 1e6, "s")})},
    {"subtree", SIM_NODE_STATE, NODE_KEYS({"subtree", REQUIRED, NAME})},
    {"fuzzy", SIM_NODE_FUZZY, NODE_KEYS({"fuzzy", REQUIRED, CHILDREN(RECORD(fuzzy_state_keys))})},
    {"goals", SIM_NODE_GOALS, NODE_KEYS({"goals", REQUIRED, CHILDREN(RECORD(goal_keys))},
                                        {"rules", "[]", LIST(64, RECORD(goal_rule_keys))},
                                        {"stickiness", "0.25", NUMBER(0, 100, NULL)})},
    {"states", SIM_NODE_STATE, machine_keys},
    {0},
};
/* clang-format on */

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
    {0},
};

static const sim_key spawner_keys[] = {
    {"name", OPTIONAL, NAME},
    {"species", REQUIRED, NAME},
    {"at", REQUIRED, PLACE},
    {"yaw", "0", YAW},
    {"count", "1", WHOLE(1, 1024)},
    {"goal", OPTIONAL, DESTINATION},
    {"area", REQUIRED, TUPLE("[x0, z0, x1, z1]", 4, 4, COORDINATE)},
    {"probability", "1", NUMBER(0, 1, NULL)},
    {"distance", "20", NUMBER(0, 16384, "m")},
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

static const sim_key scenario_keys[] = {
    {"format", REQUIRED, WHOLE(1, 1)},
    {"extends", OPTIONAL, TEXT},
    {DESCRIPTION},
    {"seed", "1", .type = SIM_KEY_SEED},
    {"tick_rate", "30", WHOLE(1, SIM_MAX_TICK_RATE), .unit = "Hz"},
    {"ticks", "1800", WHOLE(0, SIM_MAX_TICKS)},
    {"capacity", OPTIONAL, WHOLE(1, SIM_MAX_ENTITIES)},
    {"terrain", "{}", RECORD(terrain_keys), .nullable = true},
    {"navigation", "{}", RECORD(navigation_keys)},
    {"partition", "{}", RECORD(partition_keys), .bare = true},
    {"sound", "{}", RECORD(sound_keys)},
    {"props", "[]", LIST(250000, RECORD(prop_keys))},
    {"bridges", "[]", LIST(10000, RECORD(bridge_keys))},
    {"players", "[]", LIST(1024, RECORD(player_keys))},
    {"food", "[]", LIST(250000, RECORD(food_keys))},
    {"creatures", "[]", LIST(250000, RECORD(creature_keys))},
    {"things", "[]", LIST(250000, RECORD(thing_keys))},
    {"spawners", "[]", LIST(1024, RECORD(spawner_keys))},
    {"triggers", "[]", LIST(1024, RECORD(trigger_keys))},
    {"camera", OPTIONAL, RECORD(camera_keys)},
    {"expect", "[]", LIST(1024, RECORD(expectation_keys))},
    {"end", "[]", LIST(64, RECORD(ending_keys))},
    {"species", "{}", MAP(SIM_MAX_SPECIES, RECORD(species_keys))},
    {"brains", "{}", MAP(256, RECORD(brain_keys), .replaces = true)},
    {"weapons", "{}", MAP(256, RECORD(weapon_keys))},
    {"models", "{}", MAP(4096, RECORD(model_keys), .replaces = true)},
    {"materials", "{}", MAP(256, RECORD(material_keys))},
    {0},
};

const sim_key sim_scenario_key = {RECORD(scenario_keys)};

const sim_key *sim_key_find(const sim_key *keys, const char *name) {
    for (const sim_key *key = keys; key->name; key++)
        if (!strcmp(key->name, name)) return key;
    return NULL;
}

uint32_t sim_choice_index(const char *const *choices, const char *text) {
    for (uint32_t i = 0; choices[i]; i++)
        if (!strcmp(choices[i], text)) return i;
    return SIM_NONE;
}

const sim_vocabulary *sim_vocabulary_of(sim_key_type type) {
    static const sim_vocabulary conditions = {"condition", "is", sim_condition_at};
    static const sim_vocabulary actions = {"action", "action", sim_action_at};
    static const sim_vocabulary measures = {"measure", "measure", sim_measure_at};
    return type == SIM_KEY_CONDITION ? &conditions : type == SIM_KEY_ACTION ? &actions : &measures;
}

const sim_node_form *sim_node_form_of(const cJSON *node) {
    for (const sim_node_form *form = sim_node_forms; form->key; form++)
        if (cJSON_GetObjectItemCaseSensitive(node, form->key)) return form;
    return NULL;
}

const sim_word *sim_word_find(const sim_vocabulary *vocabulary, const char *name) {
    for (uint32_t i = 0; vocabulary->at(i); i++)
        if (!strcmp(vocabulary->at(i)->name, name)) return vocabulary->at(i);
    return NULL;
}

static const sim_key selector_key = {SELECTOR};
static const sim_key range_key = {"range", "[0, 1]",
                                  TUPLE("[at 0, at 1]", 2, 2, NUMBER(-1e9, 1e9, NULL))};

static sim_key parameter_key(const sim_parameter *parameter) {
    sim_key key = {NAME};
    if (parameter->type == SIM_PARAMETER_NUMBER)
        key = (sim_key){NUMBER(parameter->low, parameter->high, parameter->unit)};
    if (parameter->type == SIM_PARAMETER_FLAG) key = (sim_key){FLAG};
    if (parameter->type == SIM_PARAMETER_MARKER_TAG) key = (sim_key){CHOICE(sim_marker_tag_names)};
    if (parameter->type == SIM_PARAMETER_SELECTOR) key = selector_key;
    if (parameter->type == SIM_PARAMETER_CONDITION) key.type = SIM_KEY_CONDITION;
    if (parameter->type == SIM_PARAMETER_MEASURE) key.type = SIM_KEY_MEASURE;
    key.name = parameter->name;
    key.fallback = parameter->fallback;
    return key;
}

bool sim_word_takes(const sim_word *word, const char *parameter) {
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++)
        if (!strcmp(word->parameters[i].name, parameter)) return true;
    return false;
}

void sim_word_keys(sim_key_type type, const sim_word *word, bool is_node,
                   sim_key keys[SIM_MAX_WORD_KEYS]) {
    if (is_node && !sim_word_takes(word, "name")) *keys++ = (sim_key){NODE_NAME};
    *keys++ = (sim_key){sim_vocabulary_of(type)->key, REQUIRED, NAME};
    if (type == SIM_KEY_CONDITION) *keys++ = (sim_key){"not", "false", FLAG};
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++)
        *keys++ = parameter_key(&word->parameters[i]);
    if (type == SIM_KEY_MEASURE) {
        *keys++ = range_key;
        *keys++ = (sim_key){"weight", "1", NUMBER(0, SIM_MAX_WEIGHT, NULL)};
    }
    *keys = (sim_key){0};
}
