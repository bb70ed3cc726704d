#include "histogram.h"

enum { STEPS = 1 << HISTOGRAM_STEP_BITS };

static unsigned bucket_of(uint64_t nanoseconds) {
    unsigned shift = 0;
    while (nanoseconds >> shift >= 2 * (uint64_t)STEPS) shift++;
    return shift * STEPS + (unsigned)(nanoseconds >> shift);
}

static double middle_of(unsigned bucket) {
    unsigned shift = bucket < 2 * STEPS ? 0 : bucket / STEPS - 1;
    return ((bucket - shift * STEPS) + 0.5) * (double)((uint64_t)1 << shift) * 1e-9;
}

void histogram_add(histogram *durations, double seconds) {
    durations->count++;
    durations->total += seconds;
    if (seconds > durations->longest) durations->longest = seconds;
    durations->buckets[bucket_of((uint64_t)(seconds * 1e9))]++;
}

double histogram_percentile(const histogram *durations, unsigned percent) {
    uint64_t rank = (durations->count * percent + 99) / 100;
    unsigned bucket = 0;
    for (uint64_t seen = durations->buckets[0]; seen < rank;) seen += durations->buckets[++bucket];
    double middle = middle_of(bucket);
    return middle < durations->longest ? middle : durations->longest;
}
