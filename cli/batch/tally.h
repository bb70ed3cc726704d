/* A batch's results added up by variant, and what --expect asks of them. */
#ifndef CLI_BATCH_TALLY_H
#define CLI_BATCH_TALLY_H

#include "statistics.h"
#include "variants.h"

/* The rate of an outcome or the mean of a metric. */
typedef struct figure {
    bool is_rate;
    size_t index; /* into the outcomes or the metrics */
} figure;

typedef enum bound_kind { BOUND_RATE, BOUND_MEAN, BOUND_MIN, BOUND_MAX, BOUND_KINDS } bound_kind;

typedef struct bound {
    const char *text; /* as typed */
    bound_kind kind;
    figure of;
    double low, high;
} bound;

/* Start one zeroed. */
typedef struct batch_tally {
    const batch_plan *plan;
    const batch_columns *columns;
    struct outcome_counts *outcomes; /* these two have a row for each variant */
    struct metric_samples *metrics;
    uint8_t *broken; /* a bit for each run */
    uint64_t broken_count;
    bound *bounds;
    size_t bound_count;
} batch_tally;

/* Reads each --expect, and refuses one that names no column. */
exit_status tally_start(batch_tally *tally, const variant_set *variants, text_list expectations);
void tally_release(batch_tally *tally);
/* Add the runs in their order. `first` is the first variant's result for the same seed. */
void tally_add(batch_tally *tally, const run_result *result, const run_result *first);

const name_list *tally_names(const batch_tally *tally, bool of_rates);
uint64_t tally_count(const batch_tally *tally, size_t variant, size_t outcome);
/* The values of the runs that have the metric. */
const sample *tally_sample(const batch_tally *tally, size_t variant, size_t metric);
estimate tally_estimate(const batch_tally *tally, size_t variant, figure of);
/* The variant minus the first. */
estimate tally_difference(const batch_tally *tally, size_t variant, figure of);

bool tally_is_broken(const batch_tally *tally, uint64_t run);
/* What the bound is on; NaN if no run has the metric. */
double tally_bounded(const batch_tally *tally, size_t variant, const bound *wanted);
bool tally_within(const batch_tally *tally, size_t variant, const bound *wanted);
bool tally_passed(const batch_tally *tally);

#endif
