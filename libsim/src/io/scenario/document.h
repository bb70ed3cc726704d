/* From files and settings to one resolved tree: checked, merged, with every default filled in. */
#ifndef SIM_IO_SCENARIO_DOCUMENT_H
#define SIM_IO_SCENARIO_DOCUMENT_H

#include "io/json/json.h"
#include "io/scenario/lexicon.h"

typedef struct sim_document {
    sim_json_arena arena;
    const char *path; /* of the scenario; may be empty */
    bool sealed;      /* neither the library nor any file takes part */
    const sim_lexicon *lexicon;
    cJSON *root;
    size_t text_bytes;                             /* counted against SIM_MAX_SCENARIO_BYTES */
    const char *default_player, *default_food;     /* the library's; NULL if it has none */
    void (*reading)(const char *path, void *user); /* may be NULL */
    void *reading_user;
    sim_error *err;
} sim_document;

/* Reads the scenario from `text`, or from its path if that is NULL, and merges it over what it
 * extends and over the library. The names of its files end up relative to the scenario. */
sim_status sim_document_read(sim_document *document, const char *text);
/* Lets species inherit and fills in defaults. Call it again after a change, and all that it filled
 * in before in species and brains is worked out afresh. */
sim_status sim_document_resolve(sim_document *document);
/* Applies "KEY=VALUE" to a resolved document, which stays resolved. */
sim_status sim_document_set(sim_document *document, const char *setting);

/* Holds a value to its key, and spells out short forms. With `complete`, it also fills in defaults,
 * insists on required keys and puts members in their order. */
sim_status sim_document_check(sim_document *document, cJSON *value, const sim_key *key,
                              bool complete);
/* Moves into `over` what only `under` has. Both have been checked against `key`. */
void sim_document_merge(cJSON *over, cJSON *under, const sim_key *key);

/* Counts text that is included or copied, so that a small file cannot ask for much. */
sim_status sim_document_spend(sim_document *document, const cJSON *blamed, size_t bytes);
/* Reads a file into `pool`. The value `named_by`, unless NULL, is blamed for a wrong path, and can
 * name only a regular file. */
sim_status sim_document_read_file(sim_document *document, sim_pool *pool, const char *path,
                                  const cJSON *named_by, size_t limit, sim_bytes *bytes);
/* `name`, as seen from the folder of `file`. NULL if memory has run out. */
const char *sim_path_beside(sim_pool *pool, const char *file, const char *name);

#endif
