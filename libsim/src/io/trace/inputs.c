#include "io/trace/inputs.h"

#include "base/behaviour.h"
#include "base/hash.h"
#include "io/trace/digest.h"
#include "io/trace/encode.h"
#include "io/trace/order.h"
#include "io/trace/source.h"
#include "io/trace/words.h"
#include "world/blueprint.h"

enum { DIGEST_BYTES = 8 << 20 /* of a header, kept for all but the scenario */ };
/* Multiples of 3, so that only an asset's last group is padded. */
enum { ASSET_LINE_BYTES = 48 << 10, BASE64_STEP_BYTES = SIM_SINK_ROOM / 4 * 3 };

static void write_digests(sim_sink *sink, const sim_world_def *def, const cJSON *scenario,
                          const cJSON *order) {
    const sim_blueprint *blueprint = sim_level_blueprint(def->level);
    char seed[SIM_NUMBER_ROOM];
    *sim_put_whole(seed, def->seed) = '\0';
    char *at = SIM_PUT(sim_sink_reserve(sink), ",\"digests\":{\"seed\":");
    at = SIM_PUT(sim_put_hash(at, sim_digest_text(seed)), ",\"ticks\":");
    at = sim_put_hash(at, sim_digest_number((double)def->ticks));
    at = sim_put_hash(SIM_PUT(at, ",\"order\":"), sim_digest(order));
    sink->cursor = SIM_PUT(at, ",\"scenario\":");
    sim_digest_write(sink, scenario);
    SIM_WRITE(sink, ",\"assets\":{");
    for (uint32_t i = 0; i < blueprint->asset_count; i++) {
        const sim_asset *asset = &blueprint->assets[i];
        if (i > 0) SIM_WRITE(sink, ",");
        sim_write_string(sink, asset->name);
        sink->cursor = sim_put_hash(SIM_PUT(sim_sink_reserve(sink), ":"),
                                    sim_hash(asset->bytes.data, asset->bytes.size, 0));
    }
    SIM_WRITE(sink, "}}");
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static void write_asset_line(sim_sink *sink, const sim_asset *asset, size_t offset) {
    SIM_WRITE(sink, "{\"type\":\"asset\",\"name\":");
    sim_write_string(sink, asset->name);
    char *at = sim_sink_reserve(sink);
    at = sim_put_whole(SIM_PUT(at, ",\"size\":"), asset->bytes.size);
    at = sim_put_whole(SIM_PUT(at, ",\"offset\":"), offset);
    sink->cursor = SIM_PUT(at, ",\"data\":\"");
    size_t end = smaller(offset + ASSET_LINE_BYTES, asset->bytes.size);
    for (; offset < end; offset += BASE64_STEP_BYTES)
        sink->cursor = sim_put_base64(sim_sink_reserve(sink), asset->bytes.data + offset,
                                      smaller(BASE64_STEP_BYTES, end - offset));
    SIM_WRITE(sink, "\"}\n");
}

static void write_asset(sim_sink *sink, const sim_asset *asset) {
    size_t offset = 0;
    do write_asset_line(sink, asset, offset);
    while ((offset += ASSET_LINE_BYTES) < asset->bytes.size);
}

static sim_status write_header_line(sim_sink *sink, sim_pool *scratch, const sim_world_def *def,
                                    uint32_t frame_every, sim_error *err) {
    const sim_blueprint *blueprint = sim_level_blueprint(def->level);
    sim_json_arena arena = {.pool = scratch};
    cJSON *scenario = NULL, *order = NULL;
    SIM_TRY(sim_json_literal(&arena, blueprint->resolved, NULL, &scenario, err));
    char seed[SIM_NUMBER_ROOM], *text = NULL, *order_text = NULL;
    *sim_put_whole(seed, blueprint->seed) = '\0';
    if (blueprint->seed >> 53) /* a JSON tool would round it as a number */
        sim_json_set_string(sim_json_get(scenario, "seed"), seed);
    SIM_TRY(sim_json_print(scratch, scenario, SIM_JSON_ONE_LINE, &text, err));
    SIM_TRY(sim_order_make(&arena, scenario, &order, err));
    SIM_TRY(sim_json_print(scratch, order, SIM_JSON_ONE_LINE, &order_text, err));
    if (strlen(text) + strlen(order_text) > SIM_MAX_HEADER_BYTES - DIGEST_BYTES)
        return sim_fail_in(err, SIM_ERR_INVALID, blueprint->file, 0,
                           "the scenario is too large for a trace's header of %d MiB",
                           SIM_MAX_HEADER_BYTES >> 20);

    char *at = sim_sink_reserve(sink);
    at = sim_put_whole(SIM_PUT(at, "{\"type\":\"header\",\"format\":"), SIM_TRACE_FORMAT);
    at = sim_put_whole(SIM_PUT(at, ",\"behaviour\":"), SIM_BEHAVIOUR);
    at = sim_put_whole(SIM_PUT(at, ",\"seed\":\""), def->seed);
    at = sim_put_whole(SIM_PUT(at, "\",\"tick_rate\":"), blueprint->tick_rate);
    at = sim_put_whole(SIM_PUT(at, ",\"ticks\":"), def->ticks);
    sink->cursor = sim_put_whole(SIM_PUT(at, ",\"frame_every\":"), frame_every);
    sim_trace_write_words(sink, &blueprint->lexicon);
    write_digests(sink, def, scenario, order);
    SIM_WRITE(sink, ",\"order\":");
    sim_sink_bytes(sink, order_text, strlen(order_text));
    SIM_WRITE(sink, ",\"scenario\":");
    sim_sink_bytes(sink, text, strlen(text));
    SIM_WRITE(sink, "}\n");
    return SIM_OK;
}

sim_status sim_trace_write_header(sim_sink *sink, const sim_world_def *def, uint32_t frame_every,
                                  sim_error *err) {
    sim_pool scratch = {.allocator = def->allocator};
    sim_status status = write_header_line(sink, &scratch, def, frame_every, err);
    sim_pool_release(&scratch);
    SIM_TRY(status);
    const sim_blueprint *blueprint = sim_level_blueprint(def->level);
    for (uint32_t i = 0; i < blueprint->asset_count; i++) write_asset(sink, &blueprint->assets[i]);
    return SIM_OK;
}
