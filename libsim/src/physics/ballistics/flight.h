/* A round in flight, as a point mass. The world's projectiles, the aim solver and range tables all
 * take these steps. Axes are the caller's, right-handed with y up. */
#ifndef SIM_PHYSICS_BALLISTICS_FLIGHT_H
#define SIM_PHYSICS_BALLISTICS_FLIGHT_H

#include "physics/ballistics/air.h"
#include "physics/ballistics/round.h"

/* No flight is followed for longer. */
#define SIM_LONGEST_FLIGHT 600.0f /* s */

/* Eight floats and a 32-bit word with no padding, so it can be state. */
typedef struct sim_flight {
    sim_vec3 at, velocity;
    float age;         /* s */
    float drift;       /* m of spin drift to the right after the first second */
    uint32_t tumbling; /* 0 or 1 */
} sim_flight;

/* `direction` has length 1. */
sim_flight sim_flight_launch(const sim_round *round, const sim_air *air, sim_vec3 from,
                             sim_vec3 direction);

/* Flies one segment of at most `seconds`, and gives the time that it took. The path keeps within
 * about 2 mm of the straight line between its ends, so that line is what to sweep. For a tick:
 *
 *     for (float left = tick; left > 0;) {
 *         sim_flight before = flight;
 *         left -= sim_flight_step(round, air, &flight, left);
 *         ...
 *     }
 *
 * A rifle bullet takes one segment in a tick of 1/30 s, and a light pellet a few. */
float sim_flight_step(const sim_round *round, const sim_air *air, sim_flight *flight,
                      float seconds);

/* The same in longer strides, for a path that is not swept. */
float sim_flight_stride(const sim_round *round, const sim_air *air, sim_flight *flight,
                        float seconds);

/* The flight at a `share`, from 0 to 1, of the line that one step swept. */
sim_flight sim_flight_between(const sim_flight *before, const sim_flight *after, float share);

#endif
