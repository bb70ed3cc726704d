#include "io/why/dossier.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static cJSON *put(sim_dossier *dossier, cJSON *to, const char *key, int type) {
    cJSON *value = NULL;
    if (!to || sim_json_make(&dossier->arena, type, NULL, &value, NULL) != SIM_OK) {
        dossier->failed = true;
        return NULL;
    }
    cJSON *present = key ? sim_json_member(to, key) : NULL;
    if (present)
        sim_json_replace(present, value);
    else
        sim_json_append(to, key, value);
    return present ? present : value;
}

void sim_dossier_start(sim_dossier *dossier, sim_pool *pool) {
    static const char *const keys[] = {
        "tick",      "tick_rate", "simulated", "not_simulated", "agreed_tick", "agent", "presence",
        "arrived",   "changed",   "left",      "as_of",         "body",        "brain", "state",
        "decisions", "senses",    "memories",  "variables",     "temper",      "route", "events"};
    *dossier = (sim_dossier){.arena = {.pool = pool}};
    sim_json_make(&dossier->arena, cJSON_Object, NULL, &dossier->root, NULL);
    for (size_t i = 0; i < SIM_COUNT(keys); i++) sim_enter_null(dossier, dossier->root, keys[i]);
}

cJSON *sim_enter_object(sim_dossier *dossier, cJSON *to, const char *key) {
    return put(dossier, to, key, cJSON_Object);
}

cJSON *sim_enter_list(sim_dossier *dossier, cJSON *to, const char *key) {
    return put(dossier, to, key, cJSON_Array);
}

void sim_enter_null(sim_dossier *dossier, cJSON *to, const char *key) {
    put(dossier, to, key, cJSON_NULL);
}

void sim_enter_flag(sim_dossier *dossier, cJSON *to, const char *key, bool flag) {
    put(dossier, to, key, flag ? cJSON_True : cJSON_False);
}

void sim_enter_text(sim_dossier *dossier, cJSON *to, const char *key, const char *text) {
    cJSON *value = put(dossier, to, key, cJSON_NULL);
    if (!value || !text) return;
    const char *copy = sim_pool_string(dossier->arena.pool, text);
    if (copy)
        sim_json_set_string(value, copy);
    else
        dossier->failed = true;
}

void sim_enter_count(sim_dossier *dossier, cJSON *to, const char *key, uint64_t count) {
    cJSON *value = put(dossier, to, key, cJSON_Number);
    if (value) sim_json_set_number(value, (double)count);
}

void sim_enter_figure(sim_dossier *dossier, cJSON *to, const char *key, double figure) {
    cJSON *value = put(dossier, to, key, cJSON_NULL);
    if (!value || !isfinite(figure)) return;
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", figure == 0 ? 0 : figure); /* never -0 */
    sim_json_set_number(value, strtod(digits, NULL));
}

void sim_enter_place(sim_dossier *dossier, cJSON *to, const char *key, sim_vec3 at) {
    cJSON *list = sim_enter_list(dossier, to, key);
    sim_enter_figure(dossier, list, NULL, at.x);
    sim_enter_figure(dossier, list, NULL, at.y);
    sim_enter_figure(dossier, list, NULL, at.z);
}

void sim_enter_party(sim_dossier *dossier, cJSON *to, const char *key, sim_id id,
                     const char *species, const char *name) {
    sim_enter_null(dossier, to, key);
    if (!id && !species && !name) return;
    cJSON *party = sim_enter_object(dossier, to, key);
    if (id)
        sim_enter_count(dossier, party, "id", id);
    else
        sim_enter_null(dossier, party, "id");
    sim_enter_text(dossier, party, "species", species);
    sim_enter_text(dossier, party, "name", name);
}
