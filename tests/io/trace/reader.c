/* The reader, against cJSON's reading of the same file. */
#include "io/trace/reader.h"
#include "../../cli/program.h"
#include "../../support/files.h"
#include "base/behaviour.h"
#include "io/trace/encode.h"
#include "io/trace/scan.h"
#include "reading.h"
#include "story.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

static sim_trace *opened(const char *path, warnings *heard) {
    sim_trace_def def = trace_def(path, heard);
    sim_trace *trace = NULL;
    sim_error err;
    cr_assert_eq(sim_trace_open(&def, &trace, &err), SIM_OK, "%s", err.message);
    return trace;
}

static bool is_text(const cJSON *object, const char *key, const char *text) {
    const char *expected = cJSON_GetStringValue(json_at(object, key));
    return expected && text ? strcmp(expected, text) == 0 : expected == text;
}

static bool is_thing(const cJSON *line, sim_id id, const char *species, const char *name,
                     sim_vec3 at) {
    return number_at(line, "id") == id && is_text(line, "kind", species) &&
           is_text(line, "name", name) && (float)number_at(line, "pos.0") == at.x &&
           (float)number_at(line, "pos.1") == at.y && (float)number_at(line, "pos.2") == at.z;
}

static void assert_frame(const sim_trace *trace, const sim_record *record, const cJSON *line) {
    sim_entity entity = {.size = sizeof entity};
    const cJSON *expected = NULL;
    size_t index = 0;
    cJSON_ArrayForEach (expected, json_at(line, "entities")) {
        cr_assert(sim_trace_entity(trace, index++, &entity));
        cr_assert(is_thing(expected, entity.id, entity.species, entity.name, entity.position));
        cr_assert(is_text(expected, "state", entity.state));
        cr_assert_float_eq(entity.yaw, number_at(expected, "yaw") * M_PI / 180, 1e-6);
        cr_assert_eq(entity.role, entity.id == 1 ? SIM_ROLE_PLAYER : SIM_ROLE_CREATURE);
    }
    cr_assert_eq(record->entity_count, index);
    cr_assert_not(sim_trace_entity(trace, index, &entity));
}

static void assert_reads_as(const char *path, const cJSON *lines, int warning_count) {
    warnings heard = {0};
    sim_trace *trace = opened(path, &heard);
    const cJSON *line = NULL;
    sim_record record = {.size = sizeof record};
    cJSON_ArrayForEach (line, lines) {
        bool frame = is_text(line, "type", "frame"), event = is_text(line, "type", "event");
        if (!frame && !event && !is_text(line, "type", "end")) continue;
        sim_error err;
        cr_assert_eq(sim_trace_read(trace, &record, &err), SIM_OK, "%u: %s", err.line, err.message);
        cr_assert_eq(record.kind, frame   ? SIM_RECORD_FRAME
                                  : event ? SIM_RECORD_EVENT
                                          : SIM_RECORD_END);
        cr_assert_eq((double)record.tick, number_at(line, "tick"));
        cr_assert(is_text(line, "outcome", record.outcome));
        if (frame) assert_frame(trace, &record, line);
        const sim_event *raised = record.event;
        if (event)
            cr_assert(is_text(line, "event", raised->event) &&
                      is_thing(line, raised->id, raised->species, raised->name, raised->position));
    }
    cr_assert_eq(sim_trace_read(trace, &record, NULL), SIM_OK);
    cr_assert(record.kind == SIM_RECORD_END && is_text(last_of(lines), "outcome", record.outcome));
    cr_assert_eq(heard.count, warning_count, "%s", heard.last.message);
    sim_trace_close(trace);
}

static sim_error error_in(const char *path) {
    sim_trace_def def = trace_def(path, NULL);
    sim_trace *trace = NULL;
    sim_error err;
    sim_status status = sim_trace_open(&def, &trace, &err);
    sim_record record = {.size = sizeof record};
    while (status == SIM_OK && record.kind != SIM_RECORD_END)
        status = sim_trace_read(trace, &record, &err);
    cr_assert_eq(status, SIM_ERR_INVALID);
    if (trace) cr_assert_eq(sim_trace_read(trace, &record, NULL), SIM_ERR_INVALID);
    sim_trace_close(trace);
    return err;
}

