/* For an editor: quick loads, the scenario's keys, and the files that a level holds.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_LOADING_H
#define ISLESIM_INSPECT_LOADING_H

#include <islesim/level.h>

/* As sim_level_create, but quick, as it bakes nothing. The level has no waymarkers, and is fit for
 * drawing and for queries alone. */
SIM_API sim_status sim_inspect_draft(const sim_level_def *def, sim_level **out, sim_error *err);
/* As sim_level_create, with an earlier level, which may be NULL, to serve as a second cache. */
SIM_API sim_status sim_inspect_reload(const sim_level_def *def, const sim_level *earlier,
                                      sim_level **out, sim_error *err);

/* A row of the scenario reference. Its texts are static. */
typedef struct sim_key_info {
    const char *name;
    const char *form;     /* "flag", "number", "whole", "text", "choice", "list" or "object" */
    const char *fallback; /* the default as JSON; NULL if it is required */
    const char *unit;     /* or NULL */
    const char *const *choices; /* its own or its items', ending with NULL; or NULL */
    double low, high;
} sim_key_info;

/* Lists the keys of the object at a path such as "props.*". */
SIM_API bool sim_inspect_key(const char *path, size_t index, sim_key_info *info);

/* The bytes of a file, by the name that the resolved scenario gives it; NULL if it names no such
 * file. The level owns them. */
SIM_API const void *sim_inspect_asset(const sim_level *level, const char *name, size_t *size);

#endif
