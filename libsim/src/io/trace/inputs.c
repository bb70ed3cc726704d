#include "io/trace/inputs.h"

#include "base/behaviour.h"
#include "base/hash.h"
#include "io/trace/encode.h"
#include "world/blueprint.h"

/* Multiples of 3, so that only an asset's last group is padded. */
enum { ASSET_LINE_BYTES = 48 << 10, BASE64_STEP_BYTES = SIM_SINK_ROOM / 4 * 3 };

/* These three walk JSON that the library itself has printed. */

static const char *string_end(const char *opening_quote) {
    const char *at = opening_quote + 1;
    while (*at != '"') at += *at == '\\' ? 2 : 1;
    return at + 1;
}

static const char *value_end(const char *at) {
    int depth = 0;
    while (depth > 0 || (*at != ',' && *at != '}')) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at = *at == '"' ? string_end(at) : at + 1;
    }
    return at;
}

static char *without_spaces(sim_pool *pool, const char *json) {
    char *compact = SIM_ALLOC(pool, char, strlen(json) + 1);
    for (char *at = compact; at && *json;) {
        const char *next = *json == '"' ? string_end(json) : json + 1;
        if ((uint8_t)*json > ' ') at = sim_put_bytes(at, json, (size_t)(next - json));
        json = next;
    }
    return compact;
}

static void write_digest(sim_sink *sink, const void *bytes, size_t size) {
    char *at = SIM_PUT(sim_sink_reserve(sink), ":");
    sink->cursor = sim_put_hash(at, sim_hash(bytes, size, 0));
}

/* One for each key of the scenario, so that a reader can tell which part was changed. */
static void write_scenario_digests(sim_sink *sink, const char *scenario) {
    for (const char *key = scenario + 1; *key == '"';) {
        const char *colon = string_end(key), *end = value_end(colon + 1);
        sim_sink_bytes(sink, key, (size_t)(colon - key));
        write_digest(sink, colon + 1, (size_t)(end - colon - 1));
        if (*end == ',') SIM_WRITE(sink, ",");
        key = end + 1;
    }
}

static void write_digests(sim_sink *sink, const char *scenario, const sim_blueprint *blueprint) {
    SIM_WRITE(sink, ",\"digests\":{\"scenario\":{");
    write_scenario_digests(sink, scenario);
    SIM_WRITE(sink, "},\"assets\":{");
    for (uint32_t i = 0; i < blueprint->asset_count; i++) {
        const sim_asset *asset = &blueprint->assets[i];
        if (i > 0) SIM_WRITE(sink, ",");
        sim_write_string(sink, asset->name);
        write_digest(sink, asset->bytes.data, asset->bytes.size);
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

sim_status sim_trace_write_header(sim_sink *sink, sim_pool *pool, const sim_world_def *def,
                                  uint32_t frame_every, sim_error *err) {
    const sim_blueprint *blueprint = sim_level_blueprint(def->level);
    char *scenario = without_spaces(pool, blueprint->resolved);
    if (!scenario) return sim_fail_memory(err);

    char *at = sim_sink_reserve(sink);
    at = sim_put_whole(SIM_PUT(at, "{\"type\":\"header\",\"format\":"), SIM_TRACE_FORMAT);
    at = sim_put_whole(SIM_PUT(at, ",\"behaviour\":"), SIM_BEHAVIOUR);
    at = sim_put_whole(SIM_PUT(at, ",\"seed\":\""), def->seed);
    at = sim_put_whole(SIM_PUT(at, "\",\"tick_rate\":"), blueprint->tick_rate);
    at = sim_put_whole(SIM_PUT(at, ",\"ticks\":"), def->ticks);
    sink->cursor = sim_put_whole(SIM_PUT(at, ",\"frame_every\":"), frame_every);
    write_digests(sink, scenario, blueprint);
    SIM_WRITE(sink, ",\"scenario\":");
    sim_sink_bytes(sink, scenario, strlen(scenario));
    SIM_WRITE(sink, "}\n");
    sim_pool_free(pool, scenario);

    for (uint32_t i = 0; i < blueprint->asset_count; i++) write_asset(sink, &blueprint->assets[i]);
    return SIM_OK;
}

void sim_trace_write_command(sim_sink *sink, uint64_t tick, const sim_command *command) {
    char *at = sim_sink_reserve(sink);
    at = sim_put_whole(SIM_PUT(at, "{\"type\":\"command\",\"tick\":"), tick);
    at = sim_put_whole(SIM_PUT(at, ",\"id\":"), command->id);
    at = SIM_PUT(at, ",\"command\":");
    switch (command->kind) {
    case SIM_COMMAND_MOVE:
        at = sim_put_float(SIM_PUT(at, "\"move\",\"right\":"), command->right);
        at = sim_put_float(SIM_PUT(at, ",\"forward\":"), command->forward);
        break;
    case SIM_COMMAND_LOOK: /* degrees would not convert back to the same bits */
        at = sim_put_float(SIM_PUT(at, "\"look\",\"yaw_radians\":"), command->yaw);
        at = sim_put_float(SIM_PUT(at, ",\"pitch_radians\":"), command->pitch);
        break;
    case SIM_COMMAND_FIRE: at = SIM_PUT(at, "\"fire\""); break;
    default: break;
    }
    sink->cursor = SIM_PUT(at, "}\n");
}
