/* What a plot is made from, recognised by its content; a grid, by its name. */
#ifndef CLI_PLOT_INPUT_H
#define CLI_PLOT_INPUT_H

#include "guard.h"
#include "json_read.h"
#include "paths/atlas.h"

typedef enum input_type {
    INPUT_SCENARIO = 1,
    INPUT_TRACE = 2,
    INPUT_TIMING = 4,
    INPUT_BATCH = 8,
    INPUT_BENCH = 16,
    INPUT_GRID = 32,
    INPUT_SHOT = 64
} input_type;

typedef struct plot_input {
    input_type type;
    char path[PATH_MAX]; /* for a batch, of its summary */
    char name[256];      /* the last part of the operand, for titles */
    cJSON *document;     /* of a timing, a batch or a benchmark */
    text_list settings;
    const char *metric; /* or NULL */
    search_request search;
    output_guard *guard;
} plot_input;

/* Fills the first four fields. Free `document` with cJSON_Delete. */
exit_status input_recognise(plot_input *input, const char *operand);
/* Such as "a trace". */
const char *input_describe(input_type type);
/* Prints an error that json_read.h has filled, placing it in the input under `parent`, which may
 * be empty. */
exit_status input_refuse(const plot_input *input, const char *parent, sim_error *error);

#endif
