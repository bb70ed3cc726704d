/* Estimates with 95% intervals. They use arithmetic and square roots alone, so the same samples in
 * the same order give the same bits on every machine. */
#ifndef CLI_BATCH_STATISTICS_H
#define CLI_BATCH_STATISTICS_H

#include <stdint.h>

typedef struct estimate {
    double value, low, high; /* the bounds are NaN where there is no interval */
} estimate;

/* Start one zeroed. */
typedef struct sample {
    uint64_t count;
    double sum;
    double squares; /* of the deviations from the mean */
    double least, most;
} sample;

void sample_add(sample *values, double value);
/* The 97.5th percentile of Student's t, within 1e-7, for 1 or more degrees of freedom. */
double student_t(uint64_t freedom);

/* All NaN for an empty sample. */
estimate estimate_mean(const sample *values);
estimate estimate_rate(uint64_t hits, uint64_t trials);
/* The change in a rate over paired trials, of which `gained` became hits and `lost` misses. */
estimate estimate_rate_change(uint64_t gained, uint64_t lost, uint64_t pairs);

#endif
