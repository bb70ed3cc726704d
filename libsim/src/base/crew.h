#ifndef SIM_BASE_CREW_H
#define SIM_BASE_CREW_H

#include "base/parallel.h"

/* The threads of a long job, and who is told how far it has come. */
typedef struct sim_crew {
    const sim_threads *threads;
    void (*progress)(float share, void *user); /* 0 to 1, on the calling thread; may be NULL */
    void *user;
} sim_crew;

/* As sim_parallel_for, in rounds with a report after each. */
void sim_crew_for(const sim_crew *crew, uint32_t count, uint32_t grain, sim_range_fn *body,
                  void *context);

#endif
