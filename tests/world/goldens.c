#include "../support/files.h"
#include "../support/worlds.h"
#include "base/behaviour.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void assert_golden(const char *goldens, const char *name) {
    const sim_level *level = shipped_level(name, NULL);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world = world_in(level, def.seed);
    for (int tick = 0; tick < 300 && !sim_world_outcome(world); tick++) run_ticks(world, 1);
    const char *line = formatted("\n%s %016" PRIx64 " ", name, sim_world_hash(world));
    cr_expect_not_null(strstr(goldens, line),
                       "%s is not golden: if that is meant, run scripts/goldens", line);
}

Test(goldens, every_shipped_scenario_gives_its_hash) {
    const char *goldens = read_file(SOURCE_DIR "/tests/goldens.txt", NULL);
    cr_assert_eq(strstr(goldens, formatted("behaviour %d\n", SIM_BEHAVIOUR)), goldens);
    for (const char *const *name = shipped_scenarios(); *name; name++) {
        assert_golden(goldens, *name);
        release_worlds();
    }
}

static void assert_met(const char *name, int ticks, size_t expectations) {
    sim_world *world = world_in(shipped_level(name, NULL), 1);
    run_ticks(world, ticks);
    sim_expectation expectation = {.size = sizeof expectation};
    size_t count = 0;
    for (; sim_world_expectation(world, count, &expectation); count++)
        cr_assert(expectation.met, "%s", expectation.text);
    cr_assert_eq(count, expectations);
}

Test(goldens, the_skirmish_meets_its_expectations) {
    assert_met("skirmish.json", 900, 3);
}

Test(goldens, the_platforms_meet_their_expectations) {
    assert_met("platforms.json", 600, 3);
}

/* Runs scripts/goldens on a copy of the project whose golden hash is wrong. */
static bool rewrites(int behaviour, int released) {
    const char *root = scratch_path("project");
    int status = system(formatted(
        "mkdir -p '%s' && cd '%s' && mkdir -p scripts scenarios tests libsim/src/base &&"
        "cp '%s/scripts/goldens' '%s/scripts/setup.sh' scripts && echo '{\"format\": 1, "
        "\"terrain\": null}' >scenarios/a.json &&"
        "echo \"a.json wrong $(cksum <scenarios/a.json | cut -d' ' -f1)\" >tests/goldens.txt &&"
        "printf 'SIM_BEHAVIOUR = %d\\nSIM_RELEASED_BEHAVIOUR = %d\\n' >libsim/src/base/behaviour.h "
        "&&"
        "ISLESIM='%s/cli/islesim' scripts/goldens >/dev/null 2>&1",
        root, root, SOURCE_DIR, SOURCE_DIR, behaviour, released, BUILD_DIR));
    bool rewritten = !strstr(read_file(formatted("%s/tests/goldens.txt", root), NULL), "wrong");
    cr_assert_eq(rewritten, status == 0);
    return rewritten;
}

Test(goldens, regenerating_insists_on_a_new_behaviour_after_a_release) {
    cr_assert(rewrites(1, 0));
    cr_assert_not(rewrites(1, 1));
    cr_assert(rewrites(2, 1));
}
