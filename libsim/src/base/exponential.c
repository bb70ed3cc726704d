#include "base/exponential.h"

#include <float.h>
#include <stdint.h>
#include <string.h>

/* The logarithm of 2 in two parts, of which the first times any exponent is exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

static double power_of_two(int32_t exponent) {
    uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

double sim_exp(double x) {
    static const double inverse_factorials[] = {1.0 / 6227020800,
                                                1.0 / 479001600,
                                                1.0 / 39916800,
                                                1.0 / 3628800,
                                                1.0 / 362880,
                                                1.0 / 40320,
                                                1.0 / 5040,
                                                1.0 / 720,
                                                1.0 / 120,
                                                1.0 / 24,
                                                1.0 / 6,
                                                1.0 / 2,
                                                1,
                                                1};
    if (!(x >= -700)) return 0;
    if (x > 700) x = 700;
    int32_t doublings = (int32_t)(x * (1 / LN2_HIGH) + (x < 0 ? -0.5 : 0.5));
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW, sum = 0;
    for (int i = 0; i < 14; i++) sum = sum * rest + inverse_factorials[i];
    return sum * power_of_two(doublings);
}

/* With the fraction f within a factor of sqrt(2) of 1, log f = 2 atanh((f - 1) / (f + 1)). */
double sim_log(double x) {
    static const double inverse_odd[] = {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                         1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
    if (!(x >= DBL_MIN)) x = DBL_MIN;
    if (x > DBL_MAX) x = DBL_MAX;
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int32_t doublings = (int32_t)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
    double fraction = x / power_of_two(doublings);
    if (fraction > 1.4142135623730951) {
        fraction /= 2;
        doublings++;
    }
    double t = (fraction - 1) / (fraction + 1), sum = 0;
    for (int i = 0; i < 10; i++) sum = sum * (t * t) + inverse_odd[i];
    return doublings * LN2_HIGH + (2 * t * sum + doublings * LN2_LOW);
}

double sim_pow(double base, double exponent) {
    return base > 0 ? sim_exp(exponent * sim_log(base)) : 0;
}
