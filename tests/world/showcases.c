/* The shipped scenarios that each show one sense or behaviour. NAME-control.json differs from
 * NAME.json in one thing, and that flips the outcome. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <cJSON.h>
#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>

static bool meets_expectations(const char *path, const char *setting) {
    const sim_level *level = level_at(path, (const char *[]){setting, NULL});
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world = world_in(level, def.seed);
    for (uint64_t tick = 0; tick < def.ticks && !sim_world_outcome(world); tick++)
        run_ticks(world, 1);
    sim_expectation expectation = {.size = sizeof expectation};
    size_t count = 0, met = 0;
    for (; sim_world_expectation(world, count, &expectation); count++) met += expectation.met;
    cr_assert_gt(count, 0, "%s expects nothing", path);
    release_worlds();
    return met == count;
}

static const char *expectations_of(const char *path) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level_at(path, NULL), &info);
    cJSON *root = cJSON_Parse(info.resolved);
    char *text = cJSON_PrintUnformatted(cJSON_GetObjectItemCaseSensitive(root, "expect"));
    const char *setting = formatted("expect=%s", text);
    cJSON_free(text);
    cJSON_Delete(root);
    return setting;
}

static void check_folder(const char *folder) {
    static const char ending[] = "-control.json";
    glob_t found;
    cr_assert_eq(glob(formatted("%s/scenarios/%s/*.json", SOURCE_DIR, folder), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        cr_expect(meets_expectations(path, NULL), "%s", path);
        if (strstr(path, ending)) continue;
        const char *control =
            formatted("%.*s%s", (int)(strlen(path) - strlen(".json")), path, ending);
        cr_expect_not(meets_expectations(control, expectations_of(path)),
                      "%s does not flip the outcome", control);
    }
    globfree(&found);
}

Test(showcases, of_the_senses_hold_and_flip_in_their_controls) {
    check_folder("senses");
}

Test(showcases, of_the_hunter_hold_and_flip_in_their_controls) {
    check_folder("hunter");
}

Test(showcases, of_behaviour_hold_and_flip_in_their_controls) {
    check_folder("behaviour");
}
