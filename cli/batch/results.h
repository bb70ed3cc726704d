/* The two files that a finished batch leaves. Each function prints its own errors. */
#ifndef CLI_BATCH_RESULTS_H
#define CLI_BATCH_RESULTS_H

#include "journal.h"
#include "tally.h"

/* Refuses a folder in which they could not be written. */
exit_status results_check(const char *folder);
/* Fills the tally from a complete journal, and writes both files whole or not at all. */
exit_status results_write(const char *folder, run_journal *journal, batch_tally *tally);

#endif
