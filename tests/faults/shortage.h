/* Fails each allocation of a job in turn. The process forks at the allocation: the child is refused
 * it and unwinds, and the parent gets it and goes on. So a job runs once, not once for each. */
#ifndef TESTS_FAULTS_SHORTAGE_H
#define TESTS_FAULTS_SHORTAGE_H

#include <islesim/types.h>

/* Takes all its memory from `scarce`, gives it all back, and returns the first failure. As it runs
 * in children too, it cannot assert: it returns another status than SIM_ERR_MEMORY instead. */
typedef sim_status job_fn(const void *subject, sim_error *err);

extern const sim_allocator scarce;
/* Several workers, each with its own memory, on the one thread that a fork keeps. */
extern const sim_threads in_turn;

/* Asserts that the job succeeds with all its memory. Without any one allocation it must give
 * SIM_ERR_MEMORY and say so, and leave no memory taken and no file open.
 *
 * Only the first allocation from each chain of callers in a test is refused, and of those only
 * ISLESIM_TEST_CASES in 1,000. If ISLESIM_TEST_EXHAUSTIVE names a file, all are, the first of each
 * chain also together with all that follow, and the file gets a line with their number. */
void starve(const char *name, job_fn *job, const void *subject);
/* For a job with so many allocations that only the first from each chain is ever refused. */
void starve_large(const char *name, job_fn *job, const void *subject);
/* For a job that writes a file, which a child would take from under its parent: each child does the
 * whole job. */
void starve_writer(const char *name, job_fn *job, const void *subject);

bool shortage_is_exhaustive(void);
/* While false, which it is not as a job starts, no allocation is refused. */
void shortage_strikes(bool strikes);
/* How many allocations of this test came through a shared library with `library` in its name. */
size_t allocations_by(const char *library);

#endif
