/* The viewer's share of the files that every release must open; see tests/fixtures/format1.c. */
#include "../cli/program.h"
#include "../fixtures/kept.h"
#include "../support/files.h"
#include "replay/replay.h"

#include <criterion/criterion.h>
#include <string.h>

Test(format1, the_keys_file_binds_all_that_it_names) {
    program_setup viewer = {.program = BUILD_DIR "/viewer/islesim-view"};
    const cJSON *bound =
        json_output(program_run(viewer, WORDS("--print-keys", "--keys", KEPT("keys.json"))), 0);
    for (const cJSON *key = json_parse(read_file(KEPT("keys.json"), NULL))->child; key;
         key = key->next) {
        const cJSON *found = json_at(bound, key->string);
        if (cJSON_IsString(key) && cJSON_GetArraySize(found) == 1) found = found->child;
        cr_expect(cJSON_Compare(found, key, true), "%s", key->string);
    }
}

/* Plays a trace from a tick for a time, and gives the place of one entity then. */
static sim_vec3 place_after(const char *path, uint64_t tick, double seconds, sim_id id,
                            bool simulated) {
    output_guard outputs = {0};
    launch asked = {.path = path, .tick = tick, .still = true, .threads = 1, .outputs = &outputs};
    show frame = {.lens = {.width = 1280, .height = 720}, .scale = 1};
    mode *viewer;
    cr_assert_eq(replay_open(&asked, &viewer), EXIT_DONE);
    cr_assert_eq(viewer->begin(viewer), EXIT_DONE);
    viewer->fill(viewer, &frame);
    cr_assert_eq(viewer->update(viewer, &(input){0}, seconds, &frame), EXIT_DONE);
    viewer->fill(viewer, &frame);
    cr_assert_eq(frame.world != NULL, simulated);
    sim_vec3 place = {0};
    for (size_t i = 0; i < frame.actors.count; i++)
        if (frame.actors.items[i].is.id == id) place = frame.actors.items[i].is.position;
    viewer->close(viewer);
    free(frame.actors.items);
    return place;
}

Test(format1, traces_of_any_behaviour_play) {
    sim_vec3 goat = place_after(KEPT("run.jsonl.gz"), 16, 0.2, 7, sim_behaviour() == 1);
    cr_assert_float_eq(goat.x, 6.742, 0.15);
    cr_assert_float_eq(goat.z, 4.798, 0.15);
    sim_vec3 hunter = place_after(KEPT("older.jsonl.gz"), 44, 0.2, 1, false);
    cr_assert_float_eq(hunter.x, 10.507, 0.15);
    cr_assert_float_eq(hunter.z, 16.2, 0.15);
}
