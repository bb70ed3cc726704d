/* Reads a trace's header and assets, checks them, and builds their level. */
#include "base/behaviour.h"
#include "base/hash.h"
#include "io/scenario/load.h"
#include "io/trace/digest.h"
#include "io/trace/inputs.h"
#include "io/trace/order.h"
#include "io/trace/reader.h"
#include "io/trace/scan.h"
#include "io/trace/words.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_ASSETS = 4096 };

static sim_status read_whole(const cJSON *root, const char *key, uint64_t least, uint64_t most,
                             uint64_t *out, sim_error *err) {
    const cJSON *value = sim_json_get(root, key);
    if (!value) return sim_json_fail(err, root, "the header lacks \"%s\"", key);
    if (sim_json_u64(value, out) && *out >= least && *out <= most) return SIM_OK;
    return sim_json_fail(err, value,
                         "expected a whole number from %" PRIu64 " to %" PRIu64 ", got %s", least,
                         most, sim_json_describe(value).text);
}

/* Why a first line cannot be a header, or NULL. */
static const char *header_fault(sim_line line) {
    if (!line.text) return "this is not a trace: it is empty";
    if (!strncmp(line.text, "\xFF\xFE", 2) || !strncmp(line.text, "\xFE\xFF", 2))
        return "a trace is UTF-8, and this is UTF-16";
    if (strstr(line.text, "}\r{")) return "a trace's lines end with LF or CRLF, and these with CR";
    sim_scanner in = {.at = line.text};
    if (sim_scan_find(&in, "type") && sim_token_equals(sim_scan_token(&in), "header")) return NULL;
    return "this is not a trace, whose first line is a whole object with \"type\": \"header\"";
}

static sim_status parse_header(sim_trace_reader *reader, sim_error *err) {
    sim_line line;
    SIM_TRY(sim_source_next(&reader->source, &line, err));
    uint32_t number = reader->header.line = reader->source.line;
    const char *path = reader->def.path, *fault = header_fault(line);
    if (fault) return sim_fail_in(err, SIM_ERR_INVALID, path, number, "%s", fault);
    sim_bytes text = {(const uint8_t *)line.text, line.length};
    sim_status status =
        sim_json_parse(&reader->arena, text, path, number, &reader->header.root, err);
    if (status != SIM_ERR_INVALID || line.terminated) return status;
    return sim_fail_in(err, status, path, number, "the trace is cut short within its header");
}

sim_status sim_trace_read_header(sim_trace_reader *reader, sim_error *err) {
    SIM_TRY(parse_header(reader, err));
    sim_trace_header *header = &reader->header;
    const cJSON *root = header->root;
    uint64_t format = 0, behaviour = 0, tick_rate = 0, frame_every = 0;
    SIM_TRY(read_whole(root, "format", 1, UINT32_MAX, &format, err));
    if (format > SIM_TRACE_FORMAT)
        return sim_fail_in(err, SIM_ERR_INVALID, reader->def.path, header->line,
                           "the trace has format %" PRIu64 ", and this release reads up to format "
                           "%d: it takes a newer islesim",
                           format, SIM_TRACE_FORMAT);
    SIM_TRY(read_whole(root, "behaviour", 0, UINT32_MAX, &behaviour, err));
    SIM_TRY(read_whole(root, "seed", 0, UINT64_MAX, &header->seed, err));
    SIM_TRY(read_whole(root, "ticks", 0, SIM_MAX_TICKS, &header->ticks, err));
    SIM_TRY(read_whole(root, "tick_rate", 1, UINT32_MAX, &tick_rate, err));
    SIM_TRY(read_whole(root, "frame_every", 1, UINT32_MAX, &frame_every, err));
    SIM_TRY(sim_trace_read_words(reader, err));
    header->behaviour = (uint32_t)behaviour;
    header->tick_rate = (uint32_t)tick_rate;
    header->frame_every = (uint32_t)frame_every;
    header->scenario = sim_json_get(root, "scenario");
    sim_order_restore(header->scenario, sim_json_get(root, "order"));
    if (cJSON_IsObject(header->scenario)) return SIM_OK;
    return sim_json_fail(err, root, "the header lacks the object \"scenario\"");
}

