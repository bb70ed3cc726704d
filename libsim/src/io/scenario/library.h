/* The files of scenarios/library, which the build compiles in. */
#ifndef SIM_IO_SCENARIO_LIBRARY_H
#define SIM_IO_SCENARIO_LIBRARY_H

#include "base/os.h"

typedef struct sim_library_file {
    const char *name;
    sim_bytes bytes;
} sim_library_file;

/* Ends with a NULL name. */
extern const sim_library_file sim_library_files[];

#endif
