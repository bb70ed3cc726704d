#include "base/math.h"

#include <stddef.h>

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

static const double TAN_PI_8 = 0.41421356237309503;
static const double inverse_odd[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                     1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};

/* For 0 <= t <= 1. Above tan(pi / 8) the angle is measured from pi / 4 instead. */
static double arctangent(double t) {
    double base = 0;
    if (t > TAN_PI_8) {
        base = SIM_PI / 4;
        t = (t - 1) / (t + 1);
    }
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

typedef double two __attribute__((vector_size(16)));
typedef int64_t two_masks __attribute__((vector_size(16)));

static inline two choose(two_masks mask, two yes, two no) {
    return (two)((mask & (two_masks)yes) | (~mask & (two_masks)no));
}

/* One angle is a long chain of operations and of branches that cannot be predicted. Here the
 * chains overlap, and nothing branches. */
void sim_atan2_each(const float y[SIM_ANGLES_AT_ONCE], const float x[SIM_ANGLES_AT_ONCE],
                    float angles[SIM_ANGLES_AT_ONCE]) {
    enum { PAIRS = SIM_ANGLES_AT_ONCE / 2 };
    const two zero = {0, 0}, one = {1, 1};
    two t[PAIRS], base[PAIRS], sum[PAIRS];
    two_masks shallow[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        two across = {fabsf(y[2 * i]), fabsf(y[2 * i + 1])};
        two along = {fabsf(x[2 * i]), fabsf(x[2 * i + 1])};
        shallow[i] = (two_masks)(across <= along);
        two longer = choose(shallow[i], along, across);
        t[i] = choose(shallow[i], across, along) / choose((two_masks)(longer == 0), one, longer);
        two_masks wide = (two_masks)(t[i] > TAN_PI_8);
        base[i] = choose(wide, one * (SIM_PI / 4), zero);
        t[i] = choose(wide, (t[i] - 1) / (t[i] + 1), t[i]);
        sum[i] = zero;
    }
    for (int term = 0; term < 11; term++)
        for (size_t i = 0; i < PAIRS; i++) sum[i] = inverse_odd[term] - sum[i] * (t[i] * t[i]);
    for (size_t i = 0; i < PAIRS; i++) {
        two angle = base[i] + t[i] * sum[i];
        angle = choose(shallow[i], angle, SIM_PI / 2 - angle);
        angle = choose((two_masks)((two){x[2 * i], x[2 * i + 1]} < 0), SIM_PI - angle, angle);
        angle = choose((two_masks)((two){y[2 * i], y[2 * i + 1]} < 0), -angle, angle);
        angles[2 * i] = (float)angle[0];
        angles[2 * i + 1] = (float)angle[1];
    }
}
