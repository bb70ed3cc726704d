/* The options of the commands that simulate a trace again. */
#ifndef CLI_TRACE_OPTIONS_H
#define CLI_TRACE_OPTIONS_H

#include "options.h"
#include "report.h"

#include <islesim/replay.h>

/* As options_parse. Fills a def for each of the command's `count` operands. */
static inline bool trace_options_parse(const command *self, char **words, arguments *parsed,
                                       sim_trace_def *defs, size_t count) {
    uint64_t threads = 0;
    const char *simd = "auto";
    const option options[] = {
        {"--threads", "N", "Threads to use; 0, the default, is one for each core",
         .whole = &threads, .most = 256},
        {"--simd", "NAME", "auto (the default), scalar, sse2, avx2, avx512 or neon", .text = &simd},
    };
    if (!options_parse(self, options, COUNT_OF(options), words, parsed)) return false;
    for (size_t i = 0; i < count; i++) {
        sim_trace_def_init(&defs[i], sizeof defs[i], parsed->operands[i]);
        defs[i].warn = print_warning;
        defs[i].threads.count = (uint32_t)threads;
        defs[i].simd = simd;
    }
    return true;
}

#endif
