/* The options of the commands that simulate a trace again. */
#ifndef CLI_TRACE_OPTIONS_H
#define CLI_TRACE_OPTIONS_H

#include "options.h"
#include "report.h"

#include <islesim/replay.h>

/* clang-format off */
#define TRACE_OPTIONS(threads, simd)                                                               \
    {"--threads", "N", "Threads to use; 0, the default, is one for each core",                     \
     .whole = (threads), .most = 256},                                                             \
    {"--simd", "NAME", "auto (the default), scalar, sse2, avx2, avx512 or neon", .text = (simd)}
/* clang-format on */

static inline sim_trace_def trace_def_of(const char *path, uint64_t threads, const char *simd) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.warn = print_warning;
    def.threads.count = (uint32_t)threads;
    def.simd = simd;
    return def;
}

/* As options_parse. Fills a def for each of the command's `count` operands. */
static inline bool trace_options_parse(const command *self, char **words, arguments *parsed,
                                       sim_trace_def *defs, size_t count) {
    uint64_t threads = 0;
    const char *simd = "auto";
    const option options[] = {TRACE_OPTIONS(&threads, &simd)};
    if (!options_parse(self, options, COUNT_OF(options), words, parsed)) return false;
    for (size_t i = 0; i < count; i++) defs[i] = trace_def_of(parsed->operands[i], threads, simd);
    return true;
}

#endif
