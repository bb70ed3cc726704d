/* Small scenarios for the tests of the commands. Each function writes "s.json". */
#ifndef TESTS_CLI_SCENARIOS_H
#define TESTS_CLI_SCENARIOS_H

#include "../support/files.h"

/* A sentry that sees a player, and walkers who all arrive, in 600 ticks. `more` is empty or has a
 * comma first. */
static inline const char *write_yard(const char *more) {
    return scratch_text(
        "s.json",
        formatted(
            "{\"format\": 1, \"seed\": 7, \"ticks\": 600,"
            " \"terrain\": {\"size\": [100, 100]},"
            " \"players\": [{\"name\": \"hunter\", \"at\": [10, 30]}],"
            " \"food\": [{\"at\": [5, 90]}, {\"at\": [9, 90]}],"
            " \"creatures\": [{\"name\": \"guard\", \"species\": \"sentry\", \"at\": [10, 10]},"
            " {\"species\": \"walker\", \"count\": 8, \"area\": [70, 10, 90, 20],"
            " \"goal\": [80, 30]}]%s}",
            more));
}

/* 100 m a side, rising 1 m in 10 along x, with sea up to x = 20. */
static inline const char *write_beach(const char *more) {
    scratch_bytes("ramp.r16", "\0\0\xff\xff\0\0\xff\xff", 8);
    return scratch_text(
        "s.json", formatted("{\"format\": 1, \"terrain\": {\"heightmap\": \"ramp.r16\","
                            " \"size\": [100, 100], \"height\": [0, 10], \"sea_level\": 2}%s}",
                            more));
}

#endif
