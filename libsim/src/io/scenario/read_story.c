/* Captions, cut-scenes and remarks. */
#include "io/scenario/reader.h"

static const float SECONDS_TO_NOTICE = 2, SECONDS_A_CHARACTER = 0.06f;

static float reading_time(const char *text) {
    uint32_t characters = 0;
    for (; *text; text++) characters += ((uint8_t)*text & 0xc0) != 0x80;
    return SECONDS_TO_NOTICE + SECONDS_A_CHARACTER * (float)characters;
}

/* `text` and `seconds` may be NULL. */
static sim_caption caption_of(sim_reader *in, const cJSON *text, const cJSON *seconds) {
    return (sim_caption){.text = text ? sim_pool_string(in->pool, text->valuestring) : NULL,
                         .seconds = seconds ? (float)seconds->valuedouble
                                            : reading_time(text ? text->valuestring : "")};
}

sim_status sim_read_story(sim_reader *in, const cJSON *from, sim_trigger *trigger) {
    const cJSON *caption = sim_json_get(from, "caption");
    if (caption)
        trigger->caption =
            caption_of(in, sim_json_get(caption, "text"), sim_json_get(caption, "seconds"));
    const cJSON *list = sim_json_get(from, "cutscene"), *each = NULL;
    sim_still *stills = SIM_ALLOC(in->pool, sim_still, sim_json_count(list));
    if (!stills) return sim_fail_memory(in->err);
    trigger->stills = stills;
    cJSON_ArrayForEach (each, list) {
        sim_still *still = &stills[trigger->still_count++];
        SIM_TRY(sim_read_scripted_camera(in, each, &still->camera));
        still->caption =
            caption_of(in, sim_json_get(each, "caption"), sim_json_get(each, "seconds"));
    }
    return SIM_OK;
}

sim_status sim_read_remarks(sim_reader *in, const cJSON *from, sim_species *species) {
    const cJSON *list = sim_json_get(from, "lines"), *each = NULL;
    if (!list->child) return SIM_OK;
    if (species->role != SIM_ROLE_PLAYER)
        return sim_json_fail(in->err, list,
                             "only a player makes remarks, but the role of \"%s\" is \"%s\"",
                             species->name, sim_role_names[species->role]);
    sim_caption *lines = SIM_ALLOC(in->pool, sim_caption, sim_json_count(list));
    if (!lines) return sim_fail_memory(in->err);
    species->remarks = (sim_remarks){.lines = lines, .after = sim_read_float(from, "after")};
    cJSON_ArrayForEach (each, list) lines[species->remarks.count++] = caption_of(in, each, NULL);
    return SIM_OK;
}
