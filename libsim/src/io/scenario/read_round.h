/* The keys of a round and of the air, which scenarios and the files of `islesim shoot` share. */
#ifndef SIM_IO_SCENARIO_READ_ROUND_H
#define SIM_IO_SCENARIO_READ_ROUND_H

#include "io/scenario/key_forms.h"
#include "physics/ballistics/flight.h"

extern const char *const sim_drag_model_names[];

/* clang-format off */
#define SIM_ROUND_FLIGHT_KEYS \
    {"drag_model", OPTIONAL, CHOICE(sim_drag_model_names)}, \
    {"bc", OPTIONAL, NUMBER(0.001, 100, "lb/in^2")}, \
    {"mass", OPTIONAL, NUMBER(1e-6, 10000, "kg")}, \
    {"diameter", OPTIONAL, NUMBER(0.0005, 2, "m")}, \
    {"length", OPTIONAL, NUMBER(0.0005, 10, "m")}, \
    {"muzzle_velocity", REQUIRED, NUMBER(1, 5000, "m/s")}, \
    {"twist", "0", NUMBER(-100, 100, "m a turn")}

#define SIM_AIR_KEYS \
    {"air_density", OPTIONAL, NUMBER(0, 10, "kg/m^3")}, \
    {"speed_of_sound", OPTIONAL, NUMBER(100, 2000, "m/s")}, \
    {"atmosphere", OPTIONAL, RECORD(sim_atmosphere_keys)}, \
    {"latitude", OPTIONAL, NUMBER(-90, 90, "degrees")}
/* clang-format on */

/* A weapon's `round`: the keys of its flight, and `nose` and `strength`. */
extern const sim_key sim_round_keys[];
extern const sim_key sim_atmosphere_keys[];

/* `from` has been checked and completed. If it can hit things, it needs a mass and a diameter. */
sim_status sim_read_round(const cJSON *from, bool can_hit, sim_round *round, sim_error *err);

/* Reads SIM_AIR_KEYS, and leaves the wind still. `azimuth` is as for sim_earth_spin. A NULL `from`
 * gives standard air. */
sim_status sim_read_air(const cJSON *from, float azimuth, sim_air *air, sim_error *err);

#endif