static int base64_value(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

/* Appends at *size. False if the text is not base64. */
static bool decode_base64(const char *text, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0, held = 0;
    for (int value; (value = base64_value(*text)) >= 0; text++) {
        bits = (bits << 6 & 0xffff) | (uint32_t)value;
        held += 6;
        if (held >= 8) bytes[(*size)++] = (uint8_t)(bits >> (held -= 8));
    }
    return text[strspn(text, "=")] == '\0';
}

static bool start_asset(sim_trace_reader *reader, const struct sim_asset_piece *piece) {
    const char *name = sim_pool_string(&reader->pool, piece->name);
    if (!name || !SIM_RESERVE(&reader->pool, reader->assets, reader->asset_capacity,
                              reader->asset_count + 1))
        return false;
    reader->assets[reader->asset_count++] = (sim_asset){.name = name};
    reader->asset_bytes = NULL;
    reader->asset_bytes_capacity = 0;
    reader->asset_size = piece->size;
    reader->all_asset_sizes += piece->size;
    return true;
}

/* Memory follows the bytes that have come, since a damaged `size` could ask for any amount. */
sim_status sim_trace_add_piece(sim_trace_reader *reader, sim_error *err) {
    const struct sim_asset_piece *piece = &reader->entry.piece;
    size_t count = reader->asset_count;
    bool starts = count == 0 || reader->assets[count - 1].bytes.size == reader->asset_size;
    if (starts && !start_asset(reader, piece)) return sim_fail_memory(err);
    sim_asset *asset = &reader->assets[reader->asset_count - 1];
    if (reader->all_asset_sizes > SIM_MAX_ASSET_BYTES)
        return sim_fail_in(err, SIM_ERR_INVALID, reader->def.path, reader->source.line,
                           "\"%s\" takes the assets over the limit of %d MiB", asset->name,
                           SIM_MAX_ASSET_BYTES >> 20);
    enum { SLACK = 8 }; /* bytes that the last group of base64 seems to need */
    if (!sim_pool_reserve_bytes(&reader->pool, &reader->asset_bytes, &reader->asset_bytes_capacity,
                                asset->bytes.size + strlen(piece->data) / 4 * 3 + 3,
                                reader->asset_size + SLACK))
        return sim_fail_memory(err);
    asset->bytes.data = reader->asset_bytes;

    const char *fault = NULL;
    if (reader->asset_count > MOST_ASSETS)
        fault = "is one asset too many";
    else if (piece->offset != asset->bytes.size || piece->size != reader->asset_size ||
             strcmp(piece->name, asset->name) != 0)
        fault = "does not follow from the line before";
    else if (!decode_base64(piece->data, reader->asset_bytes, &asset->bytes.size))
        fault = "is not base64";
    else if (asset->bytes.size > reader->asset_size)
        fault = "runs past its size";
    if (!fault) return SIM_OK;
    return sim_fail_in(err, SIM_ERR_INVALID, reader->def.path, reader->source.line,
                       "this piece of \"%s\" %s", piece->name, fault);
}

static void check_assets(const sim_trace_reader *reader, const cJSON *digests,
                         sim_changes *changes) {
    for (size_t i = 0; i < reader->asset_count; i++) {
        const sim_asset *asset = &reader->assets[i];
        uint64_t actual = sim_hash(asset->bytes.data, asset->bytes.size, 0);
        if (sim_digest_matches(sim_json_get(digests, asset->name), actual)) continue;
        char what[SIM_PATH_BYTES];
        snprintf(what, sizeof what, "the asset \"%s\"", asset->name);
        sim_changes_add(changes, what);
    }
}

bool sim_trace_rate_agrees(const sim_trace_header *header) {
    const cJSON *value = sim_json_get(header->scenario, "tick_rate");
    uint64_t rate = 0;
    return !value || !sim_json_u64(value, &rate) || rate == header->tick_rate;
}

sim_status sim_trace_check_inputs(const sim_trace_reader *reader, sim_error *err) {
    const sim_trace_header *header = &reader->header;
    const char *file = reader->def.path;
    if (header->behaviour != SIM_BEHAVIOUR)
        return sim_fail_in(err, SIM_ERR_CHECK, file, 0,
                           "cannot simulate it again: it was recorded with behaviour %u, and this "
                           "release has behaviour %d",
                           header->behaviour, SIM_BEHAVIOUR);
    SIM_TRY(sim_trace_check_words(reader, err));
    const cJSON *digests = sim_json_get(header->root, "digests");
    if (!cJSON_IsObject(digests))
        return sim_json_fail(err, header->root, "the header lacks the object \"digests\"");
    if (reader->cut_early && reader->asset_count < sim_json_count(sim_json_get(digests, "assets")))
        return sim_fail_in(err, SIM_ERR_CHECK, file, 0,
                           "cannot simulate it again: it is cut short within its assets");

    sim_changes changes = {0};
    char text[SIM_PATH_BYTES];
    snprintf(text, sizeof text, "%" PRIu64, header->seed);
    if (!sim_digest_matches(sim_json_get(digests, "seed"), sim_digest_text(text)))
        sim_changes_add(&changes, "seed");
    if (!sim_digest_matches(sim_json_get(digests, "ticks"),
                            sim_digest_number((double)header->ticks)))
        sim_changes_add(&changes, "ticks");
    snprintf(text, sizeof text, "order");
    sim_digest_check(sim_json_get(header->root, "order"), sim_json_get(digests, "order"), text,
                     &changes);
    text[0] = '\0';
    sim_digest_check(header->scenario, sim_json_get(digests, "scenario"), text, &changes);
    check_assets(reader, sim_json_get(digests, "assets"), &changes);
    if (changes.count == 0 && !sim_trace_rate_agrees(header))
        sim_changes_add(&changes, "tick_rate");
    if (changes.count == 0) return SIM_OK;
    return sim_fail_in(err, SIM_ERR_CHECK, file, 0,
                       "cannot simulate it again: changed since it was recorded: %s", changes.list);
}

sim_status sim_trace_build_level(sim_trace_reader *reader, const cJSON *scenario, sim_level **out,
                                 sim_error *err) {
    char *text = NULL;
    SIM_TRY(sim_json_print(&reader->pool, scenario, SIM_JSON_ONE_LINE, &text, err));
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = reader->def.path;
    def.text = text;
    def.words = reader->def.words;
    def.word_count = reader->def.word_count;
    def.threads = reader->def.threads;
    def.allocator = reader->def.allocator;
    sim_status status =
        sim_level_create_sealed(&def, reader->assets, (uint32_t)reader->asset_count, out, err);
    sim_pool_free(&reader->pool, text);
    if (status != SIM_OK && err && err->json_path[0] && err->line) { /* a place in `text` */
        err->line = reader->header.line;
        err->column = 0;
    }
    return status;
}
