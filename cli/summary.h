/* What a run came to, for people and for programs. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "histogram.h"

#include <islesim/world.h>
#include <stdio.h>

typedef struct run_summary {
    const sim_world *world;
    uint64_t seed;
    uint32_t tick_rate; /* Hz */
    const char *trace;  /* or NULL */
    bool verified;
    bool controlled; /* stdout carries answers, so JSON takes one line and text goes to stderr */
    uint64_t violations; /* the ticks at which an invariant was broken */
    double load_seconds;
    histogram steps;
} run_summary;

/* No expectation failed and no invariant was broken. */
bool summary_passed(const run_summary *summary);
void summary_print(const run_summary *summary);
/* Holds nothing that could differ between two runs of the same inputs. */
void summary_print_json(const run_summary *summary);
void summary_write_timing(const run_summary *summary, FILE *to);

#endif