Test(trace_reader, gives_the_header_and_every_record) {
    const char *path = record_story("t.gz", (story){0});
    assert_reads_as(path, read_trace(path, false), 0);
    sim_trace *trace = opened(path, NULL);
    sim_trace_info info = {.size = sizeof info};
    sim_trace_describe(trace, &info);
    cr_assert(info.seed == UINT64_MAX && info.ticks == STORY_TICKS && info.tick_rate == 30 &&
              info.frame_every == STORY_FRAME_EVERY);
    sim_level_info level = {.size = sizeof level};
    sim_level_describe(info.level, &level);
    cr_assert(level.columns == 4 && level.extent_x == 30);
    sim_trace_close(trace);
}

/* The file is never recorded afresh: it stands for the traces that users have kept. */
Test(trace_reader, a_kept_trace_of_format_1_reads_and_matches_its_digests) {
    const char *path = SOURCE_DIR "/tests/fixtures/format1/older.jsonl.gz";
    assert_reads_as(path, read_trace(path, false), 0);
    sim_trace_def def = trace_def(path, NULL);
    sim_trace_reader reader;
    sim_error err;
    cr_assert_eq(sim_trace_reader_open(&reader, &def, NULL), SIM_OK);
    reader.header.behaviour = SIM_BEHAVIOUR;
    cr_assert_eq(sim_trace_check_inputs(&reader, &err), SIM_OK, "%s", err.message);
    sim_trace_reader_close(&reader);
}

static void respell_text(FILE *to, const char *text) {
    fputc('"', to);
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at < 0x80) {
            fprintf(to, "\\u%04X", *at);
        } else if (strncmp((const char *)at, "\xf0\x9f\x90\xa7", 4) == 0) {
            fputs("\\ud83d\\udc27", to);
            at += 3;
        } else {
            fputc(*at, to);
        }
    }
    fputc('"', to);
}

/* Keys in reverse, every letter escaped, every number with an exponent, and spaces all round. */
static void respell(FILE *to, const cJSON *value, bool add_keys) {
    bool object = cJSON_IsObject(value);
    if (cJSON_IsString(value)) {
        respell_text(to, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        fprintf(to, "%.20E", value->valuedouble);
    } else if (!object && !cJSON_IsArray(value)) {
        fputs(cJSON_IsNull(value) ? "null" : cJSON_IsTrue(value) ? "true" : "false", to);
    } else {
        fputs(object ? " {\t" : "[ ", to);
        if (object && add_keys) fputs("\"later\": {\"type\": [\"}\", -1e-3, true, null, {}]},", to);
        for (int i = 0, count = cJSON_GetArraySize(value); i < count; i++) {
            const cJSON *child = cJSON_GetArrayItem(value, object ? count - 1 - i : i);
            if (i > 0) fputs(" , ", to);
            if (object) respell_text(to, child->string), fputs(" : ", to);
            respell(to, child, add_keys && !json_at(value, "scenario"));
        }
        fputs(object ? " } " : " ]", to);
    }
}

Test(trace_reader, another_spelling_reads_and_replays_alike) {
    const cJSON *lines = read_trace(record_story("t", (story){0}), false), *line = NULL;
    const char *path = scratch_path("respelled");
    FILE *to = fopen(path, "w");
    fputs("\xEF\xBB\xBF", to);
    cJSON_ArrayForEach (line, lines) {
        respell(to, line, true);
        if (line->next) fputs("\r\n\r\n{\"tick\": \"soon\", \"type\": \"later\"}\r\n", to);
    }
    fclose(to);
    assert_reads_as(path, lines, 0);
    replayed result = replay_whole(path);
    cr_assert(result.status == SIM_OK && result.ended, "%s", result.error.message);
}

Test(trace_reader, any_float_reads_back_to_the_same_bits) {
    for (uint64_t i = 0; i < 200000; i++) {
        uint32_t bits = (uint32_t)(i * 0x9e3779b97f4a7c15u >> 32), read_bits = 0;
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value)) continue;
        char text[SIM_NUMBER_ROOM + 1];
        *sim_put_float(text, value) = '\0';
        sim_scanner in = {.at = text};
        value = sim_scan_float(&in);
        memcpy(&read_bits, &value, sizeof value);
        if (in.expected || *in.at || read_bits != bits) cr_assert_fail("%s", text);
    }
}

