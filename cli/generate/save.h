/* Puts a level in its folder: the whole of it, or nothing. Each function prints its own errors. */
#ifndef CLI_GENERATE_SAVE_H
#define CLI_GENERATE_SAVE_H

#include "command.h"
#include "generate/plan.h"

#include <limits.h>

typedef struct destination {
    const char *folder;
    const char *source; /* the user's heightmap, or NULL for a generated one */
    char scenario[PATH_MAX], heightmap[PATH_MAX];
    bool heightmap_in_place; /* the source is in the folder already */
} destination;

/* Refuses a folder in which a file would be overwritten. `name` is the heightmap's. */
exit_status destination_choose(destination *where, const char *folder, const char *name,
                               const char *source);
exit_status save_level(const destination *where, const level_plan *plan);

#endif
