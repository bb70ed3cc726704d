/* "KEY=VALUE": a dotted path into the resolved scenario, and what to put there. */
#include "base/text.h"
#include "io/scenario/document.h"
#include "io/scenario/suggest.h"

#include <stdio.h>
#include <string.h>

typedef struct setting {
    sim_document *document;
    const char *key;
    const cJSON *value;
    uint32_t match_count;
    /* Where the path got furthest before it matched nothing. */
    const cJSON *dead_end;
    const char *unmatched;
} setting;

/* `step` ends at a dot. */
static bool step_matches(const char *step, const cJSON *child, uint32_t index) {
    size_t length = strcspn(step, ".");
    if (length == 1 && *step == '*') return true;
    char digits[16];
    if (!child->string) snprintf(digits, sizeof digits, "%u", index);
    const char *name = child->string ? child->string : digits;
    return !strncmp(name, step, length) && !name[length];
}

static sim_status assign(setting *set, cJSON *target) {
    cJSON *copy = NULL;
    SIM_TRY(sim_json_copy(&set->document->arena, set->value, &copy, set->document->err));
    sim_json_replace(target, copy);
    for (; target; target = sim_json_parent(target)) sim_json_set_implied(target, false);
    set->match_count++;
    return SIM_OK;
}

static sim_status follow(setting *set, cJSON *container, const char *path) {
    if (!set->dead_end || path > set->unmatched) {
        set->dead_end = container;
        set->unmatched = path;
    }
    const char *dot = strchr(path, '.');
    uint32_t index = 0;
    for (cJSON *child = container->child; child; child = child->next)
        if (step_matches(path, child, index++))
            SIM_TRY(dot ? follow(set, child, dot + 1) : assign(set, child));
    return SIM_OK;
}

static sim_status fail_unmatched(const setting *set, const char *origin) {
    char step[SIM_MAX_NAME_BYTES + 1];
    snprintf(step, sizeof step, "%.*s", (int)strcspn(set->unmatched, "."), set->unmatched);
    sim_error *err = set->document->err;
    if (cJSON_IsObject(set->dead_end)) {
        sim_suggestion suggestion = {.unknown = step};
        sim_suggestion_offer_keys(&suggestion, set->dead_end);
        sim_error_set(err, SIM_ERR_INVALID, origin, 0, 0, set->key, "nothing matches \"%s\"; %s",
                      step, sim_suggestion_advice(&suggestion));
    } else {
        sim_error_set(err, SIM_ERR_INVALID, origin, 0, 0, set->key,
                      "nothing matches \"%s\", since %.*s is %s%s", step,
                      (int)(set->unmatched - set->key - 1), set->key,
                      sim_json_describe(set->dead_end).text,
                      cJSON_IsArray(set->dead_end) ? ", counted from 0" : "");
    }
    return SIM_ERR_INVALID;
}

static sim_status parse(sim_document *document, const char *text, const char *origin,
                        cJSON **value) {
    sim_bytes bytes = {(const uint8_t *)text, strlen(text)};
    return sim_json_parse(&document->arena, bytes, origin, 0, value, document->err);
}

/* What is not JSON is quoted and read again, which holds it to the same rules as any text. */
static sim_status parse_value(sim_document *document, const char *text, const char *origin,
                              cJSON **value) {
    sim_status status = parse(document, text, origin, value);
    if (status != SIM_ERR_INVALID) return status;
    const cJSON string = {.type = cJSON_String, .valuestring = (char *)text};
    char *quoted = NULL;
    SIM_TRY(
        sim_json_print(document->arena.pool, &string, SIM_JSON_ONE_LINE, &quoted, document->err));
    return parse(document, quoted, origin, value);
}

static bool is_utf8(const char *text) {
    for (uint32_t length; *text && (length = sim_utf8_length(text)) > 0;) text += length;
    return !*text;
}

sim_status sim_document_set(sim_document *document, const char *text) {
    const char *origin = "--set";
    char *key = sim_pool_string(document->arena.pool, text);
    if (!key) return sim_fail_memory(document->err);
    char *equals = strchr(key, '=');
    if (!equals || equals == key)
        return sim_fail_in(document->err, SIM_ERR_INVALID, origin, 0,
                           "expected KEY=VALUE, got \"%s\"", text);
    if (!is_utf8(text))
        return sim_fail_in(document->err, SIM_ERR_INVALID, origin, 0, "\"%s\" is not valid UTF-8",
                           text);
    *equals = '\0';

    cJSON *value = NULL;
    SIM_TRY(parse_value(document, equals + 1, origin, &value));
    setting set = {.document = document, .key = key, .value = value};
    SIM_TRY(follow(&set, document->root, key));
    if (set.match_count == 0) return fail_unmatched(&set, origin);
    const cJSON *extends = sim_json_get(document->root, "extends");
    if (extends)
        return sim_json_fail(document->err, extends, "only a file can say what it extends");
    return sim_document_resolve(document);
}
