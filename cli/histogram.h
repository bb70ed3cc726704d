/* Percentiles of any number of durations, within 1%, in fixed memory. */
#ifndef CLI_HISTOGRAM_H
#define CLI_HISTOGRAM_H

#include <stdint.h>

/* Each doubling of nanoseconds is cut into 64 buckets. */
enum { HISTOGRAM_STEP_BITS = 6, HISTOGRAM_BUCKETS = 64 << HISTOGRAM_STEP_BITS };

/* Start one zeroed. */
typedef struct histogram {
    uint64_t count;
    double total, longest; /* s, exact */
    uint32_t buckets[HISTOGRAM_BUCKETS];
} histogram;

void histogram_add(histogram *durations, double seconds);
/* The seconds that `percent` of the durations do not exceed; 0 if there are none. */
double histogram_percentile(const histogram *durations, unsigned percent);

#endif
