/* The parts of a diff. A survey needs no simulation. */
#ifndef SIM_IO_TRACE_DIFF_H
#define SIM_IO_TRACE_DIFF_H

#include "io/trace/reader.h"

typedef struct sim_survey {
    const sim_diff_def *def;
    sim_trace_reader readers[2];
    bool inputs_differ;
    bool cut; /* either of them */
    sim_diff recorded;
} sim_survey;

static inline void sim_survey_input(sim_survey *survey, const char *path, const char *a,
                                    const char *b) {
    survey->inputs_differ = true;
    if (survey->def->input) survey->def->input(path, a, b, survey->def->user);
}

/* Reports what differs in the headers and the assets. */
sim_status sim_survey_inputs(sim_survey *survey, sim_error *err);
/* Reads both to the end, reports the first command that differs, and fills `recorded`. */
sim_status sim_survey_records(sim_survey *survey, sim_error *err);

/* In place of sim_replay_step: follows the commands alone, and passes over one that is refused.
 * SIM_ERR_CHECK, with no message, at a command that this release does not know. */
sim_status sim_replay_step_unchecked(sim_replay *replay, bool *done, sim_error *err);

/* Starts a parting. `species` and `name` may be NULL. */
void sim_diff_part(sim_diff *diff, uint64_t tick, sim_id id, const char *species, const char *name,
                   const char *field);

#endif
