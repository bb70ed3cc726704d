/* For the tests of viewer/edit. */
#ifndef TESTS_VIEWER_EDITING_H
#define TESTS_VIEWER_EDITING_H

#include "../cli/program.h"
#include "../support/files.h"
#include "edit/reviewer.h"
#include "edit/volumes.h"
#include "edit/waymarkers.h"

#include <string.h>

#define DOES(self, call, ...) cr_assert(call(self, __VA_ARGS__), "%s", editor_message(self))

static inline editor *opened(const char *path) {
    sim_error error;
    editor *self = editor_open(path, &error);
    cr_assert_not_null(self, "%s: %s: %s", path, error.json_path, error.message);
    return self;
}

static inline editor *editing(const char *text) {
    return opened(scratch_text("level.json", text));
}

static inline map_spot ground(float x, float z) {
    return (map_spot){{x, 0, z}, true};
}

static inline thing nth(thing_kind kind, uint32_t index) {
    return (thing){kind, index};
}

#endif
