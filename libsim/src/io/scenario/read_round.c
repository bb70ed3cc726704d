#include "io/scenario/read_round.h"

#include "io/scenario/reader.h"

const char *const sim_drag_model_names[] = {"none", "G1", "G7", "pejsa", NULL};

const sim_key sim_round_keys[] = {
    SIM_ROUND_FLIGHT_KEYS,
    {"nose", "1", NUMBER(0.1, 10, NULL)},
    {"strength", "1.5e9", NUMBER(1, 1e12, "Pa")},
    {0},
};

const sim_key sim_atmosphere_keys[] = {
    {"altitude", "0", NUMBER(-500, 11000, "m")},
    {"temperature", OPTIONAL, NUMBER(180, 340, "K")},
    {"pressure", OPTIONAL, NUMBER(5000, 200000, "Pa")},
    {"humidity", "0", NUMBER(0, 1, NULL)},
    {0},
};

static sim_status require(const cJSON *from, const char *key, const char *reason, sim_error *err) {
    if (sim_json_get(from, key)) return SIM_OK;
    return sim_json_fail(err, from, "\"%s\" is missing; %s", key, reason);
}

sim_status sim_read_round(const cJSON *from, bool can_hit, sim_round *round, sim_error *err) {
    *round = (sim_round){
        .drag_model = (sim_drag_model)sim_read_choice(from, "drag_model", sim_drag_model_names),
        .bc = sim_read_float(from, "bc"),
        .mass = sim_read_float(from, "mass"),
        .diameter = sim_read_float(from, "diameter"),
        .length = sim_read_float(from, "length"),
        .muzzle_velocity = sim_read_float(from, "muzzle_velocity"),
        .twist = sim_read_float(from, "twist"),
        .nose = sim_read_float(from, "nose"),
        .strength = sim_read_float(from, "strength"),
    };
    if (round->bc > 0)
        SIM_TRY(require(from, "drag_model", "say whether \"bc\" is for \"G1\", \"G7\" or \"pejsa\"",
                        err));
    if (round->drag_model != SIM_DRAG_NONE)
        SIM_TRY(require(from, "bc", "drag needs the ballistic coefficient, in lb/in^2", err));
    if (can_hit || round->twist != 0) {
        const char *reason =
            can_hit ? "an impact depends on it" : "with \"twist\", stability depends on it";
        SIM_TRY(require(from, "mass", reason, err));
        SIM_TRY(require(from, "diameter", reason, err));
    }
    if (round->twist == 0) return SIM_OK;
    if (fabsf(round->twist) < round->diameter)
        return sim_json_fail(
            err, sim_json_get(from, "twist"),
            "expected 0, or the metres of barrel to one turn, which are more than the diameter");
    return require(from, "length", "with \"twist\", stability depends on it", err);
}

static void read_atmosphere(const cJSON *from, sim_air *air) {
    float altitude = sim_read_float(from, "altitude");
    float kelvin = sim_standard_temperature(altitude), pascals = sim_standard_pressure(altitude);
    sim_read_floats(from, "temperature", &kelvin, 1);
    sim_read_floats(from, "pressure", &pascals, 1);
    sim_air_set_weather(air, kelvin, pascals, sim_read_float(from, "humidity"));
}

sim_status sim_read_air(const cJSON *from, float azimuth, sim_air *air, sim_error *err) {
    *air = sim_standard_air();
    bool has_density = sim_read_floats(from, "air_density", &air->density, 1);
    bool has_sound = sim_read_floats(from, "speed_of_sound", &air->speed_of_sound, 1);
    const cJSON *atmosphere = sim_json_get(from, "atmosphere");
    if (atmosphere && (has_density || has_sound))
        return sim_json_fail(err, atmosphere, "an atmosphere sets \"%s\", so give only one of them",
                             has_density ? "air_density" : "speed_of_sound");
    if (atmosphere) read_atmosphere(atmosphere, air);
    if (sim_json_get(from, "latitude"))
        air->earth_spin = sim_earth_spin(sim_read_angle(from, "latitude"), azimuth);
    return SIM_OK;
}
