/* The lock on the stable API, which surface.py keeps. */
#include "../cli/program.h"
#include "../support/files.h"

#include <criterion/criterion.h>
#include <string.h>

#define SURFACE(...)                                                                               \
    program_run((program_setup){.program = SOURCE_DIR "/tests/api/surface.py"}, WORDS(__VA_ARGS__))

static const char *const library = BUILD_DIR "/libsim/libislesim.so";

Test(surface, is_as_locked_and_is_what_the_library_exports) {
    program_result result = SURFACE("--library", library);
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
}

static void alter(const char *header, const char *before, const char *after) {
    const char *name = formatted("include/islesim/%s", header);
    const char *text = read_file(scratch_path(name), NULL), *at = strstr(text, before);
    cr_assert_not_null(at, "%s", before);
    scratch_text(name, formatted("%.*s%s%s", (int)(at - text), text, after, at + strlen(before)));
}

Test(surface, tells_each_kind_of_break_from_growth) {
    const char *const *copying = WORDS("-r", SOURCE_DIR "/libsim/include", scratch_path("include"));
    cr_assert_eq(program_run((program_setup){.program = "/bin/cp"}, copying).status, 0);
    alter("types.h", "SIM_OK,", "SIM_OK, SIM_ERR_NEW,");
    alter("types.h", "} sim_vec3;", "} sim_vec3; SIM_API void sim_unbuilt(void);");
    alter("types.h", "uint32_t sim_behaviour(", "uint64_t sim_behaviour(");
    alter("types.h", "SIM_API const char *sim_version(void);", "");
    alter("types.h", "uint32_t count;", "uint32_t count, in_a_hole;");
    alter("world.h", "sim_id id, target;", "sim_id target, id;");
    alter("world.h", "float hunger;", "int32_t hunger;");
    alter("world.h", "} sim_variable;", "float in_padding; } sim_variable;");
    alter("recorder.h", "} sim_recorder_def;", "double appended; } sim_recorder_def;");
    program_result result = SURFACE("--include", scratch_path("include"), "--library", library);
    cr_assert_eq(result.status, 1, "%s", result.err);
    static const char *const findings[] = {"gone: constant SIM_ERR_INVALID 1",
                                           "not exported: sim_unbuilt",
                                           "gone: function uint32_t sim_behaviour(void)",
                                           "in no stable header: sim_version",
                                           "older struct: member sim_threads.in_a_hole",
                                           "gone: member sim_event.target",
                                           "gone: member sim_entity.hunger",
                                           "older struct: member sim_variable.in_padding",
                                           "--add: member sim_recorder_def.appended"};
    for (size_t i = 0; i < sizeof findings / sizeof *findings; i++)
        assert_contains(result.out, findings[i]);
    cr_expect_null(strstr(result.out, "struct: member sim_recorder_def"), "%s", result.out);
    cr_expect_null(strstr(result.out, "gone: sized"), "%s", result.out);
}
