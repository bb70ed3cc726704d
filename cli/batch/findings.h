/* What a batch came to, for programs and for people. */
#ifndef CLI_BATCH_FINDINGS_H
#define CLI_BATCH_FINDINGS_H

#include "tally.h"

/* summary.json. Write errors stay in the stream. */
exit_status findings_write_json(const batch_tally *tally, FILE *to);
exit_status findings_print_table(const batch_tally *tally, const char *folder);

#endif
