/* An input is a letter for a task, a byte for its details, a line feed and a trace. The digests in
 * its header are made good, as a forger would, and a replay goes on past a hash that differs. */
#include "base/hash.h"
#include "exercise.h"
#include "io/trace/diff.h"
#include "io/trace/digest.h"
#include "io/trace/replay.h"
#include "mutate.h"

#include <inttypes.h>
#include <islesim/trace.h>
#include <islesim/why.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { MOST_TICKS = 12 };

static void write_digests(FILE *out, const sim_trace_reader *reader) {
    const sim_trace_header *header = &reader->header;
    const cJSON *order = sim_json_get(header->root, "order");
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, header->seed);
#define DIGEST(key) "\"" key "\":\"%016" PRIx64 "\","
    fprintf(out, "{\"digests\":{" DIGEST("seed") DIGEST("ticks") DIGEST("order") DIGEST("scenario"),
            sim_digest_text(seed), sim_digest_number((double)header->ticks),
            order ? sim_digest(order) : 0, sim_digest(header->scenario));
    fputs("\"assets\":{", out);
    for (size_t i = 0; i < reader->asset_count; i++) {
        const sim_asset *asset = &reader->assets[i];
        fprintf(out, "%s\"%s\":\"%016" PRIx64 "\"", i ? "," : "", asset->name,
                sim_hash(asset->bytes.data, asset->bytes.size, 0));
    }
    fputs("}},", out);
}

/* Gives digests to a header that has none. False if the trace is not worth simulating; otherwise
 * *brief says whether it ends soon. */
static bool repair(const sim_trace_def *def, sim_bytes trace, bool *brief) {
    sim_trace_reader reader;
    sim_error err;
    bool opened = sim_trace_reader_open(&reader, def, &err) == SIM_OK;
    bool small = opened && fuzz_is_small(reader.header.scenario);
    if (small && trace.data[0] == '{' && !sim_json_member(reader.header.root, "digests")) {
        remove(def->path);
        FILE *out = fopen(def->path, "w");
        if (!out) fuzz_fail("cannot write %s", def->path);
        write_digests(out, &reader);
        fwrite(trace.data + 1, 1, trace.size - 1, out);
        fclose(out);
    }
    *brief = small && reader.header.ticks <= MOST_TICKS;
    sim_trace_reader_close(&reader);
    return small;
}

/* As a gzip stream that is cut short or damaged, if `damage` says so. */
static void deflate_file(const char *path, uint8_t damage) {
    sim_pool pool = {0};
    sim_bytes plain, packed;
    sim_error err;
    fuzz_expect(sim_os_read_whole(&pool, path, 1 << 24, &plain, &err), &err);
    remove(path);
    gzFile out = gzopen(path, "wb1");
    gzwrite(out, plain.data, (unsigned)plain.size);
    gzclose(out);
    fuzz_expect(sim_os_read_whole(&pool, path, 1 << 24, &packed, &err), &err);
    size_t at = packed.size - 1 - (size_t)damage * damage / 16 % packed.size;
    if (damage % 3 == 1) packed.size = at;
    if (damage % 3 == 2) ((uint8_t *)(uintptr_t)packed.data)[at] ^= damage;
    fuzz_write(strrchr(path, '/') + 1, packed);
    sim_pool_release(&pool);
}

static void read_all(const sim_trace_def *def) {
    sim_trace *trace;
    sim_error err;
    if (sim_trace_open(def, &trace, &err) != SIM_OK) return;
    sim_record record = {.size = sizeof record};
    sim_entity entity = {.size = sizeof entity};
    sim_census census = {.size = sizeof census};
    while (record.kind != SIM_RECORD_END && sim_trace_read(trace, &record, &err) == SIM_OK) {
        for (size_t i = 0; sim_trace_entity(trace, i, &entity); i++)
            if (!sim_vec3_finite(entity.position) || !isfinite(entity.yaw))
                fuzz_fail("entity %u of a frame is not finite", entity.id);
        for (size_t i = 0; sim_trace_census(trace, i, &census);) i++;
    }
    sim_trace_close(trace);
}

static void replay(const sim_trace_def *def) {
    sim_replay *run;
    sim_error err;
    if (sim_replay_open(def, &run, &err) != SIM_OK) return;
    sim_status status = SIM_OK;
    bool done = false;
    int ticks = 0;
    while (status == SIM_OK && !done && ticks++ < MOST_TICKS)
        status = sim_replay_step(run, &done, &err);
    if (status == SIM_ERR_CHECK) status = SIM_OK;
    while (status == SIM_OK && !done && ticks++ < MOST_TICKS)
        status = sim_replay_step_unchecked(run, &done, &err);
    if (status != SIM_ERR_MEMORY) fuzz_use_world(sim_replay_own_world(run));
    sim_replay_close(run);
}

static void explain(const sim_trace_def *trace, uint8_t choice) {
    sim_why_def def;
    sim_why_def_init(&def, sizeof def, trace);
    def.id = choice % 8;
    def.name = def.id ? NULL : "player";
    def.tick = choice / 8 % 8;
    sim_explanation *answer;
    sim_error err;
    if (sim_why(&def, &answer, &err) != SIM_OK) return;
    sim_pool pool = {0};
    cJSON *parsed;
    fuzz_expect(
        sim_json_literal(&(sim_json_arena){.pool = &pool}, answer->json, NULL, &parsed, &err),
        &err);
    sim_pool_release(&pool);
    sim_explanation_destroy(answer);
}

/* With a copy that has one digit changed. */
static void compare(const sim_trace_def *def, sim_bytes trace, uint8_t choice) {
    sim_pool pool = {0};
    uint8_t *bytes = SIM_ALLOC(&pool, uint8_t, trace.size);
    if (!bytes) return;
    memcpy(bytes, trace.data, trace.size);
    size_t at = trace.size - 1 - trace.size * choice / 256;
    while (at > 0 && (bytes[at] < '2' || bytes[at] > '9')) at--;
    if (at > 0) bytes[at] ^= 1;
    sim_trace_def other = *def;
    other.path = fuzz_write("other.jsonl", (sim_bytes){bytes, trace.size});
    sim_diff_def diff;
    sim_diff_def_init(&diff, sizeof diff);
    diff.traces[0] = def;
    diff.traces[1] = &other;
    bool brief;
    sim_error err;
    if (repair(&other, (sim_bytes){bytes, trace.size}, &brief) && brief)
        sim_trace_diff(&diff, &(sim_diff){.size = sizeof(sim_diff)}, &err);
    sim_pool_release(&pool);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sim_bytes trace = {data, size};
    uint8_t task = fuzz_take_byte(&trace), choice = fuzz_take_byte(&trace);
    fuzz_take_byte(&trace);
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, fuzz_write("trace.jsonl", trace));
    def.threads.count = 1;
    def.allocator = fuzz_begin();
    bool brief;
    if (!repair(&def, trace, &brief)) return 0;
    if (task == 'z') deflate_file(def.path, choice);
    if (task == 'p')
        replay(&def);
    else if (task == 'w' && brief)
        explain(&def, choice);
    else if (task == 'd' && brief)
        compare(&def, trace, choice);
    else
        read_all(&def);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    sim_random random = {seed};
    if (size < 2 || sim_random_below(&random, 8))
        return fuzz_mutate_text(data, size, room, &random);
    data[0] = (uint8_t) "rzpwd"[sim_random_below(&random, 5)];
    data[1] = (uint8_t)sim_random_below(&random, 256);
    return size;
}
