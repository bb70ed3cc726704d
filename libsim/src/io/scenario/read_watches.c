/* What a run is watched for: `end` and `expect`. */
#include "io/scenario/reader.h"

#include <stdio.h>
#include <string.h>

sim_status sim_read_event(sim_reader *in, const cJSON *name, uint32_t *event) {
    *event = sim_find_event(in->blueprint, name->valuestring);
    if (*event != SIM_NONE) return SIM_OK;
    sim_suggestion suggestion = {.unknown = name->valuestring};
    for (uint32_t i = 0; i < in->blueprint->event_count; i++)
        sim_suggestion_offer(&suggestion, in->blueprint->event_names[i]);
    return sim_fail_unknown(in->err, name, "event", &suggestion);
}

/* Offers each name, or without a `suggestion` notes it among the reader's subjects. */
static sim_status list_subjects(sim_reader *in, sim_suggestion *suggestion) {
    const char *const lists[] = {"players",  "food",     "creatures", "things",
                                 "spawners", "triggers", "props",     "bodies"};
    for (size_t i = 0; i < SIM_COUNT(lists); i++) {
        const cJSON *each = NULL;
        cJSON_ArrayForEach (each, sim_json_get(in->root, lists[i])) {
            const cJSON *known = sim_json_get(each, "name");
            if (!known || (!strcmp(lists[i], "props") && !sim_json_get(each, "door"))) continue;
            if (suggestion)
                sim_suggestion_offer(suggestion, known->valuestring);
            else if (!sim_names_add(&in->subjects, in->document->arena.pool, known->valuestring,
                                    each))
                return sim_fail_memory(in->err);
        }
    }
    return SIM_OK;
}

sim_status sim_read_who(sim_reader *in, const cJSON *from, const char *key, sim_who *who) {
    const cJSON *name = sim_json_get(from, key);
    if (!name) return SIM_OK;
    *who = (sim_who){.given = true, .name = sim_read_text(in, from, key)};
    if (sim_select_species(in, name->valuestring, &who->species) ||
        sim_names_find(&in->waymarkers, name->valuestring))
        return SIM_OK;
    if (in->subjects.count == 0) SIM_TRY(list_subjects(in, NULL));
    if (sim_names_find(&in->subjects, name->valuestring)) return SIM_OK;
    sim_suggestion suggestion = {.unknown = name->valuestring};
    sim_offer_selectors(in, &suggestion);
    sim_offer_waymarkers(in, &suggestion);
    SIM_TRY(list_subjects(in, &suggestion));
    return sim_fail_unknown(in->err, name, "name, species, role or tag", &suggestion);
}

static sim_status read_match(sim_reader *in, const cJSON *from, const cJSON *event,
                             sim_watch *watch) {
    SIM_TRY(sim_read_event(in, event, &watch->event));
    SIM_TRY(sim_read_who(in, from, "who", &watch->who));
    return sim_read_who(in, from, "target", &watch->target);
}

/* Refuses keys that `chosen` would leave without effect. A count of 1 is the default. */
static sim_status refuse_beside(sim_reader *in, const cJSON *chosen, const char *const *keys) {
    for (; *keys; keys++) {
        const cJSON *other = sim_json_get(sim_json_parent(chosen), *keys);
        if (other && (strcmp(*keys, "count") != 0 || other->valuedouble != 1))
            return sim_json_fail(in->err, other, "\"%s\" does not go with \"%s\"", *keys,
                                 chosen->string);
    }
    return SIM_OK;
}

static sim_status read_ending(sim_reader *in, const cJSON *from, sim_watch *watch) {
    const cJSON *gone = sim_json_get(from, "gone"), *event = sim_json_get(from, "event");
    if (!gone && !event) return sim_json_fail(in->err, from, "expected \"gone\" or \"event\"");
    watch->kind = gone ? SIM_WATCH_GONE : SIM_WATCH_EVENT;
    if (!gone) return read_match(in, from, event, watch);
    SIM_TRY(refuse_beside(in, gone, (const char *[]){"event", "who", "target", "count", NULL}));
    watch->who.given = true;
    watch->who.name = sim_pool_string(in->pool, (gone->child ? gone->child : gone)->valuestring);
    return sim_read_selector(in, gone, &watch->who.species);
}

