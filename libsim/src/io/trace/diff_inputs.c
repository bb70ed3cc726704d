#include "base/hash.h"
#include "io/trace/diff.h"
#include "io/trace/digest.h"
#include "io/trace/encode.h"

#include <stdio.h>

static void compare_wholes(sim_survey *survey, const char *path, uint64_t a, uint64_t b,
                           const char *quote) {
    if (a == b) return;
    char texts[2][SIM_NUMBER_ROOM];
    for (int i = 0; i < 2; i++)
        snprintf(texts[i], sizeof texts[i], "%s%llu%s", quote, (unsigned long long)(i ? b : a),
                 quote);
    sim_survey_input(survey, path, texts[0], texts[1]);
}

static sim_status report_values(sim_survey *survey, const char *path, const cJSON *a,
                                const cJSON *b, sim_error *err) {
    sim_pool *pool = &survey->readers[0].pool;
    char *texts[2] = {NULL, NULL};
    if (a) SIM_TRY(sim_json_print(pool, a, SIM_JSON_ONE_LINE, &texts[0], err));
    if (b) SIM_TRY(sim_json_print(pool, b, SIM_JSON_ONE_LINE, &texts[1], err));
    sim_survey_input(survey, path, texts[0], texts[1]);
    sim_pool_free(pool, texts[0]);
    sim_pool_free(pool, texts[1]);
    return SIM_OK;
}

static sim_status compare_values(sim_survey *survey, char *path, const cJSON *a, const cJSON *b,
                                 sim_error *err);

static sim_status compare_part(sim_survey *survey, char *path, const char *key, size_t index,
                               const cJSON *a, const cJSON *b, sim_error *err) {
    bool overridden = !path[0] && key && (!strcmp(key, "seed") || !strcmp(key, "ticks"));
    if (overridden) return SIM_OK;
    size_t length = sim_path_push(path, key, index);
    SIM_TRY(compare_values(survey, path, a, b, err));
    path[length] = '\0';
    return SIM_OK;
}

static sim_status compare_objects(sim_survey *survey, char *path, const cJSON *a, const cJSON *b,
                                  sim_error *err) {
    for (const cJSON *part = a->child, *twin = NULL; part; part = part->next) {
        twin = sim_json_member_after(b, twin, part->string);
        SIM_TRY(compare_part(survey, path, part->string, 0, part, twin, err));
    }
    for (const cJSON *part = b->child, *twin = NULL; part; part = part->next) {
        twin = sim_json_member_after(a, twin, part->string);
        if (!twin) SIM_TRY(compare_part(survey, path, part->string, 0, NULL, part, err));
    }
    return SIM_OK;
}

static sim_status compare_lists(sim_survey *survey, char *path, const cJSON *a, const cJSON *b,
                                sim_error *err) {
    a = a->child;
    b = b->child;
    for (size_t index = 0; a || b; index++) {
        SIM_TRY(compare_part(survey, path, NULL, index, a, b, err));
        a = a ? a->next : NULL;
        b = b ? b->next : NULL;
    }
    return SIM_OK;
}

/* A list of numbers, such as a position, is reported whole. */
static bool has_records(const cJSON *value) {
    return cJSON_IsArray(value) && !cJSON_IsNumber(value->child);
}

static sim_status compare_values(sim_survey *survey, char *path, const cJSON *a, const cJSON *b,
                                 sim_error *err) {
    if (a && b) {
        if (cJSON_IsObject(a) && cJSON_IsObject(b)) return compare_objects(survey, path, a, b, err);
        if (has_records(a) && has_records(b)) return compare_lists(survey, path, a, b, err);
        if (sim_digest(a) == sim_digest(b)) return SIM_OK;
    }
    return a || b ? report_values(survey, path, a, b, err) : SIM_OK;
}

/* Leaves `text` empty if the trace has no such asset. */
static void digest_asset(const sim_trace_reader *reader, const char *name, char *text) {
    *text = '\0';
    for (size_t i = 0; i < reader->asset_count; i++) {
        const sim_asset *asset = &reader->assets[i];
        if (strcmp(asset->name, name) == 0)
            *sim_put_hash(text, sim_hash(asset->bytes.data, asset->bytes.size, 0)) = '\0';
    }
}

static void compare_assets(sim_survey *survey) {
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < survey->readers[side].asset_count; i++) {
            const char *name = survey->readers[side].assets[i].name;
            char a[SIM_NUMBER_ROOM], b[SIM_NUMBER_ROOM], path[SIM_PATH_BYTES] = "assets";
            digest_asset(&survey->readers[0], name, a);
            digest_asset(&survey->readers[1], name, b);
            if (strcmp(a, b) == 0 || (side == 1 && a[0])) continue;
            sim_path_push(path, name, 0);
            sim_survey_input(survey, path, a[0] ? a : NULL, b[0] ? b : NULL);
        }
    }
}

sim_status sim_survey_inputs(sim_survey *survey, sim_error *err) {
    const sim_trace_header *a = &survey->readers[0].header, *b = &survey->readers[1].header;
    compare_wholes(survey, "behaviour", a->behaviour, b->behaviour, "");
    compare_wholes(survey, "seed", a->seed, b->seed, "\"");
    compare_wholes(survey, "ticks", a->ticks, b->ticks, "");
    if (!sim_trace_rate_agrees(a) || !sim_trace_rate_agrees(b))
        compare_wholes(survey, "tick_rate", a->tick_rate, b->tick_rate, "");
    char path[SIM_PATH_BYTES] = "words";
    SIM_TRY(compare_values(survey, path, sim_json_get(a->root, "words"),
                           sim_json_get(b->root, "words"), err));
    path[0] = '\0';
    SIM_TRY(compare_values(survey, path, a->scenario, b->scenario, err));
    sim_path_push(path, "order", 0);
    if (sim_digest(a->scenario) == sim_digest(b->scenario))
        SIM_TRY(compare_values(survey, path, sim_json_get(a->root, "order"),
                               sim_json_get(b->root, "order"), err));
    compare_assets(survey);
    return SIM_OK;
}