Test(trace_reader, another_behaviour_opens_and_a_newer_format_does_not) {
    const char *path = record_story("t", (story){0});
    const cJSON *lines = read_trace(path, false);
    const char *behaviour = formatted("\"behaviour\":%d", SIM_BEHAVIOUR);
    assert_reads_as(edited(path, behaviour, "\"behaviour\":0"), lines, 0);
    const char *later =
        edited(edited(path, behaviour, "\"behaviour\":999"), "\"speed\":4", "\"wings\":4");
    assert_reads_as(later, lines, 1);
    sim_trace *trace = opened(later, NULL);
    sim_trace_info info = {.size = sizeof info};
    sim_trace_describe(trace, &info);
    sim_level_info level = {.size = sizeof level};
    sim_level_describe(info.level, &level);
    cr_assert_eq(level.columns, 4, "the terrain still loads");
    sim_trace_close(trace);
    assert_contains(error_in(edited(path, "\"format\":1", "\"format\":2")).message,
                    "newer islesim");
}

Test(trace_reader, damage_is_an_error_at_its_line) {
    const char *path = record_story("t", (story){0}), *text = read_file(path, NULL);
    const char *const edits[][2] = {
        {"0.75}", "0.75"},
        {"0.75}", "0.75}}"},
        {"0.75}", "0.75,}"},
        {"0.75}", "00.75}"},
        {"0.75}", "1.}"},
        {"0.75}", "1e}"},
        {",\"forward\":0.75", ""},
        {"\"tick\":12,\"command", "\"tick\":2,\"command"},
        {"\"tick\":13,", "\"tick\":13.5,"},
        {"\"tick\":13,\"hash\":\"", "\"tick\":13,\"hash\":\"f"},
        {"\"event\":\"hit", "\"event\":\"\xff"},
        {"\"event\":\"hit", "\"event\":\"\\q"},
        {"{\"type\":\"hash\"", "{\"kind\":\"hash\""},
        {"{\"id\":2,", "{"},
        {"\"data\":\"", "\"data\":\"*"},
        {"\"offset\":0", "\"offset\":3"},
        {"\"outcome\":\"timeout\"", "\"outcome\":7"},
    };
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++)
        cr_assert_eq(error_in(edited(path, edits[i][0], edits[i][1])).line,
                     line_number_of(text, edits[i][0]), "%s", edits[i][1]);
    assert_contains(error_in(scratch_text("two", formatted("%s%s", text, text))).message,
                    "after its end");
    assert_contains(error_in(edited(path, "}\n", "}\r")).message, "with CR");
    assert_contains(error_in(scratch_text("empty", "")).message, "empty");
    assert_contains(error_in(scratch_text("scenario", "{\"format\": 1}")).message, "not a trace");

    size_t size = 0;
    char *gzipped = (char *)read_file(record_story("t.gz", (story){0}), &size);
    gzipped[size - 6] ^= 1;
    assert_contains(error_in(scratch_bytes("t.gz", gzipped, size)).message, "gzip");
}

static void assert_cut_opens(const char *path, const cJSON *whole_lines) {
    int count = cJSON_GetArraySize(whole_lines);
    if (count == 0) {
        error_in(path);
        return;
    }
    assert_reads_as(path, whole_lines, count == 1 ? 2 : 1); /* without its asset, no terrain */
    replayed result = replay_whole(path);
    /* The first hash is in the third line, and without one there is nothing to check. */
    cr_assert_eq(result.status, count <= 2 ? SIM_ERR_CHECK : SIM_OK, "%s", result.error.message);
    assert_contains(result.heard.last.message, "cut short");
    const cJSON *last = last_of(whole_lines);
    if (count > 2)
        cr_assert_eq((double)result.tick, number_at(last, "tick") + is_text(last, "type", "event"));
}

