/* runs.csv. A cell that a spreadsheet would not keep as it is starts with an apostrophe. */
#ifndef CLI_BATCH_CSV_H
#define CLI_BATCH_CSV_H

#include "columns.h"
#include "plan.h"

void csv_write_header(FILE *to, const batch_plan *plan, const batch_columns *columns);
void csv_write_row(FILE *to, const batch_plan *plan, const batch_columns *columns,
                   const run_result *result);

#endif
