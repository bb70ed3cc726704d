/* What a shot flies through. It is the same at every place and height. */
#ifndef SIM_PHYSICS_BALLISTICS_AIR_H
#define SIM_PHYSICS_BALLISTICS_AIR_H

#include "base/vector.h"

#define SIM_STANDARD_AIR_DENSITY 1.225f /* kg/m^3 */

typedef struct sim_air {
    float density;        /* kg/m^3 */
    float speed_of_sound; /* m/s */
    float gravity;        /* m/s^2, toward -y */
    sim_vec3 wind;        /* the air's velocity, m/s */
    sim_vec3 earth_spin;  /* rad/s; 0 for no Coriolis or Eötvös effect */
} sim_air;

/* Still, dry air at sea level and 15 degrees Celsius, on an Earth that does not turn. */
sim_air sim_standard_air(void);

/* The standard atmosphere at an altitude in m, up to 11 km: in K, and in Pa. */
float sim_standard_temperature(float altitude);
float sim_standard_pressure(float altitude);

/* Sets the density and the speed of sound. `humidity` is relative, from 0 to 1. */
void sim_air_set_weather(sim_air *air, float kelvin, float pascals, float humidity);

/* Radians. `azimuth` is that of the +x axis, clockwise from north. In a level, where north is -z,
 * it is a quarter turn. */
sim_vec3 sim_earth_spin(float latitude, float azimuth);

#endif
