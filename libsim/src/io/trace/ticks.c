#include "io/trace/ticks.h"

#include "io/trace/counts.h"
#include "io/trace/ragdoll_lines.h"
#include "world/observer.h"

#include <islesim/inspect.h>

static void remember(struct sim_quoted *slot, const char *source) {
    *slot = (struct sim_quoted){.source = source, .text = "\""};
    size_t length = 0;
    for (; source[length]; length++) {
        uint8_t byte = (uint8_t)source[length];
        bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        if (!plain || length + 3 > SIM_QUOTED_BYTES) return;
        slot->text[length + 1] = source[length];
    }
    slot->text[length + 1] = '"';
    slot->length = length + 2;
}

/* Stores at most SIM_QUOTED_BYTES of the reserved room; a longer string reserves afresh. */
static inline char *put_name(sim_sink *sink, sim_text_cache *cache, char *at, const char *name) {
    uint64_t mixed = (uint64_t)(uintptr_t)name * 0x9e3779b97f4a7c15u;
    struct sim_quoted *slot = &cache->slots[mixed >> (64 - SIM_QUOTED_SLOT_BITS)];
    if (slot->source != name) remember(slot, name);
    if (slot->length > 0) {
        memcpy(at, slot->text, SIM_QUOTED_BYTES);
        return at + slot->length;
    }
    sink->cursor = at;
    sim_write_string(sink, name);
    return sim_sink_reserve(sink);
}

static inline char *put_position(char *at, const sim_digits *digits, sim_vec3 position) {
    at = sim_put_thousandths(SIM_PUT(at, ",\"pos\":["), digits, position.x);
    at = sim_put_thousandths(SIM_PUT(at, ","), digits, position.y);
    at = sim_put_thousandths(SIM_PUT(at, ","), digits, position.z);
    return SIM_PUT(at, "]");
}

/* In degrees, to the hundredth. */
static inline char *put_yaw(char *at, const sim_digits *digits, float radians) {
    at = SIM_PUT(at, ",\"yaw\":");
    double degrees = radians * (180 / 3.14159265358979323846);
    if (!(fabs(degrees) < 1e6)) return sim_put_float(at, (float)degrees);
    return sim_put_fixed(at, digits, 10 * sim_nearest_whole(degrees * 100));
}

static char *put_tick_and_hash(char *at, const sim_world *world) {
    at = sim_put_whole(SIM_PUT(at, ",\"tick\":"), sim_world_tick(world));
    return sim_put_hash(SIM_PUT(at, ",\"hash\":"), sim_world_hash(world));
}

static void write_bodies(sim_sink *sink, sim_text_cache *cache, const sim_world *world) {
    sim_body_info body;
    size_t count = 0;
    for (; sim_inspect_body(world, count, &body); count++) {
        char *at = sim_sink_reserve(sink);
        at = count == 0 ? SIM_PUT(at, ",\"bodies\":[") : SIM_PUT(at, ",");
        at = SIM_PUT(at, "{\"turn\":[");
        for (int i = 0; i < 4; i++) {
            at = sim_put_thousandths(at, &cache->digits, body.turn[i]);
            *at++ = i < 3 ? ',' : ']';
        }
        at = put_position(at, &cache->digits, body.centre);
        if (body.name) at = put_name(sink, cache, SIM_PUT(at, ",\"name\":"), body.name);
        sink->cursor = SIM_PUT(at, "}");
    }
    if (count > 0) SIM_WRITE(sink, "]");
}

