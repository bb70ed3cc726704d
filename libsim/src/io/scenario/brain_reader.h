/* What the readers of a brain's structure and of its words share. */
#ifndef SIM_IO_SCENARIO_BRAIN_READER_H
#define SIM_IO_SCENARIO_BRAIN_READER_H

#include "io/scenario/reader.h"

typedef struct sim_brain_reader {
    sim_reader *in;
    const char **event_names;
    sim_brain *brain;
    const cJSON *variables; /* of the brain or the subtree whose words are being read */
} sim_brain_reader;

/* `type` is that of a condition, an action or a measure. The call joins the brain's `calls`. */
sim_status sim_read_call(sim_brain_reader *reader, const cJSON *from, sim_key_type type,
                         sim_call *call);
/* A list of actions is an `enter` or an `exit`. */
sim_status sim_read_calls(sim_brain_reader *reader, const cJSON *list, sim_key_type type,
                          sim_calls *calls);
/* Adds the variables of a brain or a subtree to those of the same name, or else as new ones. */
sim_status sim_read_variables(sim_brain_reader *reader, const cJSON *variables);

#endif
