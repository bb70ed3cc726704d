/* "Did you mean": given a name that is unknown, is offered those that are known. */
#ifndef SIM_IO_SCENARIO_SUGGEST_H
#define SIM_IO_SCENARIO_SUGGEST_H

#include "io/json/json.h"

/* Start one as `{.unknown = ...}`. */
typedef struct sim_suggestion {
    const char *unknown;
    const char *nearest; /* NULL while none is near */
    uint32_t distance;
    bool cut_short;
    char known[300]; /* those offered, as far as they fit */
    char advice[340];
} sim_suggestion;

void sim_suggestion_offer(sim_suggestion *suggestion, const char *known);
/* Offers the keys of an object. */
void sim_suggestion_offer_keys(sim_suggestion *suggestion, const cJSON *object);
/* The end of a message: the nearest name, or else the known ones. */
const char *sim_suggestion_advice(sim_suggestion *suggestion);

/* `noun` says what kind of name it is, such as "species". */
#define sim_fail_unknown(err, value, noun, suggestion)                                             \
    sim_json_fail(err, value, "unknown %s \"%.100s\"; %s", noun, (suggestion)->unknown,            \
                  sim_suggestion_advice(suggestion))

#endif
