#include "physics/ballistics/round.h"

#include "base/exponential.h"
#include "physics/ballistics/air.h"

#define GRAIN 64.79891e-6 /* kg */
#define INCH 0.0254       /* m */
#define FOOT 0.3048       /* m */

/* The rule grows without bound as the air thins, and the drift that follows from it must not. */
#define MOST_STABILITY 100

float sim_round_stability(const sim_round *round, float air_density) {
    if (round->twist == 0) return 0;
    double grains = round->mass / GRAIN, inches = round->diameter / INCH;
    double twist = (double)round->twist / round->diameter;
    double length = (double)round->length / round->diameter;
    double spin = 30 * grains * sim_pow(round->muzzle_velocity / (2800 * FOOT), 1.0 / 3);
    double upset = twist * twist * inches * inches * inches * length * (1 + length * length) *
                   (air_density / SIM_STANDARD_AIR_DENSITY);
    return spin < MOST_STABILITY * upset ? (float)(spin / upset) : MOST_STABILITY;
}

/* A convex body shows a quarter of its surface on average, and this one is taken for a cylinder. */
float sim_round_broadside(const sim_round *round) {
    if (round->diameter <= 0) return 1;
    return sim_clamp(round->length / round->diameter + 0.5f, 1, 20);
}
