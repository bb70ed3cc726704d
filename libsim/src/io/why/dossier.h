/* The JSON document of an explanation, in the making. The plain words are made from it alone, so
 * the two cannot disagree. */
#ifndef SIM_IO_WHY_DOSSIER_H
#define SIM_IO_WHY_DOSSIER_H

#include "io/json/json.h"

/* A failure stays in `failed`, and adding to a NULL does nothing, so a run needs one check. */
typedef struct sim_dossier {
    sim_json_arena arena;
    cJSON *root;
    bool failed;
} sim_dossier;

/* Gives the root all its keys, as nulls. */
void sim_dossier_start(sim_dossier *dossier, sim_pool *pool);

/* Each sets the member `key` of an object, or with a NULL key adds to a list. Keys are borrowed.
 * Call them in the C locale. */
cJSON *sim_enter_object(sim_dossier *dossier, cJSON *to, const char *key);
cJSON *sim_enter_list(sim_dossier *dossier, cJSON *to, const char *key);
void sim_enter_null(sim_dossier *dossier, cJSON *to, const char *key);
void sim_enter_flag(sim_dossier *dossier, cJSON *to, const char *key, bool flag);
/* Copies it. NULL gives null. */
void sim_enter_text(sim_dossier *dossier, cJSON *to, const char *key, const char *text);
void sim_enter_count(sim_dossier *dossier, cJSON *to, const char *key, uint64_t count);
/* To the digits that a float holds; null if it is not finite. */
void sim_enter_figure(sim_dossier *dossier, cJSON *to, const char *key, double figure);
void sim_enter_place(sim_dossier *dossier, cJSON *to, const char *key, sim_vec3 at);
/* An id of 0, and either text, may stand for null. With none of the three it is null itself. */
void sim_enter_party(sim_dossier *dossier, cJSON *to, const char *key, sim_id id,
                     const char *species, const char *name);

#endif
