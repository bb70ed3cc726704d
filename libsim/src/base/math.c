#include "base/math.h"

/* All work is in doubles, so plain Taylor series leave their error far below a float's. */

/* The series of sine over x (first_power 1) or of cosine (first_power 0), for |x| <= pi / 4. */
static double trig_series(double x, int first_power) {
    double sum = 1;
    for (int power = first_power + 12; power > first_power; power -= 2)
        sum = 1 - sum * x * x / (power * (power - 1));
    return sum;
}

void sim_sincos(float radians, float *sine, float *cosine) {
    double angle = fabsf(radians) <= 1e6f ? radians : 0;
    double turns = angle * (2 / SIM_PI);
    int32_t quarter = (int32_t)(turns < 0 ? turns - 0.5 : turns + 0.5);
    double square = quarter * (SIM_PI / 2);
    double rest = (float)square == radians ? 0 : angle - square;
    double s = rest * trig_series(rest, 1), c = trig_series(rest, 0);
    const double sines[4] = {s, c, 0 - s, -c};
    *sine = (float)sines[quarter & 3];
    *cosine = (float)sines[(quarter + 1) & 3];
}

/* For 0 <= t <= 1. Above tan(pi / 8) the angle is measured from pi / 4 instead. */
static double arctangent(double t) {
    double base = 0;
    if (t > 0.41421356237309503) {
        base = SIM_PI / 4;
        t = (t - 1) / (t + 1);
    }
    static const double inverse_odd[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                         1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
    double sum = 0;
    for (int i = 0; i < 11; i++) sum = inverse_odd[i] - sum * (t * t);
    return base + t * sum;
}

float sim_atan2(float y, float x) {
    double across = fabsf(y), along = fabsf(x);
    if (across == 0 && along == 0) return 0;
    double angle =
        across <= along ? arctangent(across / along) : SIM_PI / 2 - arctangent(along / across);
    if (x < 0) angle = SIM_PI - angle;
    return (float)(y < 0 ? -angle : angle);
}
