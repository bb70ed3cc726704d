/* The keys of weapons, and of the air that their shots fly through. */
#include "entity/weapon.h"
#include "io/scenario/read_round.h"

const sim_key sim_weapon_keys[] = {
    {DESCRIPTION},
    {"kind", "\"hitscan\"", CHOICE(sim_weapon_kind_names)},
    {"damage", "10", NUMBER(0, 1e9, NULL)},
    {"range", "50", NUMBER(0, 16384, "m")},
    {"cooldown", "1", SECONDS},
    {"loudness", "0", LOUDNESS},
    {"height", "1.2", NUMBER(0, 32, "m")},
    {"impulse", "0", NUMBER(0, 1e6, "N s")},
    {"magazine", "0", WHOLE(0, SIM_MAX_AMMO)},
    {"reload", "1", SECONDS},
    {"ammo", OPTIONAL, WHOLE(0, SIM_MAX_AMMO)},
    {"spread", "0", NUMBER(0, 20, "degrees")},
    {"recoil", "0", NUMBER(0, 30, "degrees")},
    {"recovery", "0.1", NUMBER(0.001, 60, "s")},
    {"impact_loudness", "0", LOUDNESS},
    {"arc", "0", NUMBER(0, 360, "degrees")},
    {"run_up", "0", NUMBER(0, 1000, "m")},
    {"round", OPTIONAL, RECORD(sim_round_keys)},
    {"zero_range", "0", NUMBER(0, 16384, "m")},
    {"lifetime", "10", NUMBER(0.01, 600, "s")},
    {0},
};

const sim_key sim_air_keys[] = {
    SIM_AIR_KEYS,
    {"wind", "[0, 0]", TUPLE("[x, z]", 2, 2, NUMBER(-200, 200, "m/s"))},
    {0},
};