static sim_status check_outcome(sim_reader *in, const cJSON *outcome) {
    sim_suggestion suggestion = {.unknown = outcome->valuestring};
    const cJSON *ending = NULL;
    cJSON_ArrayForEach (ending, sim_json_get(in->root, "end")) {
        const char *known = sim_json_get(ending, "outcome")->valuestring;
        if (!strcmp(known, outcome->valuestring)) return SIM_OK;
        sim_suggestion_offer(&suggestion, known);
    }
    if (!strcmp(outcome->valuestring, "timeout")) return SIM_OK;
    sim_suggestion_offer(&suggestion, "timeout");
    return sim_fail_unknown(in->err, outcome, "outcome", &suggestion);
}

static sim_status read_expectation(sim_reader *in, const cJSON *from, sim_watch *watch) {
    const cJSON *outcome = sim_json_get(from, "outcome"), *never = sim_json_get(from, "never");
    const cJSON *event = sim_json_get(from, "event");
    if (outcome) {
        watch->kind = SIM_WATCH_OUTCOME;
        SIM_TRY(refuse_beside(
            in, outcome,
            (const char *[]){"event", "never", "who", "target", "before", "count", NULL}));
        return check_outcome(in, outcome);
    }
    if (!never && !event)
        return sim_json_fail(in->err, from, "expected \"event\", \"never\" or \"outcome\"");
    if (never) SIM_TRY(refuse_beside(in, never, (const char *[]){"event", "count", NULL}));
    watch->kind = never ? SIM_WATCH_NEVER : SIM_WATCH_EVENT;
    return read_match(in, from, never ? never : event, watch);
}

/* Such as "saw by scout before tick 120". */
static const char *in_words(sim_reader *in, const sim_watch *watch) {
    char text[4 * SIM_MAX_NAME_BYTES], count[32] = "", before[32] = "";
    if (watch->count > 1) snprintf(count, sizeof count, " at least %u times", watch->count);
    if (watch->before != UINT32_MAX)
        snprintf(before, sizeof before, " before tick %u", watch->before);
    if (watch->kind == SIM_WATCH_OUTCOME || watch->kind == SIM_WATCH_GONE)
        snprintf(text, sizeof text, "outcome %s", watch->outcome);
    else
        snprintf(
            text, sizeof text, "%s%s%s%s%s%s%s%s", watch->kind == SIM_WATCH_NEVER ? "never " : "",
            in->blueprint->event_names[watch->event], watch->who.given ? " by " : "",
            watch->who.given ? watch->who.name : "", watch->target.given ? " with target " : "",
            watch->target.given ? watch->target.name : "", count, before);
    return sim_pool_string(in->pool, text);
}

typedef sim_status watch_reader(sim_reader *in, const cJSON *from, sim_watch *watch);

static sim_status read_list(sim_reader *in, const char *key, watch_reader *read,
                            const sim_watch **out, uint32_t *count) {
    const cJSON *list = sim_json_get(in->root, key), *each = NULL;
    sim_watch *watches = SIM_ALLOC(in->pool, sim_watch, sim_json_count(list));
    if (!watches) return sim_fail_memory(in->err);
    *out = watches;
    cJSON_ArrayForEach (each, list) {
        sim_watch *watch = &watches[(*count)++];
        *watch = (sim_watch){
            .event = SIM_NONE,
            .before = sim_json_get(each, "before") ? sim_read_whole(each, "before") : UINT32_MAX,
            .count = sim_read_whole(each, "count"),
            .outcome = sim_read_text(in, each, "outcome"),
        };
        SIM_TRY(read(in, each, watch));
        if (in->pool->failed) return sim_fail_memory(in->err);
        watch->text = in_words(in, watch);
    }
    return SIM_OK;
}

sim_status sim_read_watches(sim_reader *in) {
    sim_blueprint *blueprint = in->blueprint;
    SIM_TRY(read_list(in, "end", read_ending, &blueprint->endings, &blueprint->ending_count));
    return read_list(in, "expect", read_expectation, &blueprint->expectations,
                     &blueprint->expectation_count);
}