Test(trace_reader, a_cut_anywhere_leaves_the_whole_lines) {
    const char *text = read_file(record_story("t", (story){.ticks = 26}), NULL);
    for (const char *line = text, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        const cJSON *before = read_trace(scratch_bytes("cut", text, (size_t)(line - text)), true);
        const char *cuts[] = {line, line + 1, line + 11, line + (end - line) / 2, end - 1};
        for (size_t i = 0; i < sizeof cuts / sizeof cuts[0]; i++)
            assert_cut_opens(scratch_bytes("cut", text, (size_t)(cuts[i] - text)), before);
    }
}

Test(trace_reader, a_cut_gzip_stream_leaves_the_whole_lines) {
    size_t size = 0;
    const char *bytes = read_file(record_story("t.gz", (story){0}), &size);
    for (size_t lost = 1; lost < size; lost += 1 + lost / 6) {
        const char *path = scratch_bytes("cut.gz", bytes, size - lost);
        const cJSON *lines = read_trace(path, true);
        replayed result = replay_whole(path);
        bool has_a_hash = cJSON_GetArraySize(lines) >= 3;
        if (!has_a_hash) continue;
        cr_assert_eq(result.status, SIM_OK, "%zu: %s", lost, result.error.message);
        cr_assert_eq(result.heard.count, 1);
        if (json_at(last_of(lines), "tick"))
            cr_assert_geq((double)result.tick, number_at(last_of(lines), "tick"));
    }
    error_in(scratch_bytes("cut.gz", bytes, 1));
    error_in(scratch_bytes("cut.gz", bytes, 100));
}

/* Reads `frames` frames of `entities` each, and as many events. */
static tally cost_of_reading(const char *start, int frames, int entities) {
    gzFile to = gzopen(scratch_path("long.gz"), "w1");
    gzputs(to, start);
    for (int tick = 0; tick < frames; tick++) {
        gzprintf(to, "{\"type\":\"frame\",\"tick\":%d,\"hash\":\"%016x\",\"entities\":[", tick,
                 tick);
        for (int id = 1; id <= entities; id++)
            gzprintf(to, "%s{\"id\":%d,\"kind\":\"walker\",\"pos\":[1,2,3]}", id > 1 ? "," : "",
                     id);
        gzprintf(to, "]}\n{\"type\":\"event\",\"tick\":%d,\"event\":\"saw\",\"id\":1}\n", tick);
    }
    gzclose(to);
    tally count = {0};
    sim_trace_def def = trace_def(scratch_path("long.gz"), NULL);
    def.allocator = tallied(&count);
    sim_trace *trace = NULL;
    cr_assert_eq(sim_trace_open(&def, &trace, NULL), SIM_OK);
    sim_record record = {.size = sizeof record};
    int records = 0;
    while (sim_trace_read(trace, &record, NULL) == SIM_OK && record.kind != SIM_RECORD_END)
        records++;
    cr_assert_eq(records, 2 * frames);
    sim_trace_close(trace);
    cr_assert_eq(count.live_bytes, 0);
    return count;
}

static const char *header_and_asset(void) {
    const char *text = read_file(record_story("t", (story){.ticks = 1}), NULL);
    return formatted("%.*s", (int)(strstr(text, "{\"type\":\"frame\"") - text), text);
}

Test(trace_reader, half_a_million_records_take_no_more_memory_than_a_tenth_of_them) {
    const char *start = header_and_asset();
    tally few = cost_of_reading(start, 25000, 1), many = cost_of_reading(start, 250000, 1);
    cr_assert_eq(many.calls, few.calls);
    cr_assert_eq(many.all_bytes, few.all_bytes);
}

/* A buffer that grew by a fixed step would copy, and so allocate, 64 times as much. */
Test(trace_reader, a_frame_eight_times_as_long_costs_at_most_in_proportion) {
    const char *start = header_and_asset();
    tally few = cost_of_reading(start, 1, 40000), many = cost_of_reading(start, 1, 320000);
    cr_assert_leq(many.calls, few.calls + 8);
    cr_assert_leq(many.all_bytes, 2 * 8 * few.all_bytes);
}
