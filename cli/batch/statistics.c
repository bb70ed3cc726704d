#include "statistics.h"

#include <math.h>

static const double z = 1.959963984540054; /* the normal distribution's 97.5th percentile */

/* Welford's update, with the mean taken from a sum that is exact for counts. */
void sample_add(sample *values, double value) {
    double before = values->count > 0 ? values->sum / (double)values->count : value;
    if (values->count == 0 || value < values->least) values->least = value;
    if (values->count == 0 || value > values->most) values->most = value;
    values->count++;
    values->sum += value;
    values->squares += (value - before) * (value - values->sum / (double)values->count);
}

double student_t(uint64_t freedom) {
    static const double exact[] = {
        12.7062047362, 4.30265272975, 3.18244630528, 2.7764451052,  2.57058183564, 2.44691185114,
        2.36462425159, 2.3060041352,  2.2621571628,  2.22813885199, 2.20098516009, 2.17881282967,
        2.16036865646, 2.14478668792, 2.13144954556, 2.11990529922, 2.10981557783, 2.10092204024,
        2.09302405441, 2.08596344727, 2.07961384473, 2.0738730679,  2.06865761042, 2.06389856163,
        2.05953855275, 2.05552943864, 2.05183051648, 2.0484071418,  2.04522964213, 2.0422724563};
    if (freedom <= sizeof exact / sizeof *exact) return exact[freedom - 1];
    /* The Cornish-Fisher expansion in powers of 1 / freedom. */
    double s = z * z, n = (double)freedom;
    double first = (s + 1) / 4, second = ((5 * s + 16) * s + 3) / 96;
    double third = (((3 * s + 19) * s + 17) * s - 15) / 384;
    double fourth = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
    return z * (1 + (first + (second + (third + fourth / n) / n) / n) / n);
}

estimate estimate_mean(const sample *values) {
    if (values->count == 0) return (estimate){NAN, NAN, NAN};
    double n = (double)values->count, mean = values->sum / n;
    if (values->count < 2) return (estimate){mean, NAN, NAN};
    double reach = student_t(values->count - 1) * sqrt(values->squares / (n - 1) / n);
    return (estimate){mean, mean - reach, mean + reach};
}

/* Wilson's score interval. */
estimate estimate_rate(uint64_t hits, uint64_t trials) {
    double k = (double)hits, n = (double)trials, s = z * z;
    double middle = (k + s / 2) / (n + s), reach = z * sqrt(k * (n - k) / n + s / 4) / (n + s);
    return (estimate){k / n, hits == 0 ? 0 : middle - reach, hits == trials ? 1 : middle + reach};
}

/* Agresti and Min's: Wald's interval after adding half a pair to each of the four kinds. */
estimate estimate_rate_change(uint64_t gained, uint64_t lost, uint64_t pairs) {
    double net = (double)gained - (double)lost, changed = (double)(gained + lost) + 1;
    double n = (double)pairs + 2, reach = z * sqrt(changed - net * net / n) / n;
    double low = net / n - reach, high = net / n + reach;
    return (estimate){net / (double)pairs, low < -1 ? -1 : low, high > 1 ? 1 : high};
}
