/* The record of a batch's finished runs, which also claims and locks its folder.
 *
 * The first line says which batch it is. Each later one is a result in hexadecimal words with a
 * checksum, in the order in which the runs finished. Each function prints its own errors. */
#ifndef CLI_BATCH_JOURNAL_H
#define CLI_BATCH_JOURNAL_H

#include "variants.h"

#include <limits.h>

/* Start one zeroed. */
typedef struct run_journal {
    char path[PATH_MAX];
    FILE *file; /* read as a stream once, and after that used through its descriptor */
    const variant_set *variants;
    uint64_t *offsets; /* of each run's line; 0 while it has none */
    uint64_t finished, size;
    char *line;
    size_t line_capacity;
    double next_sync; /* s; 0 while all is on the disk */
} run_journal;

/* Creates the folder if need be, or resumes the same batch in it. Refuses any other folder. */
exit_status journal_open(run_journal *journal, const char *folder, const variant_set *variants);
void journal_close(run_journal *journal);

/* Once this returns, the result outlives the process. */
exit_status journal_add(run_journal *journal, const run_result *result);
/* Flushes results to the disk once they have waited a few seconds, or at once. */
exit_status journal_sync(run_journal *journal, bool at_once);
exit_status journal_read(run_journal *journal, uint64_t run, run_result *result);

#endif
