/* The herd sense, temperament, and the states that neighbours are asked about. */
#include "io/scenario/reader.h"

#include <string.h>

static sim_status read_herding(sim_reader *in, const cJSON *species, sim_herding *herding) {
    const cJSON *from = sim_json_get(sim_json_get(species, "senses"), "herd");
    const cJSON *news = sim_json_get(from, "news"), *allies = sim_json_get(from, "allies");
    *herding = (sim_herding){
        .range = sim_read_float(from, "range"),
        .rate = sim_read_float(from, "rate"),
        .allies = 1,
        .neighbours = sim_read_whole(from, "neighbours"),
        .news = {.delay = sim_read_float(news, "delay"),
                 .age = sim_read_float(news, "age"),
                 .distance = sim_read_float(news, "distance"),
                 .hops = sim_read_whole(news, "hops"),
                 .courage = sim_read_float(news, "courage"),
                 .doubt = sim_read_float(news, "doubt")},
    };
    for (const cJSON *each = sim_json_get(in->root, "species")->child; each != species;
         each = each->next)
        herding->allies <<= 1;
    if (allies) SIM_TRY(sim_read_selector(in, allies, &herding->allies));
    return sim_read_selector(in, sim_json_get(news, "about"), &herding->news.about);
}

sim_status sim_read_sociability(sim_reader *in, const cJSON *from, sim_species *species) {
    const cJSON *temper = sim_json_get(from, "temper");
    species->temperament = (sim_temperament){
        .courage = sim_read_float(temper, "courage"),
        .per_ally = sim_read_float(temper, "per_ally"),
        .rage = sim_read_float(temper, "rage"),
        .wounds = sim_read_float(temper, "wounds"),
        .aggression = sim_read_float(temper, "aggression"),
        .provoked = sim_read_float(temper, "provoked"),
        .sympathy = sim_read_float(temper, "sympathy"),
        .calms_after = sim_read_float(temper, "calms_after"),
    };
    species->touch_doubt =
        sim_read_float(sim_json_get(sim_json_get(from, "senses"), "touch"), "doubt");
    return read_herding(in, from, &species->herding);
}

/* Offers the names of all states and nodes below a value. The parser has bounded the depth. */
static bool names_state(const cJSON *value, sim_suggestion *suggestion) {
    bool holds_states = cJSON_IsObject(value) && value->string && !strcmp(value->string, "states");
    /* A node's name is its first key; a `name` further on is a variable's. */
    const cJSON *name = sim_json_get(value, "name");
    if (cJSON_IsString(name) && name == value->child) {
        if (!strcmp(name->valuestring, suggestion->unknown)) return true;
        sim_suggestion_offer(suggestion, name->valuestring);
    }
    for (const cJSON *child = value->child; child; child = child->next) {
        if (holds_states && !strcmp(child->string, suggestion->unknown)) return true;
        if (holds_states) sim_suggestion_offer(suggestion, child->string);
        if (names_state(child, suggestion)) return true;
    }
    return false;
}

sim_status sim_check_state_name(sim_reader *in, const cJSON *name) {
    sim_suggestion suggestion = {.unknown = name->valuestring};
    if (names_state(sim_json_get(in->root, "brains"), &suggestion)) return SIM_OK;
    return sim_fail_unknown(in->err, name, "state", &suggestion);
}

sim_status sim_read_doing(sim_reader *in, const cJSON *name, uint32_t *index) {
    sim_doings *doings = &in->blueprint->doings;
    for (*index = 0; *index < doings->count; ++*index)
        if (!strcmp(doings->names[*index], name->valuestring)) return SIM_OK;
    SIM_TRY(sim_check_state_name(in, name));
    if (doings->count == SIM_MAX_DOINGS)
        return sim_json_fail(in->err, name,
                             "the brains ask about more than %d names with \"doing\"",
                             SIM_MAX_DOINGS);
    doings->names[doings->count++] = sim_pool_string(in->pool, name->valuestring);
    return doings->names[*index] ? SIM_OK : sim_fail_memory(in->err);
}
