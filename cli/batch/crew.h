/* The threads of one process that simulate runs. One other thread gives them work. */
#ifndef CLI_BATCH_CREW_H
#define CLI_BATCH_CREW_H

#include "variants.h"

/* A crew holds at most this many runs for each thread, counted from crew_give to crew_take. */
enum { CREW_RUNS_A_THREAD = 32 };

typedef struct run_crew run_crew;

typedef struct run_failure {
    uint64_t run;
    sim_error error;
} run_failure;

typedef enum crew_news { NEWS_NONE, NEWS_RESULT, NEWS_FAILURE } crew_news;

/* Prints any error. Call crew_stop even then. */
exit_status crew_start(variant_set *variants, size_t threads, run_crew **out);
/* Abandons the runs in hand. NULL is allowed. */
void crew_stop(run_crew *crew);

void crew_give(run_crew *crew, uint64_t run);
/* Waits up to `patience` seconds for a finished run. A failure is told once, after the results. */
crew_news crew_take(run_crew *crew, double patience, run_result *result, run_failure *failure);

#endif
