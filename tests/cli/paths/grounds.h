/* Small grounds for the tests of navigation's commands. */
#ifndef TESTS_CLI_PATHS_GROUNDS_H
#define TESTS_CLI_PATHS_GROUNDS_H

#include "../../support/files.h"
#include "../program.h"

#include <criterion/criterion.h>
#include <string.h>

#define PATHS(...) json_output(ISLESIM("path", __VA_ARGS__, "--json"), 0)

/* A wall with a way round its south end, and a sealed cell at (6, 0). */
#define WALLED_ROWS "..@..@.\n..@..@@\n..@....\n.......\n"
#define WALLED_MAP "type octile\nheight 4\nwidth 7\nmap\n" WALLED_ROWS

/* Writes "s.json": 40 m a side, with a wall along x = 20 but for a gap of 4 m at its south end. */
static inline void write_walled_yard(void) {
    scratch_text("s.json",
                 "{\"format\": 1, \"ticks\": 120, \"terrain\": {\"size\": 40},"
                 " \"props\": [{\"shape\": \"box\", \"at\": [20, 18], \"size\": [1, 5, 36]}],"
                 " \"creatures\": [{\"species\": \"walker\", \"at\": [10, 10],"
                 " \"goal\": [30, 10]}]}");
}

static inline void write_grounds(void) {
    scratch_text("w.map", WALLED_MAP);
    write_walled_yard();
}

static inline int count_at(const cJSON *root, const char *path) {
    return cJSON_GetArraySize(json_at(root, path));
}

#endif