static void write_entities(sim_sink *sink, sim_text_cache *cache, const sim_world *world) {
    const sim_digits *digits = &cache->digits;
    sim_likeness batch[SIM_LIKENESSES_AT_ONCE];
    for (uint32_t first = 0, count; (count = sim_world_likenesses(world, first, batch)) > 0;
         first += count)
        for (uint32_t i = 0; i < count; i++) {
            const sim_likeness *entity = &batch[i];
            char *at = sim_sink_reserve(sink);
            if (first + i > 0) at = SIM_PUT(at, ",");
            at = sim_put_small(SIM_PUT(at, "{\"id\":"), digits, entity->id);
            at = put_name(sink, cache, SIM_PUT(at, ",\"kind\":"), entity->species);
            at = put_yaw(put_position(at, digits, entity->position), digits, entity->yaw);
            if (entity->state)
                at = put_name(sink, cache, SIM_PUT(at, ",\"state\":"), entity->state);
            if (entity->name) at = put_name(sink, cache, SIM_PUT(at, ",\"name\":"), entity->name);
            sink->cursor = SIM_PUT(at, "}");
        }
}

void sim_trace_write_frame(sim_sink *sink, sim_text_cache *cache, const sim_world *world) {
    char *at = put_tick_and_hash(SIM_PUT(sim_sink_reserve(sink), "{\"type\":\"frame\""), world);
    sink->cursor = SIM_PUT(at, ",\"entities\":[");
    write_entities(sink, cache, world);
    SIM_WRITE(sink, "]");
    write_bodies(sink, cache, world);
    sim_trace_write_ragdolls(sink, &cache->digits, world);
    SIM_WRITE(sink, "}\n");
}

void sim_trace_write_hash(sim_sink *sink, const sim_world *world) {
    char *at = put_tick_and_hash(SIM_PUT(sim_sink_reserve(sink), "{\"type\":\"hash\""), world);
    sink->cursor = SIM_PUT(at, "}\n");
}

void sim_trace_write_events(sim_sink *sink, sim_text_cache *cache, const sim_world *world) {
    const sim_digits *digits = &cache->digits;
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; sim_world_event(world, i, &event); i++) {
        char *at = sim_sink_reserve(sink);
        at = sim_put_whole(SIM_PUT(at, "{\"type\":\"event\",\"tick\":"), event.tick);
        at = put_name(sink, cache, SIM_PUT(at, ",\"event\":"), event.event);
        at = sim_put_small(SIM_PUT(at, ",\"id\":"), digits, event.id);
        if (event.name) at = put_name(sink, cache, SIM_PUT(at, ",\"name\":"), event.name);
        if (event.target) at = sim_put_small(SIM_PUT(at, ",\"target\":"), digits, event.target);
        if (event.limb) at = put_name(sink, cache, SIM_PUT(at, ",\"limb\":"), event.limb);
        if (event.waymarker)
            at = put_name(sink, cache, SIM_PUT(at, ",\"waymarker\":"), event.waymarker);
        if (event.text) at = put_name(sink, cache, SIM_PUT(at, ",\"text\":"), event.text);
        if (event.species) at = put_name(sink, cache, SIM_PUT(at, ",\"kind\":"), event.species);
        sink->cursor = SIM_PUT(put_position(at, digits, event.position), "}\n");
    }
}

void sim_trace_write_end(sim_sink *sink, const sim_world *world) {
    const char *outcome = sim_world_outcome(world);
    char *at = put_tick_and_hash(SIM_PUT(sim_sink_reserve(sink), "{\"type\":\"end\""), world);
    sink->cursor = SIM_PUT(at, ",\"outcome\":");
    sim_write_string(sink, outcome ? outcome : "interrupted");
    sim_counts counts;
    sim_counts_take(&counts, world);
    SIM_WRITE(sink, ",\"counts\":[");
    for (size_t i = 0; i < counts.length; i++) {
        if (i > 0) SIM_WRITE(sink, ",");
        SIM_WRITE(sink, "{\"kind\":");
        sim_write_string(sink, counts.rows[i].species);
        at = sim_put_whole(SIM_PUT(sim_sink_reserve(sink), ",\"count\":"), counts.rows[i].count);
        sink->cursor = SIM_PUT(at, "}");
    }
    SIM_WRITE(sink, "]}\n");
}
