/* The keys of species. */
#include "entity/steering.h"
#include "io/scenario/key_forms.h"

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
    {"night_vision", "0", NUMBER(0, 1, NULL)},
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
    {"epsilon", OPTIONAL, NUMBER(1, SIM_MAX_EPSILON, NULL)},
    {"congestion", "0", NUMBER(0, 64, NULL)},
    {"straighten", OPTIONAL, FLAG},
    {"approach", "false", FLAG},
    {"replan", "0", SECONDS},
    {0},
};

static const sim_key flames_keys[] = {
    {"damage", "0", NUMBER(0, 1e9, NULL)},
    {"seconds", "4", SECONDS},
    {0},
};

static const sim_key kick_keys[] = {
    {"reach", "0", NUMBER(0, 8, "m")},
    {"arc", "120", NUMBER(0, 360, "degrees")},
    {"speed", "14", NUMBER(0, 50, "m/s")},
    {"lift", "30", NUMBER(0, 85, "degrees")},
    {"damage", "5", NUMBER(0, 1e9, NULL)},
    {"cooldown", "0.6", SECONDS},
    {0},
};

static const sim_key gift_keys[] = {
    {"health", "0", NUMBER(0, 1e9, NULL)},
    {"ammo", "0", WHOLE(0, 1000000)},
    {"weapon", OPTIONAL, NAME},
    {0},
};

#define WEIGHT NUMBER(0, 100, NULL)

static const sim_key drive_keys[] = {
    {"weight", "0", WEIGHT},
    {"during", OPTIONAL, NAME},
    {"what", "[\"player\"]", SELECTOR},
    {"range", "30", NUMBER(0.01, 16384, "m")},
    {0},
};

static const sim_key arrive_keys[] = {
    {"weight", "0", WEIGHT},
    {"during", OPTIONAL, NAME},
    {"what", "[\"player\"]", SELECTOR},
    {"range", "30", NUMBER(0.01, 16384, "m")},
    {"offset", "[0, 0, -2]", TUPLE("[right, up, ahead]", 3, 3, NUMBER(-1024, 1024, "m"))},
    {0},
};

static const sim_key wander_keys[] = {
    {"weight", "0", WEIGHT},
    {"during", OPTIONAL, NAME},
    {"rate", "120", NUMBER(0, 3600, "degrees/s")},
    {0},
};

static const sim_key flock_keys[] = {
    {"weight", "0", WEIGHT},
    {"during", OPTIONAL, NAME},
    {"with", OPTIONAL, SELECTOR},
    {"range", "6", NUMBER(0.01, 1024, "m")},
    {"spacing", "1.5", NUMBER(0.01, 1024, "m")},
    {"neighbours", "7", WHOLE(1, SIM_MAX_FLOCKMATES)},
    {"separation", "1", WEIGHT},
    {"alignment", "1", WEIGHT},
    {"cohesion", "1", WEIGHT},
    {0},
};

static const sim_key steering_keys[] = {
    {"acceleration", "0", NUMBER(0, 10000, "m/s^2")},
    {"look_ahead", "0.5", NUMBER(0, 10, "s")},
    {"clearance", "0.5", NUMBER(0, 1024, "m")},
    {"ceiling", "10", NUMBER(0, 16384, "m")},
    {"seek", "{}", RECORD(drive_keys), .bare = true},
    {"flee", "{}", RECORD(drive_keys), .bare = true},
    {"pursue", "{}", RECORD(drive_keys), .bare = true},
    {"arrive", "{}", RECORD(arrive_keys), .bare = true},
    {"wander", "{}", RECORD(wander_keys), .bare = true},
    {"flock", "{}", RECORD(flock_keys), .bare = true},
    {0},
};

static const sim_key remark_keys[] = {
    {"lines", "[]", LIST(256, TEXT)},
    {"after", "20", NUMBER(0.1, 1e7, "s")},
    {0},
};

static const sim_key ragdoll_keys[] = {
    {"threshold", OPTIONAL, NUMBER(0, 1e9, "N s")},
    {"lies", "1", NUMBER(0, 3600, "s")},
    {"lasts", "180", SECONDS},
    {0},
};

const sim_key sim_species_keys[] = {
    {"extends", OPTIONAL, NAME},
    {DESCRIPTION},
    {"role", "\"creature\"", CHOICE(sim_role_names)},
    {"tags", "[]", LIST(32, NAME)},
    {"radius", "0.4", NUMBER(0.05, 4, "m")},
    {"height", "1.6", NUMBER(0.05, 32, "m")},
    {"mass", OPTIONAL, NUMBER(0.001, 1e6, "kg")},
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
    {"sneak_height", OPTIONAL, NUMBER(0.05, 32, "m")},
    {"sneak_visibility", "1", NUMBER(0, 1, NULL)},
    {"turn_rate", "720", NUMBER(0, 100000, "degrees/s")},
    {"avoidance", "\"reciprocal\"", CHOICE(sim_avoidance_names)},
    {"steering", OPTIONAL, RECORD(steering_keys)},
    {"leash", "0", NUMBER(0, 16384, "m")},
    {"reach", "0.6", NUMBER(0, 32, "m")},
    {"health", "100", NUMBER(0.001, 1e9, NULL)},
    {"starves_after", "0", SECONDS},
    {"nutrition", "0", SECONDS},
    {"regrows_after", "0", SECONDS},
    {"lasts", "0", SECONDS},
    {"leaves", OPTIONAL, NAME},
    {"flames", "{}", RECORD(flames_keys)},
    {"kick", "{}", RECORD(kick_keys)},
    {"gives", "{}", RECORD(gift_keys)},
    {"footsteps", "0", LOUDNESS},
    {"loudness", "{}", RECORD(loudness_keys)},
    {"noise", "0", LOUDNESS},
    {"navigation", "{}", RECORD(method_keys), .bare = true},
    {"scent", "{}", RECORD(scent_keys)},
    {"senses", "{}", RECORD(senses_keys)},
    {"memory", "{}", RECORD(memory_keys)},
    {"temper", "{}", RECORD(temper_keys)},
    {"remarks", "{}", RECORD(remark_keys)},
    {"think_rate", "10", RATE},
    {"brain", OPTIONAL, NAME},
    {"weapon", OPTIONAL, LIST(SIM_MAX_ARMS, NAME), .bare = true},
    {"model", OPTIONAL, NAME},
    {"ragdoll", "{}", RECORD(ragdoll_keys), .nullable = true},
    {0},
};
