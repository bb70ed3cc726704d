/* Who may include what. */
#include "sources.h"

#include <stdio.h>

static const char *const floors[] = {"base/",   "geometry/", "space/", "physics/", "nav/",
                                     "entity/", "ai/",       "rules/", "world/",   "io/"};

/* Counted from the bottom; -1 for a path that starts with no module. */
static int floor_of(const char *path) {
    for (int i = 0; i < (int)(sizeof floors / sizeof *floors); i++)
        if (starts_with(path, floors[i])) return i;
    return -1;
}

static const char *module_fault(const char *path, const char *header) {
    int floor = floor_of(path);
    if (floor < 0) return "the file is in no known module";
    if (floor_of(header) > floor) return "a module includes only those below it";
    if (starts_with(header, "cglm/") && strcmp(path, "base/glm.h") != 0)
        return "cglm comes through base/glm.h, which keeps its results portable";
    return NULL;
}

static const char *include_fault(const char *path, const char *line) {
    char header[256];
    if (sscanf(line, " # include %*[<\"]%255[^>\"]", header) != 1) return NULL;
    if (strstr(header, "./") || header[0] == '/') return "a header is named from an include folder";
    if (strcasestr(header, "cjson") && !starts_with(path, "libsim/src/io/") &&
        strcmp(path, "cli/json_read.h") != 0)
        return "only io sees cJSON, and the programs through json_read.h";
    bool needs_display = starts_with(header, "SDL") || starts_with(header, "epoxy/");
    if (needs_display && (!starts_with(path, "viewer/") || starts_with(path, "viewer/core/")))
        return "only the viewer, and not its core, sees SDL and OpenGL";
    if (starts_with(path, "libsim/src/")) return module_fault(path + strlen("libsim/src/"), header);
    return floor_of(header) < 0 ? NULL : "only public headers are visible here";
}

Test(includes, each_module_sees_only_those_below_it) {
    cr_assert_gt(enforce(include_fault, "libsim/src"), 0);
}

Test(includes, public_headers_and_programs_see_nothing_private) {
    cr_assert_gt(enforce(include_fault, "libsim/include"), 0);
    cr_assert_gt(enforce(include_fault, "cli"), 0);
    enforce(include_fault, "examples");
    cr_assert_gt(enforce(include_fault, "viewer"), 0);
}

Test(includes, each_kind_of_breach_is_noticed) {
    static const char *const breaches[][2] = {
        {"libsim/src/base/a.c", "#include \"geometry/solid.h\""},
        {"libsim/src/ai/a.h", " #  include <rules/a.h>"},
        {"libsim/src/nav/a.c", "#include \"../world/a.h\""},
        {"libsim/src/world/a.c", "#include <cjson/cJSON.h>"},
        {"libsim/src/physics/a.c", "#include <cglm/cglm.h>"},
        {"libsim/src/extras/a.c", "#include <stdint.h>"},
        {"libsim/include/islesim/a.h", "#include \"base/pool.h\""},
        {"cli/a.c", "#include \"world/blueprint.h\""},
        {"cli/a.c", "#include <cjson/cJSON.h>"},
        {"cli/a.c", "#include <SDL.h>"},
        {"viewer/core/a.h", "#include <epoxy/gl.h>"},
        {"viewer/play/a.c", "#include \"rules/kick.h\""},
        {"examples/a.c", "#include \"../libsim/src/base/os.h\""},
    };
    for (size_t i = 0; i < sizeof breaches / sizeof *breaches; i++)
        cr_expect_not_null(include_fault(breaches[i][0], breaches[i][1]), "%s", breaches[i][1]);
    cr_expect_null(include_fault("libsim/src/rules/a.c", "#include \"ai/brain.h\""));
}
