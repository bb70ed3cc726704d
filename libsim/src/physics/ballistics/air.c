#include "physics/ballistics/air.h"

#include "base/exponential.h"

#define SEA_LEVEL_KELVIN 288.15
#define SEA_LEVEL_PASCALS 101325
#define LAPSE_RATE 0.0065 /* K/m */
#define GRAVITY 9.80665
#define DRY_GAS_CONSTANT 287.05287 /* J/(kg K) */
#define VAPOUR_GAS_CONSTANT 461.5
#define HEAT_RATIO 1.4
#define EARTH_SPIN 7.2921159e-5f /* rad/s */

sim_air sim_standard_air(void) {
    return (sim_air){
        .density = SIM_STANDARD_AIR_DENSITY, .speed_of_sound = 340.294f, .gravity = (float)GRAVITY};
}

float sim_standard_temperature(float altitude) {
    return (float)(SEA_LEVEL_KELVIN - LAPSE_RATE * altitude);
}

float sim_standard_pressure(float altitude) {
    double cooling = 1 - LAPSE_RATE * altitude / SEA_LEVEL_KELVIN;
    return (float)(SEA_LEVEL_PASCALS * sim_pow(cooling, GRAVITY / (DRY_GAS_CONSTANT * LAPSE_RATE)));
}

/* Pa, by Buck's equation. */
static double saturation_pressure(double celsius) {
    return 611.21 * sim_exp((18.678 - celsius / 234.5) * celsius / (257.14 + celsius));
}

/* Dry air and water vapour as two ideal gases. The speed of sound is dry air's, as it is in the
 * reference trajectories; vapour would add about 0.5% on a hot day. */
void sim_air_set_weather(sim_air *air, float kelvin, float pascals, float humidity) {
    double vapour = humidity * saturation_pressure(kelvin - 273.15);
    if (vapour > pascals) vapour = pascals;
    double density =
        ((pascals - vapour) / DRY_GAS_CONSTANT + vapour / VAPOUR_GAS_CONSTANT) / kelvin;
    air->density = (float)density;
    air->speed_of_sound = (float)sqrt(HEAT_RATIO * DRY_GAS_CONSTANT * kelvin);
}

sim_vec3 sim_earth_spin(float latitude, float azimuth) {
    float up, north, sine, cosine;
    sim_sincos(latitude, &up, &north);
    sim_sincos(azimuth, &sine, &cosine);
    return sim_vec3_scale((sim_vec3){north * cosine, up, -north * sine}, EARTH_SPIN);
}
