/* Runs the programs of examples/, and checks what they say against geometry. */
#include "../cli/program.h"
#include "../support/files.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(cert-err34-c): each number that sscanf reads is then checked */
static program_result run_example(const char *name, const char *argument) {
    program_setup setup = {.program = formatted("%s/examples/%s", BUILD_DIR, name)};
    return program_run(setup, WORDS(argument));
}

static const char *output_of(const char *name, const char *argument) {
    program_result result = run_example(name, argument);
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_expect_str_empty(result.err);
    return result.out;
}

Test(examples, step_tells_when_the_sentry_sees_past_the_wall) {
    const char *said = output_of("step", NULL), *line = strstr(said, ": saw by 2, target 1\n");
    cr_assert_not_null(line, "%s", said);
    while (line > said && line[-1] != '\n') line--;
    int tick = 0;
    cr_assert_eq(sscanf(line, "tick %d", &tick), 1);
    /* The wall's shadow ends 6.3 m east of her, she walks at 4 m/s, and it looks each 6 ticks. */
    cr_expect(tick >= 42 && tick <= 60, "%s", said);
    assert_contains(said, "timeout at tick 150, hash ");
}

Test(examples, step_runs_a_file_as_the_program_does_and_places_a_mistake) {
    const char *goose = SOURCE_DIR "/examples/goose.json", *said = output_of("step", goose);
    assert_contains(said, ": honked by ");
    assert_contains(said, string_at(json_output(ISLESIM("run", goose, "--json"), 0), "hash"));
    scratch_text("bad.json", "{\"format\": 1,\n\"ticks\": -1}");
    assert_refused(run_example("step", "bad.json"), 1, "bad.json:2: ticks: expected");
}

Test(examples, custom_action_walks_the_corners_of_its_square_in_order) {
    static const float corners[4][2] = {
        {21.5f, 21.5f}, {21.5f, 18.5f}, {18.5f, 18.5f}, {18.5f, 21.5f}};
    const char *said = output_of("custom_action", NULL), *line = said;
    for (int i = 0, used = 0; i < 4; i++, line += used) {
        float x = 0, z = 0;
        cr_assert_eq(sscanf(line, "cornered at %f, %f %n", &x, &z, &used), 2, "%s", said);
        cr_expect_lt(hypotf(x - corners[i][0], z - corners[i][1]), 0.4, "%s", said);
    }
}

Test(examples, collide_and_path_gives_the_distances_of_geometry) {
    const char *said = output_of("collide_and_path", NULL);
    assert_contains(said, "the ball meets the crate after 3.50 m\n");
    assert_contains(said, "grid: complete, 6.00 m: 0.0,0.0 ");
    assert_contains(said, "the ray meets the wall after 9.50 m\n");
    const char *line = strstr(said, "level: ");
    double length = 0, round_the_corners = 2 * hypot(6, 9.5) + 1;
    cr_assert(line && sscanf(line, "level: complete, %lf m", &length) == 1, "%s", said);
    cr_expect(length > round_the_corners && length < round_the_corners + 1.5, "%s", said);
}

typedef struct moment {
    float seconds, x, z;
} moment;

/* The next line that tells of `what`. */
static moment next_moment(const char **rest, const char *what) {
    moment found;
    char word[32];
    for (int used = 0; sscanf(*rest, "%f s: %31s at %f, %f%n", &found.seconds, word, &found.x,
                              &found.z, &used) == 4;) {
        *rest += used;
        if (strcmp(word, what) == 0) return found;
    }
    cr_assert_fail("the guard never comes to \"%s\"", what);
    return (moment){0};
}

Test(examples, host_game_has_its_guard_patrol_hear_the_bottle_and_give_chase) {
    const char *rest = output_of("host_game", NULL);
    moment start = next_moment(&rest, "patrol"), heard = next_moment(&rest, "heard");
    cr_expect(fabsf(heard.seconds - 6) < 0.25f, "the bottle lands at 6 s");
    cr_expect(heard.x > start.x + 0.5f && heard.x < 16 && fabsf(heard.z - 10) < 0.5f,
              "on his round");
    cr_expect_lt(next_moment(&rest, "investigate").seconds, 6.5);
    moment saw = next_moment(&rest, "saw");
    cr_expect_gt(saw.seconds, 14, "the wall hides her until she breaks cover");
    cr_expect_lt(hypotf(saw.x - 28, saw.z - 8), 4, "he has gone to the bottle");
    cr_expect_lt(next_moment(&rest, "chase").seconds, saw.seconds + 0.5);
    moment caught = next_moment(&rest, "caught");
    cr_expect_lt(hypotf(caught.x - (14 + 2 * (caught.seconds - 14)), caught.z - 22), 2);
}

Test(examples, rollback_records_and_replays_the_future_that_it_kept) {
    const char *said = output_of("rollback", "t.jsonl");
    char tried[17], kept[17];
    cr_assert_eq(sscanf(said, "tried %16s kept %16s", tried, kept), 2, "%s", said);
    cr_assert_str_neq(tried, kept);
    assert_contains(said, formatted("recorded %s\nreplayed %s\n", kept, kept));
}
/* NOLINTEND(cert-err34-c) */
